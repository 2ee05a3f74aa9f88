//! What holds for the finished decks of stations and skirmishes. Distances are found afresh, not by the validator.

use std::collections::VecDeque;
use std::sync::LazyLock;

use super::*;
use crate::deck::{Generator, Occupant, Tile, Zone};
use crate::internals::decks::{Survey, any_order};
use crate::math::Grid;
use crate::rules::{Aim, Area, Duty};

/// Ten decks of each generator, each with its order.
pub(in crate::deck) fn sample() -> &'static [(StationOrder, Deck)] {
    static SAMPLE: LazyLock<Vec<(StationOrder, Deck)>> = LazyLock::new(|| {
        let rules = Rules::newest();
        let seeds =
            Generator::ALL.into_iter().flat_map(|generator| (100..110).map(move |seed| (generator, seed)));
        let orders = seeds.map(|(generator, seed)| any_order(generator, seed, &rules));
        orders.map(|order| (order.clone(), order.build(&rules).deck)).collect()
    });
    &SAMPLE
}

/// The steps to each tile that can be walked to, or that holds a fixture beside one, outside set pieces.
pub(in crate::deck) fn steps_from(start: Cell, deck: &Deck, rules: &Rules) -> Grid<Option<u32>> {
    let (mut steps, mut queue) = (deck.tiles.like(None), VecDeque::from([(start, 0)]));
    while let Some((cell, count)) = queue.pop_front() {
        if deck.tile(cell).is_walkable() && !deck.is_in_a_piece(cell) && steps[cell].is_none() {
            steps[cell] = Some(count);
            if cell == start || !deck.is_obstructed(cell, rules) || deck.has_a_barrier(cell, rules) {
                queue.extend(cell.sides().map(|side| (side, count + 1)));
            }
        }
    }
    steps
}

pub(in crate::deck) fn objective_of(order: &StationOrder, deck: &Deck, rules: &Rules) -> Option<Cell> {
    let found = match order.dressing.aim? {
        Aim::Drain | Aim::Command => deck.fixtures_with(FixtureRole::Core, rules),
        Aim::Steal => deck.fixtures_with(FixtureRole::Archive, rules),
        Aim::Destroy => {
            deck.cells_with(Occupant::Droid(rules.droid_named(&rules.campaign.target)?)).collect()
        }
        Aim::Clear => return None,
    };
    Some(found.into_iter().find(|&cell| !deck.is_in_a_piece(cell)).expect("it has its objective"))
}

#[test]
fn a_survey_of_each_generator_finds_no_failure() {
    for generator in Generator::ALL {
        let survey = Survey::of(generator, 0..12, &Rules::newest());
        assert!(survey.failures.is_empty(), "{generator:?}\n{survey}");
    }
}

#[test]
fn skirmishes_of_any_size_are_valid_and_have_just_their_own_crew() {
    let rules = Rules::newest();
    for (generator, edge) in
        Generator::ALL.into_iter().flat_map(|one| [24, 27, 32, 38, 50, 90].map(|edge| (one, edge)))
    {
        let order = DeckOrder::skirmish(generator, edge.into(), edge, 5, &rules);
        let deck = skirmish_deck(&order, &rules).unwrap();
        assert_eq!(deck.validate(&rules), Ok(()), "{order:?}");
        assert_eq!(deck.occupied().filter(|(_, occupant)| matches!(occupant, Occupant::Droid(_))).count(), 5);
        assert!(edge < 50 || deck.pieces.len() >= 2, "{order:?}");
    }
}

#[test]
fn the_objective_is_half_the_longest_walk_from_every_way_in_and_has_a_guard() {
    let (rules, mut objectives) = (Rules::newest(), 0);
    for (order, deck) in sample() {
        let Some(objective) = objective_of(order, deck, &rules) else { continue };
        let walk = steps_from(objective, deck, &rules);
        let floor = walk.iter().filter(|&(cell, steps)| steps.is_some() && !deck.is_obstructed(cell, &rules));
        let furthest = |(cell, _)| steps_from(cell, deck, &rules).iter().filter_map(|(_, steps)| steps).max();
        let longest = floor.step_by(61).filter_map(furthest).max().unwrap();
        for landing in deck.landings(&rules) {
            assert!(2 * walk[landing].unwrap() >= longest, "{order:?}");
        }
        let is_a_guard = |(cell, occupant)| {
            let Occupant::Droid(kind) = occupant else { return false };
            rules[kind].duty == Duty::Guard
                && walk[cell].is_some_and(|steps| (1..=6).contains(&steps) || rules.is_a_guardian(kind))
        };
        assert!(deck.occupied().any(is_a_guard), "{order:?}");
        objectives += 1;
    }
    assert!(objectives >= 12, "{objectives}");
}

#[test]
fn an_objective_is_behind_class_doors_on_any_deck_that_has_doors() {
    let (rules, mut objectives) = (Rules::newest(), 0);
    for (order, deck) in sample().iter().filter(|(order, _)| order.deck.generator != Generator::Scatter) {
        let Some(objective) = objective_of(order, deck, &rules) else { continue };
        assert_eq!(deck.class_needed_for(objective, &rules), Some(order.door_class), "{order:?}");
        objectives += 1;
    }
    assert!(objectives >= 9, "{objectives}");
}

#[test]
fn each_want_of_density_is_found() {
    let rules = Rules::newest();
    let check = |row: &str| {
        let hull = "%".repeat(row.len());
        let deck = Deck::from_text(&format!("{hull}\n{row}\n{hull}"), &rules);
        deck.check_density(deck.fixtures_with(FixtureRole::Core, &rules).pop(), &rules)
    };
    let at = |x| Cell::new(x, 1);
    assert_eq!(check("%@..............s..C%"), Ok(()));
    assert_eq!(check("%@.................C%"), Err(Flaw::Unguarded(at(19))));
    assert_eq!(check("%@..........s......C%"), Err(Flaw::GuardAtLanding(at(12))), "it sees the entry");
    assert_eq!(check("%@....+.....s...s..C%"), Ok(()), "a door hides the entry");
    assert_eq!(check("%@....+..s......s..C%"), Err(Flaw::GuardAtLanding(at(9))), "it is a short walk");
    assert_eq!(check("%@...............~...+.......s..C%"), Err(Flaw::ObjectiveNear(at(17))));
}

#[test]
fn a_room_is_named_for_what_is_in_it() {
    let (rules, mut seen) = (Rules::newest(), Vec::new());
    for (_, deck) in sample() {
        let (areas, mut rooms) = (deck.areas(&rules), Vec::new());
        for (cell, zone) in deck.zones.iter() {
            if deck.tiles[cell] != Tile::Floor || !matches!(zone, Zone::Room(..)) || rooms.contains(&zone) {
                continue;
            }
            rooms.push(zone);
            let has = |roles: &[FixtureRole]| {
                roles
                    .iter()
                    .flat_map(|&role| deck.fixtures_with(role, &rules))
                    .any(|at| deck.zones[at] == zone)
            };
            use FixtureRole::*;
            let is_true = match areas[cell] {
                Area::Store => has(&[Container, Safe]),
                Area::Control => has(&[Terminal, Archive]),
                Area::Reactor => has(&[Core]),
                Area::Vault => has(&[Treasure]),
                Area::Common => !has(&[Container, Safe, Terminal, Archive, Core, Treasure]),
                Area::Corridor => true,
            };
            assert!(is_true, "{:?} at {cell:?}\n{}", areas[cell], deck.to_text(&rules));
            seen.push(areas[cell]);
        }
    }
    assert!(
        [Area::Store, Area::Control, Area::Reactor, Area::Vault, Area::Common]
            .iter()
            .all(|area| seen.contains(area))
    );
}

#[test]
fn rules_that_no_deck_can_satisfy_still_give_one() {
    let rules =
        Rules::newest().edited(|rules| rules.decks.pieces.as_mut().unwrap().lift_gap_steps = 500).unwrap();
    let built = any_order(Generator::Scatter, 0, &rules).build(&rules);
    assert!(!built.is_sound && built.deck.entry().is_some());
}
