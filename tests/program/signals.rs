//! SIGINT and SIGTERM end a command only once its files are in order.

use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::process::{Process, eventually};
use crate::sandbox::Sandbox;

const SIGINT: i32 = 2;
const SIGTERM: i32 = 15;

/// Its temporary folder is the sandbox, so that nothing can be left where a test would not see it.
fn start(sandbox: &Sandbox, command: &mut Command) -> Process {
    Process(
        command.env("TMPDIR", sandbox.path("")).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap(),
    )
}

/// Signals it once it handles the signal, and waits for it to die of that.
#[track_caller]
fn stop(mut process: Process, signal: i32) {
    let id = process.0.id();
    eventually("a handler", || {
        let status = std::fs::read_to_string(format!("/proc/{id}/status")).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() >> (SIGTERM - 1) & 1 == 1
    });
    assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {id}")]).status().unwrap().success());
    eventually("an end", || process.0.try_wait().unwrap().is_some());
    assert_eq!(process.0.wait().unwrap().signal(), Some(signal));
}

#[test]
fn a_bot_and_a_host_finish_their_recordings() {
    let sandbox = Sandbox::new();
    // A large deck, so that the run is still going when the signal comes.
    let setup = "--edition 1 --seed 1 --size 128 --droids 300 --difficulty easy --players";
    stop(start(&sandbox, &mut sandbox.command(&format!("bot {setup} 4 --out bot.txt"))), SIGTERM);
    sandbox.run("verify bot.txt").exits(0);

    let words = format!("host {setup} 1 --bot sneak --bind 127.0.0.1:0 --record host.stow");
    let host = start(&sandbox, &mut sandbox.command(&words));
    eventually("a recording", || sandbox.path("host.stow").exists());
    stop(host, SIGINT);
    sandbox.run("verify host.stow").exits(0);
    assert_eq!(sandbox.names(), ["bot.txt", "host.stow", "win.stow"]);
}

#[test]
fn a_driven_run_is_finished_whether_it_waits_for_a_line_or_is_in_a_long_one() {
    for (last_line, signal) in [("", SIGINT), ("2000000 wait\n", SIGTERM)] {
        let sandbox = Sandbox::new();
        let mut command =
            sandbox.command("drive --edition 1 --seed 1 --size 96 --droids 200 --record run.stow");
        let mut process = start(&sandbox, command.stdin(Stdio::piped()));
        let ticks = || sandbox.run("verify run.stow --json").object()["ticks"].as_u64();
        let mut lines = process.0.stdin.take().unwrap();
        lines.write_all(b"40 forward\n").unwrap();
        eventually("a recording that is kept up", || ticks() == Some(40));
        lines.write_all(last_line.as_bytes()).unwrap();
        stop(process, signal);
        assert!(sandbox.run("verify run.stow --json").exits(0).object()["ticks"].as_u64() >= Some(40));
        assert_eq!(sandbox.names(), ["run.stow", "win.stow"]);
    }
}

#[test]
fn a_lobby_and_a_soak_end() {
    let sandbox = Sandbox::new();
    for words in ["host --players 2 --bot sneak --bind 127.0.0.1:0", "soak --seeds 0..1000000"] {
        stop(start(&sandbox, &mut sandbox.command(words)), SIGINT);
    }
    assert_eq!(sandbox.names(), ["win.stow"]);
}

#[test]
fn a_search_says_how_near_it_came() {
    let sandbox = Sandbox::new();
    let mut command =
        sandbox.command("explore --until stats.kills>9000 --max-ticks 9000000000 --out found.stow");
    let said = std::fs::File::create(sandbox.path("said")).unwrap();
    stop(Process(command.stdout(said).spawn().unwrap()), SIGINT);
    assert!(String::from_utf8(sandbox.read("said")).unwrap().contains("`stats.kills` is "));
    assert_eq!(sandbox.names(), ["said", "win.stow"]);
}

#[test]
fn an_export_leaves_no_scratch_file() {
    let sandbox = Sandbox::new();
    stop(start(&sandbox, &mut sandbox.command("export win.stow --out clip.gif")), SIGTERM);
    assert_eq!(sandbox.names(), ["win.stow"]);
}

#[test]
fn shrink_and_diff_end_the_programs_that_they_started_and_shrink_keeps_its_best() {
    let sandbox = Sandbox::new();
    sandbox.write("slow", b"#!/bin/sh\nsleep 300 &\necho $! > pid\nwait\n");
    std::fs::set_permissions(sandbox.path("slow"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut shrink = sandbox.command("shrink win.stow --out best.stow --run");
    shrink.arg("if [ -e tried ]; then ./slow {}; else touch tried; fi");
    for mut command in [shrink, sandbox.command("diff win.stow --against ./slow")] {
        sandbox.write("pid", b"");
        let process = start(&sandbox, &mut command);
        eventually("a grandchild", || sandbox.read("pid").ends_with(b"\n"));
        stop(process, SIGTERM);
        // A process that has died has no command line, even before it is reaped.
        let sleeper = format!("/proc/{}/cmdline", String::from_utf8(sandbox.read("pid")).unwrap().trim());
        eventually("the grandchild's end", || std::fs::read(&sleeper).unwrap_or_default().is_empty());
    }
    sandbox.run("verify best.stow").exits(0);
    assert_eq!(sandbox.names(), ["best.stow", "pid", "slow", "tried", "win.stow"]);
}
