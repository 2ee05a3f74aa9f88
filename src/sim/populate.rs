//! Turns a deck into the world at tick zero.

use std::sync::Arc;

use super::parts::{Fixture, Mind, Pilot};
use super::progress::{Progress, Streams};
use super::queues::Events;
use super::snapshot::State;
use super::space::Terrain;
use super::things::Thing;
use super::{Body, Id, MAX_PLAYERS, Outcome, Rig, Setup, Stats};
use crate::deck::{Deck, Mark, Tile};
use crate::math::{Angle, Cell, Rng};
use crate::rules::Rules;

pub(super) fn populate(deck: &Deck, setup: &Setup, rules: &Rules) -> State {
    let seed = setup.seed_value();
    let entry = deck.entry().expect("a valid deck has an entry");
    let player = Thing::Player(
        Body::at_rest(entry.centre(), longest_view(deck, entry)),
        Rig::new(rules.player_droid(), rules.tuning.player.charge_kj, rules),
        Pilot { lock: None, cargo: Vec::new(), chart: Arc::new(deck.tiles.like(None)), charted_from: None },
    );
    let mut things: Vec<_> = (0..setup.players).map(|index| (Id(index.into()), player.clone())).collect();

    let mut minds = Rng::stream(seed, "minds");
    let mut next_id = MAX_PLAYERS.into();
    for (cell, mark) in deck.marked() {
        let body = Body::at_rest(cell.centre(), longest_view(deck, cell));
        let thing = match mark {
            Mark::Droid(kind) => Thing::Crew(
                body,
                Rig::new(kind, 0, rules),
                Mind::new(!rules[kind].civilian, cell, minds.fork()),
            ),
            Mark::Fixture(kind) => {
                let body =
                    back_to_the_wall(deck, cell).map_or(body, |heading| Body::at_rest(body.pos, heading));
                Thing::Fixture(body, Fixture { kind, integrity: rules[kind].integrity })
            }
            Mark::Entry | Mark::Exit | Mark::Key => continue,
        };
        things.push((Id(next_id), thing));
        next_id += 1;
    }

    let crew = things.iter().filter(|(_, thing)| matches!(thing, Thing::Crew(..))).count() as u16;
    State {
        progress: Progress {
            seed,
            handicap: setup.difficulty.handicap(rules),
            tick: 0,
            outcome: Outcome::Playing,
            stats: Stats { stations: 1, ..Stats::default() },
            crew_at_start: crew,
            crew_left: crew,
            last_few_revealed: false,
        },
        streams: Streams { aim: Rng::stream(seed, "aim"), damage: Rng::stream(seed, "damage") },
        terrain: Terrain::new(deck, rules),
        events: Events::default(),
        next_id,
        things,
    }
}

/// The side with the most floor ahead; the first of east, south, west and north if they tie.
fn longest_view(deck: &Deck, cell: Cell) -> Angle {
    let floor_ahead =
        |&step: &Cell| (1..).take_while(|&ahead| deck.tile(cell + step * ahead) == Tile::Floor).count();
    Cell::SIDES.into_iter().rev().max_by_key(floor_ahead).map_or(Angle::NORTH, |step| step.corner().angle())
}

fn back_to_the_wall(deck: &Deck, cell: Cell) -> Option<Angle> {
    Cell::SIDES
        .into_iter()
        .find(|&step| deck.tile(cell - step).is_structure())
        .map(|step| step.corner().angle())
}
