//! The deck as one player knows it.

use serde::{Deserialize, Serialize};

use crate::deck::Tile;
use crate::math::Grid;
use crate::rules::{Area, FixtureKind};

/// `None` where the player knows nothing.
pub type Chart = Grid<Option<Charted>>;

/// A tile as it was last known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Charted {
    pub tile: Tile,
    pub area: Area,
    /// The least class that a door opens for.
    pub class: u8,
    pub obstacle: Option<FixtureKind>,
    /// Whether the obstacle is one that can be cleared by hand.
    pub is_barrier: bool,
    /// A lift, a duct or the warp pad.
    pub leads_off_the_deck: bool,
    pub known: Known,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Known {
    /// Never seen: the mapper has only sounded out its outline.
    Hinted,
    /// Seen with no mapper in range, so a person may remember it and the map does not.
    Glimpsed,
    Mapped,
}

impl Charted {
    pub fn is_walkable(self) -> bool {
        self.known != Known::Hinted && self.tile.is_walkable() && (self.obstacle.is_none() || self.is_barrier)
    }
}
