//! `bless --record`

use serde_json::json;

use crate::sandbox::{GOLDEN, Ran, Sandbox};

const SKIRMISH: &str = "bot --edition 1 --size 24 --droids 2 --style sneak --max-ticks 300";

fn text_of(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

#[test]
fn it_gives_what_the_bot_would_record_now_in_each_form() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{SKIRMISH} --seed 2 --out fresh.stow")).exits(0);
    sandbox.run(&format!("{SKIRMISH} --seed 1 --out old.txt")).exits(0);
    // As after a change of rules, the inputs are of another world than the one that the seed deals.
    let stale = text_of(&sandbox, "old.txt").replace("seed \"1\"", "# Why it is kept.\nseed \"2\"");
    sandbox.write("stale.txt", stale.as_bytes());
    sandbox.run("convert stale.txt stale.stow").exits(0);
    for name in ["stale.txt", "stale.stow"] {
        assert_eq!(sandbox.run(&format!("verify {name} --json")).exits(1).object()["status"], "desync");
        sandbox.run(&format!("bless --record {name}")).exits(0);
        sandbox.run(&format!("convert {name} blessed.stow --force")).exits(0);
        assert_eq!(sandbox.read("blessed.stow"), sandbox.read("fresh.stow"));
    }
    assert!(text_of(&sandbox, "stale.txt").contains("# Why it is kept."));
}

#[test]
fn it_takes_another_seed_only_when_asked_and_only_one_that_meets_the_expectations() {
    let sandbox = Sandbox::new();
    let place = |seed: u64| {
        sandbox.run(&format!("{SKIRMISH} --seed {seed} --out run.stow --force")).exits(0);
        sandbox.run("state run.stow --get players[0].x_cm").exits(0).stdout
    };
    let as_on_seed_3 = format!("players[0].x_cm == {}", place(3).trim());
    let mut bot = sandbox.command(&format!("{SKIRMISH} --seed 9 --out run.txt --expect"));
    Ran::of(bot.arg(as_on_seed_3)).exits(1);
    let unmet = sandbox.read("run.txt");

    assert!(sandbox.run("bless --record run.txt").exits(1).stdout.contains("--seeds 0..100"));
    assert!(sandbox.run("bless --record --seeds 0..3 run.txt").exits(1).stdout.contains("no seed in 0..3"));
    assert_eq!(sandbox.read("run.txt"), unmet);

    let summary = sandbox.run("bless --record --seeds 0..9 run.txt --json").exits(0).object();
    assert_eq!((&summary["before"]["seed"], &summary["seed"]), (&json!("9"), &json!("3")));
    assert_eq!(sandbox.run("verify run.txt --json").exits(0).object()["seed"], "3");
}

#[test]
fn it_leaves_alone_a_run_that_no_bot_recorded() {
    let sandbox = Sandbox::new();
    let by_hand = b"stowaway replay 1\nseed 1\nmode skirmish\n30 forward\nend\n";
    sandbox.write("by-hand.txt", by_hand);
    sandbox.run("bless --record by-hand.txt").exits(2).complains("it stores no bot command");
    assert_eq!(sandbox.read("by-hand.txt"), by_hand);
    sandbox.run("bless --seeds 0..9 by-hand.txt").exits(2).complains("--record");
}

#[test]
fn every_golden_run_stores_its_bot() {
    for entry in std::fs::read_dir(GOLDEN).unwrap() {
        let path = entry.unwrap().path();
        assert!(stowaway::Replay::read(&path).unwrap().to_text().contains("\nbot "), "{}", path.display());
    }
}
