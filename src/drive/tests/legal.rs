//! `legal` holds what would be obeyed, and nothing else.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::bot::Style;
use crate::drive::legal::{action_bearings, actuation_would_tell, legal, tech_would_tell};
use crate::properties::{any_setup, any_ticks, seeded};
use crate::replay::{PlayOptions, Playback};
use crate::rules::NEWEST_EDITION;
use crate::sim::spelling::{COMMANDS, spell};
use crate::sim::{Attempt, Bearing, Command, Happening, Id, Sim};

/// Whether the last tick refused this command. It may refuse to fire besides.
fn was_refused(sim: &Sim) -> bool {
    sim.events()
        .iter()
        .any(|event| matches!(event.what, Happening::Refused(_, attempt) if attempt != Attempt::Fire))
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_command_in_it_is_obeyed(
        setup in any_setup(),
        edition in 1..=NEWEST_EDITION,
        spells in prop::collection::vec((select(&Style::ALL[..]), 1..200_u32), 8),
    ) {
        let mut session = Session::of(&Setup { players: 1, ..setup }, edition);
        for (style, ticks) in spells {
            session.ask(&format!("bot {} {ticks}", style.name()));
            for word in items(&session.ask("save here")["legal"]) {
                session.ask(&format!("1 {}", word.as_str().unwrap()));
                prop_assert!(!was_refused(session.sim()), "{word} in tick {}", session.sim().tick());
                session.ask("load here");
            }
        }
    }

    #[test]
    fn a_rehearsal_foretells_what_becomes_of_any_command(
        setup in any_setup(),
        edition in 1..=NEWEST_EDITION,
        ticks in any_ticks(),
    ) {
        let mut sim = Sim::with_edition(&Setup { players: 1, ..setup }, edition)?;
        for [input, ..] in ticks {
            let foretold = input.command.filter(|_| sim.stands(Id(0))).map(|command| sim.would_obey(Id(0), command));
            sim.step(&[input]);
            prop_assert!(foretold != Some(was_refused(&sim)), "{input:?} in tick {}", sim.tick());
        }
    }
}

/// As `legal` gives it.
fn straight_ahead(command: Command) -> Command {
    match command {
        Command::Deploy(slot, _) => Command::Deploy(slot, Bearing::new(0)),
        Command::Ping(_) => Command::Ping(Bearing::new(0)),
        other => other,
    }
}

/// The project's replays reach what random play seldom does, such as a warp or a won duel.
#[test]
fn each_command_of_a_lone_players_replays_is_in_it_if_and_only_if_it_is_obeyed() {
    let folders =
        ["scenarios", "golden"].map(|name| format!("{}/replays/{name}", env!("CARGO_MANIFEST_DIR")));
    let files = folders.iter().flat_map(walkdir::WalkDir::new).map(|entry| entry.unwrap().into_path());
    let mut unlisted = BTreeSet::from_iter(COMMANDS.iter().map(|&(name, _)| name));
    for file in files.filter(|file| file.is_file()) {
        let replay = Replay::read(&file).unwrap();
        if replay.setup().players > 1 {
            continue;
        }
        let options = PlayOptions { current_rules: true, ..PlayOptions::default() };
        let mut playback = Playback::new(replay, options).unwrap();
        let mut behind = Playback::new(playback.replay().clone(), options).unwrap();
        while playback.step() {
            if let Some(command) = playback.inputs()[0].command.filter(|_| behind.sim().stands(Id(0))) {
                let view = behind.sim().view(0);
                let contacts = Vec::from_iter(&view.contacts);
                let listed = legal(behind.sim(), &view, &contacts);
                let is_listed = listed.contains(&straight_ahead(command));
                // An action is listed for a few bearings only.
                let is_withheld = match command {
                    Command::Act(bearing) => !action_bearings(&view, &contacts).contains(&bearing),
                    Command::Actuate(id) => {
                        view.remote(id).is_some_and(|remote| actuation_would_tell(remote, &view))
                    }
                    // In smoke a thing can be in reach and out of sight.
                    Command::Operate(id) | Command::Take(id, _) | Command::Put(id, _) => {
                        view.contact(id).is_none() && view.wire(id).is_none()
                    }
                    other => other == Command::Tech && tech_would_tell(&view),
                };
                let place = format!("{command:?} in tick {} of {}", playback.tick(), file.display());
                assert_eq!(is_listed, !was_refused(playback.sim()) && !is_withheld, "{place}");
                if is_listed {
                    unlisted.remove(COMMANDS[spell(command).0].0);
                }
            }
            behind.step();
        }
    }
    assert_eq!(unlisted, BTreeSet::from(["depart", "give", "reboot", "return"]), "all but co-op's are met");
}

#[test]
fn a_card_can_be_played_only_on_ones_turn() {
    let mut session = Session::staged(&["%%%%%", "%@.c%", "%%%%%"], "the cleaner, still");
    let can_play = |answer: Value| items(&answer["legal"]).contains(&"play:0".into());
    let answers = ["1 wait", "1 hack:4", "1 play:5", "31 wait"].map(|line| session.ask(line));
    assert_eq!(answers.each_ref().map(|answer| answer["duel"].is_null()), [true, false, false, false]);
    assert_eq!(answers.map(can_play), [false, true, false, true]);
}
