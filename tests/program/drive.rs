//! `stowaway drive`, through its pipes.

use std::fs::File;

use serde_json::json;

use crate::sandbox::{RELEASED, Ran, Sandbox};

const SKIRMISH: &str = "drive --edition 1 --seed 1 --size 24 --droids 2";

fn drive(sandbox: &Sandbox, words: &str, lines: &[u8]) -> Ran {
    sandbox.write("lines", lines);
    Ran::of(sandbox.command(words).stdin(File::open(sandbox.path("lines")).unwrap()))
}

#[test]
fn each_line_gets_one_answer_and_the_recording_verifies_in_each_form() {
    let sandbox = Sandbox::new();
    let overlong = "x".repeat(100_000);
    let lines = format!(
        "30 forward\r\nsave a\nbot fighter 50\n{overlong}\n\nload a\n1 wiat\nstate\n5 back # The last."
    );
    for file in ["run.stow", "run.txt"] {
        let answers =
            drive(&sandbox, &format!("{SKIRMISH} --record {file}"), lines.as_bytes()).exits(0).objects();
        let ticks: Vec<_> = answers.iter().map(|answer| &answer["tick"]).collect();
        assert_eq!(json!(ticks), json!([0, 30, 30, 80, null, 80, 30, null, 30, 35]));
        assert_eq!(answers[4], json!({ "error": "the line is past the limit of 4 KiB" }));
        assert_eq!(answers[8], sandbox.run(&format!("state {file} --at 30 --json")).exits(0).object());
        let summary = sandbox.run(&format!("verify {file} --json --paranoid")).exits(0).object();
        assert_eq!((&summary["by"], &summary["hash"]), (&json!("program"), &answers[9]["hash"]));
    }
}

#[test]
fn it_goes_on_from_any_tick_of_a_replay_as_a_branch() {
    let sandbox = Sandbox::new();
    let answers = drive(&sandbox, "drive --from win.stow --at 0:10 --record branch.stow", b"9 back\n")
        .exits(0)
        .objects();
    assert_eq!(answers[0]["hash"], sandbox.run("state win.stow --at 300 --json").object()["hash"]);
    let summary = sandbox.run("verify branch.stow --json").exits(0).object();
    assert_eq!(
        ["ticks", "branch", "edition", "by"].map(|key| summary[key].clone()),
        [json!(309), json!(300), json!(1), json!("program")]
    );
    assert_eq!(drive(&sandbox, "drive --from win.stow", b"").exits(0).object()["outcome"], "won");
}

#[test]
fn a_wrong_call_is_refused_before_any_answer_and_overwrites_nothing() {
    let sandbox = Sandbox::new();
    std::fs::copy(format!("{RELEASED}/coop.stow"), sandbox.path("coop.stow")).unwrap();
    let kept = sandbox.read("win.stow");
    for (flags, cause) in [
        ("--record win.stow", "--force"),
        ("--record run.png", ".stow or a .txt"),
        ("--record nowhere/run.stow", "its folder does not exist"),
        ("--at 5", "--from"),
        ("--from win.stow --seed 1", "--seed"),
        ("--from win.stow --at 59:00", "it ends at tick"),
        ("--from coop.stow", "2 players"),
        ("--from -", "needs a file"),
    ] {
        assert_eq!(
            drive(&sandbox, &format!("drive {flags}"), b"1 wait\n").exits(2).complains(cause).stdout,
            ""
        );
    }
    assert_eq!(sandbox.read("win.stow"), kept);
}

#[test]
fn a_reader_that_goes_away_ends_it_with_the_recording_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("lines", "1 forward\n".repeat(5000).as_bytes());
    let mut command = sandbox.command(&format!("{SKIRMISH} --record run.stow"));
    let (reader, writer) = std::io::pipe().unwrap();
    let mut child = command.stdin(File::open(sandbox.path("lines")).unwrap()).stdout(writer).spawn().unwrap();
    assert_eq!(std::io::BufRead::lines(std::io::BufReader::new(reader)).take(3).count(), 3);
    assert!(child.wait().unwrap().success());
    let ticks = sandbox.run("verify run.stow --json").exits(0).object()["ticks"].as_u64().unwrap();
    assert!((2..5000).contains(&ticks), "{ticks}");
}

#[cfg(unix)]
#[test]
fn the_python_example_wins_a_skirmish_on_one_of_a_few_seeds() {
    let sandbox = Sandbox::new();
    let wins = |seed: u32| {
        let mut python = std::process::Command::new("python3");
        python.args([
            concat!(env!("CARGO_MANIFEST_DIR"), "/examples/skirmish.py"),
            env!("CARGO_BIN_EXE_stowaway"),
        ]);
        python.args(format!("--seed {seed} --size 30 --droids 4 --record").split(' '));
        Ran::of(python.arg(sandbox.path(&format!("{seed}.stow")))).exits(0);
        let summary = sandbox.run(&format!("verify {seed}.stow --json")).exits(0).object();
        assert_eq!(summary["by"], "program");
        summary["outcome"] == "won"
    };
    assert!((1..=5).any(wins));
}
