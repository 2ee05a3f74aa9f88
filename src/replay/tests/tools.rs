//! Diff and shrink.

use serde_json::json;

use super::*;
use crate::replay::tools::diff::{Difference, WorldDump, between_replays};
use crate::rules::{RuleValues, Rules};

fn written(inputs: &str) -> Replay {
    Replay::from_bytes(
        format!("stowaway replay 1\nseed 3\nmode skirmish\n{}\nend", inputs.replace(", ", "\n")).as_bytes(),
    )
    .unwrap()
}

fn parting(left: Replay, right: Replay) -> Option<Difference> {
    let [mut left, mut right] =
        [left, right].map(|replay| Playback::new(replay, PlayOptions::default()).unwrap());
    between_replays(&mut left, &mut right)
}

#[test]
fn diff_names_the_first_tick_thing_and_field_with_both_values() {
    assert_eq!(parting(written("20 wait, 5 forward"), written("10 wait, 10 wait, 5 forward")), None);
    let difference = parting(written("20 wait, 9 wait"), written("20 wait, 9 switch:4")).unwrap();
    let expected = Difference {
        entity: Some("core 0".to_owned()),
        ..Difference::plain(21, "players[0].modules[4].on", true, false)
    };
    assert_eq!(difference, expected);
    assert_eq!(parting(written("20 wait"), written("25 wait")), Some(Difference::plain(21, "ticks", 20, 25)));
    assert_eq!(
        parting(written("9 wait"), written("3 wait, 6 creep")),
        Some(Difference::plain(4, "inputs[0]", "wait", "creep"))
    );
    assert_eq!(
        parting(written("1 wait"), written("size 30, 1 wait")),
        Some(Difference::plain(0, "setup.size", json!(null), 30))
    );

    let mut tampered = fought(70);
    tampered.checkpoints[1].0[3] ^= 1;
    assert_eq!(
        parting(fought(70), tampered).map(|difference| (difference.tick, difference.field)),
        Some((60, "checkpoint.minds".to_owned()))
    );
}

#[test]
fn a_difference_too_small_for_the_state_to_show_is_named_from_the_projection() {
    let dump = |edit: fn(&mut RuleValues)| {
        let mut playback = Playback::with_rules(
            written("1 wait"),
            PlayOptions::default(),
            Rules::of_edition(1).unwrap().edited(edit).unwrap(),
        )
        .unwrap();
        playback.step();
        WorldDump::of(playback.sim())
    };
    let difference = Difference::between(1, &dump(|_| {}), &dump(|rules| rules.tuning.charge.upkeep_kw += 1));
    assert_eq!(difference, Difference::plain(1, "projection.modules.droid_0.charge", 17_999, 17_998));
}

pub(super) fn holding(condition: &str) -> Symptom<'static> {
    let vocabulary = Vocabulary::of(
        &crate::Sim::with_edition(&Setup { droids: Some(0), size: Some(24), ..Setup::new("1") }, 1).unwrap(),
    );
    Symptom::Met(condition.parse::<Expectation>().unwrap().bind(&vocabulary, u32::MAX).unwrap())
}

fn monkeyed(ticks: u32) -> Replay {
    let (mut recorder, mut bot) = (
        Recorder::with_edition(&Setup { droids: Some(0), size: Some(24), ..Setup::new("1") }, "Title", 1)
            .unwrap(),
        Style::Monkey.bot(1),
    );
    for _ in 0..ticks {
        recorder.step(&[bot.act(&recorder.sim().view(0))]);
    }
    recorder.replay()
}

#[test]
fn shrink_keeps_what_the_condition_needs_and_nothing_else() {
    let replay = monkeyed(3000);
    let shrunk =
        shrink(&replay, holding("stats.shots_fired >= 2"), &Effort::of_tries(3000), |_, _| {}).unwrap();
    assert!(
        replay.input_changes() > 300 && shrunk.input_changes() <= 3 && shrunk.ticks() < 40,
        "{}",
        shrunk.to_text()
    );
    assert_eq!(
        (verdict(&shrunk).status, verdict(&shrunk).stats.shots_fired, shrunk.title()),
        (Status::Ok, 2, "Title")
    );
}

#[test]
fn shrink_stops_where_an_eventual_condition_first_holds_and_keeps_one_that_is_bounded() {
    let (replay, effort) = (monkeyed(900), Effort::of_tries(600));
    let shrunk = shrink(&replay, holding("eventually events.fired >= 2"), &effort, |_, _| {}).unwrap();
    assert!(shrunk.ticks() < 40 && verdict(&shrunk).stats.shots_fired == 2, "{}", shrunk.to_text());
    let shrunk = shrink(&replay, holding("always tick >= 0 until 50"), &effort, |_, _| {}).unwrap();
    assert_eq!(shrunk.ticks(), 50);
}

#[test]
fn shrink_can_ask_and_stops_at_its_number_of_tries() {
    let (replay, mut tries) = (monkeyed(600), 0);
    let is_long = |tried: &Replay| (tries += 1, tried.ticks() >= 100).1;
    assert_eq!(
        (
            shrink(&replay, Symptom::Asked(Box::new(is_long)), &Effort::of_tries(3), |_, _| {})
                .unwrap()
                .ticks(),
            tries
        ),
        (300, 3)
    );
}

#[test]
fn a_replay_that_does_not_show_the_symptom_is_not_shrunk() {
    for symptom in [Symptom::Crash, holding("outcome == won")] {
        assert!(
            shrink(&monkeyed(60), symptom, &Effort::of_tries(100), |_, _| {})
                .unwrap_err()
                .to_string()
                .contains("does not show that")
        );
    }
}

#[test]
fn a_run_made_from_another_keeps_all_that_still_applies() {
    let source = written(concat!(
        r#"title "T", mark 5 "early", open 50 "late", chunk 200 "ab", chunk 128 "00", "#,
        "expect stats.kills == 0 at 5, expect tick == 60, expect stats.kills == 0, 60 forward"
    ));
    let kept = |replay: Replay| {
        assert_eq!((replay.title(), verdict(&replay).status), ("T", Status::Ok));
        let text = replay.to_text();
        let is_annotation = |line: &&str| {
            ["mark", "open", "chunk 128", "chunk 200", "expect"].iter().any(|word| line.starts_with(word))
        };
        text.lines().filter(is_annotation).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(
        kept(Recorder::branch(&source, 30).unwrap().replay()),
        r#"expect stats.kills == 0 at 5, mark 5 "early", chunk 200 "ab""#
    );
    let mut resumed =
        crate::jobs::run_to_end(|progress| Recorder::resume(&source, |_| {}, progress)).unwrap();
    resumed.step(&[Default::default()]);
    assert_eq!(
        kept(resumed.replay()),
        concat!(
            "expect stats.kills == 0 at 5, expect tick == 60 at 60, expect stats.kills == 0 at 60, ",
            r#"mark 5 "early", open 50 "late", chunk 200 "ab""#
        )
    );
    assert_eq!(
        kept(shrink(&source, holding("tick >= 10"), &Effort::of_tries(100), |_, _| {}).unwrap()),
        r#"expect stats.kills == 0 at 5, expect stats.kills == 0, mark 5 "early", open 10 "late", chunk 200 "ab""#
    );
    let blessed = source.blessed(PlayOptions::default()).unwrap();
    assert_eq!(kept(Replay::from_bytes(&blessed.to_bytes()).unwrap()), kept(source));
}
