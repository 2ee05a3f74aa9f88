//! Keeps a driven run in its file. It has a thread of its own, since the program at the other end may leave the
//! main one waiting on a pipe when a signal comes.
//!
//! A `load` takes ticks back, so the file is replaced whole and never appended to.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::args::has_extension;
use super::output::{self, Failure, Output};
use super::signals;
use crate::drive::Session;
use crate::storage::{Disk, Hold, Overwrite, Storage};

const SIGNAL_POLL: Duration = Duration::from_millis(50);
const WRITE_INTERVAL: Duration = Duration::from_secs(1);

pub struct Keeper {
    /// Dropping it tells the thread to finish.
    running: Sender<()>,
    thread: JoinHandle<Result<(), Failure>>,
}

struct Recording {
    file: Hold,
    session: Arc<Mutex<Session>>,
    /// That of the session, when the file was last written.
    revision: Option<u64>,
}

pub fn lock(session: &Mutex<Session>) -> MutexGuard<'_, Session> {
    session.lock().expect("a crash is caught before the lock is let go")
}

impl Keeper {
    /// It writes the file at once, and holds it against other games from then on.
    pub fn start(
        path: &Path,
        overwrite: Overwrite,
        session: Arc<Mutex<Session>>,
        output: Output,
    ) -> Result<Self, Failure> {
        let signal_hold = signals::hold();
        let file = Disk.hold(path).map_err(|refusal| Failure::writing(path, &refusal.into()))?;
        let mut recording = Recording { file, session, revision: None };
        recording.write(overwrite)?;
        let (running, stopped) = mpsc::channel();
        let thread = thread::spawn(move || {
            let kept = recording.keep_until(&stopped, output);
            // This ends the program, if a signal has come.
            drop(signal_hold);
            kept
        });
        Ok(Self { running, thread })
    }

    pub fn finish(self) -> Result<(), Failure> {
        drop(self.running);
        self.thread.join().expect("writing a replay does not panic")
    }
}

impl Recording {
    fn keep_until(mut self, stopped: &Receiver<()>, output: Output) -> Result<(), Failure> {
        let (mut written_at, mut has_warned) = (Instant::now(), false);
        while stopped.recv_timeout(SIGNAL_POLL) == Err(RecvTimeoutError::Timeout) && !signals::is_pending() {
            if written_at.elapsed() < WRITE_INTERVAL {
                continue;
            }
            if let Err(failure) = self.write(Overwrite::Allowed)
                && !has_warned
            {
                output::warn(format_args!("{}. Play goes on, and it is tried again", failure.message));
                has_warned = true;
            }
            written_at = Instant::now();
        }
        let written = self.write(Overwrite::Allowed).map_err(|failure| self.rescue(failure));
        match &written {
            Ok(()) => signals::report_if_pending(
                format_args!("{} holds the run", self.file.path().display()),
                output,
            ),
            Err(failure) => signals::report_if_pending(&failure.message, output),
        }
        written
    }

    /// Unless the file is up to date.
    fn write(&mut self, overwrite: Overwrite) -> Result<(), Failure> {
        let session = lock(&self.session);
        let revision = Some(session.revision());
        if revision == self.revision {
            return Ok(());
        }
        let (replay, path) = (session.replay(), self.file.path());
        drop(session);
        let bytes =
            if has_extension(path, "txt") { replay.to_text().into_bytes() } else { replay.to_bytes() };
        Disk.write_held(&self.file, &bytes, overwrite).map_err(|error| Failure::writing(path, &error))?;
        self.revision = revision;
        Ok(())
    }

    /// Puts the run in the system's temporary folder, and adds that to the failure.
    fn rescue(&self, failure: Failure) -> Failure {
        let bytes = lock(&self.session).replay().to_bytes();
        match Disk.write_under_a_free_name(&std::env::temp_dir(), "stowaway-drive", "stow", &bytes) {
            Ok((path, _)) => {
                Failure::new(format_args!("{}. The run is in {}", failure.message, path.display()))
            }
            Err(_) => failure,
        }
    }
}
