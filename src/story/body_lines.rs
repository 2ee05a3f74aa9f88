//! The log's lines for what bodies do and suffer: actions, wind-ups, clocks and the last chance.

use super::action_words::effect_key;
use super::duel_words::deed_words;
use super::lines::{fill, say};
use super::naming::{name_of, player_name, seen_name, with_article};
use super::score_words::conduct_words;
use super::station_words::spilt_name;
use super::teletype::Tone;
use crate::rules::{Action, Effect};
use crate::sim::{ChoreKind, Event, Happening, HostExit, Id, Kind, Side, Stay, View};

type Said = (Tone, String);

pub(super) fn line_for(event: &Event, view: &View) -> Option<Said> {
    let (rules, is_own) = (&view.rules, event.subject == view.id);
    let name = || if event.subject.is_player() { player_name(event.subject) } else { seen_name(event, view) };
    let key = |stem: &str| format!("{}_{stem}", if is_own { "you" } else { "it" });
    let action = event.kind.action(rules);
    Some(match event.what {
        Happening::Acted { side, on, .. } => action_line(action?, side, on, &name(), is_own, view)?,
        Happening::WoundUp { weapon, .. } => {
            // A fight has too many wind-ups to tell of those that would miss.
            view.warnings.iter().find(|warning| {
                warning.source == event.subject
                    && warning.is_attack
                    && warning.footprint.covers(view.body.pos, view.rig.output.radius)
            })?;
            let what = weapon.map(|weapon| &rules[weapon].name).or(action.map(|action| &action.name))?;
            say!(Warning, "winds_up", name = name(), what = what.to_lowercase())
        }
        Happening::DashEnded(_) => {
            let stem = if matches!(action?.effect, Effect::Leap { .. }) { "landed" } else { "rammed" };
            say!(Plain, &key(stem), name = name())
        }
        Happening::KnockedBack => say!(Plain, &key("knocked"), name = name()),
        Happening::Reflected => say!(Plain, &key("reflected"), name = name()),
        Happening::Doubted { intruder } if intruder == view.id => say!(Warning, "doubted", name = name()),
        Happening::Overpowered { with, .. } if is_own => {
            // Firmware can bring down one that is not far below.
            let is_far_below =
                rules[with].class + 1 < view.last_chance.map_or(view.class(), |chance| chance.class);
            say!(Good, if is_far_below { "overpowered" } else { "pried_open" }, name = rules[with].name)
        }
        Happening::AtChore { kind: ChoreKind::Cut, has_just_begun: true } if is_own => say!(Plain, "cutting"),
        Happening::ReachedOut { card, clause } if is_own => {
            let deed = deed_words(&rules[card].does[usize::from(clause)].then, rules);
            say!(Good, "reached_out", card = rules[card].name, deed = deed)
        }
        Happening::CardUpgraded { card } if is_own => say!(Good, "card_upgraded", card = rules[card].name),
        Happening::CardRemoved { card } if is_own => say!(Plain, "card_removed", card = rules[card].name),
        Happening::Dismissed => say!(Plain, "dismissed", name = name()),
        Happening::BurntOut => say!(Warning, "recruit_burnt_out", name = name()),
        Happening::ReliefCame => say!(Good, "relief", name = with_article(&name_of(event.kind, rules))),
        Happening::ConductBroken(conduct) if view.exercise().is_none() => {
            say!(Plain, "conduct_broken", name = conduct_words(conduct).0)
        }
        Happening::PursuerCame => say!(Danger, "pursuer", name = with_article(&name_of(event.kind, rules))),
        Happening::LeftHost { how: HostExit::ThrownClear | HostExit::BurntOut, .. } if is_own => {
            say!(Warning, "last_chance", class = view.last_chance?.class)
        }
        Happening::Exploded { .. } if is_own => {
            say!(Warning, "host_exploded", name = name_of(event.kind, rules))
        }
        _ => return None,
    })
}

fn action_line(
    action: &Action,
    side: Side,
    on: Option<(Id, Kind)>,
    name: &str,
    is_own: bool,
    view: &View,
) -> Option<Said> {
    let key = match (action.effect, on) {
        // The weld or the cut has a line of its own.
        (Effect::Tend { .. }, Some((_, Kind::Structure(_)))) => return None,
        (Effect::Link | Effect::Denounce { .. } | Effect::Swap, None) => "it_missed".to_owned(),
        (Effect::Swallow { .. }, None) => format!("{}_spray", if is_own { "you" } else { "it" }),
        (Effect::Command, None) => "it_rallies".to_owned(),
        (effect, _) => format!("{}_{}", if is_own { "you" } else { "it" }, effect_key(effect)),
    };
    let target = on.map(|(_, kind)| name_of(kind, &view.rules)).unwrap_or_default();
    let whom =
        if on.is_some_and(|(id, _)| id == view.id) { "you".to_owned() } else { format!("the {target}") };
    let tone = match side {
        Side::Crew if action.effect.is_attack() => Tone::Danger,
        Side::Crew => Tone::Warning,
        _ if is_own => Tone::Good,
        _ => Tone::Plain,
    };
    let field =
        action.spill.as_ref().map_or_else(|| "slag".to_owned(), |spill| spilt_name(spill, &view.rules));
    let action = action.name.to_lowercase();
    Some((
        tone,
        fill(
            &key,
            &[("name", &name), ("target", &target), ("whom", &whom), ("action", &action), ("field", &field)],
        ),
    ))
}

/// Each warning is given as the clock passes its mark, or on moving into a body that is past it.
pub(super) fn clock_warning(before: Option<Stay>, view: &View) -> Option<Said> {
    let is_new_host =
        |event: &Event| event.subject == view.id && matches!(event.what, Happening::TookHost { .. });
    let before = before.filter(|_| !view.events.iter().any(is_new_host));
    let has_passed = |mark: fn(Stay) -> bool| view.stay.is_some_and(mark) && !before.is_some_and(mark);
    let name = &view.rules[view.rig.kind].name;
    if has_passed(Stay::is_nearly_out) {
        Some(say!(Danger, "clock_out", name = name))
    } else {
        has_passed(Stay::is_low).then(|| say!(Warning, "clock_low", name = name))
    }
}
