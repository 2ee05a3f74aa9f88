//! An expectation, while its run is played.

use super::Tense;
use super::comparison::Sides;
use super::condition::Check;
use crate::replay::time::clock;
use crate::sim::Sim;

#[derive(Clone, Debug)]
pub struct Trial {
    check: Check,
    tense: Tense,
    last_tick: Option<u32>,
    /// Once it is decided: the tick in which it was met, or how it was not.
    result: Option<Result<u32, Unmet>>,
}

/// The first tick in which an expectation was known to fail, and what was found in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unmet {
    pub tick: u32,
    pub found: Vec<Sides>,
    pub words: String,
}

impl Trial {
    pub(super) fn new(check: Check, tense: Tense, last_tick: Option<u32>) -> Self {
        Self { check, tense, last_tick, result: None }
    }

    /// Call it at the start and after every tick.
    pub fn observe(&mut self, sim: &Sim) {
        if self.result.is_some() {
            return;
        }
        self.check.observe(sim);
        let is_decided = match self.tense {
            Tense::At => false,
            Tense::Always => !self.check.holds(sim),
            Tense::Never | Tense::Eventually => self.check.holds(sim),
        };
        if is_decided || self.last_tick == Some(sim.tick()) {
            self.decide(sim);
        }
    }

    /// As [`Self::observe`], for a tick that may decide nothing.
    pub fn count_events(&mut self, sim: &Sim) {
        self.check.observe(sim);
    }

    /// Call it when the run is over. One that ended before the expectation's last tick leaves it undecided.
    pub fn finish(&mut self, sim: &Sim) {
        if self.result.is_none() && self.last_tick.is_none() {
            self.decide(sim);
        }
    }

    /// `None` while it is undecided.
    pub fn result(&self) -> Option<&Result<u32, Unmet>> {
        self.result.as_ref()
    }

    fn decide(&mut self, sim: &Sim) {
        let tick = sim.tick();
        if self.check.holds(sim) != (self.tense == Tense::Never) {
            self.result = Some(Ok(tick));
            return;
        }
        let found = self.check.evidence(sim);
        let lead = if self.tense == Tense::Eventually { "it never held, and " } else { "" };
        let words = format!("{lead}{} at tick {tick} ({})", self.check.findings(sim), clock(tick));
        self.result = Some(Err(Unmet { tick, found, words }));
    }
}
