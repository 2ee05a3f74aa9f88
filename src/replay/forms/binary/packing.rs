//! Packs a replay's ticks into the payloads of chunks, which is most of what writing a file costs.

use super::{input_code, stored};
use crate::replay::model::Replay;
use crate::replay::track::{Cursor, Stretch};
use crate::rules::TICKS_PER_SECOND;

/// A finished file that is cut loses at most this much, and pays for framing only this often.
const SECONDS_PER_CHUNK: u32 = 60;

/// How much of a replay has been packed.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub cursor: Cursor,
    checkpoints: usize,
}

impl Place {
    /// The payload of the next ticks chunk.
    pub fn pack_next(&mut self, replay: &Replay) -> Vec<u8> {
        let mut stretches = Vec::new();
        for _ in 0..SECONDS_PER_CHUNK * TICKS_PER_SECOND {
            let Some(inputs) = self.cursor.next(&replay.track) else { break };
            Stretch::extend(&mut stretches, inputs);
        }
        let due = replay.checkpoints.len().min((self.cursor.tick / TICKS_PER_SECOND) as usize);
        let checkpoints = replay.checkpoints[self.checkpoints..due].iter().map(|point| point.0).collect();
        self.checkpoints = due;
        let ticks = stored::Ticks::new(input_code::encode(&stretches), checkpoints);
        postcard::to_stdvec(&ticks).expect("stored types are plain data")
    }
}

/// The whole minutes of a growing run, as its finished file will hold them. With these, writing it takes
/// little time however long it is.
#[derive(Default)]
pub(in crate::replay) struct PackedMinutes {
    pub(super) payloads: Vec<Vec<u8>>,
    pub(super) end: Place,
}

impl PackedMinutes {
    pub fn catch_up(&mut self, replay: &Replay) {
        // A minute is whole once it has its last checkpoint, which a tick that crashes does not leave.
        while self.end.checkpoints + SECONDS_PER_CHUNK as usize <= replay.checkpoints.len() {
            self.payloads.push(self.end.pack_next(replay));
        }
    }
}
