use super::*;
use crate::replay::{PlayError, PlayOptions, Replay, Status};
use crate::rules::Rules;
use crate::sim::{Setup, Sim};

/// The player is refused in ticks 11 and 22, and fires in tick 23, among six droids.
const RUN: &str = "stowaway replay 1\nedition 1\nseed 14\nmode skirmish\nsize 24\ndroids 6\n\
                   10 wait\n1 leave\n10 wait\n1 hack:999\n1 fire:0\n7 wait\nend\n";

fn expecting(texts: &[&str]) -> Replay {
    let mut replay = Replay::from_bytes(RUN.as_bytes()).unwrap();
    for text in texts {
        let expectation: Expectation = text.parse().expect(text);
        assert_eq!(expectation.to_string().parse().as_ref(), Ok(&expectation));
        replay.expectations.push(expectation);
    }
    assert_eq!(Replay::from_bytes(replay.to_text().as_bytes()).unwrap().expectations, replay.expectations);
    replay
}

fn failures(texts: &[&str]) -> Vec<String> {
    expecting(texts).verify(PlayOptions::default()).unwrap().failures
}

#[track_caller]
fn assert_each_fails_with(cases: &[(&str, &str)]) {
    for (text, reason) in cases {
        let found = failures(&[text]);
        assert!(found.len() == 1 && found[0].contains(reason), "{text}: {found:?}");
    }
}

#[test]
fn true_conditions_hold_in_any_case() {
    let found = failures(&[
        "outcome == playing",
        "outcome!=\"lost\"",
        "Outcome == PLAYING AT 0:01",
        "stats.shots_fired >= 1 at 23",
        "stats.shots_fired<1 at 22",
        "stats.kills > -1",
        "players.Length == 1",
        "players[0].lock == Null",
        "players[0].lock != 5",
        "players.0.in_host == False",
        "players[0].giveaway == Bare",
        "players[0] != null",
        "station == null",
        "hash != 1234567890123456",
        "ALWAYS players[0].chassis > 0",
        "never events.host_taken > 0",
        "eventually tick == 0",
        "eventually events.refused == 1 AND tick == 15",
        "never events.refused > 0 until 10",
        "always events.fired <= events.refused",
        "events.refused == 2 and events.arrived == 1 and events.refused[command=leave, why = 'No_Host'] == 1",
        "events.refused[why!=no_host and id<4] == 1",
        "players[kind=core].id == 0",
        "droids[id>3].id == droids[0].id",
        "droids[id>=0].length == droids_left",
        "droids[kind=core].length == 0",
        "players[skills.gunnery=0] != null",
        "players[0].cards[id!=spike].length <= players[0].cards.length",
        "never droids[kind=core].chassis != 0",
    ]);
    assert_eq!(found, [""; 0]);
}

#[test]
fn a_false_one_gives_its_first_tick_and_both_sides() {
    assert_each_fails_with(&[
        ("stats.kills > 3", "but `stats.kills` is 0 at tick 30 (0:01)"),
        ("outcome != Playing at 7", "but `outcome` is \"playing\" at tick 7 (0:00)"),
        ("players[0].lock < 5", "`players[0].lock` is null"),
        ("shots[9].attack != 1", "the world has no `shots[9].attack` at tick 30"),
        ("shots[9] != null", "the world has no `shots[9]` at tick 30"),
        ("station.number != 2", "the world has no `station.number` at tick 30"),
        ("never events.refused > 0", "but `events.refused` is 1 at tick 11 "),
        ("never events.refused > 0 until 11", "at tick 11 "),
        ("never tick == 0", "at tick 0 "),
        ("always tick >= 0 and events.refused < 2", "but `events.refused` is 2 at tick 22 "),
        ("never tick > 5 and events.fired == 1", "but `tick` is 23 and `events.fired` is 1 at tick 23 "),
        ("always tick <= droids_left", "but `tick` is 7 and `droids_left` is 6 at tick 7 "),
        ("eventually events.fired > 1", "but it never held, and `events.fired` is 1 at tick 30 "),
        ("eventually events.fired > 0 until 22", "`events.fired` is 0 at tick 22 "),
        ("always droids[kind=core].chassis != 0", "the world has no `droids[kind=core].chassis` at tick 0 "),
        ("tick != droids[id=999].id", "`tick` is 30 and the world has no `droids[id=999].id`"),
    ]);
}

#[test]
fn what_can_never_exist_fails_with_its_reason_whatever_surrounds_it() {
    for (text, reason) in [
        ("outcome != wonn", "`outcome` can never be `wonn`; it is one of playing, won, lost"),
        ("outcome != null", "`outcome` can never be `null`"),
        ("outcome != and", "`outcome` can never be `and`"),
        ("outcome > won", "`>` compares whole numbers, and `outcome` is not one"),
        ("players[0].kind != sentri", "it is one of core, "),
        ("players[0].giveaway != nospoofer", "it is null or one of bare, no_spoofer, "),
        ("players[0].lock != none", "it is null or a whole number"),
        ("players[0].lock > null", "`>` compares whole numbers, and `null` is not one"),
        ("players[0].in_host != 0", "it is true or false"),
        ("players[1].chassis < 0", "this run has no `players[1]`"),
        ("stats.kills != 2.5", "it is a whole number"),
        ("hash != abc", "it is 16 hexadecimal digits"),
        ("hash > 1234567890123456", "`>` compares whole numbers, and `hash` is not one"),
        ("stats != null", "it is a record of "),
        ("station != depot", "it is null or a record of number, "),
        ("droids != 0", "it is a list"),
        ("stats.kils != 0", "`stats` has no `kils`; it has "),
        ("droids[0].treat != 0", "an item of `droids` has no `treat`"),
        ("droids.kind != sentry", "`droids` has no `kind`; it is a list"),
        ("tick.length != 0", "`tick` has no `length`; it is a single value"),
        ("always == 1", "the world has no `always`"),
        ("tick != stats.kils", "`stats` has no `kils`"),
        ("tick != outcome", "`tick` is a whole number, and `outcome` is one of"),
        ("outcome != players[0].kind", "`outcome` is one of"),
        ("droids[kind=lanser].threat > 0", "`kind` can never be `lanser`"),
        ("droids[knd=lancer].threat > 0", "an item of `droids` has no `knd`"),
        ("droids[kind>lancer].threat > 0", "`>` compares whole numbers"),
        ("droids[kind=].threat > 0", "`kind=` is not a selector"),
        ("droids[id=4] == null", "can never be `null`"),
        ("events.damagd > 0", "no event is called `damagd`; there are action, "),
        ("events.damaged[by=nobody] > 0", "it is one of player, recruit, crew, station"),
        ("events.alarm[amount>1] > 0", "`alarm` has no `amount`"),
        ("events.damaged.amount > 0", "events are counted as in"),
        ("events > 0", "events are counted as in"),
    ] {
        let surrounded =
            [text.to_owned(), format!("never tick < 0 and {text}"), format!("tick > 0 and {text} at 1")];
        let found = failures(&surrounded.each_ref().map(String::as_str));
        assert!(found.len() == 3 && found.iter().all(|found| found.contains(reason)), "{text}: {found:?}");
    }
    assert_each_fails_with(&[
        ("outcome != lost at 31", "the replay ends at tick 30"),
        ("never outcome == lost until 31", "the replay ends at tick 30"),
        ("players[0 == 1]", "can never be `1]`"),
    ]);
}

#[test]
fn the_words_are_those_of_the_runs_rules() {
    let modded = Rules::of_edition(1).unwrap().edited(|rules| {
        rules.droids.push(rules.droids[0].clone());
        let twin = rules.droids.last_mut().unwrap();
        twin.id = "Core".into();
        twin.glyph = 'ñ';
    });
    let holds_under = |rules| {
        let sim =
            Sim::with_rules(&Setup { droids: Some(0), size: Some(24), ..Setup::new("1") }, rules).unwrap();
        "players[0].kind != Core"
            .parse::<Condition>()
            .unwrap()
            .bind(&Vocabulary::of(&sim))
            .unwrap()
            .holds(&sim)
    };
    assert_eq!([Rules::of_edition(1).unwrap(), modded.unwrap()].map(holds_under), [false, true]);
}

#[test]
fn malformed_ones_are_refused_with_their_cause() {
    let endless = vec!["tick > 0"; 33].join(" and ");
    for (text, cause) in [
        ("outcome", "expected a path"),
        ("outcome = won", "expected a path"),
        ("== won", "expected a path"),
        ("never", "expected a path"),
        ("tick > 0 and", "expected a path"),
        ("droids[kind=lancer]", "expected a path"),
        ("tick > 0 at 1 and tick > 1", "expected a path"),
        ("outcome == won at noon", "expected a tick"),
        ("always tick > 0 at 5", "`until T` ends those early"),
        ("tick > 0 until 5", "`until` needs always"),
        ("tick > 0 or tick < 0", "joined by `and` alone"),
        (&endless, "limited to 32 comparisons"),
    ] {
        let found = text.parse::<Expectation>().expect_err(text);
        assert!(found.contains(cause), "{text}: {found}");
    }
}

#[test]
fn a_branch_is_held_only_to_the_ticks_that_it_shares() {
    let branched = |text: &str, shared_ticks| {
        text.parse::<Expectation>().unwrap().for_a_branch(shared_ticks, 90).map(|kept| kept.to_string())
    };
    for (text, at_30, at_the_end) in [
        ("tick > 0", None, "tick > 0 at 90"),
        ("tick > 0 at 30", Some("tick > 0 at 30"), "tick > 0 at 30"),
        ("never tick < 0", Some("never tick < 0 until 30"), "never tick < 0 until 90"),
        ("always tick >= 0 until 60", Some("always tick >= 0 until 30"), "always tick >= 0 until 60"),
        ("eventually tick > 0", None, "eventually tick > 0 until 90"),
    ] {
        assert_eq!((branched(text, 30).as_deref(), branched(text, 90).as_deref()), (at_30, Some(at_the_end)));
    }
}

#[test]
fn conditions_have_a_work_limit_even_where_the_run_has_none() {
    let options = PlayOptions { work_limit_ms: Some(1), ..PlayOptions::default() };
    assert_eq!(expecting(&["tick == 30"]).verify(options).unwrap().status, Status::Ok);
    let greedy = expecting(&["always fixtures[id>0].length > 0"; 64]);
    assert!(matches!(greedy.verify(options), Err(PlayError::OutOfWork(_))));
    assert_eq!(greedy.verify(PlayOptions { no_work_limit: true, ..options }).unwrap().status, Status::Ok);
}
