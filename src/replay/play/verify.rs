//! Plays a replay to its end and judges it.

use std::ops::ControlFlow;

use super::playback::{Desync, PlayError, PlayOptions, Playback};
use crate::crash::catch_crash;
use crate::replay::expect::{Expectation, Trial, Unmet, Vocabulary};
use crate::replay::model::Replay;
use crate::replay::time::clock;
use crate::sim::{Outcome, Stats};

/// How a readable replay fared. Where several apply, the first one listed after `Ok` wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It played as it was recorded.
    Ok,
    /// The simulation panicked.
    Crash,
    /// It reached another world than the recording did.
    Desync,
    /// It has no end record.
    Unfinished,
    /// An expectation did not hold.
    Failed,
}

impl Status {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Crash => "crash",
            Self::Desync => "desync",
            Self::Unfinished => "unfinished",
            Self::Failed => "failed",
        }
    }
}

/// What came of playing a replay.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The judgement.
    pub status: Status,
    /// The ticks played.
    pub ticks: u32,
    /// How the run stood at the end.
    pub outcome: Outcome,
    /// The tick in which it was won or lost. Its inputs may go on after that.
    pub ended_tick: Option<u32>,
    /// Why it was lost: the id of what struck the last blow, or `purge`, `meltdown`, `no_charge` or `departed`.
    pub cause: Option<String>,
    /// The hash of the final world.
    pub hash: u64,
    /// What the players had done by then.
    pub stats: Stats,
    /// The score by then, or `None` in edition 1.
    pub score: Option<u64>,
    /// The names of the conducts that were unbroken by then.
    pub conducts: Vec<&'static str>,
    /// Where it first differed from the recording.
    pub desync: Option<Desync>,
    /// Each expectation that did not hold, with what was found.
    pub failures: Vec<String>,
    /// The panic's message.
    pub crash: Option<String>,
    /// Whether it was recorded under other figures than it was played under.
    pub rules_differ: bool,
    /// The edition that it was played under: its own, unless [`PlayOptions::newest_rules`] chose a later one.
    pub played_edition: u32,
    /// Those of the failures that have a tick, each with its expectation, the earliest first.
    pub(crate) unmet: Vec<(String, Unmet)>,
}

pub fn unfinished(ticks: u32) -> String {
    format!(
        "it is unfinished: it was cut short or its game was killed, and it plays up to {} (tick {ticks})",
        clock(ticks)
    )
}

pub(super) fn crash_words(tick: u32, message: &str) -> String {
    format!("it crashes in tick {tick}: {message}")
}

impl Verdict {
    /// What is wrong with `replay`, whose verdict this is, in words.
    pub(crate) fn problems(&self, replay: &Replay) -> Vec<String> {
        let rules = "it was recorded under other rules than this build's; if they were changed on purpose, run `stowaway bless`";
        let problems = [
            self.crash.as_ref().map(|message| crash_words(self.ticks, message)),
            self.desync.as_ref().map(|desync| format!("it {desync}")),
            (!replay.is_finished()).then(|| unfinished(replay.ticks())),
            // Another edition is expected to have other rules.
            (self.rules_differ && self.played_edition == replay.edition()).then(|| rules.to_owned()),
        ];
        problems.into_iter().flatten().chain(self.failures.iter().cloned()).collect()
    }

    /// The tick in which the run was decided, or else left.
    pub(crate) fn last_live_tick(&self) -> u32 {
        self.ended_tick.unwrap_or(self.ticks)
    }
}

impl Replay {
    /// Plays the replay to its end, checking its checkpoints and its expectations.
    ///
    /// # Errors
    /// If it cannot be played at all, or reaches the work limit.
    pub fn verify(&self, options: PlayOptions) -> Result<Verdict, PlayError> {
        Playback::new(self.clone(), options)?.verify()
    }
}

impl Playback {
    /// An error says why that expectation means nothing in this run.
    pub(in crate::replay) fn trials_of(&self, expectations: &[Expectation]) -> Vec<Result<Trial, String>> {
        if expectations.is_empty() {
            return Vec::new();
        }
        let vocabulary = Vocabulary::of(self.sim());
        expectations.iter().map(|expectation| expectation.bind(&vocabulary, self.replay().ticks())).collect()
    }

    /// Plays from the start to the end, which decides every trial.
    pub(in crate::replay) fn play_through(
        &mut self,
        trials: &mut [Result<Trial, String>],
        mut look: impl FnMut(&Self),
    ) -> Result<(), PlayError> {
        if trials.is_empty() {
            look(self);
            while self.step() {
                look(self);
            }
            return self.check_work();
        }
        self.watch(|playback| {
            for trial in trials.iter_mut().flatten() {
                trial.observe(playback.sim());
            }
            look(playback);
            ControlFlow::<()>::Continue(())
        })?;
        for trial in trials.iter_mut().flatten() {
            trial.finish(self.sim());
        }
        Ok(())
    }

    pub(in crate::replay) fn verify(self) -> Result<Verdict, PlayError> {
        self.verify_watching(|_| {})
    }

    /// `look` sees the first world, and each one after.
    pub(crate) fn verify_watching(mut self, look: impl FnMut(&Self)) -> Result<Verdict, PlayError> {
        let expectations = self.replay().expectations.clone();
        let mut trials = self.trials_of(&expectations);
        let crash = match catch_crash(|| self.play_through(&mut trials, look)) {
            Ok(played) => played.map(|()| None)?,
            Err(message) => Some(message),
        };
        let (mut failures, mut unmet) = (Vec::new(), Vec::new());
        for (expectation, trial) in expectations.iter().zip(&trials) {
            match trial.as_ref().map(Trial::result) {
                Err(why) => failures.push(format!("expected `{expectation}`, but {why}")),
                Ok(Some(Err(found))) => unmet.push((expectation.to_string(), found.clone())),
                Ok(_) => {}
            }
        }
        unmet.sort_by_key(|(_, found)| found.tick);
        failures.extend(
            unmet.iter().map(|(expectation, found)| format!("expected `{expectation}`, but {}", found.words)),
        );
        let status = if crash.is_some() {
            Status::Crash
        } else if self.desync().is_some() {
            Status::Desync
        } else if !self.replay().is_finished() {
            Status::Unfinished
        } else if !failures.is_empty() {
            Status::Failed
        } else {
            Status::Ok
        };
        let sim = self.sim();
        Ok(Verdict {
            status,
            ticks: self.tick(),
            outcome: sim.outcome(),
            ended_tick: sim.ended_tick(),
            cause: sim.loss_cause().map(str::to_owned),
            hash: sim.hash(),
            stats: sim.stats(),
            score: sim.score(),
            conducts: sim.conducts(),
            desync: self.desync().cloned(),
            failures,
            unmet,
            crash,
            rules_differ: self.rules_differ(),
            played_edition: sim.edition(),
        })
    }
}
