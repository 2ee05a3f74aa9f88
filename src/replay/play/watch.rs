//! Plays a replay for something that looks at every tick.

use std::ops::ControlFlow;

use super::budget::Budget;
use super::playback::{PlayError, Playback};
use crate::replay::expect::Check;

impl Playback {
    /// Shows `look` the present tick and each later one, until it breaks off or the inputs end.
    ///
    /// What it counts is limited even in a run that is not, since a file can ask for any number of conditions.
    pub fn watch<T>(
        &mut self,
        mut look: impl FnMut(&Self) -> ControlFlow<T>,
    ) -> Result<Option<T>, PlayError> {
        let spare = Budget::limited(self.options());
        loop {
            let budget = if self.budget().has_limit() { self.budget() } else { &spare };
            if let ControlFlow::Break(found) = budget.spend(|| look(self)) {
                return Ok(Some(found));
            }
            if spare.is_spent() {
                return Err(PlayError::OutOfWork(self.tick()));
            }
            if !self.step() {
                return self.check_work().map(|()| None);
            }
        }
    }

    /// Plays from its start to the first tick in which `check` holds.
    pub fn find(&mut self, mut check: Check) -> Result<Option<u32>, PlayError> {
        self.watch(|playback| {
            check.observe(playback.sim());
            if check.holds(playback.sim()) {
                ControlFlow::Break(playback.tick())
            } else {
                ControlFlow::Continue(())
            }
        })
    }
}
