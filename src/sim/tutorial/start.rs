//! The tutorial is a voyage of one deck, along a course of stops that the ★ visits in turn.

use std::sync::Arc;

use crate::deck::Deck;
use crate::math::{Cell, Grid};
use crate::rules::{Duty, Exercise, FixtureRole, Part, Rules};
use crate::sim::cargo::{Contents, loot};
use crate::sim::crew::Task;
use crate::sim::decks::StoredDeck;
use crate::sim::things::Thing;
use crate::sim::voyage::{Offers, Station, Voyage};
use crate::sim::{Id, Rig};

pub fn voyage(map: &Deck, rules: &Rules) -> Voyage {
    let mut voyage = Voyage::with_offers(Station::tutorial(rules), false, Offers::default());
    voyage.status.stop_number = Some(0);
    voyage.first_stops = Some(Arc::new(first_stops(map, rules)));
    voyage
}

fn first_stops(map: &Deck, rules: &Rules) -> Grid<u8> {
    let mut first_stops = map.tiles.like(0);
    for (number, stop) in rules.tutorial.stops.iter().enumerate().rev() {
        for cell in map.floor_round(stop.at.cell()) {
            first_stops[cell] = number as u8;
        }
    }
    first_stops
}

/// What its containers hold and where its guards look owe nothing to the seed.
pub fn deck(map: &Deck, seed: u64, rules: &Rules) -> StoredDeck {
    let mut deck = StoredDeck::new(map, seed, rules);
    for (_, thing) in &mut deck.things {
        match thing {
            Thing::Fixture(_, fixture, Contents(items)) => {
                items.clear();
                if rules[fixture.kind].role == FixtureRole::Treasure {
                    items.extend(rules.tutorial.treasure.iter().filter_map(|id| loot::named(id, rules)));
                }
            }
            Thing::Crew(body, rig, mind) => {
                let (cell, is_guard) = (body.pos.cell(), rules[rig.kind].duty == Duty::Guard);
                if is_guard || map.facings.contains_key(&cell) {
                    mind.task = Task::Staying { ticks: u16::MAX, facing: body.heading, machine: None };
                }
                // A first hack is no time for an alarm.
                mind.is_oblivious = !is_guard;
                if rules.tutorial.crippled.iter().any(|spot| spot.cell() == cell) {
                    cripple(rig, rules);
                }
            }
            _ => {}
        }
    }
    for stop in &rules.tutorial.stops {
        match stop.exercise {
            Exercise::Drain => deck.state.prize = fixture_at(stop.at.cell(), &deck),
            Exercise::Warp => {
                _ = deck.add_fixture(rules.fixture_for(FixtureRole::Pad), stop.at.cell(), rules)
            }
            _ => {}
        }
    }
    deck
}

fn cripple(rig: &mut Rig, rules: &Rules) {
    rig.modules.retain(|module| !matches!(rules[module.kind].part, Part::Drive(_)));
    rig.chassis = rig.chassis.div_ceil(2);
    rig.refresh(rules);
}

fn fixture_at(cell: Cell, deck: &StoredDeck) -> Option<Id> {
    let is_there = |thing: &Thing| matches!(thing, Thing::Fixture(body, ..) if body.pos.cell() == cell);
    deck.things.iter().find(|(_, thing)| is_there(thing)).map(|&(id, _)| id)
}
