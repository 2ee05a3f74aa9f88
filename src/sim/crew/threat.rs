//! One droid's suspicion of one intruder.

use serde::{Deserialize, Serialize};

use crate::math::Vec2;
use crate::rules::TICKS_PER_SECOND;
use crate::sim::Id;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Threat {
    pub intruder: Id,
    /// In parts: see [`Threat::PARTS_PER_POINT`].
    pub score: u32,
    /// What last raised it.
    pub cause: Giveaway,
    /// How plainly the intruder showed at the last look; `None` if it was not seen.
    pub exposure: Option<Exposure>,
    /// Whether a shot could have reached it at the last look.
    pub in_line_of_fire: bool,
    pub chase_ticks: u16,
    /// It is not sure, and is only going to check.
    pub is_doubt: bool,
    pub last_known: Vec2,
    /// Unlike `last_known`, a running chase does not keep it up to date.
    pub last_sensed: Vec2,
}

/// What scales the base rate, each as a percentage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Exposure {
    pub distance: u16,
    pub angle: u16,
    pub speed: u16,
    pub light: u16,
    pub stealth: u16,
}

/// What makes a droid take someone for an intruder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Giveaway {
    /// A core outside any host.
    Bare,
    NoSpoofer,
    Firing,
    Sprinting,
    Hacking,
    /// A place where the host has no business.
    Trespass,
    /// A close check of the transponder.
    Checked,
    Noise,
    Alarm,
    Hurt,
    /// The droid's own duel.
    Hacked,
    /// An Inspector's word.
    Denounced,
    /// A Hunter's action.
    Tracked,
}

impl Threat {
    /// A whole percentage of a whole rate adds a whole number of parts each tick, so nothing is rounded.
    pub const PARTS_PER_POINT: u32 = 100 * TICKS_PER_SECOND;

    pub fn parts(points: u16) -> u32 {
        u32::from(points) * Self::PARTS_PER_POINT
    }

    pub fn points(&self) -> u16 {
        (self.score / Self::PARTS_PER_POINT) as u16
    }
}

impl Exposure {
    /// The share of the base rate. Whatever is seen counts for something.
    pub fn total_pct(self) -> u16 {
        let product: u128 = [self.distance, self.angle, self.speed, self.light, self.stealth]
            .map(u128::from)
            .iter()
            .product();
        (product / 100_u128.pow(4)).clamp(1, u16::MAX.into()) as u16
    }
}
