//! The clocks that tell the game's own cost from that of a busy machine. Only Linux has the CPU's.

use std::fs;
use std::time::{Duration, Instant};

/// Linux counts a process's CPU time in these, whatever its own tick is.
const USER_TICK: Duration = Duration::from_millis(10);

/// What has passed since a [`Stopwatch`] was started.
#[derive(Clone, Copy, Default)]
pub struct Lap {
    pub clock: Duration,
    /// The clock, less the time for which this thread was ready and had no core. Waits for a disk or a lock count.
    pub unqueued: Option<Duration>,
    /// This thread's.
    pub cpu: Option<Duration>,
}

impl Lap {
    /// The longer of each time.
    pub fn max(self, other: Self) -> Self {
        Self {
            clock: self.clock.max(other.clock),
            unqueued: self.unqueued.max(other.unqueued),
            cpu: self.cpu.max(other.cpu),
        }
    }
}

/// It times the thread that starts it.
pub struct Stopwatch {
    began_at: Instant,
    thread: Option<ThreadTimes>,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { began_at: Instant::now(), thread: ThreadTimes::now() }
    }

    pub fn lap(&self) -> Lap {
        let times = self.thread.zip(ThreadTimes::now());
        let clock = self.began_at.elapsed();
        Lap {
            clock,
            unqueued: times.map(|(then, now)| clock.saturating_sub(now.queued - then.queued)),
            cpu: times.map(|(then, now)| now.running - then.running),
        }
    }
}

#[derive(Clone, Copy)]
struct ThreadTimes {
    running: Duration,
    queued: Duration,
}

impl ThreadTimes {
    fn now() -> Option<Self> {
        let text = fs::read_to_string("/proc/thread-self/schedstat").ok()?;
        let mut times = text.split(' ').map(|nanos| nanos.parse().ok().map(Duration::from_nanos));
        Some(Self { running: times.next()??, queued: times.next()?? })
    }
}

/// The CPU time so far of all threads but this one, with those that have ended.
pub fn other_threads_cpu() -> Option<Duration> {
    let text = fs::read_to_string("/proc/self/stat").ok()?;
    // The user's and the system's time are the 12th and 13th fields after the program's name.
    let fields = text.rsplit_once(") ")?.1.split(' ').skip(11).take(2);
    let ticks: u32 = fields.map(|ticks| ticks.parse::<u32>().ok()).sum::<Option<_>>()?;
    Some((USER_TICK * ticks).saturating_sub(ThreadTimes::now()?.running))
}
