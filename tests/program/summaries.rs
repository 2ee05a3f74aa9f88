//! What the commands say of a run is true, and leaves out nothing that decides it.

use serde_json::{Value, json};

use crate::sandbox::{RELEASED, Ran, Sandbox};

/// It is lost at 0:23.
const DOOMED: &str = "seed 14, mode skirmish, size 32, droids 40, 900 wait";

fn write(sandbox: &Sandbox, name: &str, lines: &str) {
    sandbox.write(name, format!("stowaway replay 1\n{}\n", lines.replace(", ", "\n")).as_bytes());
}

#[track_caller]
fn assert_has(summary: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(summary.get(key), Some(value), "{key}");
    }
}

#[test]
fn a_check_that_could_never_fail_fails_wherever_it_is_given() {
    let sandbox = Sandbox::new();
    write(&sandbox, "run.txt", &format!("{DOOMED}, expect outcome != Lost, expect outcome != wonn, end"));
    let problems = [
        "expected `outcome != wonn`, but `outcome` can never be `wonn`; it is one of playing, won, lost",
        "expected `outcome != Lost`, but `outcome` is \"lost\" at tick 900 (0:30)",
    ];
    let summary = sandbox.run("verify run.txt --json").exits(1).object();
    assert_has(&summary, json!({ "status": "failed", "problems": problems }));
    sandbox.run("state run.txt --at 0").exits(0);
    assert_eq!(
        sandbox.run("bot --max-ticks 1 --expect outcome!=wonn --json").exits(1).object()["status"],
        "failed"
    );
    sandbox
        .run("shrink run.txt --while outcome!=wonn --out small.txt")
        .exits(1)
        .complains("can never be `wonn`");
}

#[test]
fn the_time_is_that_of_the_outcome() {
    let sandbox = Sandbox::new();
    write(&sandbox, "run.txt", &format!("{DOOMED}, end"));
    let line = sandbox.run("verify run.txt").exits(0).stdout;
    assert!(line.contains("lost at 0:23"), "{line}");
    let summary = sandbox.run("verify run.txt --json").object();
    let tick = summary["ended_tick"].as_u64().unwrap();
    let outcome_at = |tick| sandbox.run(&format!("state run.txt --get outcome --at {tick}")).exits(0).stdout;
    assert_eq!([outcome_at(tick - 1), outcome_at(tick)], ["playing\n", "lost\n"]);
    let droids = sandbox.run("state run.txt --get droids --json").object();
    assert!(droids.as_array().unwrap().iter().any(|droid| droid["kind"] == summary["cause"]), "{summary}");

    write(
        &sandbox,
        "spent.txt",
        "seed 1, mode skirmish, size 24, droids 0, 9000 forward turn-left sprint, end",
    );
    assert_has(
        &sandbox.run("verify spent.txt --json").object(),
        json!({ "outcome": "lost", "cause": "no_charge" }),
    );
}

#[test]
fn a_summary_has_all_that_decides_the_result() {
    let sandbox = Sandbox::new();
    let plain = "seed 2026-03-04, mode campaign";
    write(&sandbox, "daily.txt", &format!("{plain}, 1 wait, end"));
    write(&sandbox, "other.txt", "seed 20260304, mode campaign, 1 wait, end");
    let rest = "item battery, branch 1, mark 1 \"Here\", expect tick == 1, version 0.0.7, 1 wait, end";
    write(&sandbox, "chosen.txt", &format!("{plain}, {rest}"));
    let [daily, other, chosen] =
        sandbox.run("verify daily.txt other.txt chosen.txt --json").exits(0).objects().try_into().unwrap();
    assert_has(
        &daily,
        json!({ "daily": "2026-03-04", "by": null, "ended_tick": null, "cause": null, "size": null }),
    );
    assert_has(&other, json!({ "daily": null }));
    assert_has(
        &chosen,
        json!({
            "daily": null, "loadouts": [{ "traits": [], "skills": null, "item": "battery" }], "version": "0.0.7",
            "expectations": ["tick == 1"], "notes": [{ "tick": 1, "text": "Here" }],
        }),
    );
    let modded = concat!(env!("CARGO_MANIFEST_DIR"), "/replays/editions/1/files/modded.stow");
    let lines = Ran::of(sandbox.command("verify daily.txt chosen.txt").arg(modded)).exits(0).stdout;
    for (line, words) in lines.lines().zip(["daily run", "a branch, chosen loadout", ", modded"]) {
        assert!(line.contains(words), "{line}");
    }
}

#[test]
fn who_played_survives_every_form() {
    let sandbox = Sandbox::new();
    sandbox.run("bot --size 24 --droids 2 --max-ticks 5 --out a.stow").exits(0);
    for step in
        ["convert a.stow b.txt", "bless b.txt", "convert b.txt c.png", "convert c.png d.txt --compact"]
    {
        sandbox.run(step).exits(0);
    }
    assert_has(&sandbox.run("info d.txt --json").object(), json!({ "by": "bot", "size": 24, "droids": 2 }));
}

#[test]
fn a_file_that_is_passed_over_is_a_skipped_test_and_fails_when_strict() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("runs")).unwrap();
    write(&sandbox, "runs/good.txt", "seed 1, mode tutorial, 1 wait, end");
    sandbox.write("runs/mistyped.txt", b"stowaway reply 1\nseed 1\nmode tutorial\nend\n");
    sandbox.run("map --size 24 --out runs/stripped.png").exits(0);
    for (flag, status, counts) in
        [("", 0, r#"errors="0" skipped="2""#), ("--strict", 2, r#"errors="2" skipped="0""#)]
    {
        sandbox
            .run(&format!("verify runs --force --junit out.xml {flag}"))
            .exits(status)
            .complains("mistyped.txt");
        let xml = String::from_utf8(sandbox.read("out.xml")).unwrap();
        assert!(
            xml.contains(&format!(r#"tests="3" failures="0" {counts}"#)) && xml.contains("stripped.png"),
            "{xml}"
        );
    }
}

#[test]
fn bless_needs_force_for_a_run_that_is_no_longer_the_one_recorded() {
    let sandbox = Sandbox::new();
    let end = |ticks: u32, outcome: &str| format!("end {ticks} {outcome} 0000000000000000 000000000000");
    let short = "seed 1, mode tutorial, 5 wait";
    write(&sandbox, "drifted.txt", &format!("{short}, {}", end(5, "playing")));
    let said = sandbox.run("bless drifted.txt").exits(0).stdout;
    assert!(
        said.contains("before: playing by 0:00, hash 0000") && said.contains("after:  playing at"),
        "{said}"
    );

    for (lines, why) in [
        (format!("{short}, {}", end(5, "won")), "it was won, and now it is playing"),
        (format!("{DOOMED}, {}", end(900, "lost")), "its inputs outlast the run: it is lost at 0:23"),
    ] {
        write(&sandbox, "run.txt", &lines);
        let unblessed = sandbox.read("run.txt");
        let summary = sandbox.run("bless run.txt --json").exits(1).object();
        assert!(summary["problems"][0].as_str().unwrap().starts_with(why), "{summary}");
        assert_eq!(
            (&summary["before"]["hash"], sandbox.read("run.txt")),
            (&json!("0".repeat(16)), unblessed)
        );
        for words in ["bless run.txt --force", "verify run.txt", "bless run.txt"] {
            sandbox.run(words).exits(0);
        }
    }
}

#[test]
fn a_seeds_case_and_outer_spaces_matter_only_in_edition_1() {
    let sandbox = Sandbox::new();
    for (edition, is_same) in [(1, false), (2, true)] {
        for seeds in [["7", "7 "], ["otter", "Otter"], ["école", " ÉCOLE"]] {
            let [one, other] = [0, 1].map(|which| {
                let words = format!(
                    "bot --json --edition {edition} --size 24 --max-ticks 9 --force --out {which}.stow"
                );
                Ran::of(sandbox.command(&words).args(["--seed", seeds[which]])).exits(0).object()
            });
            assert_eq!(one["hash"] == other["hash"], is_same, "{seeds:?}");
            sandbox.run("diff 0.stow 1.stow").exits(i32::from(!is_same));
        }
    }
}

#[test]
fn no_output_holds_a_character_that_a_terminal_would_obey() {
    let (sandbox, text) = (Sandbox::new(), "a\u{9b}2J\u{7f}\u{202e}\u{2066}b");
    let name = format!("{text}.stow");
    let bot = "bot --size 24 --max-ticks 1 --expect tick==0";
    Ran::of(sandbox.command(bot).args(["--title", text, "--seed", text, "--out", &name])).exits(1);
    let run = |words: &str| Ran::of(sandbox.command(words).arg(&name));
    assert_eq!(run("info --json").object()["title"], text);
    Ran::of(sandbox.command("convert").args([&name, "out.txt"])).exits(0);
    let printed = ["info", "info --json", "verify --junit out.xml"].map(|words| run(words).stdout);
    let written = ["out.txt", "out.xml"].map(|name| String::from_utf8(sandbox.read(name)).unwrap());
    for output in printed.into_iter().chain(written) {
        assert!(output.is_ascii() && !output.contains('\u{7f}'), "{output:?}");
    }
}

#[test]
fn state_gets_one_value_and_log_gives_clean_lines() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("state win.stow --at 3 --get Tick").exits(0).stdout, "3\n");
    assert_eq!(sandbox.run("state win.stow --at 0 --get players[0].kind --json").stdout, "\"core\"\n");
    sandbox.run("state win.stow --get stats.kils").exits(2).complains("`stats` has no `kils`");
    let log =
        |words: &str| Ran::of(sandbox.command(words).arg(format!("{RELEASED}/lost_duel.stow"))).exits(0);
    let (lines, clean) = (log("log --json").objects(), log("log --clean").stdout);
    assert_eq!(clean.lines().count(), lines.len());
    assert!(clean.lines().zip(&lines).all(|(text, line)| text.ends_with(line["clean"].as_str().unwrap())));
}
