//! Processes that run beside a test.

use std::io::Read;
use std::process::Child;
use std::time::Duration;

use crate::sandbox::Ran;

/// Ends its process however the test ends.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Process {
    #[cfg(all(feature = "sdl", target_os = "linux"))]
    pub fn terminate(&self) {
        let kill = format!("kill -TERM {}", self.0.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits for it to end by itself.
    #[track_caller]
    pub fn finish(mut self) -> Ran {
        fn rest(pipe: Option<impl Read>) -> String {
            pipe.map(|pipe| std::io::read_to_string(pipe).unwrap()).unwrap_or_default()
        }
        eventually("an exit", || self.0.try_wait().unwrap().is_some());
        let status = self.0.wait().unwrap().code().expect("an exit status");
        Ran { status, stdout: rest(self.0.stdout.take()), stderr: rest(self.0.stderr.take()) }
    }
}

/// Waits for a state, not for a time, so that a slow machine only makes the test slower.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let came = (0..6000).any(|_| holds() || (std::thread::sleep(Duration::from_millis(20)), false).1);
    assert!(came, "this never happened: {what}");
}
