//! What a player knows of the body that they are in: its clock, and what its action shows them.

use super::{Observer, View};
use crate::math::{Fx, Vec2};
use crate::rules::{Action, DroidKind, Effect};
use crate::sim::{Gait, Kind, ladder};

/// A host's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stay {
    /// Both are at the usual pace.
    pub ticks_left: u32,
    pub ticks_in_all: u32,
    /// How fast it runs just now.
    pub pace_pct: u32,
}

/// A droid that an action has tracked down, wherever it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trail {
    pub kind: DroidKind,
    pub pos: Vec2,
}

impl View {
    pub fn class(&self) -> u8 {
        self.rig.output.class
    }

    pub fn action(&self) -> Option<&Action> {
        self.rig.action(&self.rules)
    }

    /// How far moving at this gait would draw the crew. `None` if they would pay it no heed.
    pub fn noise_reach(&self, gait: Gait) -> Option<Fx> {
        let is_heeded = self.giveaway.is_some() || gait == Gait::Sprint;
        (is_heeded && self.last_chance.is_none() && gait.pace(&self.rules).threat > 0)
            .then(|| self.rig.earshot_at(gait, &self.rules))
    }
}

impl Observer<'_> {
    pub(super) fn stay(&self) -> Option<Stay> {
        let ladder = self.rules.tuning.ladder.as_ref().filter(|_| self.pilot.core.is_some())?;
        Some(Stay {
            ticks_left: self.rig.stay_ticks(self.rules)?,
            ticks_in_all: self.rig.stay_ticks_in_all(self.rules)?,
            pace_pct: ladder::pace_pct(self.me, ladder, self.deck, self.rules),
        })
    }

    pub(super) fn trails(&self) -> Vec<Trail> {
        let Some(Effect::Track { .. }) = self.rig.stance(self.rules) else { return Vec::new() };
        let droids = self.space.crowd.all().iter().filter_map(|droid| match droid.kind {
            Kind::Droid(kind) if !droid.id.is_player() => Some(Trail { kind, pos: droid.pos }),
            _ => None,
        });
        droids.collect()
    }
}
