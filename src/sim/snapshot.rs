//! A copy of a world, from which it goes on exactly as it would have. It is never stored in a file.

use serde::{Deserialize, Serialize};

use super::progress::{Progress, Streams};
use super::queues::Events;
use super::space::{Space, Terrain};
use super::things::{Directory, Thing};
use super::{Id, Sim};
use crate::rules::Rules;

/// All of a world that is not derived from the rest.
#[derive(Serialize, Deserialize)]
pub(super) struct State {
    pub progress: Progress,
    pub streams: Streams,
    pub terrain: Terrain,
    pub events: Events,
    pub next_id: u32,
    pub things: Vec<(Id, Thing)>,
}

/// Equal worlds give equal snapshots.
#[derive(Clone)]
pub struct Snapshot {
    pub rules: Rules,
    pub bytes: Vec<u8>,
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        self.rules.hash() == other.rules.hash() && self.bytes == other.bytes
    }
}

impl Sim {
    pub(super) fn state(&self) -> State {
        let directory = self.resource::<Directory>();
        State {
            progress: self.resource::<Progress>().clone(),
            streams: self.resource::<Streams>().clone(),
            terrain: self.resource::<Space>().terrain.clone(),
            events: self.resource::<Events>().clone(),
            next_id: directory.next_id,
            things: directory.things(&self.world).collect(),
        }
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        let bytes = postcard::to_stdvec(&self.state()).expect("a world is plain data");
        Snapshot { rules: self.rules.clone(), bytes }
    }

    pub(crate) fn restore(snapshot: &Snapshot) -> Self {
        let mut state: State = postcard::from_bytes(&snapshot.bytes).expect("this build wrote the snapshot");
        // Odd ticks get the opposite query order, so restoring exposes any system that depends on it.
        if state.progress.tick % 2 == 1 {
            state.things.reverse();
        }
        Self::from_state(state, snapshot.rules.clone())
    }
}
