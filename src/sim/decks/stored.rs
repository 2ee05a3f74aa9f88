//! A deck as plain data: made from a generated map, or kept while the players are elsewhere.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{DeckState, Streams};
use crate::deck::{Deck, Occupant, Zone};
use crate::math::{Angle, Cell, Rng};
use crate::rules::{Aim, Encounter, FixtureKind, FixtureRole, Rules, Security};
use crate::sim::Fight;
use crate::sim::cargo::{Contents, loot};
use crate::sim::crew::{Loyalty, Mind};
use crate::sim::fixtures::{Fixture, Wreck};
use crate::sim::space::Terrain;
use crate::sim::things::Thing;
use crate::sim::voyage::{HANGAR, Passage, Station, Way};
use crate::sim::{Body, Chart, Id, Item, MAX_PLAYERS, Rig, Wire, wiring};
use crate::work::{self, Task};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredDeck {
    pub state: DeckState,
    pub streams: Streams,
    pub terrain: Terrain,
    pub next_id: u32,
    /// In `Id` order, so any players come first.
    pub things: Vec<(Id, Thing)>,
    /// The chart that each player made of it, while they are elsewhere.
    pub charts: Vec<Arc<Chart>>,
}

impl StoredDeck {
    pub fn new(deck: &Deck, seed: u64, rules: &Rules) -> Self {
        let mut stored = Self {
            state: DeckState {
                entry: deck.entry().expect("a valid deck has an entry"),
                ..DeckState::default()
            },
            streams: Streams::new(seed),
            terrain: Terrain::new(deck, rules),
            next_id: MAX_PLAYERS.into(),
            things: Vec::new(),
            charts: Vec::new(),
        };
        let mut stocks = Rng::stream(seed, "loot");
        for (cell, occupant) in deck.occupied() {
            let body = Body::at_rest(cell.centre(), stored.terrain.longest_view(cell));
            let thing = match occupant {
                Occupant::Droid(kind) => {
                    stored.state.crew_in_all += 1;
                    Thing::Crew(
                        body,
                        Rig::new(kind, 0, rules),
                        Mind::new(Loyalty::of_crew(kind, rules), cell, stored.streams.minds.fork()),
                    )
                }
                Occupant::Fixture(kind) => {
                    let body =
                        back_to_the_wall(deck, cell).map_or(body, |heading| Body::at_rest(body.pos, heading));
                    let contents =
                        rules[kind].stock.as_ref().map(|stock| loot::draw(stock, rules, &mut stocks));
                    Thing::Fixture(body, Fixture::new(kind, rules), contents.unwrap_or_default())
                }
                Occupant::Key => {
                    let key = Item::Card(rules.card(&rules.tuning.hacking.key));
                    Thing::Wreck(body, Wreck::HEAP, Contents(vec![key]))
                }
                Occupant::Entry | Occupant::Exit => continue,
            };
            stored.add(thing);
        }
        for (_, thing) in &mut stored.things {
            if let Thing::Crew(body, ..) | Thing::Fixture(body, ..) = thing
                && let Some(&heading) = deck.facings.get(&body.pos.cell())
            {
                *body = Body::at_rest(body.pos, heading);
            }
        }
        for path in &deck.wires {
            // A machine that the deck's dressing has replaced leaves no wire behind.
            _ = stored.add_wire(path, rules);
        }
        stored.state.crew_left = stored.state.crew_in_all;
        stored.state.fight = deck.lair.and_then(|lair| {
            let is_guardian =
                |thing: &Thing| matches!(thing, Thing::Crew(body, ..) if body.pos.cell() == lair.post(rules));
            let (id, _) = stored.things.iter().find(|(_, thing)| is_guardian(thing))?;
            Some(Fight::new(lair.kind, *id, lair.origin))
        });
        stored
    }

    pub fn of_station(station: &Station, number: u8, rules: &Rules) -> Self {
        let (deck, encounter) = station.build_deck(number, rules);
        let mut stored = Self::in_station(&deck, station, number, encounter, rules);
        stored.vary_crew(rules.campaign.level(station.level).security, station.deck_seed(number), rules);
        stored
    }

    /// Makes variants of some of the crew.
    pub fn vary_crew(&mut self, security: Security, seed: u64, rules: &Rules) {
        let mut rng = Rng::stream(seed, "variants");
        for (_, thing) in &mut self.things {
            if let Thing::Crew(_, rig, _) = thing
                && rng.chance(security.variant_pct.0)
                && !rules.is_a_guardian(rig.kind)
            {
                rig.variant =
                    rng.pick_weighted(rules.variant_kinds().map(|kind| (kind, rules[kind].odds.into())));
                rig.refresh(rules);
            }
        }
    }

    /// `deck` as one of a station's: stocked as its kind is, and joined to the others.
    pub fn in_station(
        deck: &Deck,
        station: &Station,
        number: u8,
        encounter: Option<Encounter>,
        rules: &Rules,
    ) -> Self {
        let mut stored = Self::new(deck, station.deck_seed(number), rules);
        stored.state.encounter = encounter;
        stored.restock(station, rules, &mut Rng::stream(station.deck_seed(number), "stores"));
        stored.add_ways(deck, station, number, rules);
        stored.state.prize = stored.find_prize(station.aim, rules).filter(|_| number == station.aim_deck);
        stored
    }

    fn add(&mut self, thing: Thing) -> Id {
        let id = Id(self.next_id);
        self.next_id += 1;
        self.things.push((id, thing));
        id
    }

    /// The error says what is wrong with an end of the path.
    pub fn add_wire(&mut self, path: &[Cell], rules: &Rules) -> Result<(), &'static str> {
        let fixture_at = |cell: Option<&Cell>| {
            work::count(Task::Scan, self.things.len());
            self.things.iter().find_map(|(id, thing)| match thing {
                Thing::Fixture(body, fixture, _) if Some(&body.pos.cell()) == cell => {
                    Some((*id, *body, &rules[fixture.kind]))
                }
                _ => None,
            })
        };
        let (trigger, body, spec) = fixture_at(path.first())
            .filter(|(.., spec)| spec.trigger.is_some() || spec.role == FixtureRole::Terminal)
            .ok_or("a wire starts at a camera, a beam, a plate or a terminal")?;
        let (device, ..) = fixture_at(path.last())
            .filter(|(.., spec)| spec.device.is_some())
            .ok_or("a wire ends at a device, such as a turret or a sprinkler")?;
        wiring::rig_tiles(&body, spec.trigger, &mut self.terrain);
        self.state.wiring.wires.push(Wire {
            id: Id(self.next_id),
            trigger,
            device,
            path: path.into(),
            is_cut: false,
        });
        self.next_id += 1;
        Ok(())
    }

    pub fn add_fixture(&mut self, kind: FixtureKind, cell: Cell, rules: &Rules) -> Id {
        self.add(Thing::Fixture(
            Body::at_rest(cell.centre(), self.terrain.longest_view(cell)),
            Fixture::new(kind, rules),
            Contents::default(),
        ))
    }

    /// The hangar's lifts and ducts lead to the other decks in order, and theirs lead back.
    fn add_ways(&mut self, deck: &Deck, station: &Station, number: u8, rules: &Rules) {
        let (entry, lift) = (self.state.entry, rules.fixture_for(FixtureRole::Lift));
        let mut lifts = vec![entry];
        let others = if number == HANGAR { HANGAR + 1..station.decks } else { HANGAR..HANGAR + 1 };
        if number == HANGAR {
            self.add_fixture(rules.fixture_for(FixtureRole::Pad), entry, rules);
            lifts = deck
                .occupied()
                .filter(|&(_, occupant)| occupant == Occupant::Exit)
                .map(|(cell, _)| cell)
                .collect();
        }
        for (cell, deck) in lifts.into_iter().zip(others.clone()) {
            let id = self.add_fixture(lift, cell, rules);
            self.state.ways.push(Way { id, cell, passage: Passage::Lift, deck });
        }
        let ducts = self.things.iter().filter_map(|(id, thing)| match thing {
            Thing::Fixture(body, fixture, _) if rules[fixture.kind].role == FixtureRole::Duct => {
                Some((*id, body.pos.cell()))
            }
            _ => None,
        });
        self.state.ways.extend(ducts.zip(others).map(|((id, cell), deck)| Way {
            id,
            cell,
            passage: Passage::Duct,
            deck,
        }));
    }

    pub fn find_prize(&self, aim: Aim, rules: &Rules) -> Option<Id> {
        let is_prize = |thing: &Thing| match (aim, thing) {
            (Aim::Drain | Aim::Command, Thing::Fixture(_, fixture, _)) => {
                rules[fixture.kind].role == FixtureRole::Core
            }
            (Aim::Steal, Thing::Fixture(_, fixture, _)) => rules[fixture.kind].role == FixtureRole::Archive,
            (Aim::Destroy, Thing::Crew(_, rig, _)) => rules[rig.kind].id == rules.campaign.target,
            _ => false,
        };
        // A set piece may have a core of its own. Only a scenario of one has no other.
        let prizes = self.things.iter().filter(|(_, thing)| is_prize(thing));
        prizes.min_by_key(|(_, thing)| is_in_a_piece(thing, &self.terrain)).map(|&(id, _)| id)
    }
}

pub(super) fn is_in_a_piece(thing: &Thing, terrain: &Terrain) -> bool {
    matches!(thing, Thing::Fixture(body, ..) | Thing::Crew(body, ..)
        if matches!(terrain.square(body.pos.cell()).zone, Zone::Piece(..)))
}

fn back_to_the_wall(deck: &Deck, cell: Cell) -> Option<Angle> {
    Cell::SIDES
        .into_iter()
        .find(|&step| deck.tile(cell - step).is_structure())
        .map(|step| step.corner().angle())
}
