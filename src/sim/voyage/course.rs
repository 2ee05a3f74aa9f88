//! The tutorial is a voyage of one deck, along a course of stops that the ★ visits in turn.

use std::sync::Arc;

use super::{Offers, Station, Voyage};
use crate::deck::Deck;
use crate::math::{Cell, Grid};
use crate::rules::{Duty, Exercise, FixtureRole, Rules};
use crate::sim::parts::{Contents, Task};
use crate::sim::populate::Berth;
use crate::sim::things::Thing;
use crate::sim::{Id, loot};

impl Voyage {
    pub fn tutorial(deck: &Deck, rules: &Rules) -> Self {
        let mut voyage = Self::with_offers(Station::tutorial(rules), false, Offers::default());
        voyage.standing.stop_number = Some(0);
        voyage.first_stops = Some(Arc::new(first_stops(deck, rules)));
        voyage
    }
}

fn first_stops(deck: &Deck, rules: &Rules) -> Grid<u8> {
    let mut first_stops = deck.tiles.like(0);
    for (number, stop) in rules.tutorial.stops.iter().enumerate().rev() {
        deck.floor_round(stop.at.cell()).into_iter().for_each(|cell| first_stops[cell] = number as u8);
    }
    first_stops
}

impl Berth {
    /// What its containers hold and where its guards look owe nothing to the seed.
    pub fn tutorial(deck: &Deck, seed: u64, rules: &Rules) -> Self {
        let mut berth = Self::new(deck, seed, rules);
        for (_, thing) in &mut berth.things {
            match thing {
                Thing::Fixture(_, fixture, Contents(items)) => {
                    items.clear();
                    if rules[fixture.kind].role == FixtureRole::Treasure {
                        items.extend(rules.tutorial.treasure.iter().filter_map(|id| loot::named(id, rules)));
                    }
                }
                Thing::Crew(body, rig, mind) if rules[rig.kind].duty == Duty::Guard => {
                    mind.task = Task::Staying { ticks: u16::MAX, facing: body.heading, machine: None };
                }
                _ => {}
            }
        }
        for stop in &rules.tutorial.stops {
            match stop.exercise {
                Exercise::Drain => berth.deck.prize = berth.fixture_at(stop.at.cell()),
                Exercise::Warp => {
                    _ = berth.add_fixture(rules.fixture_for(FixtureRole::Pad), stop.at.cell(), rules)
                }
                _ => {}
            }
        }
        berth
    }

    fn fixture_at(&self, cell: Cell) -> Option<Id> {
        self.things.iter().find_map(|(id, thing)| {
            matches!(thing, Thing::Fixture(body, ..) if body.pos.cell() == cell).then_some(*id)
        })
    }
}
