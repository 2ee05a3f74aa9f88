//! What a player has besides a body.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Chart, Id, Module};
use crate::math::Cell;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pilot {
    pub lock: Option<Lock>,
    pub cargo: Vec<Module>,
    /// Shared with views, and copied only if one is still held when it changes.
    pub chart: Arc<Chart>,
    /// The tile and the terrain's revision that the chart was last drawn from.
    pub charted_from: Option<(Cell, u32)>,
}

/// An attack that goes on by itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lock {
    pub target: Id,
    pub unseen_ticks: u16,
}
