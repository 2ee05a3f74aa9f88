//! What a player has to do with the others.

use serde::{Deserialize, Serialize};

use super::Kind;
use crate::math::Vec2;

/// Whether a player takes part. One who does not still has a body to see from, which nothing else meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SeatState {
    Standing,
    Fallen,
    Departed,
}

/// Places among a warp's offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vote {
    pub station: u8,
    /// The voter's own, whichever station wins.
    pub card: u8,
}

/// A spot that a player points out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ping {
    pub pos: Vec2,
    /// What was there, if the player could tell.
    pub on: Option<Kind>,
    /// The first tick in which it no longer shows.
    pub end_tick: u32,
}
