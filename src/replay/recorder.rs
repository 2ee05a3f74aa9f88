//! Plays a run and keeps its replay.

use super::model::{End, Header, Replay};
use crate::rules::{CURRENT_EDITION, Rules, TICKS_PER_SECOND};
use crate::sim::{Input, Setup, SetupError, Sim};

/// A run that is being recorded.
pub struct Recorder {
    sim: Sim,
    replay: Replay,
}

impl Recorder {
    /// Starts a run. The title may be empty.
    ///
    /// # Errors
    /// As [`Sim::new`].
    pub fn new(setup: &Setup, title: &str) -> Result<Self, SetupError> {
        let header = Header {
            edition: CURRENT_EDITION,
            rules_hash: Rules::current().hash(),
            game_version: env!("CARGO_PKG_VERSION").to_owned(),
            title: title.to_owned(),
            setup: setup.clone(),
        };
        Ok(Self { sim: Sim::new(setup)?, replay: Replay::begin(header) })
    }

    /// Records and plays one tick.
    ///
    /// # Panics
    /// As [`Sim::step`].
    pub fn step(&mut self, inputs: &[Input]) {
        // Set down first, so that if the tick panics the replay includes it and says so.
        self.replay.track.push(inputs, 1);
        self.replay.end = Some(End::Crashed);
        self.sim.step(inputs);
        self.replay.end = None;
        if self.replay.ticks().is_multiple_of(TICKS_PER_SECOND) {
            self.replay.checkpoints.push(self.sim.checkpoint());
        }
    }

    /// The run as it stands.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// The replay so far, closed at this tick.
    pub fn replay(&self) -> Replay {
        Replay { end: self.replay.end.or_else(|| Some(End::of(&self.sim))), ..self.replay.clone() }
    }

    pub(super) fn unfinished(&self) -> &Replay {
        &self.replay
    }
}

impl Replay {
    /// The same inputs and expectations, with today's rules and their checkpoints.
    pub(crate) fn blessed(&self) -> Result<Self, SetupError> {
        let mut recorder = Recorder::new(self.setup(), self.title())?;
        let mut cursor = super::track::Cursor::default();
        while let Some(inputs) = cursor.next(&self.track) {
            recorder.step(inputs);
        }
        Ok(Self { expectations: self.expectations.clone(), extras: self.extras.clone(), ..recorder.replay() })
    }
}
