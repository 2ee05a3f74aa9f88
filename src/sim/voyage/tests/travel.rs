//! Lifts, ducts, decks that stay as they were left, and those who follow.

use crate::sim::tests::*;
use crate::sim::voyage::{Departure, Offers};

#[test]
fn a_lift_leads_to_its_deck_and_back_to_one_that_is_as_it_was_left() {
    let mut scenario =
        Scenario::station(Aim::Drain, &["%X@>..c%", "%@..C%"], |rules| rules.tuning.chores.ride_ms.0 = 1);
    let (cleaner, lift) = (scenario.id("cleaner"), Cell::new(3, 1).centre());
    assert_eq!(scenario.view().waypoint, Some(lift));
    scenario.load(&[Item::Scrap]).command(Command::Drop(0)).run(20, WAIT).operate("lift");
    assert_eq!(
        (scenario.status().deck, scenario.number_of("cleaner"), scenario.pos(PLAYER)),
        (1, 0, Cell::new(1, 1).centre())
    );
    assert_eq!(scenario.view().waypoint, Some(Cell::new(4, 1).centre()));

    let kept = scenario.sim.state().progress.voyage.unwrap().stored_decks[0].clone().unwrap();
    scenario.run(600, WAIT).operate("lift");
    let things = |things: &[(Id, Thing)]| postcard::to_stdvec(things).unwrap();
    assert_eq!(things(&scenario.sim.state().deck.things[1..]), things(&kept.things));
    assert_eq!((scenario.status().deck, scenario.pos(PLAYER), scenario.id("cleaner")), (0, lift, cleaner));
    assert_eq!(scenario.sim.report()["wrecks"][0]["salvage"][0]["kind"], "scrap");
    assert!(scenario.view().chart[Cell::new(6, 1)].is_some());
    assert_eq!(scenario.count(PLAYER, is!(Arrived { by: Passage::Lift, .. })), 2);
}

#[test]
fn a_deck_is_the_same_whatever_the_order_of_visits() {
    let rules = first_edition();
    let stations = (0..).flat_map(|seed| {
        Offers::for_level(3, false, seed, Difficulty::Normal.handicap(&rules), &rules).stations
    });
    for station in stations.filter(|station| station.decks == 3).take(3) {
        let first_sight = |route: &[u8]| {
            let mut sim = Sim::with_edition(&Setup { mode: Mode::Campaign, ..Setup::new("1") }, 1).unwrap();
            let lifts = route.iter().map(|&deck| Departure::ToDeck(deck, Passage::Lift));
            for departure in [Departure::ToStation(station)].into_iter().chain(lifts) {
                (0..100).for_each(|_| sim.step(&[firing(0)]));
                let mut state = sim.state();
                state.depart(departure, &rules);
                sim = Sim::from_state(state, rules.clone());
            }
            let StoredDeck { things, terrain, streams, next_id, state, .. } = sim.state().deck;
            postcard::to_stdvec(&(&things[1..], terrain, streams, next_id, state)).unwrap()
        };
        assert!(first_sight(&[2]) == first_sight(&[1, 0, 2]) && first_sight(&[1]) == first_sight(&[2, 0, 1]));
        assert!(first_sight(&[1]) != first_sight(&[2]));
    }
}

#[test]
fn only_a_small_body_fits_a_duct_and_it_comes_out_at_the_other_end() {
    let mut scenario = Scenario::station(Aim::Drain, &["%>@l~%", "%@....~C%"], dormant_crew);
    assert_eq!(scenario.inhabit("lancer").operate("duct").refused(Refusal::TooBig), 1);
    scenario.command(Command::Leave).teleport(PLAYER, 4, 1);
    assert_eq!((scenario.operate("duct").status().deck, scenario.pos(PLAYER)), (1, Cell::new(6, 1).centre()));
}

/// The tick at which a droid that hunts the player on the hangar's deck is on the next, if it comes.
fn followed(hangar: &str, droid: &str, way: &str) -> Option<u32> {
    let mut scenario = Scenario::station(Aim::Drain, &[hangar, "%@..~..C%"], dormant_crew);
    let (id, rules) = (scenario.id(droid), scenario.sim.rules.clone());
    scenario.change_mind(id, |mind| {
        mind.convince(PLAYER, Cell::new(2, 1).centre(), Giveaway::Alarm, &rules);
        mind.target = Some(PLAYER);
    });
    assert_eq!(scenario.operate(way).number_of(droid), 0);
    let tick = (0..600).find(|_| scenario.run(1, WAIT).number_of(droid) == 1)?;
    scenario.sim.check_invariants();
    assert_eq!(
        (scenario.view().crew_left, scenario.sim.report()["droids"][0]["target"].as_u64()),
        (1, Some(0))
    );
    Some(tick)
}

#[test]
fn pursuers_follow_after_their_travel_time_unless_they_are_posted_far_off_or_too_big() {
    let (near, far) = (
        followed("%~@>...l%", "lancer", "lift").unwrap(),
        followed("%~@>.........l%", "lancer", "lift").unwrap(),
    );
    assert!(near > 90 && (60..70).contains(&(far - near)), "6 m at 2.8 m/s: {near}, {far}");
    assert_eq!(followed("%~@>...s%", "sentry", "lift"), None);
    assert_eq!(followed(&format!("%~@>{}l%", ".".repeat(25)), "lancer", "lift"), None);
    assert_eq!(followed("%~@>...l%", "lancer", "duct"), None);
    assert!(followed("%~@>......g%", "glitch", "duct").is_some());
}

#[test]
fn a_recruit_comes_too_and_going_straight_back_loses_nobody() {
    let mut scenario = Scenario::station(Aim::Drain, &["%>@l%", "%@..C%"], dormant_crew);
    scenario
        .beat(scenario.id("lancer"))
        .command(Command::Recruit)
        .operate("lift")
        .operate("lift")
        .run(200, WAIT);
    let world = scenario.sim.report();
    assert_eq!(
        (scenario.status().deck, scenario.number_of("lancer"), world["droids"][0]["turned"].as_bool()),
        (0, 1, Some(true))
    );
    scenario.sim.check_invariants();
}

#[test]
fn players_travel_together() {
    let setup = Setup { mode: Mode::Campaign, players: 2, ..Setup::new("pair") };
    let mut scenario = Scenario::voyaging(Aim::Drain, &["%>@....%", "%C...@%"], &setup, |_| {});
    scenario.teleport(Id(1), 6, 1);
    scenario.operate("lift");
    assert_eq!([Id(0), Id(1)].map(|id| scenario.pos(id)), [5, 4].map(|x| Cell::new(x, 1).centre()));
}
