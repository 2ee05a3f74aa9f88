//! The work limit: an estimate before a replay is played, and a count of the work really done while it is.

use std::cell::Cell;

use super::playback::{PlayError, PlayOptions};
use crate::replay::limits::{MAX_COUNTED_MS, MAX_WORK};
use crate::replay::model::Replay;
use crate::rules::Rules;
use crate::work;

const NS_PER_MS: u64 = 1_000_000;

/// The work that may still be done for one replay. The default has no limit.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    left_ns: Cell<Option<u64>>,
}

impl Budget {
    /// About a minute, unless `options` say otherwise.
    pub(super) fn limited(options: PlayOptions) -> Self {
        if options.no_work_limit {
            Self::default()
        } else {
            Self::of_ms(options.work_limit_ms.unwrap_or(MAX_COUNTED_MS))
        }
    }

    pub fn of_ms(limit_ms: u32) -> Self {
        Self { left_ns: Cell::new(Some(u64::from(limit_ms) * NS_PER_MS)) }
    }

    pub(super) fn has_limit(&self) -> bool {
        self.left_ns.get().is_some()
    }

    /// Runs `work`, and deducts all that the core counts meanwhile.
    pub fn spend<T>(&self, work: impl FnOnce() -> T) -> T {
        let (result, cost_ns) = work::measure_ns(work);
        self.deduct(cost_ns);
        result
    }

    pub(super) fn deduct(&self, cost_ns: u64) {
        self.left_ns.update(|left| left.map(|left| left.saturating_sub(cost_ns)));
    }

    /// For one of two playbacks that a command runs.
    pub fn halve(&self) {
        self.left_ns.update(|left| left.map(|left| left / 2));
    }

    pub fn is_spent(&self) -> bool {
        self.left_ns.get() == Some(0)
    }
}

impl Replay {
    /// Refuses a replay that is plainly too much to play, and otherwise says what may be spent on it.
    pub(crate) fn budget(&self, options: PlayOptions) -> Result<Budget, PlayError> {
        self.budget_under(&self.rules_under(options)?, options)
    }

    /// Whether it is what the game offers by itself, whose rules bound the cost of a tick. That has no limit.
    pub(crate) fn is_stock(&self, rules: &Rules) -> bool {
        !self.is_modded() && self.setup().has_usual_decks(rules)
    }

    pub(super) fn budget_under(&self, rules: &Rules, options: PlayOptions) -> Result<Budget, PlayError> {
        let setup = self.setup();
        if options.no_work_limit || self.is_stock(rules) {
            return Ok(Budget::default());
        }
        let droid_ticks =
            (setup.most_droids(rules) as u64 + u64::from(setup.players)) * u64::from(self.ticks());
        if droid_ticks > MAX_WORK {
            return Err(PlayError::TooMuchWork(droid_ticks));
        }
        Ok(Budget::limited(options))
    }
}
