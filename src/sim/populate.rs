//! Turns a deck into its part of a world.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::parts::{Chart, Contents, Fixture, Item, Loyalty, Mind, Wreck};
use super::progress::{DeckState, Streams};
use super::space::Terrain;
use super::things::Thing;
use super::voyage::{HANGAR, Passage, Station, Way};
use super::{Body, Id, MAX_PLAYERS, Rig, loot};
use crate::deck::{Deck, Mark};
use crate::math::{Angle, Cell, Rng};
use crate::rules::{Aim, Encounter, FixtureKind, FixtureRole, Rules};

/// A deck with all that is on it, but no players.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Berth {
    pub deck: DeckState,
    pub streams: Streams,
    pub terrain: Terrain,
    pub next_id: u32,
    pub things: Vec<(Id, Thing)>,
    /// Each player's, if they have been here.
    pub charts: Vec<Arc<Chart>>,
}

impl Berth {
    pub fn new(deck: &Deck, seed: u64, rules: &Rules) -> Self {
        let stream = |purpose| Rng::stream(seed, purpose);
        let mut berth = Self {
            deck: DeckState {
                entry: deck.entry().expect("a valid deck has an entry"),
                ..DeckState::default()
            },
            streams: Streams {
                aim: stream("aim"),
                damage: stream("damage"),
                minds: stream("minds"),
                luck: stream("luck"),
            },
            terrain: Terrain::new(deck, rules),
            next_id: MAX_PLAYERS.into(),
            things: Vec::new(),
            charts: Vec::new(),
        };
        let mut stocks = stream("loot");
        for (cell, mark) in deck.marked() {
            let body = Body::at_rest(cell.centre(), berth.terrain.longest_view(cell));
            let thing = match mark {
                Mark::Droid(kind) => {
                    let loyalty = if rules[kind].civilian { Loyalty::Neutral } else { Loyalty::Hostile };
                    berth.deck.crew_in_all += 1;
                    Thing::Crew(
                        body,
                        Rig::new(kind, 0, rules),
                        Mind::new(loyalty, cell, berth.streams.minds.fork()),
                    )
                }
                Mark::Fixture(kind) => {
                    let body =
                        back_to_the_wall(deck, cell).map_or(body, |heading| Body::at_rest(body.pos, heading));
                    let contents =
                        rules[kind].stock.as_ref().map(|stock| loot::draw(stock, rules, &mut stocks));
                    Thing::Fixture(body, Fixture::new(kind, rules), contents.unwrap_or_default())
                }
                Mark::Key => {
                    let key = Item::Card(rules.card(&rules.tuning.hacking.key));
                    Thing::Wreck(body, Wreck { kind: None, is_unfound: false }, Contents(vec![key]))
                }
                Mark::Entry | Mark::Exit => continue,
            };
            berth.add(thing);
        }
        berth.deck.crew_left = berth.deck.crew_in_all;
        berth
    }

    pub fn of_station(station: &Station, number: u8, rules: &Rules) -> Self {
        let (deck, encounter) = station.build_deck(number, rules);
        Self::in_station(&deck, station, number, encounter, rules)
    }

    /// `deck` as one of a station's: stocked as its kind is, and joined to the others.
    pub fn in_station(
        deck: &Deck,
        station: &Station,
        number: u8,
        encounter: Option<Encounter>,
        rules: &Rules,
    ) -> Self {
        let mut berth = Self::new(deck, station.deck_seed(number), rules);
        berth.deck.encounter = encounter;
        berth.restock(station, rules, &mut Rng::stream(station.deck_seed(number), "stores"));
        berth.join(deck, station, number, rules);
        berth.deck.prize = berth.prize(station.aim, rules).filter(|_| number == station.aim_deck);
        berth
    }

    fn add(&mut self, thing: Thing) -> Id {
        let id = Id(self.next_id);
        self.next_id += 1;
        self.things.push((id, thing));
        id
    }

    pub fn add_fixture(&mut self, kind: FixtureKind, cell: Cell, rules: &Rules) -> Id {
        self.add(Thing::Fixture(
            Body::at_rest(cell.centre(), self.terrain.longest_view(cell)),
            Fixture::new(kind, rules),
            Contents::default(),
        ))
    }

    fn restock(&mut self, station: &Station, rules: &Rules, rng: &mut Rng) {
        let spec = &rules[station.kind];
        let containers = self.things.iter_mut().filter_map(|(_, thing)| match thing {
            Thing::Fixture(_, fixture, Contents(items))
                if rules[fixture.kind].role == FixtureRole::Container =>
            {
                Some((fixture.is_locked, items))
            }
            _ => None,
        });
        let mut containers: Vec<_> = containers.collect();
        containers.iter_mut().for_each(|(_, items)| items.clear());
        rng.shuffle(&mut containers);
        // Lockers come first, so that few are opened for nothing.
        containers.sort_by_key(|&(is_locked, _)| !is_locked);
        let mut finds: Vec<_> =
            spec.sure_finds.iter().filter_map(|&find| loot::draw_one(find, rules, rng)).collect();
        let count = spec.finds.draw(rng);
        finds.extend((0..count).filter_map(|_| loot::draw_from(&spec.loot, rules, rng)));
        rng.shuffle(&mut finds);
        let room = containers.len() * usize::from(rules.tuning.player.cargo_slots);
        for (find, place) in finds.into_iter().take(room).zip((0..containers.len()).cycle()) {
            containers[place].1.push(find);
        }
    }

    /// Players in company may find one in a container. Its stream is its own, so the deck is otherwise a lone player's.
    pub fn hide_injector(&mut self, players: usize, seed: u64, rules: &Rules) {
        let mut rng = Rng::stream(seed, "injector");
        if !(1..players).any(|_| rng.chance(rules.tuning.company.injector_pct.0)) {
            return;
        }
        let containers = self.things.iter_mut().filter_map(|(_, thing)| match thing {
            Thing::Fixture(_, fixture, Contents(items))
                if rules[fixture.kind].role == FixtureRole::Container
                    && items.len() < usize::from(rules.tuning.player.cargo_slots) =>
            {
                Some(items)
            }
            _ => None,
        });
        let mut containers: Vec<_> = containers.collect();
        if let Some(place) = rng.pick(0..containers.len()) {
            containers[place].push(Item::Injector);
        }
    }

    /// The hangar's lifts and ducts lead to the other decks in order, and theirs lead back.
    fn join(&mut self, deck: &Deck, station: &Station, number: u8, rules: &Rules) {
        let (entry, lift) = (self.deck.entry, rules.fixture_for(FixtureRole::Lift));
        let mut lifts = vec![entry];
        let others = if number == HANGAR { HANGAR + 1..station.decks } else { HANGAR..HANGAR + 1 };
        if number == HANGAR {
            self.add_fixture(rules.fixture_for(FixtureRole::Pad), entry, rules);
            lifts = deck.marked().filter(|&(_, mark)| mark == Mark::Exit).map(|(cell, _)| cell).collect();
        }
        for (cell, deck) in lifts.into_iter().zip(others.clone()) {
            let id = self.add_fixture(lift, cell, rules);
            self.deck.ways.push(Way { id, cell, passage: Passage::Lift, deck });
        }
        let ducts = self.things.iter().filter_map(|(id, thing)| match thing {
            Thing::Fixture(body, fixture, _) if rules[fixture.kind].role == FixtureRole::Duct => {
                Some((*id, body.pos.cell()))
            }
            _ => None,
        });
        self.deck.ways.extend(ducts.zip(others).map(|((id, cell), deck)| Way {
            id,
            cell,
            passage: Passage::Duct,
            deck,
        }));
    }

    fn prize(&self, aim: Aim, rules: &Rules) -> Option<Id> {
        let is_it = |thing: &Thing| match (aim, thing) {
            (Aim::Drain | Aim::Command, Thing::Fixture(_, fixture, _)) => {
                rules[fixture.kind].role == FixtureRole::Core
            }
            (Aim::Steal, Thing::Fixture(_, fixture, _)) => rules[fixture.kind].role == FixtureRole::Archive,
            (Aim::Destroy, Thing::Crew(_, rig, _)) => rules[rig.kind].id == rules.campaign.target,
            _ => false,
        };
        self.things.iter().find(|(_, thing)| is_it(thing)).map(|&(id, _)| id)
    }
}

fn back_to_the_wall(deck: &Deck, cell: Cell) -> Option<Angle> {
    Cell::SIDES
        .into_iter()
        .find(|&step| deck.tile(cell - step).is_structure())
        .map(|step| step.corner().angle())
}
