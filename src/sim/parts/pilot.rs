//! What a player has besides a body. All of it travels from host to host.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Body, Cards, Chart, Duel, Firmware, Giveaway, Id, Item, Ping, Rig, Senses, Vote};
use crate::math::{Cell, Rng};
use crate::rules::{Area, DroidKind, Rules, TICKS_PER_SECOND};
use crate::sim::Usable;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pilot {
    pub lock: Option<Lock>,
    pub chore: Option<Chore>,
    pub firmware: Firmware,
    pub cargo: Vec<Item>,
    pub cards: Cards,
    pub duel: Option<Duel>,
    /// The player's own body, while it is inside a host. It holds the host's brain meanwhile.
    pub core: Option<Rig>,
    pub coherence: Coherence,
    pub vote: Option<Vote>,
    pub ping: Option<Ping>,
    /// Shared with views, and copied only if one is still held when it changes.
    pub chart: Arc<Chart>,
    pub charted_from: Option<Vantage>,
}

/// What a chart was last drawn from. It need not be drawn again until some of this changes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Vantage {
    /// The tile, the layout's revision and the senses.
    pub source: (Cell, u32, Senses),
    /// Opposite corners of the tiles that the lines of sight came to.
    pub reached: (Cell, Cell),
}

/// A job that goes on for as long as the player keeps still.
#[derive(Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub struct Chore {
    pub job: Job,
    pub target: Usable,
    pub ticks_done: u16,
    pub ticks: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Job {
    Force,
    Clear,
    Pick,
    Download,
    Ride,
}

/// An attack that goes on by itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lock {
    pub target: Id,
    pub unseen_ticks: u16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Coherence {
    /// See [`Coherence::PARTS_PER_POINT`].
    pub parts: u32,

    /// What costs the most, while it falls.
    pub strain: Option<Strain>,
    pub phantom: Option<Phantom>,
    /// Until a phantom comes, or the present one goes.
    pub phantom_ticks: u16,
    pub rng: Rng,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Strain {
    Darkness,
    Hostiles,
    Hiding,
    Host,
}

/// A droid that only this player sees.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Phantom {
    /// No thing has it.
    pub id: Id,
    pub kind: DroidKind,
    pub body: Body,
}

impl Coherence {
    /// A rate a minute is then a whole number of parts a tick.
    pub const PARTS_PER_POINT: u32 = 60 * TICKS_PER_SECOND;

    pub fn new(points: u16, rng: Rng) -> Self {
        Self { parts: Self::parts(points), strain: None, phantom: None, phantom_ticks: 0, rng }
    }

    pub fn parts(points: u16) -> u32 {
        u32::from(points) * Self::PARTS_PER_POINT
    }

    /// Rounded up, so that it reads zero only at zero.
    pub fn points(&self) -> u16 {
        self.parts.div_ceil(Self::PARTS_PER_POINT) as u16
    }
}

impl Pilot {
    /// Why the crew would not take this player for one of their own; `None` while the cover holds.
    pub fn giveaway(&self, rig: &Rig, area: Area, rules: &Rules) -> Option<Giveaway> {
        let reasons = [
            self.core.is_none().then_some(Giveaway::Bare),
            rig.output.spoofer.is_none().then_some(Giveaway::NoSpoofer),
            (self.duel.is_some()
                || self
                    .chore
                    .is_some_and(|chore| matches!(chore.job, Job::Force | Job::Pick | Job::Download)))
            .then_some(Giveaway::Hacking),
            rig.slip.map(|(giveaway, _)| giveaway),
            (!rules[rig.kind].cover.contains(&area)).then_some(Giveaway::Trespass),
        ];
        reasons.into_iter().flatten().next()
    }
}
