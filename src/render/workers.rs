//! The one or two threads that draw a frame. The pixels never depend on which.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The default is the caller's thread alone, which takes the least CPU.
#[derive(Default)]
pub struct Workers {
    second: Option<ThreadPool>,
}

impl Workers {
    /// One, if the system will not start another.
    pub fn two() -> Self {
        Self { second: ThreadPoolBuilder::new().num_threads(1).build().ok() }
    }

    /// Two, unless there is only one core.
    pub fn for_a_window() -> Self {
        if available_parallelism().map_or(1, NonZeroUsize::get) > 1 { Self::two() } else { Self::default() }
    }

    pub fn are_two(&self) -> bool {
        self.second.is_some()
    }

    /// Does both, at once if it can. The second thread takes a moment to wake, so `own` should be the longer.
    pub fn both<T>(&self, own: impl FnOnce() -> T, other: impl FnOnce() + Send) -> T {
        let Some(second) = &self.second else {
            let result = own();
            other();
            return result;
        };
        second.in_place_scope(|scope| {
            scope.spawn(|_| other());
            own()
        })
    }
}
