//! A runner that needs no thread, for the page and for tests.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard};

use super::{Job, Runner};

/// Its jobs move only while [`Slices::advance`] is called, as a front end does in each frame.
#[derive(Default)]
pub struct Slices(Mutex<VecDeque<Job>>);

impl Runner for Slices {
    fn run(&self, job: Job) {
        self.jobs().push_back(job);
    }
}

impl Slices {
    fn jobs(&self) -> MutexGuard<'_, VecDeque<Job>> {
        self.0.lock().expect("no job runs while the queue is locked")
    }

    /// Steps the jobs in turn, for at most `budget_steps` in all.
    pub fn advance(&self, budget_steps: u32) {
        for _ in 0..budget_steps {
            let Some(job) = self.jobs().pop_front() else { return };
            if let Some(unfinished) = job.advance(|| false) {
                self.run(unfinished);
            }
        }
    }

    pub fn is_idle(&self) -> bool {
        self.jobs().is_empty()
    }
}
