//! The things that are not droids.

use serde::{Deserialize, Serialize};

use super::{Id, Kind, Module};
use crate::math::{Fx, Vec2};
use crate::rules::{CardKind, DroidKind, FixtureKind, ModuleKind, Rules};

/// Something that can lie in a container. A card that is taken goes to the deck, never the cargo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Item {
    Module(Module),
    /// Refills Charge.
    Cell,
    Card(CardKind),
    /// For welding.
    Scrap,
    /// Reboots a fallen player.
    Injector,
}

/// What a fixture or a wreck holds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Contents(pub Vec<Item>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Fixture {
    pub kind: FixtureKind,
    pub integrity: u16,
    pub is_locked: bool,
    /// What is left to pick of a jammed lock.
    pub pins: u8,
    /// A terminal that has been hacked, or a core that has been drained.
    pub is_spent: bool,
}

/// Things lying on the floor. It blocks nothing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Wreck {
    /// The droid that it was. A heap was none, and goes when it is emptied.
    pub kind: Option<DroidKind>,
    /// The crew have yet to come upon it.
    pub is_unfound: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shot {
    pub owner: Id,
    pub owner_kind: Kind,
    pub weapon: ModuleKind,
    pub attack: u16,
    pub origin: Vec2,
    /// One tile long.
    pub direction: Vec2,
    pub flown: Fx,
    /// The thing that it was locked on to, which it can hit even overhead.
    pub aimed_at: Option<Id>,
}

impl Fixture {
    pub fn new(kind: FixtureKind, rules: &Rules) -> Self {
        let (is_locked, pins) = rules[kind]
            .stock
            .as_ref()
            .map_or((false, 0), |stock| (stock.locked || stock.pins > 0, stock.pins));
        Self { kind, integrity: rules[kind].integrity, is_locked, pins, is_spent: false }
    }
}

impl Shot {
    pub fn pos(&self) -> Vec2 {
        self.origin + self.direction * self.flown
    }
}
