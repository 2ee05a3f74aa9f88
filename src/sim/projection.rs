//! The projection of the world that checkpoints and the final hash cover.
//!
//! It names each field that it takes, so adding or reshaping state leaves old hashes valid.
//! Each feature files its own records, and their order does not matter.
//! An edition's projection never changes. Positions are in 65,536ths of a tile, and angles of a turn.

use super::{
    Id, Sim, alert, cargo, combat, company, crew, eruptions, fixtures, hosts, rigs, things, tutorial, voyage,
};
use crate::math::{Cell, Vec2};

/// One of the parts of the world that a checkpoint tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum WorldPart {
    /// The random streams.
    Random,
    /// Where the droids are.
    Bodies,
    /// Their chassis, modules and Charge, and the cores inside hosts.
    Modules,
    /// What the crew know and the alert; the players' locks, duels and coherence.
    Minds,
    /// Shots, fixtures, wrecks, cargo, cards and the score.
    Things,
    /// Walls, doors, lamps, fields and wires.
    Map,
}

impl WorldPart {
    pub(super) const ALL: [Self; 6] =
        [Self::Random, Self::Bodies, Self::Modules, Self::Minds, Self::Things, Self::Map];

    /// Its name in messages and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Bodies => "bodies",
            Self::Modules => "modules",
            Self::Minds => "minds",
            Self::Things => "things",
            Self::Map => "map",
        }
    }
}

/// Takes a record a field at a time.
pub(super) trait Sink: Sized {
    fn put(&mut self, field: &'static str, value: impl Into<i64>) -> &mut Self;

    /// Ends the record. Its first `key_fields` tell it from others of its name.
    fn file(&mut self, part: WorldPart, name: &'static str, key_fields: usize);

    fn id(&mut self, id: Id) -> &mut Self {
        self.put("id", id.0)
    }

    fn other(&mut self, field: &'static str, id: Option<Id>) -> &mut Self {
        self.put(field, id.unwrap_or(Id::NOBODY).0)
    }

    fn point(&mut self, point: Vec2) -> &mut Self {
        self.put("x", point.x.to_bits()).put("y", point.y.to_bits())
    }

    fn cell(&mut self, cell: Cell) -> &mut Self {
        self.put("x", cell.x).put("y", cell.y)
    }
}

impl Sim {
    /// Only the players' deck is covered. One that they have left does not change until they return.
    pub(super) fn project<S: Sink>(&self, mut sink: S) -> S {
        let (deck, progress) = (&self.deck, &self.progress);
        progress.project(&mut sink);
        if let Some(keeper) = &progress.score {
            keeper.project(&deck.state.own_crew, &mut sink);
        }
        deck.streams.project(&mut sink);
        deck.space.terrain.project(&mut sink);
        deck.state.wiring.project(&mut sink);
        eruptions::project(&deck.state.eruptions, &mut sink);
        if let Some(fight) = deck.state.fight {
            fight.project(&mut sink);
        }
        if let Some(leg) = &deck.state.escape {
            leg.project(&mut sink);
        }
        things::project(&deck.things, &mut sink);
        rigs::project(&deck.things, &mut sink);
        alert::project(&progress.alert, &mut sink);
        cargo::project(&deck.things, &mut sink);
        crew::project(&deck.things, &mut sink);
        fixtures::project(&deck.things, &mut sink);
        hosts::project(&deck.things, &mut sink);
        company::project(&deck.things, &mut sink);
        combat::project(&deck.things, &mut sink);
        if let Some(voyage) = &progress.voyage {
            voyage::project(voyage, &deck.things, &mut sink);
            tutorial::project(voyage, &mut sink);
        }
        sink
    }
}
