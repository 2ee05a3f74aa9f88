//! Plays a replay again a tick at a time, to go on recording from its end.

use super::recorder::Recorder;
use crate::replay::model::{End, Replay};
use crate::replay::play::playback::PlayError;
use crate::replay::track::Cursor;
use crate::rules::TICKS_PER_SECOND;
use crate::sim::Sim;

/// A run that crashed goes on from this long before, so that its player can do something else.
const TICKS_BEFORE_A_CRASH: u32 = 3 * TICKS_PER_SECOND;

pub struct Resumption {
    replay: Replay,
    recorder: Recorder,
    cursor: Cursor,
}

impl Resumption {
    pub fn new(replay: Replay) -> Result<Self, PlayError> {
        Ok(Self { recorder: Recorder::at_start_of(&replay)?, replay, cursor: Cursor::default() })
    }

    pub fn sim(&self) -> &Sim {
        self.recorder.sim()
    }

    /// Plays one tick; returns false at the end, or a little before a crash.
    pub fn step(&mut self) -> bool {
        let dropped_ticks = if self.replay.ended_in_a_crash() { TICKS_BEFORE_A_CRASH } else { 0 };
        if self.cursor.tick + dropped_ticks >= self.replay.ticks() {
            return false;
        }
        let Some(inputs) = self.cursor.next(&self.replay.track) else { return false };
        self.recorder.step(inputs);
        self.recorder.pack_minutes();
        true
    }

    /// Call it after the last step. It fails if the run did not play as it was recorded.
    pub fn finish(self) -> Result<Recorder, PlayError> {
        let Self { replay, mut recorder, cursor } = self;
        let has_same_end =
            !matches!(replay.end, Some(End::Closed { hash, .. }) if hash != recorder.sim().hash());
        let is_same = has_same_end
            && recorder.replay.checkpoints.iter().zip(&replay.checkpoints).all(|(new, old)| new == old);
        recorder.go_on_from(&replay, cursor);
        if is_same { Ok(recorder) } else { Err(PlayError::Differs) }
    }
}
