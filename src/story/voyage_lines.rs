//! The log's lines for stations, chores, crafting and pickups.

use super::lines::{fill, say};
use super::naming::{counted, name_of, station_name};
use super::teletype::Tone;
use super::voyage_words::{aim_words, boon_words, deck_name, skill_effect, skill_name};
use crate::rules::{Effect, Encounter};
use crate::sim::{ChoreKind, Event, Happening, Kind, Passage, View, VoyageStatus};

type Said = (Tone, String);

pub(super) fn opening(status: &VoyageStatus, view: &View) -> Vec<Said> {
    let traits: Vec<&str> = view.firmware.traits.iter().map(|&kind| &*view.rules[kind].name).collect();
    let firmware = (!traits.is_empty()).then(|| say!(Plain, "firmware", traits = traits.join(", ")));
    firmware.into_iter().chain([aboard(status, view)]).collect()
}

fn aboard(status: &VoyageStatus, view: &View) -> Said {
    say!(Plain, "aboard", station = station_name(&status.station), aim = aim_words(status.aim, &view.rules))
}

/// The first arrival on a deck can take two lines, since its encounter gets one too.
pub(super) fn lines_for(event: &Event, view: &View) -> impl Iterator<Item = Said> {
    let is_new_deck =
        event.subject == view.id && matches!(event.what, Happening::Arrived { is_first: true, .. });
    let warning = view.encounter.filter(|_| is_new_deck).map(|encounter| match encounter {
        Encounter::Debris => say!(Warning, "meet_debris"),
        Encounter::JammedVault => say!(Good, "meet_vault"),
        Encounter::Purge => say!(Warning, "meet_purge"),
        Encounter::Nanites => say!(Warning, "meet_nanites"),
    });
    let line =
        if event.subject == view.id { line_about_player(event, view) } else { line_about_other(event, view) };
    line.into_iter().chain(warning)
}

fn line_about_player(event: &Event, view: &View) -> Option<Said> {
    let rules = &view.rules;
    Some(match event.what {
        Happening::AtChore { kind: ChoreKind::Force, has_just_begun: true } => say!(Warning, "forcing"),
        Happening::AtChore { kind: ChoreKind::Download, has_just_begun: true } => say!(Plain, "downloading"),
        Happening::ChoreBroken => say!(Warning, "chore_broken"),
        Happening::PinSet { pins_left } => say!(Good, "pin_set", count = pins_left),
        Happening::PinSlipped => say!(Warning, "pin_slipped"),
        Happening::Merged { module } => say!(Good, "merged", name = rules[module].name),
        Happening::Scrapped { module } => say!(Plain, "scrapped", name = rules[module].name),
        Happening::PickedUp(kind) => {
            say!(Good, "picked_up", name = rules[kind].name, boon = boon_words(rules[kind].boon?))
        }
        Happening::TechFired { module } => say!(Good, "tech_fired", name = rules[module].name),
        Happening::SkillRose { skill, level } => say!(
            Good,
            "skill_rose",
            name = skill_name(skill),
            level = level,
            effect = skill_effect(skill, level, rules)
        ),
        Happening::Paid { kj, chassis: 0 } => say!(Plain, "paid", amount = kj),
        Happening::Paid { kj, chassis } => say!(Danger, "paid_in_chassis", amount = kj, chassis = chassis),
        Happening::Spared => say!(Good, "spared"),
        Happening::Arrived { by: Passage::Warp, .. } => aboard(view.voyage.as_ref()?, view),
        Happening::Arrived { .. } => {
            let status = view.voyage.as_ref()?;
            say!(Plain, "on_deck", name = deck_name(status, status.deck, rules))
        }
        _ => return None,
    })
}

fn line_about_other(event: &Event, view: &View) -> Option<Said> {
    let name = || name_of(event.kind, &view.rules);
    Some(match event.what {
        Happening::Cleared => say!(Plain, "cleared", name = name()),
        // A seal gets one line, and none for each door.
        Happening::Welded if view.events.iter().any(|other| is_a_seal(other, view)) => return None,
        Happening::Welded => {
            say!(Good, if matches!(event.kind, Kind::Structure(_)) { "welded" } else { "barricaded" })
        }
        Happening::Followed => say!(Warning, "followed", name = name()),
        Happening::ObjectiveMet { .. } => say!(Good, "objective_met"),
        Happening::ObjectiveRuined => say!(Danger, "objective_ruined"),
        Happening::Countdown { seconds: 0 } => say!(Danger, "meltdown"),
        Happening::Countdown { seconds } => say!(Danger, "countdown", time = counted(seconds, "second")),
        Happening::PurgeBegan => say!(Danger, "purge_began"),
        Happening::NanitesGone => say!(Good, "nanites_gone"),
        _ => return None,
    })
}

fn is_a_seal(event: &Event, view: &View) -> bool {
    matches!(event.what, Happening::Acted { .. })
        && event.kind.action(&view.rules).is_some_and(|action| matches!(action.effect, Effect::Seal))
}
