//! The game is killed, its disk fills, or its folder will not take a file. What was there before is unharmed.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::process::{Process, eventually};
use crate::sandbox::Sandbox;

const PLAY: &str = "play --mode campaign --seed 7";
/// With time always flowing, the game plays on with nobody at the keys.
const OLDER: [(&str, &[u8]); 3] = [
    ("home/settings.ron", b"(format: 1, time_always_flows: true, speed_pct: 200)"),
    ("home/profile.ron", b"(format: 1, is_welcomed: true, wins: 3)"),
    ("home/recordings/older.stow", include_bytes!("../../replays/editions/1/runs/win.stow")),
];

fn lived_in() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("home/recordings")).unwrap();
    OLDER.iter().for_each(|(name, bytes)| sandbox.write(name, bytes));
    sandbox
}

fn start(mut command: Command) -> Process {
    Process(
        command
            .env("SDL_VIDEODRIVER", "dummy")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
    )
}

fn summary(sandbox: &Sandbox, file: &str) -> Value {
    sandbox.run(&format!("verify --json {file}")).object()
}

#[track_caller]
fn nothing_older_is_harmed(sandbox: &Sandbox) {
    assert_eq!([0, 2].map(|file| sandbox.read(OLDER[file].0)), [OLDER[0].1, OLDER[2].1]);
    let profile = String::from_utf8(sandbox.read("home/profile.ron")).unwrap();
    assert!(profile.contains("wins: 3") && profile.trim_end().ends_with(')'), "{profile}");
}

#[test]
fn a_kill_at_any_moment_leaves_all_that_had_been_written() {
    let sandbox = lived_in();
    for run in 0..12 {
        let file = format!("home/recordings/{run}.stow");
        let game = start(sandbox.command(&format!("{PLAY} --record {file}")));
        // The early ones fall in the launch, as the recording and the profile are first written.
        if run > 8 {
            eventually("some play", || summary(&sandbox, &file)["ticks"].as_u64() > Some(0));
        }
        std::thread::sleep(std::time::Duration::from_millis(run * 37));
        let before = summary(&sandbox, &file)["ticks"].as_u64();
        drop(game);
        let after = summary(&sandbox, &file);
        if sandbox.path(&file).exists() {
            assert!(after["status"] == "unfinished" && after["ticks"].as_u64() >= before, "{after}");
        }
        nothing_older_is_harmed(&sandbox);
    }
}

#[test]
fn a_full_disk_leaves_a_playable_file_and_says_so() {
    // No file may pass 512 bytes. The title leaves room for a few ticks, and none for the end.
    let (sandbox, title) = (lived_in(), "x".repeat(424));
    let mut command = sandbox.limited("-f 1", &format!("{PLAY} --record run.stow --title {title}"));
    command.env("TMPDIR", sandbox.path(""));
    let game = start(command);
    eventually("a full file", || sandbox.path("run.stow").metadata().is_ok_and(|file| file.len() == 512));
    game.terminate();
    game.finish().exits(2).complains("run.stow");
    let left = summary(&sandbox, "run.stow");
    assert!(left["status"] == "unfinished" && left["ticks"].as_u64() > Some(0), "{left}");
    nothing_older_is_harmed(&sandbox);
}

#[test]
fn a_run_whose_folder_goes_away_is_saved_elsewhere() {
    let sandbox = lived_in();
    ["stick", "rescued"].iter().for_each(|folder| std::fs::create_dir(sandbox.path(folder)).unwrap());
    let mut command = sandbox.command(&format!("{PLAY} --record stick/run.stow"));
    command.env("TMPDIR", sandbox.path("rescued"));
    let game = start(command);
    eventually("some play", || summary(&sandbox, "stick/run.stow")["ticks"].as_u64() > Some(0));
    // Permissions would not stop root, and a file in the folder's place stops anyone.
    std::fs::rename(sandbox.path("stick"), sandbox.path("pulled")).unwrap();
    sandbox.write("stick", b"");
    game.terminate();
    assert!(game.finish().exits(2).complains("cannot be written there").stdout.contains("rescued"));
    let [whole, appended] = ["rescued", "pulled"].map(|folder| summary(&sandbox, folder));
    assert!(whole["status"] == "ok" && whole["hash"] == appended["hash"], "{whole} {appended}");
    nothing_older_is_harmed(&sandbox);
}
