//! Long work that is done a step at a time, shows its progress and can be cancelled.
//!
//! A job is an `async` block that awaits [`Progress::report`] after each small step, such as a tick, and
//! awaits nothing else. That is all that `async` is used for here: the compiler keeps the loop's place
//! between steps. A [`Runner`] decides when and where the steps are taken.

#[cfg(any(test, feature = "web"))]
mod slices;
#[cfg(test)]
mod tests;
#[allow(clippy::disallowed_methods)]
mod threads;

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::task::{Context, Poll, Waker};

#[cfg(any(test, feature = "web"))]
pub use self::slices::Slices;
pub use self::threads::Threads;
use crate::crash::catch_crash;

/// Takes the steps of jobs: on other threads, or for a part of each frame.
pub trait Runner: Send + Sync {
    /// Returns at once. The runner then calls [`Job::advance`] until the job is over.
    fn run(&self, job: Job);
}

impl dyn Runner {
    /// Starts the job that `work` makes.
    pub fn start<F>(&self, work: impl FnOnce(Progress) -> F) -> JobHandle<F::Output>
    where
        F: Future + Send + 'static,
        F::Output: Send,
    {
        let handle = JobHandle { progress: Progress::default(), result: Arc::new(Mutex::new(None)) };
        let mut future = Box::pin(work(handle.progress.clone()));
        let result = Arc::downgrade(&handle.result);
        self.run(Job { step: Box::new(move || step_into(future.as_mut(), &result)) });
        handle
    }
}

/// Where a job leaves its output, or the message of its panic.
type ResultSlot<T> = Mutex<Option<Result<T, String>>>;

/// Takes one step, unless the handle has been dropped. Returns whether the job is over.
fn step_into<F: Future>(future: Pin<&mut F>, slot: &Weak<ResultSlot<F::Output>>) -> bool {
    let Some(slot) = slot.upgrade() else { return true };
    let result = match catch_crash(|| step(future)) {
        Ok(Poll::Pending) => return false,
        Ok(Poll::Ready(output)) => Ok(output),
        Err(message) => Err(message),
    };
    *slot.lock().expect("nothing panics while it holds the result") = Some(result);
    true
}

fn step<F: Future>(future: Pin<&mut F>) -> Poll<F::Output> {
    future.poll(&mut Context::from_waker(Waker::noop()))
}

/// Does all of a job here and now, for a command that has no window to keep answering.
pub fn run_to_end<F: Future>(work: impl FnOnce(Progress) -> F) -> F::Output {
    run_while(work, |_| true).expect("nothing cancels it")
}

/// As [`run_to_end`]. After each step `goes_on` is given the percentage that is done, and may cancel the job.
pub fn run_while<F: Future>(
    work: impl FnOnce(Progress) -> F,
    mut goes_on: impl FnMut(u32) -> bool,
) -> Option<F::Output> {
    let progress = Progress::default();
    let mut future = pin!(work(progress.clone()));
    loop {
        if let Poll::Ready(output) = step(future.as_mut()) {
            return Some(output);
        }
        if !goes_on(progress.percent.load(Ordering::Relaxed)) {
            return None;
        }
    }
}

/// A job as its runner holds it.
pub struct Job {
    /// Returns whether the job is over.
    step: Box<dyn FnMut() -> bool + Send>,
}

impl Job {
    /// Takes a step, and then more for as long as `has_budget` says so. Returns the job if it has more to do.
    #[must_use]
    pub fn advance(mut self, mut has_budget: impl FnMut() -> bool) -> Option<Self> {
        while !(self.step)() {
            if !has_budget() {
                return Some(self);
            }
        }
        None
    }
}

/// A job as its starter holds it. Dropping this cancels the job, which takes no further step.
#[must_use = "dropping the handle cancels the job"]
pub struct JobHandle<T> {
    progress: Progress,
    result: Arc<ResultSlot<T>>,
}

impl<T> JobHandle<T> {
    pub fn percent(&self) -> u32 {
        self.progress.percent.load(Ordering::Relaxed)
    }

    /// Whether [`Self::take_result`] has something to give.
    pub fn has_result(&self) -> bool {
        self.result.lock().expect("nothing panics while it holds the result").is_some()
    }

    /// Gives the output once, when the job has ended. The error is the message of its panic.
    pub fn take_result(&mut self) -> Option<Result<T, String>> {
        self.result.lock().expect("nothing panics while it holds the result").take()
    }
}

/// The other end of a handle, for work that no runner does, such as a web worker's.
#[cfg(any(test, feature = "web"))]
pub struct OutsideJob<T> {
    progress: Progress,
    result: Weak<ResultSlot<T>>,
}

#[cfg(any(test, feature = "web"))]
impl<T> OutsideJob<T> {
    pub fn new() -> (Self, JobHandle<T>) {
        let handle = JobHandle { progress: Progress::default(), result: Arc::new(Mutex::new(None)) };
        (Self { progress: handle.progress.clone(), result: Arc::downgrade(&handle.result) }, handle)
    }

    pub fn is_cancelled(&self) -> bool {
        self.result.strong_count() == 0
    }

    pub fn report(&self, percent: u32) {
        self.progress.percent.store(percent, Ordering::Relaxed);
    }

    pub fn finish(&self, result: Result<T, String>) {
        if let Some(slot) = self.result.upgrade() {
            *slot.lock().expect("nothing panics while it holds the result") = Some(result);
        }
    }
}

/// How a job says how far it has come.
#[derive(Clone, Default)]
pub struct Progress {
    percent: Arc<AtomicU32>,
}

impl Progress {
    /// Ends a step. Here the job may be paused, or dropped if it has been cancelled.
    pub async fn report(&self, done: u32, total: u32) {
        let percent = u64::from(done.min(total)) * 100 / u64::from(total.max(1));
        self.percent.store(percent as u32, Ordering::Relaxed);
        let mut has_paused = false;
        poll_fn(|_| {
            if has_paused {
                return Poll::Ready(());
            }
            has_paused = true;
            Poll::Pending
        })
        .await;
    }
}
