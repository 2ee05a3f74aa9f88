//! A folder of its own for each test, with no display and no sound.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_stowaway");
pub const GOLDEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/replays/golden");
/// Edition 1's runs, for a test that relies on what happens in one. They are never recorded again.
pub const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/replays/editions/1/runs");

pub struct Sandbox(TempDir);

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// It starts with a released win in it, as `win.stow`.
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        std::fs::copy(format!("{RELEASED}/win.stow"), sandbox.path("win.stow")).unwrap();
        sandbox
    }

    /// It also has `game.html`, which is the page without the game in it.
    pub fn with_a_page() -> Self {
        let (sandbox, page) = (Self::new(), include_str!("../../src/web/page.html"));
        sandbox.write("game.html", page.replace("@VERSION@", env!("CARGO_PKG_VERSION")).as_bytes());
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    /// All that is directly in it, in order.
    #[cfg(target_os = "linux")]
    pub fn names(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `words` is split at spaces.
    pub fn command(&self, words: &str) -> Command {
        self.furnish(Command::new(PROGRAM), words)
    }

    /// Under a limit of the shell's `ulimit`. A write that passes it fails, as on a full disk.
    #[cfg(target_os = "linux")]
    pub fn limited(&self, limit: &str, words: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" \"$@\""), PROGRAM]);
        self.furnish(shell, words)
    }

    fn furnish(&self, mut command: Command, words: &str) -> Command {
        command.args(words.split_whitespace()).current_dir(self.0.path());
        for variable in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"] {
            command.env_remove(variable);
        }
        command.env("STOWAWAY_PAGE", self.path("game.html"));
        command.env("STOWAWAY_HOME", self.path("home")).env("SDL_AUDIODRIVER", "dummy");
        command
    }

    pub fn run(&self, words: &str) -> Ran {
        Ran::of(&mut self.command(words))
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stderr.contains("panicked"), "{stderr}");
        Self { status: output.status.code().expect("an exit status"), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn complains(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "`{words}` is not in: {}", self.stderr);
        self
    }

    pub fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn object(&self) -> Value {
        let [object] = self.objects().try_into().expect("one object");
        object
    }
}
