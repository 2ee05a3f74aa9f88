//! `events`, `find` and `coverage`, and what a failed expectation says.

use serde_json::json;

use crate::sandbox::{Ran, Sandbox};

/// A folder of two runs, of which `b.txt` is refused a command in tick 41.
fn two_runs() -> Sandbox {
    let sandbox = Sandbox::new();
    let run = |inputs| {
        format!("stowaway replay 1\nedition 1\nseed 1\nmode skirmish\nsize 24\ndroids 0\n{inputs}\nend\n")
    };
    std::fs::create_dir(sandbox.path("runs")).unwrap();
    sandbox.write("runs/a.txt", run("1 ping:0\n59 wait").as_bytes());
    sandbox.write("runs/b.txt", run("expect never events.refused > 0\n40 wait\n1 leave\n9 wait").as_bytes());
    sandbox
}

fn find(sandbox: &Sandbox, path: &str, condition: &str) -> Ran {
    Ran::of(sandbox.command("--json find").args([path, "--when", condition]))
}

#[test]
fn events_are_typed_and_can_be_chosen() {
    let sandbox = two_runs();
    let [refused] = sandbox.run("events runs --kind Refused --json").exits(0).objects().try_into().unwrap();
    for (key, value) in [
        ("tick", json!(41)),
        ("event", json!("refused")),
        ("command", json!("leave")),
        ("why", json!("no_host")),
    ] {
        assert_eq!(refused[key], value);
    }
    assert!(refused["file"].as_str().unwrap().ends_with("b.txt"));
    assert_eq!(
        sandbox.run("events runs/a.txt --kind arrived").stdout,
        "runs/a.txt: 0:00 (tick 0) arrived station=1\n"
    );
    sandbox.run("events runs --kind refusal").exits(2).complains("no event is called `refusal`");
    let ran = sandbox.run("events gone.stow runs/b.txt --kind refused").exits(2).complains("gone.stow");
    assert_eq!(ran.stdout.lines().count(), 1);
    assert_eq!(sandbox.run("state runs/b.txt --get events.refused --at 40").exits(0).stdout, "0\n");
    assert_eq!(sandbox.run("state runs/b.txt --get events.refused --at 41").exits(0).stdout, "1\n");
}

#[test]
fn find_gives_the_first_tick_and_tells_nothing_found_from_a_slip() {
    let sandbox = two_runs();
    let found = find(&sandbox, "runs", "events.refused > 0").exits(0).object();
    assert!(found["tick"] == 41 && found["file"].as_str().unwrap().ends_with("b.txt"));
    let ticks: Vec<_> = find(&sandbox, "runs", "tick >= 0")
        .exits(0)
        .objects()
        .iter()
        .map(|found| found["tick"].clone())
        .collect();
    assert_eq!(ticks, [0, 0]);
    assert_eq!(find(&sandbox, "runs", "outcome == won").exits(1).complains("holds in none").stdout, "");
    find(&sandbox, "runs", "outcome == wonn").exits(2).complains("can never be `wonn`");
    find(&sandbox, "runs", "eventually outcome == won").exits(2).complains("every tick is searched");
}

#[test]
fn coverage_counts_only_commands_that_were_obeyed() {
    let lines = two_runs().run("coverage runs --json").exits(0).objects();
    let (last, things) = lines.split_last().unwrap();
    let missing = last["missing"].as_array().unwrap();
    assert_eq!(last["total"], things.len());
    assert_eq!(last["covered"], things.len() - missing.len());
    let is_missing = |id| missing.contains(&json!(id));
    assert_eq!(["command:leave", "droid:sentry", "event:fired"].map(is_missing), [true; 3]);
    assert_eq!(["command:ping", "event:refused"].map(is_missing), [false; 2]);
    assert!(
        things.iter().any(|thing| thing["id"] == "arrived" && thing["replays"] == 2 && thing["tick"] == 0)
    );
    assert_eq!(two_runs().run("coverage gone --json").exits(2).stdout, "");
}

#[test]
fn a_failure_gives_the_command_that_opens_its_moment() {
    let sandbox = two_runs();
    let watch = "stowaway watch runs/b.txt --at 41";
    let summary = sandbox.run("verify runs/b.txt --json").exits(1).object();
    assert_eq!((&summary["status"], &summary["next"]), (&json!("failed"), &json!(watch)));
    assert_eq!(
        summary["unmet"],
        json!([{ "expectation": "never events.refused > 0", "tick": 41, "found": [{ "left": 1, "right": 0 }], "watch": watch }])
    );
    assert_eq!(sandbox.run("verify runs/b.txt").stdout.matches(watch).count(), 1);
}
