use std::collections::BTreeSet;

use crate::deck::fitting_out::tests::{objective_of, sample, steps_from};
use crate::deck::lair::Lair;
use crate::deck::{Deck, Flaw, Occupant, Tile};
use crate::math::Cell;
use crate::rules::{FixtureKind, FixtureRole, Rules};

fn fixture_at(cell: Cell, deck: &Deck) -> FixtureKind {
    let Some(Occupant::Fixture(kind)) = deck.occupants[cell] else { panic!("no fixture is at {cell:?}") };
    kind
}

fn is_in(lair: Lair, cell: Cell, rules: &Rules) -> bool {
    let (at, size) = (cell - lair.origin, rules[lair.kind].size());
    (0..size.x).contains(&at.x) && (0..size.y).contains(&at.y)
}

#[test]
fn every_wire_runs_along_the_floor_from_a_trigger_to_a_device_and_every_device_has_one() {
    let (rules, mut devices) = (Rules::newest(), BTreeSet::new());
    for (order, deck) in sample() {
        // A piece's wires and a guardian's are drawn in the rules, and may run in a wall.
        let is_drawn =
            |cell| deck.is_in_a_piece(cell) || deck.lair.is_some_and(|lair| is_in(lair, cell, &rules));
        for wire in deck.wires.iter().filter(|wire| !is_drawn(wire[0])) {
            let trigger = &rules[fixture_at(wire[0], deck)];
            assert!(trigger.trigger.is_some() || trigger.role == FixtureRole::Terminal);
            assert!(
                wire.windows(2)
                    .all(|pair| pair[0].steps_to(pair[1]) == 1 && deck.tile(pair[1]).is_walkable())
            );
            devices.insert(fixture_at(wire[wire.len() - 1], deck));
        }
        for (cell, occupant) in deck.occupied().filter(|&(cell, _)| !is_drawn(cell)) {
            let is_a_device = matches!(occupant, Occupant::Fixture(kind) if rules[kind].device.is_some());
            assert_eq!(
                is_a_device,
                deck.wires.iter().any(|wire| wire.last() == Some(&cell)),
                "{cell:?} {order:?}"
            );
        }
    }
    assert_eq!(devices, rules.fixture_kinds().filter(|&kind| rules[kind].device.is_some()).collect());
}

#[test]
fn no_pool_device_or_sensor_is_near_a_landing() {
    let rules = Rules::newest();
    for (order, deck) in sample() {
        let ends = deck.wires.iter().flat_map(|wire| [wire[0], wire[wire.len() - 1]]);
        let armed = ends.filter(|&cell| rules[fixture_at(cell, deck)].role != FixtureRole::Terminal);
        let hazards: Vec<Cell> = armed.chain(deck.pools.keys().copied()).collect();
        for landing in deck.landings(&rules) {
            let walk = steps_from(landing, deck, &rules);
            assert!(hazards.iter().all(|&cell| walk[cell].is_none_or(|steps| steps > 8)), "{order:?}");
        }
    }
}

#[test]
fn most_guards_stand_by_a_hazard_and_most_objectives_are_watched() {
    let rules = Rules::newest();
    let (mut posts, mut armed_posts, mut objectives, mut watched) = (0, 0, 0, 0);
    for (order, deck) in sample() {
        let is_near = |place: Cell, reach, is_one: &dyn Fn(FixtureKind) -> bool| {
            place.around(reach).any(|cell| matches!(deck.occupants.get(cell), Some(Some(Occupant::Fixture(kind))) if is_one(kind)))
        };
        for post in deck.posts(&rules).into_iter().filter(|&post| !deck.is_in_a_piece(post)) {
            let is_a_hazard = |kind: FixtureKind| {
                let spec = &rules[kind];
                spec.arcs
                    || spec.spills.is_some()
                    || spec.device.is_some()
                    || spec.blast.is_some() && !spec.role.is_machine()
            };
            posts += 1;
            armed_posts += u32::from(is_near(post, 3, &is_a_hazard));
        }
        if let Some(objective) = objective_of(order, deck, &rules).filter(|_| deck.lair.is_none()) {
            objectives += 1;
            watched += u32::from(is_near(objective, 8, &|kind| rules[kind].trigger.is_some()));
        }
    }
    assert!(posts >= 40 && armed_posts * 10 >= posts * 9, "{armed_posts} of {posts}");
    assert!(watched * 10 >= objectives * 9, "{watched} of {objectives}");
}

#[test]
fn the_crew_can_get_everywhere_with_dry_feet() {
    let (rules, mut pools) = (Rules::newest(), 0);
    for (order, deck) in sample() {
        let mut drained = deck.clone();
        for &cell in deck.pools.keys() {
            drained.tiles[cell] = Tile::Wall;
            pools += 1;
        }
        let [wet, dry] = [deck, &drained].map(|deck| steps_from(deck.entry().unwrap(), deck, &rules));
        let mut crew =
            deck.occupied().filter(|(_, occupant)| matches!(occupant, Occupant::Droid(_) | Occupant::Exit));
        assert!(crew.all(|(cell, _)| wet[cell].is_some() == dry[cell].is_some()), "{order:?}");
    }
    assert!(pools >= 200, "{pools}");
}

#[test]
fn a_window_on_an_inner_wall_is_caught() {
    let rules = Rules::newest();
    let check = |map| Deck::from_text(map, &rules).validate(&rules);
    assert_eq!(check("%%%%%\n%.).%\n%...%\n%@..%\n%%%%%"), Ok(()));
    assert_eq!(check("%%%%%\n%.%.%\n%.).%\n%@..%\n%%%%%"), Err(Flaw::NoSpaceBehind(Cell::new(2, 2))));
}
