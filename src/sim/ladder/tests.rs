//! What holds for every body, and across decks and stations. One body's rules are in `replays/scenarios`.

use std::collections::BTreeSet;

use crate::deck::Occupant;
use crate::rules::{DroidKind, Generator, MAX_CLASS};
use crate::sim::tests::*;

fn bodies(rules: &Rules) -> Vec<DroidKind> {
    rules.droid_kinds().filter(|&kind| kind != rules.player_droid()).collect()
}

fn on_a_deck(row: &str) -> Scenario {
    let hull = "%".repeat(row.len());
    Scenario::set_up(&format!("{hull}\n{row}\n{hull}"), &Setup::new("ladder"), Rules::newest())
}

fn on_a_station(aim: Aim, maps: &[&str]) -> Scenario {
    let setup = Setup { mode: Mode::Campaign, ..Setup::new("ladder") };
    Scenario::voyaging_under(Rules::newest(), aim, maps, &setup).unskilled()
}

fn wear(scenario: &mut Scenario, id: &str) {
    scenario.rebuild(|state, rules| {
        let Thing::Player(_, rig, pilot) = &mut state.deck.things[0].1 else { panic!("no player") };
        pilot.core = Some(hosts::change_body(rig, Rig::new(rules.droid_named(id).unwrap(), 0, rules), rules));
    });
}

#[test]
fn there_are_twenty_bodies_over_five_classes_and_no_two_share_an_effect() {
    let rules = Rules::newest();
    let effect = |kind: DroidKind| {
        format!("{:?}", std::mem::discriminant(&rules[kind].action.as_ref().unwrap().effect))
    };
    let effects = BTreeSet::from_iter(bodies(&rules).into_iter().map(effect));
    assert!(effects.len() >= 20 && effects.len() == bodies(&rules).len(), "{effects:?}");
    let classes = BTreeSet::from_iter(bodies(&rules).into_iter().map(|kind| rules[kind].class));
    assert_eq!(classes, BTreeSet::from_iter(1..=MAX_CLASS));
}

#[test]
fn the_core_has_a_third_of_a_soldiers_chassis() {
    let rules = Rules::newest();
    let chassis = |id| rules.build(rules.droid_named(id).unwrap()).chassis.integrity;
    assert_eq!(3 * chassis("core"), chassis("lancer"));
}

#[test]
fn the_figures_of_threat_are_edition_1s() {
    let figures = |rules: Rules| {
        let threat = &rules.tuning.threat;
        let rates = (threat.seen_per_s, threat.chasing_per_s, threat.fading_per_s);
        (rates, threat.chase_at, threat.chase_ms.0, threat.chase_ms.1, threat.most, threat.switch_target_pct)
    };
    assert_eq!(figures(Rules::newest()), figures(first_edition()));
}

/// Each kind is set on a player from near and from far, with its action ready and then with its weapon alone.
#[test]
fn every_attack_is_shown_over_its_victim_for_four_tenths_of_a_second_first() {
    let (rules, least_ticks) = (Rules::newest(), 4 * TICKS_PER_SECOND / 10);
    for kind in bodies(&rules) {
        let mut attacks = 0;
        for (gap, recharge_ticks) in [("", 0), ("", 999), ("*..", 0), ("*..", 999)] {
            let mut scenario = on_a_deck(&format!("%.@{gap}{}%", rules[kind].glyph));
            wear(&mut scenario, "bulwark");
            let droid = scenario.id(&rules[kind].id);
            scenario.face(droid, 180);
            scenario.change(droid, |_, rig| rig.exertion.recharge_ticks = recharge_ticks);
            let sim = &mut scenario.sim;
            let figure = sim.deck.things.droid_figure(droid);
            crew::rouse(figure, PLAYER, Giveaway::Hurt, &mut sim.deck, &mut Events::default(), &rules);
            // The ticks for which it was last shown, and those since, in which a shot may still be on its way.
            let (mut shown_ticks, mut ticks_since) = (0, 0);
            for _ in 0..5 * TICKS_PER_SECOND {
                let view = scenario.view();
                let covers = |warning: &Warning| {
                    warning.is_attack && warning.footprint.covers(view.body.pos, view.rig.output.radius)
                };
                (shown_ticks, ticks_since) = match view.warnings.iter().any(covers) {
                    true => (if ticks_since > 0 { 1 } else { shown_ticks + 1 }, 0),
                    false => (shown_ticks, ticks_since + 1),
                };
                // A fire that the player stays in is no new attack.
                let harms = |what| match what {
                    Happening::Hit { blame, .. } => !matches!(blame.cause, Kind::Field(_)),
                    Happening::Stunned | Happening::Spilled { .. } | Happening::LinkOpened { .. } => true,
                    _ => false,
                };
                let before = scenario.count(PLAYER, harms);
                if scenario.run(1, WAIT).count(PLAYER, harms) > before {
                    let id = &rules[kind].id;
                    assert!(
                        shown_ticks >= least_ticks && ticks_since < 10,
                        "{id}: {shown_ticks}, {ticks_since} ago"
                    );
                    attacks += 1;
                }
            }
        }
        assert!(attacks > 0, "{} never attacked", rules[kind].id);
    }
}

#[test]
fn the_alert_rises_one_level_in_ten_seconds_however_much_it_has_earned() {
    let mut scenario = on_a_deck("%@#c%");
    let mut rises = Vec::new();
    for _ in 0..45 * TICKS_PER_SECOND {
        scenario.sim.progress.alert.raise(999, AlertCause::Alarm, &Rules::newest());
        let before = scenario.sim.progress.alert.level;
        let after = scenario.run(1, WAIT).sim.progress.alert.level;
        rises.extend((after != before).then_some((scenario.sim.tick(), after)));
    }
    assert_eq!(rises, [(1, 1), (301, 2), (601, 3), (901, 4)]);
}

#[test]
fn the_alert_never_falls_in_a_meltdown_even_for_an_all_clear() {
    let long = |rules: &mut RuleValues| {
        let collapse = rules.campaign.escape.collapse.as_mut().unwrap();
        collapse.spare_s.0 = 90;
        collapse.pursuers.clear();
    };
    let setup = Setup { mode: Mode::Campaign, ..Setup::new("ladder") };
    let rules = Rules::newest().edited(long).unwrap();
    let mut scenario = Scenario::voyaging_under(rules, Aim::Drain, &["%T@C#c%"], &setup).unskilled();
    scenario.operate("power_core").run(30 * TICKS_PER_SECOND, WAIT);
    assert_eq!((scenario.sim.progress.alert.level, scenario.sim.progress.alert.points), (1, 25));
    scenario
        .deal(&["all_clear"])
        .command(Command::Deploy(0, Bearing::AHEAD))
        .run(20 * TICKS_PER_SECOND, WAIT);
    assert_eq!((scenario.sim.stats().cards_used, scenario.sim.progress.alert.level), (1, 1));
    assert_eq!(scenario.announced(is!(AlertChanged { rose: false, .. })), 0);
}

#[test]
fn a_warp_does_not_wind_the_clock_back() {
    let mut scenario = on_a_station(Aim::Drain, &["%.@C%"]);
    wear(&mut scenario, "lancer");
    scenario.operate("power_core").run(10 * TICKS_PER_SECOND, WAIT);
    let before = scenario.view().stay.unwrap();
    let after = scenario.command(Command::Warp(0, 0)).view().stay.unwrap();
    assert_eq!(scenario.sim.stats().stations, 2);
    assert!(after.ticks_left <= before.ticks_left && before.ticks_left + 300 < before.ticks_in_all);
}

#[test]
fn a_hunter_follows_to_another_deck_from_anywhere_and_a_lancer_does_not() {
    let mut scenario = on_a_station(Aim::Drain, &["%@>#.................t.l%", "%@.C%"]);
    scenario.operate("lift").until(WAIT, Id(6), is!(Followed));
    assert_eq!((scenario.number_of("hunter"), scenario.number_of("lancer")), (1, 0));
}

#[test]
fn tracking_shows_every_droid_of_the_deck_for_a_while() {
    let mut scenario = on_a_deck("%@#..........................c#m%");
    wear(&mut scenario, "hunter");
    assert!(scenario.view().trails.is_empty());
    let view = scenario.command(Command::Act(Bearing::AHEAD)).view();
    let kinds: Vec<_> = view.trails.iter().map(|trail| &*view.rules[trail.kind].id).collect();
    assert_eq!(kinds, ["cleaner", "messenger"]);
    assert!(scenario.run(20 * TICKS_PER_SECOND, WAIT).view().trails.is_empty());
}

#[test]
fn a_lurker_in_the_dark_shows_only_from_near_enough_to_hack() {
    for (row, is_seen) in [("%@...u%", false), ("%@.u%", true), ("%@.*.u%", true), ("%@...z%", true)] {
        assert_eq!(on_a_deck(row).view().contacts.iter().any(Contact::is_crew), is_seen, "{row}");
    }
}

#[test]
fn what_is_seen_is_mapped_in_a_body_with_no_mapper() {
    let mut scenario = on_a_deck("%@.+.*.%");
    wear(&mut scenario, "lancer");
    let view = scenario.run(40, moving(1, 0)).view();
    assert_eq!(view.chart[Cell::new(6, 1)].map(|tile| tile.known), Some(Known::Mapped));
}

#[test]
fn under_edition_1_the_action_is_refused() {
    let mut scenario = Scenario::row("%@l%", dormant_crew);
    assert_eq!(
        scenario.inhabit("lancer").command(Command::Act(Bearing::AHEAD)).refused(Refusal::NoAction),
        1
    );
}

/// The classes of the doors between the entry and the objective are found by walking, not read from the rules.
#[test]
fn stations_shut_their_objectives_in_and_hold_the_bodies_that_open_the_doors() {
    let rules = Rules::newest();
    let (mut decks, mut shut_in) = (0, 0);
    for (seed, level) in (0..8).flat_map(|seed| (1..5).map(move |level| (seed, level))) {
        let handicap = Difficulty::Normal.handicap(&rules);
        let station = voyage::Offers::for_level(level, false, seed, handicap, &rules).stations[0];
        let (deck, _) = station.build_deck(station.aim_deck, &rules);
        assert_ne!(
            deck.validate(&rules).map_err(|flaw| matches!(flaw, crate::deck::Flaw::NoBodyFor(_))),
            Err(true)
        );
        if station.aim == Aim::Clear || rules[station.kind].generator == Generator::Scatter {
            continue;
        }
        let stored = StoredDeck::of_station(&station, station.aim_deck, &rules);
        let prize =
            stored.things.iter().find(|(id, _)| Some(*id) == stored.state.prize).map(|(_, thing)| thing);
        let Some(Thing::Crew(prize, ..) | Thing::Fixture(prize, ..)) = prize else {
            panic!("it has no prize")
        };
        let entry = deck.cells_with(Occupant::Entry).next().unwrap();
        let open = deck.tiles.like(true).flood(entry, |cell, is_new| {
            deck.tiles[cell].is_walkable() && !deck.door_classes.contains_key(&cell) && std::mem::take(is_new)
        });
        decks += 1;
        shut_in += u32::from(!open.contains(&prize.pos.cell()));
    }
    assert!(decks >= 15 && shut_in * 10 >= decks * 8, "{shut_in} of {decks}");
}
