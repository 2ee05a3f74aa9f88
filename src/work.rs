//! Counts the work that the core does, so that a stranger's replay can be stopped at the same tick on every machine.
//!
//! The core only adds to the count and never reads it, so it cannot change a world. That is why it may be kept
//! for each thread, and need not be handed down to every line of sight.

use std::cell::Cell;

thread_local! {
    static COUNTED_NS: Cell<u64> = const { Cell::new(0) };
}

/// Something that a replay or a mod can ask for a great many times.
#[derive(Clone, Copy)]
pub enum Task {
    Tick,
    /// A droid's share of every tick.
    Droid,
    /// Finding a component, a piece of furniture or a door by its key.
    Lookup,
    /// A thing that a search goes past, or that an insertion moves.
    Scan,
    /// A bucket of the crowd, emptied or looked into.
    Bucket,
    /// A droid in such a bucket.
    Neighbour,
    Collision,
    /// A line of fire or of sound, apart from the tiles and the droids on its way.
    Hit,
    /// A tile on a line of sight, sound, light or fire.
    LineTile,
    /// A tile on one of the lines that draw a chart.
    ChartTile,
    /// A tile in the range of a mapper's hints.
    HintTile,
    /// A tile that a route search reaches.
    RouteTile,
    /// A step of one patch of a field.
    Patch,
    /// A thing that enters or leaves the world, or is copied out of it.
    Thing,
    /// A tile of a grid that is filled.
    FilledTile,
    /// A tile of a rectangle or a flood that is gone through, or of a deck that is copied.
    VisitedTile,
    /// A test of whether something fits on a tile of a new deck.
    Site,
    /// A place that a search for doorways reaches.
    DoorwayPlace,
    /// A record of the projection, for a checkpoint or a hash.
    Record,
    /// A tile that goes into a snapshot.
    EncodedTile,
    /// A byte that comes out of one.
    DecodedByte,
    /// A view, or a typed event.
    Description,
    /// A value of a report, or an item of one of its lists.
    Reading,
    /// A thing or an event that a view takes in.
    Contact,
}

impl Task {
    /// What one costs in a release build, on the machine of docs/figures.md.
    const fn cost_ns(self) -> u64 {
        match self {
            Self::Tick => 2500,
            Self::Droid => 200,
            Self::Lookup => 60,
            Self::Scan => 3,
            Self::Patch => 30,
            Self::Bucket => 1,
            Self::Neighbour => 11,
            Self::Collision => 40,
            Self::Hit => 200,
            Self::LineTile => 12,
            Self::ChartTile => 12,
            Self::HintTile => 6,
            Self::RouteTile => 8,
            Self::Thing => 1200,
            Self::FilledTile => 1,
            Self::VisitedTile => 9,
            Self::Site => 100,
            Self::DoorwayPlace => 110,
            Self::Record => 50,
            Self::EncodedTile => 80,
            Self::DecodedByte => 6,
            Self::Description => 5000,
            Self::Reading => 250,
            Self::Contact => 400,
        }
    }
}

#[inline]
pub fn count(task: Task, times: usize) {
    COUNTED_NS.set(COUNTED_NS.get().wrapping_add(task.cost_ns().wrapping_mul(times as u64)));
}

/// What `work` returns, and what was counted while it ran.
pub fn measure_ns<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let before = COUNTED_NS.get();
    let result = work();
    (result, COUNTED_NS.get().wrapping_sub(before))
}

/// Reads the count at intervals.
#[cfg(any(test, feature = "web"))]
pub struct Stopwatch(u64);

#[cfg(any(test, feature = "web"))]
impl Stopwatch {
    pub fn start() -> Self {
        Self(COUNTED_NS.get())
    }

    /// What has been counted since the start or the last lap.
    pub fn lap_ns(&mut self) -> u64 {
        COUNTED_NS.get().wrapping_sub(std::mem::replace(self, Self::start()).0)
    }
}
