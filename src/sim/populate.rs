//! Turns a deck into the world at tick zero.

use std::sync::Arc;

use super::parts::{Cards, Coherence, Contents, Fixture, Item, Loyalty, Mind, Pilot, Wreck};
use super::progress::{Alert, Progress, Streams};
use super::queues::Events;
use super::snapshot::State;
use super::space::Terrain;
use super::things::Thing;
use super::{Body, Id, MAX_PLAYERS, Outcome, Rig, Setup, Stats, loot};
use crate::deck::{Deck, Mark, Tile};
use crate::math::{Angle, Cell, Rng};
use crate::rules::Rules;

pub(super) fn populate(deck: &Deck, setup: &Setup, rules: &Rules) -> State {
    let seed = setup.seed_value();
    let entry = deck.entry().expect("a valid deck has an entry");
    let mut players = Rng::stream(seed, "players");
    let mut things: Vec<_> = (0..setup.players)
        .map(|seat| (Id(seat.into()), player(deck, entry, players.fork(), rules)))
        .collect();

    let (mut minds, mut stocks) = (Rng::stream(seed, "minds"), Rng::stream(seed, "loot"));
    let mut next_id = MAX_PLAYERS.into();
    for (cell, mark) in deck.marked() {
        let body = Body::at_rest(cell.centre(), longest_view(deck, cell));
        let thing = match mark {
            Mark::Droid(kind) => {
                let loyalty = if rules[kind].civilian { Loyalty::Neutral } else { Loyalty::Hostile };
                Thing::Crew(body, Rig::new(kind, 0, rules), Mind::new(loyalty, cell, minds.fork()))
            }
            Mark::Fixture(kind) => {
                let body =
                    back_to_the_wall(deck, cell).map_or(body, |heading| Body::at_rest(body.pos, heading));
                let (integrity, stock) = (rules[kind].integrity, rules[kind].stock.as_ref());
                let fixture = Fixture {
                    kind,
                    integrity,
                    is_locked: stock.is_some_and(|stock| stock.locked),
                    is_spent: false,
                };
                Thing::Fixture(
                    body,
                    fixture,
                    stock.map(|stock| loot::draw(stock, rules, &mut stocks)).unwrap_or_default(),
                )
            }
            Mark::Key => {
                let key = Item::Card(rules.card(&rules.tuning.hacking.key));
                Thing::Wreck(body, Wreck { kind: None, is_unfound: false }, Contents(vec![key]))
            }
            Mark::Entry | Mark::Exit => continue,
        };
        things.push((Id(next_id), thing));
        next_id += 1;
    }

    let crew = things.iter().filter(|(_, thing)| matches!(thing, Thing::Crew(..))).count() as u16;
    let mut terrain = Terrain::new(deck, rules);
    terrain.wake_lamps(entry.centre(), rules.tuning.lamps.wake_cm.tiles(), |_| {});
    State {
        progress: Progress {
            seed,
            handicap: setup.difficulty.handicap(rules),
            tick: 0,
            outcome: Outcome::Playing,
            stats: Stats { stations: 1, ..Stats::default() },
            crew_in_all: crew,
            crew_left: crew,
            last_few_revealed: false,
            alert: Alert::default(),
        },
        streams: Streams { aim: Rng::stream(seed, "aim"), damage: Rng::stream(seed, "damage"), minds },
        terrain,
        events: Events::default(),
        next_id,
        things,
    }
}

fn player(deck: &Deck, entry: Cell, mut rng: Rng, rules: &Rules) -> Thing {
    let mut cards: Vec<_> = rules.tuning.hacking.deck.iter().map(|id| rules.card(id)).collect();
    rng.shuffle(&mut cards);
    let pilot = Pilot {
        lock: None,
        cargo: Vec::new(),
        cards: Cards(cards),
        duel: None,
        core: None,
        coherence: Coherence::new(rules.tuning.coherence.full, rng),
        chart: Arc::new(deck.tiles.like(None)),
        charted_from: None,
    };
    let rig = Rig::new(rules.player_droid(), rules.tuning.charge.capacity_kj, rules);
    Thing::Player(Body::at_rest(entry.centre(), longest_view(deck, entry)), rig, pilot)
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
