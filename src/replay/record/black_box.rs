//! A copy of a run's inputs for a front end that cannot catch a panic, and so cannot reach the recorder after one.

use std::cell::RefCell;

use super::recorder::Recorder;
use crate::replay::model::{End, Replay};
use crate::sim::Input;

/// It is never borrowed while a tick is played, so a panic hook can read it.
#[derive(Default)]
pub struct BlackBox(RefCell<Option<Replay>>);

impl BlackBox {
    /// Call it when a run or a replay comes on screen.
    pub fn load(&self, replay: Option<Replay>) {
        self.0.replace(replay);
    }

    /// Call it before `recorder` plays these inputs.
    pub fn before_tick(&self, recorder: &Recorder, inputs: &[Input]) {
        if let Some(replay) = &mut *self.0.borrow_mut() {
            let known = replay.checkpoints.len();
            replay.checkpoints.extend(&recorder.replay.checkpoints[known..]);
            replay.track.push(inputs, 1);
            replay.end = Some(End::Crashed);
        }
    }

    /// The run as far as the last tick that was begun.
    #[cfg(any(test, feature = "web"))]
    pub fn take(&self) -> Option<Replay> {
        self.0.try_borrow_mut().ok()?.take()
    }
}
