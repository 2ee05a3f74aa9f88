//! A moment of a run that its recorder can go back to.

use crate::replay::track::Track;
use crate::sim::{Checkpoint, Snapshot};

/// It has its own copy of the inputs, so it stays good after a return to an earlier moment.
pub struct SavedMoment {
    pub(super) world: Snapshot,
    pub(super) track: Track,
    pub(super) checkpoints: Vec<Checkpoint>,
}

impl SavedMoment {
    pub fn world(&self) -> &Snapshot {
        &self.world
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.world.bytes.capacity() + self.track.bytes() + size_of_val(&self.checkpoints[..])
    }
}
