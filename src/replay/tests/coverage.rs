//! An edition's frozen runs must use all that it has, or a change to the rest would go unnoticed.

use std::collections::BTreeSet;

use super::*;
use crate::deck::Generator;
use crate::pinned::{released_folder, runs_in};
use crate::replay::tools::coverage::note_content_of;
use crate::rules::{FixtureRole, NEWEST_EDITION, Part, Rules};
use crate::sim::{
    Bearing, Command, Difficulty, Hand, Happening, Input, Kind, Loadout, Mode, Module, Outcome, Phase, Sim,
    View,
};

/// A kind of content, and an id.
type Content = (&'static str, String);

fn runs_of(edition: u32) -> PathBuf {
    released_folder(edition).join("runs")
}

fn everything(rules: &Rules) -> BTreeSet<Content> {
    let mut all = BTreeSet::new();
    let pickups = rules.fixture_kinds().filter(|&kind| rules[kind].role == FixtureRole::Pickup);
    all.extend(pickups.map(|kind| ("pickup", rules[kind].id.to_string())));
    all.extend(rules.droid_kinds().map(|kind| ("droid", rules[kind].id.to_string())));
    all.extend(rules.standard_modules().map(|kind| ("module", rules[kind].id.to_string())));
    all.extend(rules.card_kinds().map(|kind| ("card", rules[kind].id.to_string())));
    all.extend(rules.station_kinds().map(|kind| ("station", rules[kind].id.to_string())));
    // Those that a later edition adds do not belong in these lists for an earlier one.
    all.extend(Generator::ALL.map(|generator| ("generator", generator.name().to_owned())));
    all.extend(Mode::OFFERED.map(|mode| ("mode", mode.name().to_owned())));
    all.extend(Difficulty::ALL.map(|difficulty| ("difficulty", difficulty.name().to_owned())));
    all
}

/// To be present is not enough. A droid must fight or be fought, a weapon or a Tech module be fired, a drive move
/// a droid, any other module be switched on in the player's body, a card be played and a pickup be taken.
fn used_in_the_last_tick(sim: &Sim, view: &View) -> Vec<Content> {
    let (rules, mut used) = (&view.rules, Vec::new());
    let passive = view.rig.modules.iter().filter(|module| module.on).map(|module| &rules[module.kind]);
    let passive = passive.filter(|module| !matches!(module.part, Part::Weapon(_) | Part::Tech { .. }));
    used.extend(passive.map(|module| ("module", &module.id)));
    used.extend(view.voyage.iter().map(|status| ("station", &rules[status.station.kind].id)));
    for moving in view.contacts.iter().filter(|contact| contact.body.velocity() != Default::default()) {
        let Kind::Droid(kind) = moving.kind else { continue };
        let modules = rules[kind]
            .modules
            .iter()
            .filter_map(|fitted| rules.modules.iter().find(|module| module.id == fitted.module));
        used.extend(
            modules
                .filter(|module| matches!(module.part, Part::Drive(_)))
                .map(|module| ("module", &module.id)),
        );
    }
    for event in sim.events() {
        match event.what {
            Happening::Fired { weapon, .. } => used.push(("module", &rules[weapon].id)),
            Happening::PickedUp(kind) => used.push(("pickup", &rules[kind].id)),
            _ => {}
        }
    }
    let mut used: Vec<_> = used.into_iter().map(|(kind, id)| (kind, id.to_string())).collect();
    for event in sim.events() {
        note_content_of(event, rules, |category, id| {
            used.push((if category == Category::Action { "module" } else { category.name() }, id.to_owned()));
        });
    }
    used
}

fn left_unused(edition: u32) -> BTreeSet<Content> {
    let mut unused = everything(&Rules::of_edition(edition).unwrap());
    for (_, replay) in runs_in(&released_folder(edition)) {
        assert!(replay.edition() == edition && !replay.is_modded());
        let setup = replay.setup();
        unused.remove(&("mode", setup.mode.name().to_owned()));
        unused.remove(&("difficulty", setup.difficulty.name().to_owned()));
        if setup.mode == Mode::Skirmish {
            unused.remove(&("generator", setup.generator.name().to_owned()));
        }
        let mut playback = Playback::new(replay, PlayOptions::default()).unwrap();
        while playback.step() {
            let sim = playback.sim();
            for used in used_in_the_last_tick(sim, &sim.view(0)) {
                unused.remove(&used);
            }
        }
    }
    unused
}

#[test]
fn each_released_editions_runs_use_all_of_its_content() {
    let released: Vec<u32> = (1..).take_while(|&edition| runs_of(edition).exists()).collect();
    assert!(
        released.last().is_some_and(|last| last + 1 >= NEWEST_EDITION),
        "only the latest may be unreleased"
    );
    for edition in released {
        assert_eq!(left_unused(edition), BTreeSet::new(), "in edition {edition}");
    }
}

/// What the bots never do by themselves, as soon as it would be a first.
fn first_use(view: &View, unused: &BTreeSet<Content>) -> Option<Command> {
    let rules = &view.rules;
    let is_unused = |kind, id: &str| unused.contains(&(kind, id.to_owned()));
    let slot = |hand| view.cards.hand(hand, rules).position(|card| is_unused("card", &rules[card].id));
    let has_tech = view
        .rig
        .modules
        .iter()
        .map(|module| &rules[module.kind])
        .any(|module| matches!(module.part, Part::Tech { .. }) && is_unused("module", &module.id));
    let is_off = |module: &Module| !module.on && is_unused("module", &rules[module.kind].id);
    if let Some(place) = view.rig.modules.iter().position(is_off).filter(|_| view.tick % 60 == 30) {
        return Some(Command::Switch(place as u8));
    }
    match &view.duel {
        Some(duel) if duel.board.phase == Phase::Choosing => Some(Command::Play(slot(Hand::Duel)? as u8)),
        // A refusal would take every tick.
        None if view.tick % 60 < 3 && has_tech => Some(Command::Tech),
        None if view.tick % 60 < 3 => Some(Command::Deploy(slot(Hand::Utility)? as u8, Bearing::default())),
        _ => None,
    }
}

#[test]
#[ignore = "a step of scripts/freeze"]
fn freeze_runs_that_use_everything() {
    let (rules, mut unused) = (Rules::newest(), left_unused(NEWEST_EDITION));
    for seed in 0..200 {
        let item = rules.firmware.kit.iter().find(|id| unused.contains(&("module", id.to_string())));
        let loadouts = vec![Loadout { item: item.map(|id| id.to_string()), ..Loadout::default() }];
        let setup = Setup {
            mode: Mode::Campaign,
            difficulty: Difficulty::Easy,
            loadouts,
            ..Setup::new(seed.to_string())
        };
        let (mut recorder, mut bot) = (Recorder::new(&setup, "").unwrap(), Style::Sneak.bot(seed));
        while !unused.is_empty()
            && recorder.sim().outcome() == Outcome::Playing
            && recorder.sim().tick() < 40_000
        {
            let (view, before) = (recorder.sim().view(0), unused.len());
            for used in used_in_the_last_tick(recorder.sim(), &view) {
                unused.remove(&used);
            }
            let (usual, command) = (bot.act(&view), first_use(&view, &unused));
            recorder.step(&[Input { command: command.or(usual.command), ..usual }]);
            if unused.len() < before {
                let file = runs_of(NEWEST_EDITION).join(format!("collector_{seed}.stow"));
                fs::write(file, recorder.replay().to_bytes()).unwrap();
            }
        }
    }
    assert_eq!(unused, BTreeSet::new());
}
