//! The things that are not droids.

use serde::{Deserialize, Serialize};

use super::{Id, Kind, Module};
use crate::math::{Fx, Vec2};
use crate::rules::{DroidKind, FixtureKind, ModuleKind};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Fixture {
    pub kind: FixtureKind,
    pub integrity: u16,
}

/// Modules lying on the floor. It blocks nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Wreck {
    /// The droid that it was. A heap of dropped parts was none, and goes when it is emptied.
    pub kind: Option<DroidKind>,
    pub salvage: Vec<Module>,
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

impl Shot {
    pub fn pos(&self) -> Vec2 {
        self.origin + self.direction * self.flown
    }
}
