//! The work limit.

use super::*;
use crate::work::measure_ns;

/// Commas part the lines.
fn written(lines: &str) -> Replay {
    let text = format!("stowaway replay 1\nseed 1\n{}\nend\n", lines.replace(", ", "\n"));
    Replay::from_bytes(text.as_bytes()).unwrap()
}

fn limited_to(ms: u32) -> PlayOptions {
    PlayOptions { work_limit_ms: Some(ms), ..PlayOptions::default() }
}

/// A `mod` of one of the first edition's files, with one change.
fn mod_lines(file: &str, old: &str, new: &str) -> String {
    let text = fs::read_to_string(format!("{}/assets/rules/1/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    assert!(text.contains(old));
    let quoted = text.replace(old, new).escape_default().to_string().replace("\\'", "'").replace(' ', "\\s");
    format!("mod \"{file}\", text \"{quoted}\"")
}

fn counted_ns(replay: &Replay, options: PlayOptions) -> u64 {
    let rules = replay.rules().unwrap();
    measure_ns(|| Playback::with_rules(replay.clone(), options, rules).and_then(Playback::verify)).1
}

#[test]
fn a_replay_is_stopped_in_the_same_tick_every_time_and_the_flag_lets_it_through() {
    let replay = written("mode skirmish, size 32, droids 60, 1500 wait");
    let stopped = replay.verify(limited_to(10)).unwrap_err();
    assert!(matches!(stopped, PlayError::OutOfWork(1..1500)), "{stopped:?}");
    assert!(stopped.to_string().contains("--no-work-limit"));
    assert_eq!(
        std::thread::scope(|scope| scope.spawn(|| replay.verify(limited_to(10))).join()).unwrap(),
        Err(stopped)
    );
    assert_eq!(replay.verify(PlayOptions { no_work_limit: true, ..limited_to(10) }), Ok(verdict(&replay)));
}

#[test]
fn what_the_game_offers_by_itself_has_no_limit_at_any_length() {
    for setup in
        ["campaign", "endless, players 4", "skirmish", "skirmish, size 50, generator prefab", "tutorial"]
    {
        let inputs = if setup.contains("players") { "wait|wait|wait|wait" } else { "wait" };
        let replay = written(&format!("mode {setup}, {MAX_TICKS} {inputs}"));
        assert!(Playback::new(replay, limited_to(0)).unwrap().step(), "{setup}");
    }
    let modded = format!("campaign, {}", mod_lines("tuning.ron", "upkeep_kw: 1", "upkeep_kw: 0"));
    for setup in ["skirmish, size 51", "skirmish, droids 13", &modded] {
        let refusal = written(&format!("mode {setup}, 1 wait")).verify(limited_to(0));
        assert_eq!(refusal, Err(PlayError::OutOfWork(0)));
    }
}

#[test]
fn what_costs_more_for_the_same_droids_and_ticks_counts_for_more() {
    let plain = PlayOptions::default();
    let small = "mode skirmish, generator frontier, size 32, droids 0";
    let usual = counted_ns(&written(&format!("{small}, 60 wait")), plain);
    let retrying = mod_lines("decks.ron", "lift_gap_steps: 8", "lift_gap_steps: 9999");
    assert!(counted_ns(&written(&format!("{small}, {retrying}, 60 wait")), plain) > 10 * usual);
    let paranoid = PlayOptions { paranoid: true, ..plain };
    assert!(counted_ns(&written(&format!("{small}, 60 wait")), paranoid) > 2 * usual);
    let reports = "expect always fixtures[kind=lamp].id > 0, ".repeat(100);
    assert!(counted_ns(&written(&format!("{small}, {reports}60 wait")), plain) > 2 * usual);
}

#[test]
fn shrink_settles_for_the_smallest_so_far_when_its_work_is_spent() {
    let replay = written("mode skirmish, size 32, droids 60, 100 forward, 100 back, 100 left");
    let shrunk_within = |ms| {
        let effort = Effort { budget: replay.budget(limited_to(ms)).unwrap(), ..Effort::of_tries(3000) };
        let condition = super::tools::holding("tick >= 10");
        shrink(&replay, condition, &effort, |_, _| {}).map(|shrunk| shrunk.ticks())
    };
    assert!(matches!(shrunk_within(1), Err(ShrinkError::Play(PlayError::OutOfWork(_)))));
    let partly = (1..100).find_map(|ms| shrunk_within(ms * 2).ok()).unwrap();
    let wholly = shrunk_within(9000).unwrap();
    assert!(partly > 100 && wholly == 10, "{partly} and {wholly}");
}
