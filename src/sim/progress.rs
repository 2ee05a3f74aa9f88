//! The state of the run as a whole.

use serde::{Deserialize, Serialize};

use crate::math::Rng;
use crate::rules::Handicap;

/// How a run stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Not decided, or left before it was.
    #[default]
    Playing,
    /// The objective is met.
    Won,
    /// Every player's core is destroyed.
    Lost,
}

impl Outcome {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

/// What the players have done, all together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stats {
    /// Droids that they destroyed, with blasts that they set off.
    pub kills: u32,
    /// Bodies that they moved into.
    pub hosts_taken: u32,
    /// Stations that they set foot on.
    pub stations: u32,
    /// Their attacks.
    pub shots_fired: u32,
    /// Damage to their chassis and modules.
    pub damage_taken: u32,
    /// Terminals, cores, lamps and the like that they destroyed.
    pub fixtures_destroyed: u32,
    /// Walls, windows and doors that they destroyed.
    pub walls_broken: u32,
    /// Alarms raised against them.
    pub alarms: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Progress {
    pub seed: u64,
    pub handicap: Handicap,
    /// Ticks completed.
    pub tick: u32,
    pub outcome: Outcome,
    pub stats: Stats,
    pub crew_at_start: u16,
    pub crew_left: u16,
    pub last_few_revealed: bool,
}

/// The streams that entities share, so draws from them go in `Id` order. Each mind has its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Streams {
    pub aim: Rng,
    pub damage: Rng,
}
