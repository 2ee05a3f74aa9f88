//! Plays a recording's bytes back while it is still being written, to warn at once if they would not play.

use std::sync::Arc;

use crate::crash::catch_crash;
use crate::jobs::{JobHandle, Progress, Runner};
use crate::replay::model::Replay;
use crate::replay::play::keyframes::Keyframe;
use crate::replay::play::playback::{PlayOptions, Playback};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AuditFailure {
    /// The last tick that was sound.
    pub tick: u32,
    pub problem: String,
    /// Whether the next tick panics, or breaks an invariant.
    pub is_crash: bool,
}

/// Checks a growing file with one job after another. Each goes on from where the last one stopped.
pub(super) struct Audit {
    runner: Arc<dyn Runner>,
    /// All that has been written to the file.
    bytes: Vec<u8>,
    has_unchecked_bytes: bool,
    /// Where the first check starts, if the ticks before have just been played.
    start: Option<Keyframe>,
    state: State,
}

enum State {
    /// With the playback so far, once there has been a check.
    Idle(Option<Box<Playback>>),
    Checking(JobHandle<Result<Box<Playback>, AuditFailure>>),
    /// Only the first failure is reported.
    Failed,
}

impl Audit {
    pub fn new(runner: Arc<dyn Runner>, start: Option<Keyframe>) -> Self {
        Self { runner, bytes: Vec::new(), has_unchecked_bytes: false, start, state: State::Idle(None) }
    }

    pub fn append(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        self.has_unchecked_bytes = true;
    }

    /// `bytes` are the same run from its start, no shorter than before.
    pub fn replace(&mut self, bytes: &[u8]) {
        self.bytes.clear();
        self.append(bytes);
    }

    /// Collects the last check, and starts the next if there are new bytes.
    pub fn poll(&mut self) -> Option<AuditFailure> {
        if let State::Checking(job) = &mut self.state {
            // A panic outside a tick can only come from reading the file or starting its run.
            let checked = job
                .take_result()?
                .unwrap_or_else(|problem| Err(AuditFailure { tick: 0, problem, is_crash: false }));
            match checked {
                Ok(playback) => self.state = State::Idle(Some(playback)),
                Err(failure) => {
                    self.state = State::Failed;
                    return Some(failure);
                }
            }
        }
        if let State::Idle(playback) = &mut self.state
            && self.has_unchecked_bytes
        {
            let (playback, start, bytes) = (playback.take(), self.start.take(), self.bytes.clone());
            self.state =
                State::Checking(self.runner.start(|progress| check(playback, start, bytes, progress)));
            self.has_unchecked_bytes = false;
        }
        None
    }
}

/// Plays the ticks of `bytes` that the `earlier` playback has not reached.
async fn check(
    earlier: Option<Box<Playback>>,
    start: Option<Keyframe>,
    bytes: Vec<u8>,
    progress: Progress,
) -> Result<Box<Playback>, AuditFailure> {
    let tick = earlier.as_ref().map_or(0, |playback| playback.tick());
    let unplayable = |problem: String| AuditFailure { tick, problem, is_crash: false };
    let replay = Replay::from_binary(&bytes).map_err(|error| unplayable(error.to_string()))?;
    let ticks = replay.ticks();
    let mut playback = match earlier {
        Some(mut playback) => {
            playback.lengthen(replay);
            playback
        }
        None => {
            let options = PlayOptions::TRUSTED;
            Box::new(Playback::new(replay, options).map_err(|error| unplayable(error.to_string()))?)
        }
    };
    if let Some(start) = start {
        playback.restore(&start);
    }
    while check_a_tick(&mut playback)? {
        progress.report(playback.tick(), ticks).await;
    }
    Ok(playback)
}

/// Returns false if there was no tick left.
fn check_a_tick(playback: &mut Playback) -> Result<bool, AuditFailure> {
    let tick = playback.tick();
    let stepped = catch_crash(|| {
        let has_stepped = playback.step();
        if has_stepped {
            playback.sim().check_invariants();
        }
        has_stepped
    });
    let has_stepped = stepped.map_err(|problem| AuditFailure { tick, problem, is_crash: true })?;
    match playback.desync() {
        Some(desync) => {
            Err(AuditFailure { tick, problem: format!("its playback {desync}"), is_crash: false })
        }
        None => Ok(has_stepped),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jobs::Slices;
    use crate::replay::Recorder;
    use crate::replay::forms::binary::Encoder;
    use crate::sim::{Input, Setup};

    #[test]
    fn a_recording_that_would_not_play_back_is_found_out_once_its_bad_piece_is_written() {
        let mut recorder = Recorder::new(&Setup::new("1"), "").unwrap();
        let mut encoder = Encoder::new(recorder.unfinished());
        let slices = Arc::new(Slices::default());
        let mut audit = Audit::new(slices.clone(), None);
        let failures = [0, 1, 2].map(|piece| {
            for _ in 0..40 {
                recorder.step(&[Input::default()]);
            }
            if piece == 1 {
                recorder.replay.checkpoints[1].0[1] ^= 1;
            }
            audit.append(&encoder.catch_up(recorder.unfinished()));
            assert_eq!(audit.poll(), None);
            // Enough for the new ticks, and too little to start again from the first.
            slices.advance(41);
            audit.poll()
        });
        let problem = "its playback first differs in second 2 (0:02, by tick 60), in: bodies".to_owned();
        assert_eq!(failures, [None, Some(AuditFailure { tick: 59, problem, is_crash: false }), None]);
    }
}
