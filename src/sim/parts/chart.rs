//! The map as one player has seen it.

use serde::{Deserialize, Serialize};

use crate::deck::Tile;
use crate::math::Grid;
use crate::rules::FixtureKind;

/// `None` where the player has never looked.
pub type Chart = Grid<Option<Charted>>;

/// A tile as it was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Charted {
    pub tile: Tile,
    pub obstacle: Option<FixtureKind>,
}

impl Charted {
    pub fn is_walkable(self) -> bool {
        self.tile.is_walkable() && self.obstacle.is_none()
    }
}
