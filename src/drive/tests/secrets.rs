//! An answer holds only what the player's screen does.

use super::*;
use crate::sim::{Bearing, Command, Id};

const PLAY: [&str; 7] = ["", "look", "20 turn-left", "1 use", "15 forward", "60 wait", "look"];

/// With no hash, which is of the whole world and tells nothing of it.
fn answers(mut session: Session, lines: &[&str]) -> Vec<Value> {
    let mut answers: Vec<_> = lines.iter().map(|line| session.ask(line)).collect();
    for answer in &mut answers {
        answer.as_object_mut().unwrap().remove("hash").unwrap();
    }
    answers
}

#[test]
fn worlds_that_differ_only_out_of_sight_get_the_same_answers() {
    let worlds = |wall: char| {
        let hidden = [
            "put lancer 8,1, still, remove optics",
            "put sentry 7,1, still, remove optics, chassis 3, put crate 9,1, holds bomb",
        ];
        let row = format!("%@*..{wall}.....%");
        hidden.map(|lines| answers(Session::staged(&["%%%%%%%%%%%%", &row, "%%%%%%%%%%%%"], lines), &PLAY))
    };
    let ([one, other], [seen, other_seen]) = (worlds('#'), worlds('='));
    assert_eq!(one, other);
    assert_ne!(seen, other_seen, "a window shows the difference");
}

#[test]
fn an_action_is_not_listed_for_a_droid_that_smoke_hides() {
    for (smoke, is_listed) in [("", true), (", field smoke 2,1 3,1", false)] {
        let lines = format!("host glitch, remove radar{smoke}, the lancer, still, facing east");
        let answer = Session::staged_under(2, &["%%%%%%%%", "%@...l*%", "%%%%%%%%"], &lines).ask("20 wait");
        assert_eq!(items(&answer["contacts"]).iter().any(|thing| thing["kind"] == "lancer"), is_listed);
        assert_eq!(items(&answer["legal"]).contains(&"act:0".into()), is_listed);
    }
}

#[test]
fn a_report_is_not_listed_for_a_guard_behind_a_wall() {
    for (row, is_listed) in [("%@..=..s*%", true), ("%@..#..s*%", false)] {
        let rows = ["%%%%%%%%%%", row, "%%%%%%%%%%"];
        let mut session = Session::staged_under(2, &rows, "host messenger");
        let answer = session.ask("20 wait");
        assert!(session.sim().would_obey(Id(0), Command::Act(Bearing::new(0))));
        assert_eq!(items(&answer["contacts"]).iter().any(|thing| thing["kind"] == "sentry"), is_listed);
        assert_eq!(items(&answer["legal"]).contains(&"act:0".into()), is_listed);
    }
}

#[test]
fn a_raising_is_not_listed_for_a_wreck_that_smoke_hides() {
    for (smoke, is_listed) in [("", true), (", field smoke 2,1 3,1", false)] {
        let lines = format!("host mender{smoke}, the lancer, wrecked");
        let mut session = Session::staged_under(2, &["%%%%%%%", "%@..l*%", "%%%%%%%"], &lines);
        assert_eq!(items(&session.ask("20 wait")["legal"]).contains(&"act:0".into()), is_listed);
        assert!(session.sim().would_obey(Id(0), Command::Act(Bearing::new(0))));
    }
}

#[test]
fn what_a_locked_store_holds_is_not_told() {
    let worlds = |lock: &str| {
        ["bomb", "cell lance"].map(|contents| {
            let lines = format!("the crate, holds {contents}, {lock}");
            answers(Session::staged(&["%%%%%", "%@X*%", "%%%%%"], &lines), &["", "look"])
        })
    };
    let ([one, other], [open, other_open]) = (worlds("locked"), worlds("unlocked"));
    assert_eq!(one, other);
    assert_ne!(open, other_open);
}

#[test]
fn an_opponents_next_card_takes_a_scanner() {
    for (lines, is_told) in
        [("the cleaner, still", false), ("remove mapper, fit scanner, the cleaner, still", true)]
    {
        let duel = &Session::staged(&["%%%%%", "%@.c%", "%%%%%"], lines).ask("1 hack:4")["duel"];
        assert_eq!((duel["next_suit"].is_string(), duel["their_cards"][0].is_object()), (true, is_told));
    }
}

#[test]
fn events_are_those_that_the_player_perceived() {
    // Behind the wall, a Service droid mends a terminal.
    let mut session = Session::staged(&["%%%%%%%%%", "%@#v...T%", "%%%%%%%%%"], "the terminal, integrity 10");
    let (mut jobs, mut told) = (0, Vec::new());
    for line in ["1 leave"].into_iter().chain(["1 wait"; 600]) {
        told.extend(items(&session.ask(line)["events"]).iter().map(|event| event["event"].clone()));
        jobs += session.sim().events().iter().filter(|event| event.name().name() == "worked").count();
    }
    assert!(jobs > 0);
    assert_eq!(told, ["refused"]);
}

#[test]
fn a_phantom_has_an_id_like_any_other_by_which_it_can_be_attacked() {
    let hall = format!("%{}%", ".".repeat(17));
    let (hull, middle) = ("%".repeat(19), format!("%{0}@{0}%", ".".repeat(8)));
    let rows = [&[&*hull], &[&*hall; 8][..], &[&*middle], &[&*hall; 8], &[&*hull]].concat();
    let mut session = Session::staged(&rows, "coherence 0");
    let seen = (0..100).find_map(|_| items(&session.ask("10 wait")["contacts"]).first().cloned());
    let id = seen.expect("a phantom")["id"].as_u64().unwrap() as u32;
    assert!(!Id(id).is_phantom() && !Id(id).is_player());
    let answer = session.ask("");
    assert!(items(&answer["legal"]).contains(&format!("attack:{id}").into()), "{answer}");
    let told = session.ask(&format!("1 attack:{id}"));
    assert!(items(&told["events"]).iter().any(|event| event["event"] == "phantom_faded"), "{told}");
}
