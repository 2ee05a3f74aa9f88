//! A point of a run that the search can go back to.

use super::meter::{Meter, Metered};
use super::niche::History;
use super::trail::Trail;
use crate::replay::{Check, Gap};
use crate::sim::{Sim, Snapshot};

/// For all of a moment but its world.
const OVERHEAD_BYTES: usize = 2 << 10;

pub struct Moment {
    pub world: Snapshot,
    pub tick: u32,
    /// Stations reached, and objectives met.
    pub milestones: u32,
    pub trail: Trail,
    pub history: History,
    /// The condition, with its counts of events so far.
    pub check: Option<Check>,
    pub gap: Option<Gap>,
    _memory: Metered,
}

impl Moment {
    pub fn first(sim: &Sim, check: Option<Check>, meter: &Meter) -> Self {
        Self::of(sim, History::default(), check, meter)
    }

    /// Its trail is left for the caller to fill in.
    pub fn of(sim: &Sim, history: History, check: Option<Check>, meter: &Meter) -> Self {
        let mut world = sim.snapshot();
        world.bytes.shrink_to_fit();
        let _memory = meter.count(world.bytes.len() + OVERHEAD_BYTES);
        let gap = check.as_ref().map(|check| Gap::of(&check.distances(sim)));
        let milestones = sim.stats().stations + sim.stats().objectives_met;
        Self { world, tick: sim.tick(), milestones, trail: Trail::default(), history, check, gap, _memory }
    }
}
