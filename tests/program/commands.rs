//! Each command that needs no window.

use std::io::Cursor;

use serde_json::json;

use crate::sandbox::{RELEASED, Ran, Sandbox};

fn picture_size(bytes: Vec<u8>) -> (u32, u32) {
    png::Decoder::new(Cursor::new(bytes)).read_info().unwrap().info().size()
}

#[test]
fn bot_verify_and_info_share_the_summary() {
    let sandbox = Sandbox::new();
    let summary =
        sandbox.run("bot --json --seed word --title Hello --max-ticks 100 --out run.stow").exits(0).object();
    let editions = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/rules")).unwrap().count();
    let expected = json!({
        "file": "run.stow", "status": "ok", "seed": "word", "mode": "campaign", "edition": editions, "players": 1,
        "title": "Hello", "ticks": 100, "outcome": "playing",
    });
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&summary[key], value, "{key}"));
    assert_eq!(summary["hash"].as_str().map(str::len), Some(16));
    assert!(["kills", "hosts_taken", "stations"].iter().all(|key| summary["stats"][key].is_u64()));
    for command in ["verify", "info"] {
        assert_eq!(sandbox.run(&format!("{command} run.stow --json")).exits(0).object(), summary);
    }
    sandbox.run("bot --seed word --title Hello --max-ticks 100 --out again.stow").exits(0);
    assert_eq!(sandbox.read("run.stow"), sandbox.read("again.stow"));
}

#[test]
fn verify_searches_folders_and_goes_on_past_a_bad_file() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("runs/déjà vu 録画")).unwrap();
    std::fs::create_dir(sandbox.path("empty")).unwrap();
    sandbox.write("runs/bad.stow", b"nonsense, at some length");
    sandbox.write("runs/notes.md", b"not a replay, and not named as one");
    sandbox.write("runs/déjà vu 録画/good.stow", &sandbox.read("win.stow"));
    let summaries = sandbox.run("verify empty runs --json").exits(2).objects();
    assert_eq!(
        summaries.iter().map(|summary| &summary["status"]).collect::<Vec<_>>(),
        ["unreadable", "unreadable", "ok"]
    );
}

#[test]
fn state_prints_the_world_at_a_time() {
    let sandbox = Sandbox::new();
    let (end, summary) = (
        sandbox.run("state win.stow --json").exits(0).object(),
        sandbox.run("info win.stow --json").object(),
    );
    assert!(["outcome", "stats", "hash"].iter().all(|key| end[key] == summary[key]));
    let early: serde_json::Value =
        serde_json::from_str(&sandbox.run("state win.stow --at 0:01").exits(0).stdout).unwrap();
    assert_eq!((&early["tick"], &early["outcome"]), (&json!(30), &json!("playing")));
    sandbox.run("state win.stow --at 59:00").exits(2).complains("it ends at tick");
}

#[test]
fn the_log_garbles_and_slows_as_the_brain_is_damaged() {
    let lines = Ran::of(Sandbox::new().command("log --json").arg(format!("{RELEASED}/lost_duel.stow")))
        .exits(0)
        .objects();
    let (whole, damaged): (Vec<_>, Vec<_>) = lines.iter().partition(|line| line["brain"] == 100);
    assert!(whole.len() > 2 && whole.iter().all(|line| line["clean"] == line["shown"]));
    assert!(damaged.iter().any(|line| line["clean"] != line["shown"]));
    assert!(damaged.iter().all(|line| line["ms_per_char"].as_u64() > whole[0]["ms_per_char"].as_u64()));
    assert!(lines.is_sorted_by_key(|line| line["tick"].as_u64()));
    // A line that assets/text.ron lacks shows as its key, and a word that was not filled in keeps its braces.
    assert!(
        lines
            .iter()
            .filter_map(|line| line["clean"].as_str())
            .all(|text| text.ends_with('.') && !text.contains('{'))
    );
}

#[test]
fn shot_draws_the_same_frame_each_time_at_the_size_asked() {
    let sandbox = Sandbox::new();
    for (name, tick) in [("first", 300), ("second", 300), ("later", 330)] {
        sandbox.run(&format!("shot win.stow --at {tick} --size 800x450 --out {name}.png")).exits(0);
    }
    assert_eq!(picture_size(sandbox.read("first.png")), (800, 450));
    assert!(
        sandbox.read("first.png") == sandbox.read("second.png")
            && sandbox.read("first.png") != sandbox.read("later.png")
    );
}

#[test]
fn map_prints_the_rows_and_nothing_else_or_draws_them() {
    let sandbox = Sandbox::new();
    for generator in ["diggers", "scatter", "frontier", "prefab"] {
        let text = sandbox.run(&format!("map --generator {generator} --seed 7 --size 60")).exits(0).stdout;
        assert_eq!(text.lines().map(str::len).collect::<Vec<_>>(), [60; 60]);
        assert_eq!((text.matches('@').count(), text.contains('>')), (1, true));
    }
    sandbox.run("map --generator diggers --seed 7 --out deck.png").exits(0);
    assert_eq!(picture_size(sandbox.read("deck.png")), (800, 800));
}

#[test]
fn bless_leaves_a_sound_run_alone_and_never_rewrites_an_expectation() {
    let sandbox = Sandbox::new();
    sandbox.run("bot --seed 1 --max-ticks 60 --expect outcome==won --out unmet.stow").exits(1);
    let before = [sandbox.read("win.stow"), sandbox.read("unmet.stow")];
    sandbox.run("bless win.stow").exits(0);
    assert_eq!(sandbox.run("bless unmet.stow --json").exits(1).object()["status"], "failed");
    assert_eq!([sandbox.read("win.stow"), sandbox.read("unmet.stow")], before);
}

#[test]
fn soak_counts_how_the_seeds_ended() {
    let sandbox = Sandbox::new();
    let tally = sandbox
        .run("soak --edition 1 --mode skirmish --difficulty hard --seeds 0..8 --json")
        .exits(0)
        .object();
    let count = |key: &str| tally[key].as_u64().unwrap();
    assert!(
        count("runs") == 8 && count("won") + count("lost") == 8 && count("won") * count("lost") > 0,
        "{tally}"
    );
    let cut_short = sandbox.run("soak --seeds 3..5 --style monkey --max-ticks 30 --json").exits(0).object();
    assert_eq!(
        cut_short,
        json!({ "runs": 2, "won": 0, "lost": 0, "timed_out": 2, "failed": 0, "ticks": 60 })
    );
}

#[test]
fn a_title_is_only_ever_text() {
    let (sandbox, title) = (Sandbox::new(), "../a/b\n\u{1b}[2J\"quoted\"");
    Ran::of(sandbox.command("bot --max-ticks 1 --out run.stow --title").arg(title)).exits(0);
    assert_eq!(sandbox.run("info run.stow --json").object()["title"], title);
    assert!(sandbox.run("info run.stow").stdout.contains(r#"../a/b\n\u{1b}[2J"quoted""#));
}

#[test]
fn a_runs_choices_are_stored_in_its_replay_and_the_daily_run_is_seeded_by_the_date() {
    let sandbox = Sandbox::new();
    sandbox.run("bot --edition 1 --mode endless --trait shade --trait mole --skills 0,1,4,1 --item battery --max-ticks 0 --out run.stow").exits(0);
    let world = sandbox.run("state run.stow --json").exits(0).object();
    let player = &world["players"][0];
    assert_eq!(
        (&player["skills"]["stealth"], &player["cargo"][0]["kind"], &world["station"]["number"]),
        (&json!(4), &json!("battery"), &json!(1))
    );
    assert!(["shade", "mole"].iter().all(|id| player["traits"].as_array().unwrap().contains(&json!(id))));

    let today = || json!(jiff::Timestamp::now().strftime("%F").to_string());
    let (before, daily) = (today(), sandbox.run("bot --daily --max-ticks 1 --json").exits(0).object());
    assert!(daily["mode"] == "campaign" && [before, today()].contains(&daily["seed"]), "{daily}");
}
