//! The project's scenarios, and each command on one.

use std::path::PathBuf;

use serde_json::json;
use stowaway::NEWEST_EDITION;

use crate::sandbox::{GOLDEN, Ran, Sandbox};

const SCENARIOS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/replays/scenarios");
const SAMPLE: &str = r#"# The player shoots a Cleaner.
stowaway replay 1
seed 1
mode scenario
row "%%%%%%%"
row "%@..cX%"
row "%%%%%%%"
the cleaner
  still
  chassis 1
expect stats.kills == 1
10 wait
30 fire:0
10 turn-left
end
"#;

/// Each file in the folder, with its text.
fn scenarios() -> Vec<(PathBuf, String)> {
    let entries = walkdir::WalkDir::new(SCENARIOS).into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<_> = entries.filter(|path| path.is_file()).collect();
    assert!(!files.is_empty(), "there are no scenarios");
    files.into_iter().map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn each_says_what_it_shows_and_meets_its_expectations() {
    let scenarios = scenarios();
    for (path, text) in &scenarios {
        assert!(text.starts_with("# "), "{} does not start with a comment", path.display());
    }
    let ran = Ran::of(Sandbox::new().command("verify --json --strict --paranoid").arg(SCENARIOS));
    let summaries = ran.objects();
    let failed: Vec<_> = summaries.iter().filter(|summary| summary["status"] != "ok").collect();
    assert!(failed.is_empty(), "{failed:#?}");
    assert_eq!((ran.status, summaries.len()), (0, scenarios.len()), "{}", ran.stderr);
    for summary in summaries {
        assert_eq!(summary["mode"], "scenario", "{}", summary["file"]);
        assert_ne!(summary["expectations"], json!([]), "{} has no expectation", summary["file"]);
    }
}

#[test]
fn those_that_name_no_edition_hold_under_the_newest_too() {
    let mut scenarios = scenarios();
    scenarios.retain(|(_, text)| !text.lines().any(|line| line.starts_with("edition ")));
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("verify --json --paranoid --rules newest");
    let summaries = Ran::of(command.args(scenarios.iter().map(|(path, _)| path))).objects();
    let failed: Vec<_> = summaries.iter().filter(|summary| summary["status"] != "ok").collect();
    assert!(failed.is_empty(), "see docs/scenarios.md for one that suits a single edition: {failed:#?}");
    assert_eq!(summaries.len(), scenarios.len());
    assert!(summaries.iter().all(|summary| summary["played_edition"] == NEWEST_EDITION));
}

/// The list comes from the rules, so new content fails here until a scenario or a golden run uses it.
#[test]
fn with_the_golden_runs_they_use_everything() {
    let lines =
        Ran::of(Sandbox::new().command("coverage --json").args([GOLDEN, SCENARIOS])).exits(0).objects();
    assert_eq!(lines.last().unwrap()["missing"], json!([]));
}

#[test]
fn the_manuals_sample_holds() {
    let (_, rest) = include_str!("../../docs/scenarios.md").split_once("```text\n").unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("sample.txt", rest.split_once("```").unwrap().0.as_bytes());
    assert_ne!(sandbox.run("verify sample.txt --json").exits(0).object()["expectations"], json!([]));
}

fn with_sample() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", SAMPLE.as_bytes());
    sandbox
}

#[test]
fn one_is_the_same_run_in_each_form() {
    let sandbox = with_sample();
    let hash = sandbox.run("verify a.txt --json").exits(0).object()["hash"].clone();
    for (from, to) in [("a.txt", "b.stow"), ("b.stow", "c.png"), ("c.png", "d.txt")] {
        sandbox.run(&format!("convert {from} {to}")).exits(0);
        let summary = sandbox.run(&format!("info {to} --json")).exits(0).object();
        assert_eq!((&summary["hash"], &summary["mode"]), (&hash, &json!("scenario")));
    }
    assert!(sandbox.run("info c.png").stdout.contains("row \"%@..cX%\""));
    sandbox.run("diff a.txt d.txt").exits(0);
}

#[test]
fn the_tools_take_one() {
    let sandbox = with_sample();
    let listed = "%%%%%%%\n%@..cX%\n%%%%%%%\nid 0: core at 1,1\nid 4: cleaner at 4,1\nid 5: crate at 5,1\n";
    assert_eq!(sandbox.run("map a.txt").exits(0).stdout, listed);
    let things = &sandbox.run("map a.txt --json").exits(0).object()["things"];
    assert_eq!(things[1], json!({ "id": 4, "kind": "cleaner", "x": 4, "y": 1 }));
    sandbox.run("map a.txt --seed 3").exits(2);

    // It gives no objective, so the last of the crew is not counted down to, and nothing is won.
    let log = sandbox.run("log a.txt --clean").exits(0).stdout;
    assert!(log.contains("This deck is staged.") && log.contains("Cleaner destroyed.\n"), "{log}");
    assert_eq!(sandbox.run("state a.txt --get outcome").exits(0).stdout, "playing\n");
    sandbox.run("shot a.txt --at 12 --out frame.png").exits(0);

    sandbox.run("shrink a.txt --while stats.kills==1 --out small.txt").exits(0);
    let small = sandbox.run("verify small.txt --json").exits(0).object();
    assert!(small["mode"] == "scenario" && small["ticks"].as_u64() < Some(15), "{small}");

    for (old, new, field) in
        [("..c", ".c.", "setup.rows[1]"), ("chassis 1", "chassis 2", "droids[0].chassis")]
    {
        sandbox.write("b.txt", SAMPLE.replace(old, new).as_bytes());
        assert_eq!(sandbox.run("diff a.txt b.txt --json").exits(1).object()["field"], field);
    }
}

#[test]
fn bless_leaves_one_as_it_was_written_unless_it_has_checkpoints() {
    let sandbox = with_sample();
    assert!(sandbox.run("bless a.txt --rules newest").exits(0).stdout.contains("left as it was written"));
    assert_eq!(sandbox.read("a.txt"), SAMPLE.as_bytes());

    let stale = SAMPLE.replace("\nend", "\ncheck 1 000000000000\nend");
    sandbox.write("b.txt", stale.as_bytes());
    assert_eq!(sandbox.run("verify b.txt --json").exits(1).object()["status"], "desync");
    sandbox.run("bless b.txt").exits(0);
    sandbox.run("verify b.txt").exits(0);
    assert!(String::from_utf8(sandbox.read("b.txt")).unwrap().contains("the cleaner\n  still\n"));
}

#[test]
fn a_mistake_gets_its_file_and_line_and_the_mode_is_not_offered() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", SAMPLE.replace("chassis 1", "chassis 99").as_bytes());
    for command in ["verify a.txt", "state a.txt", "map a.txt"] {
        sandbox.run(command).exits(2).complains("a.txt: line 10: for the cleaner at 4,1: `99` is not");
    }
    sandbox.run("bot --mode scenario").exits(2).complains("invalid value 'scenario'");
}
