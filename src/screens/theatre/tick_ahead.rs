//! Plays a slow tick in a job, on a copy of the world, so that the theatre can go on drawing the one before.

use crate::jobs::{JobHandle, Runner};
use crate::replay::{Playback, catch_crash_quietly};
use crate::sim::Sim;

pub struct TickAhead {
    /// The tick that it goes on from.
    pub from_tick: u32,
    /// It gives `None` if the tick panics.
    job: JobHandle<Option<Sim>>,
}

impl TickAhead {
    /// `None` at the end of the replay.
    pub fn start(playback: &Playback, jobs: &(dyn Runner + 'static)) -> Option<Self> {
        let (mut sim, inputs) = playback.copy_with_next_inputs()?;
        let job = jobs.start(|_| async move { catch_crash_quietly(|| sim.step(&inputs)).ok().map(|()| sim) });
        Some(Self { from_tick: playback.tick(), job })
    }

    pub fn is_done(&self) -> bool {
        self.job.has_result()
    }

    /// After a panic it has no world to hand over, so the playback plays the tick itself and meets the same.
    pub fn hand_to(mut self, playback: &mut Playback) {
        if let Some(Ok(Some(sim))) = self.job.take_result() {
            playback.supply_next_world(sim);
        }
    }
}
