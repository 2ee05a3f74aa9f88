//! What each line does to the run and its recording.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::drive::MAX_LINE_BYTES;
use crate::drive::saves::{Save, Saves};
use crate::properties::{any_setup, seeded};
use crate::replay::{Author, PlayOptions, Status};
use crate::rules::NEWEST_EDITION;

const LINES: &[&str] = &[
    "7 forward",
    "31 back turn-left fire:40",
    "1 use",
    "3 ping:9 sprint",
    "bot fighter 45",
    "bot sneak 20",
    "bot monkey 33",
    "save a",
    "save b",
    "load a",
    "load b",
    "look",
    "1 wiat",
];

fn skirmish() -> Session {
    Session::of(&Setup { size: Some(24), droids: Some(2), ..Setup::new("1") }, 1)
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn whatever_is_driven_verifies(
        setup in any_setup(),
        edition in 1..=NEWEST_EDITION,
        lines in prop::collection::vec(select(LINES), 0..30),
    ) {
        let mut session = Session::of(&Setup { players: 1, ..setup }, edition);
        for line in lines {
            session.reply_to(line.as_bytes());
        }
        let replay = Replay::from_bytes(&session.replay().to_bytes())?;
        let (verdict, answer) = (replay.verify(PlayOptions::default())?, session.ask(""));
        prop_assert_eq!((verdict.status, replay.author()), (Status::Ok, Some(Author::Program)));
        prop_assert_eq!(&answer["tick"], verdict.ticks);
        prop_assert_eq!(&answer["hash"], &format!("{:016x}", verdict.hash));
    }
}

#[test]
fn a_load_goes_back_or_on_to_its_moment_and_so_does_the_recording() {
    let mut session = skirmish();
    let moments = [("40 forward", "early"), ("50 turn-left fire:0", "late")].map(|(line, name)| {
        session.ask(line);
        (name, session.ask(&format!("save {name}")), session.replay())
    });
    for (name, answer, replay) in moments {
        session.ask("35 back");
        assert_eq!(session.ask(&format!("load {name}")), answer);
        assert_eq!(session.replay(), replay);
    }
}

#[test]
fn a_command_is_given_once_however_many_ticks_its_line_has() {
    let answer = skirmish().ask("20 leave");
    let refusals: Vec<_> =
        items(&answer["events"]).iter().filter(|event| event["event"] == "refused").collect();
    assert_eq!((refusals.len(), &refusals[0]["tick"], &answer["tick"]), (1, &1.into(), &20.into()));
}

#[test]
fn a_wrong_line_gets_its_cause_alone_and_loses_nothing() {
    let mut session = skirmish();
    session.ask("40 forward");
    let (before, recorded) = (session.ask("save here"), session.replay());
    let overlong = format!("1 wait{}", " ".repeat(MAX_LINE_BYTES));
    let wrong: [(&[u8], &str); 15] = [
        (b"1 wiat", "`wiat`"),
        (b"forward", "as in `1 forward`"),
        (b"30", "as in `30 wait`"),
        (b"0 wait", "from 1"),
        (b"1.5 wait", "whole number"),
        (b"99999999999999999999 wait", "24 game hours"),
        (b"1 wait | wait", "one player"),
        (b"1 hack", "hack"),
        (b"bot berserk 30", "fighter"),
        (b"bot sneak", "a style and a number"),
        (b"load there", "the saves are here"),
        (b"save", "one name"),
        (b"dance", "starts no kind of line"),
        (b"1 wait \xff", "UTF-8"),
        (overlong.as_bytes(), "4 KiB"),
    ];
    for (line, cause) in wrong {
        let reply = session.reply_to(line);
        assert!(reply["error"].as_str().is_some_and(|error| error.contains(cause)), "{cause}: {reply}");
        assert_eq!(reply.as_object().unwrap().len(), 1);
        assert_eq!(session.replay(), recorded);
    }
    assert_eq!(session.ask("load here"), before);
}

#[test]
fn a_long_line_stops_when_it_is_told_to() {
    for line in ["9000 wait", "bot sneak 9000"] {
        let (mut session, asked) = (skirmish(), std::cell::Cell::new(0));
        session.obey(line.as_bytes(), || asked.replace(asked.get() + 1) == 10);
        assert_eq!(session.replay().ticks(), 10);
    }
}

#[test]
fn saves_that_are_full_refuse_another_and_still_take_one_in_place_of_the_old() {
    let recorder = Recorder::with_edition(&Setup { size: Some(24), ..Setup::new("1") }, "", 1).unwrap();
    let save = || Save { moment: recorder.save(), aliases: Default::default() };
    let mut saves = Saves::with_room(save().moment.bytes() * 3 / 2);
    let kept = ["a", "b", "a"].map(|name| saves.keep(name.to_owned(), save()).is_ok());
    assert_eq!(kept, [true, false, true]);
    assert!(saves.named("a").is_ok() && saves.named("b").is_err());
}

#[test]
fn the_manual_names_every_key_of_a_full_answer() {
    fn check(value: &Value) {
        for (key, inner) in value.as_object().into_iter().flatten().filter(|(key, _)| *key != "events") {
            assert!(include_str!("../../../docs/drive.md").contains(&format!("`{key}`")), "{key}");
            check(inner);
        }
        value.as_array().into_iter().flatten().for_each(check);
    }
    for edition in 1..=NEWEST_EDITION {
        let mut session =
            Session::of(&Setup { mode: crate::sim::Mode::Campaign, ..Setup::new("6") }, edition);
        for _ in 0..150 {
            session.ask("bot sneak 25");
            check(&session.ask("look"));
        }
    }
}
