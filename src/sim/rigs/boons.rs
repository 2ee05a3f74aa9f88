//! What is left of the pickups that a player has taken.

use serde::{Deserialize, Serialize};

use crate::rules::Percent;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Boons {
    /// Scales the damage taken. `left` counts hits.
    pub plating: TimedEffect,
    /// Scales the reload. `left` counts ticks.
    pub rapid: TimedEffect,
    /// Scales the speed. `left` counts ticks.
    pub haste: TimedEffect,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimedEffect {
    pub left: u32,
    pub share: Percent,
}

impl TimedEffect {
    /// `None` once it has run out.
    pub fn share(self) -> Option<Percent> {
        (self.left > 0).then_some(self.share)
    }

    pub fn wear(&mut self, amount: u16) {
        self.left = self.left.saturating_sub(amount.into());
    }

    /// A second pickup never shortens the first.
    pub fn renew(&mut self, left: u32, share: Percent) {
        *self = Self { left: left.max(self.left), share };
    }
}
