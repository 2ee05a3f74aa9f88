//! What must hold for every body and every seed. `replays/scenarios/guardians` has each phase and each way to win.

use crate::sim::tests::*;

#[test]
fn no_body_beats_a_guardian_by_standing_still_and_firing_even_on_easy() {
    let rules = Rules::newest();
    let setup = Setup { difficulty: Difficulty::Easy, ..Setup::new("still") };
    for guardian in rules.guardian_kinds() {
        let map = Deck::of_lair(guardian, &rules);
        let door = map.lair.unwrap().door(&rules);
        let soldiers = rules
            .droid_kinds()
            .filter(|&kind| rules[kind].class >= 3 && rules[kind].id != rules.decks.finale.guard);
        for (kind, inside) in soldiers.flat_map(|kind| [(kind, 0), (kind, 6)]) {
            let mut state = State::aboard(StoredDeck::new(&map, 1, &rules), None, &setup, &rules);
            let Thing::Player(body, rig, pilot) = &mut state.deck.things[0].1 else {
                panic!("the player is first")
            };
            *body = Body::at_rest((door + Cell::EAST * inside).centre(), Angle(0));
            pilot.core = Some(crate::sim::hosts::change_body(rig, Rig::new(kind, 0, &rules), &rules));
            state.deck.terrain.clear(door);
            let mut sim = Sim::from_state(state, rules.clone());
            // A body in the doorway may hold out, but it must not win.
            while sim.outcome() == Outcome::Playing && sim.tick() < 120 * TICKS_PER_SECOND {
                let place = format!("a {} against the {}, {inside} m in", rules[kind].id, rules[guardian].id);
                let fight = sim.deck.state.fight.unwrap_or_else(|| panic!("{place} has won"));
                let target = sim.deck.things.get::<Body>(fight.guardian).pos;
                let bearing = Bearing::nearest(sim.deck.things.get::<Body>(PLAYER).bearing_of(target));
                // A leap or a change of places would be no standing still.
                let acts =
                    !["reaver", "curator", "overseer"].contains(&&*rules[kind].id) && sim.tick() % 10 == 5;
                sim.step(&[order(if acts {
                    Command::Act(bearing)
                } else {
                    Command::Attack(fight.guardian)
                })]);
            }
            assert!(sim.outcome() == Outcome::Lost || inside == 0, "{}", rules[kind].id);
        }
    }
}

#[test]
fn the_third_station_has_either_guardian_the_last_the_warden_and_an_endless_run_one_in_three() {
    let rules = Rules::newest();
    let handicap = Difficulty::Normal.handicap(&rules);
    let guardians = |level, is_endless| {
        let stations =
            (0..12).flat_map(|seed| Offers::for_level(level, is_endless, seed, handicap, &rules).stations);
        let ids = stations.map(|station| {
            let Some(guardian) = station.guardian(&rules) else { return "none" };
            assert_eq!(station.aim, rules[guardian].aim);
            &*rules[guardian].id
        });
        Vec::from_iter(std::collections::BTreeSet::from_iter(ids)).join(" ")
    };
    assert_eq!(
        [1, 2, 3, 4].map(|level| guardians(level, false)),
        ["none", "crucible curator", "none", "warden"]
    );
    assert_eq!(
        [4, 5, 8].map(|level| guardians(level, true)),
        ["none", "crucible curator", "crucible curator"]
    );
}

#[test]
fn every_generator_builds_a_guardians_room_with_the_objective_in_it() {
    let rules = Rules::newest();
    let handicap = Difficulty::Normal.handicap(&rules);
    for (kind, seed) in rules.station_kinds().flat_map(|kind| (0..3).map(move |seed| (kind, seed))) {
        let level = if rules[kind].is_finale() { 4 } else { 2 };
        let station =
            Station::draw(kind, level, seed, handicap, &rules, &mut crate::math::Rng::stream(seed, "lair"));
        let built = station.order(station.aim_deck, &rules).build(&rules);
        assert!(built.is_sound, "{} {seed}: {:?}", rules[kind].id, built.flaws);
        let deck = StoredDeck::in_station(&built.deck, &station, station.aim_deck, None, &rules);
        let prize = deck.things.iter().find(|(id, _)| Some(*id) == deck.state.prize);
        let Some((_, Thing::Fixture(prize, ..))) = prize else {
            panic!("{} {seed} has no objective", rules[kind].id)
        };
        assert!(deck.state.fight.unwrap().is_in_the_room(prize.pos.cell(), &rules));
    }
}
