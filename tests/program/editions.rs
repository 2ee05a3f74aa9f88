//! The two promises: what a release stored still opens, and what was written against it still works.
//!
//! `scripts/freeze` makes the samples. If a test here fails, mend the change, and never the samples.

#[rustfmt::skip]
#[allow(warnings, reason = "it is frozen, so it cannot follow later lints")]
#[path = "../../replays/editions/1/library.rs"]
mod library_1;
#[rustfmt::skip]
#[allow(warnings, reason = "it is frozen, so it cannot follow later lints")]
#[path = "../../replays/editions/2/library.rs"]
mod library_2;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::sandbox::{Ran, Sandbox};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Each released edition, with the digest of its `digests.txt`.
const RELEASED: [(u32, &str); 2] = [(1, "4ec9e4c1c0d9428b"), (2, "314529b5ab3c5db2")];
/// They run in a copy of an edition's folder.
const CALLS: &[&str] = &[
    "verify runs/win.stow runs/coop.stow --paranoid --jobs 1 --junit out.xml",
    "verify files/desync.txt",
    "verify files/unfinished.stow",
    "verify missing.stow",
    "verify missing.stow --bisect",
    "verify runs/takeover.stow --rules current --no-work-limit",
    "info files/modded.stow",
    "state runs/win.stow --at 0:20",
    "state runs/coop.stow --at 5:00",
    "state scenarios/staging/every-station-line.txt --at 1",
    "state runs/win.stow --get players[0].chassis",
    "log runs/takeover.stow",
    "shot runs/takeover.stow --at 30 --size 320x180 --out out.png",
    "convert runs/takeover.stow out.txt --compact",
    "export runs/takeover.stow --from 0 --to 30 --out out.wav",
    "diff runs/takeover.stow files/card.png",
    "diff runs/takeover.stow runs/bomb.stow",
    "shrink files/by-hand.txt --while stats.shots_fired>0 --out out.stow",
    "trace files/by-hand.txt",
    "trace files/by-hand.txt --at 3",
    "bot --seed 1 --rules mod --max-ticks 30 --out bot.stow",
    "bless bot.stow",
    "soak --seeds 0..1 --max-ticks 30",
    "map --seed 1",
    "rules --out new-mod",
    "bot --size 1",
    "verify files/page.html files/clip.stow --strict --rules newest",
    "events scenarios runs/campaign_sneak.stow runs/coop.stow",
    "find runs/takeover.stow --when events.host_taken>0",
    "find runs/takeover.stow --when events.host_taken>9",
    "coverage runs/takeover.stow",
    "board runs/win.stow files/modded.stow --allow-bots",
    "report runs/takeover.stow files/desync.txt --out report.html",
    "explore --from scenarios/route/market.txt --at 0 --until players[0].x_cm>400 --out found.stow",
    "map scenarios/staging/every-station-line.txt --legend",
    "drive --from runs/campaign_sneak.stow --at 1:00",
    "drive --from scenarios/open-duels/a-chain.txt --at 2",
    "drive --from scenarios/route/market.txt --at 0",
    "drive --from scenarios/route/market.txt --at 1",
    "drive --from scenarios/guardians/warden-flood.txt",
    "drive --from scenarios/escape/a-blaze-cuts-the-way-in.txt --at 30",
    "drive --from scenarios/machines/a-terminal-gives-a-menu.txt",
    "drive --from scenarios/warnings/a-burst-sweeps.txt --at 20",
    "drive --from scenarios/actions/hunter-player.txt --at 5",
    "drive --from scenarios/machines/a-beam-shuts-a-blast-door.txt --at 0",
    "drive --from scenarios/staging/every-body-line.txt --at 1",
];
/// What each call is given to read. Only `drive` does.
const DRIVEN: &str = "look\nsave here\n1 wait\nload here\nnonsense\n";

#[derive(Serialize, Deserialize)]
struct Interface {
    /// Of each command.
    flags: BTreeMap<String, BTreeSet<String>>,
    calls: Vec<Call>,
    /// How each replay ends, by its path.
    ends: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct Call {
    words: String,
    status: i32,
    /// Each path into its JSON, with the type of what is there.
    keys: BTreeSet<String>,
}

fn folder(edition: u32) -> PathBuf {
    Path::new(ROOT).join(format!("replays/editions/{edition}"))
}

pub fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}

fn copy_of(edition: u32) -> Sandbox {
    let sandbox = Sandbox::with_a_page();
    for file in files_under(&folder(edition)) {
        let copy = sandbox.path("").join(file.strip_prefix(folder(edition)).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).and(fs::copy(&file, &copy)).unwrap();
    }
    sandbox
}

pub fn digest(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..16].to_owned()
}

fn digests(edition: u32) -> String {
    let rules = Path::new(ROOT).join(format!("assets/rules/{edition}"));
    let line = |file: PathBuf| {
        let name = file.strip_prefix(ROOT).unwrap().to_string_lossy().replace('\\', "/");
        format!("{}  {name}\n", digest(&fs::read(&file).unwrap()))
    };
    files_under(&rules)
        .chain(files_under(&folder(edition)))
        .filter(|file| !file.ends_with("digests.txt"))
        .map(line)
        .collect()
}

fn keys(path: &str, value: &Value) -> Vec<String> {
    match value {
        Value::Object(fields) => {
            // `trace` has a key for each numbered record, and one of each kind is enough.
            let field = |key: &str| format!("{path}.{}", key.replace(char::is_numeric, ""));
            fields.iter().flat_map(|(key, value)| keys(&field(key), value)).collect()
        }
        Value::Array(items) => items.iter().flat_map(|item| keys(&format!("{path}[]"), item)).collect(),
        Value::Null => vec![format!("{path}: null")],
        Value::Bool(_) => vec![format!("{path}: boolean")],
        Value::Number(_) => vec![format!("{path}: number")],
        Value::String(_) => vec![format!("{path}: string")],
    }
}

fn call(sandbox: &Sandbox, words: &str) -> Call {
    sandbox.write("lines", DRIVEN.as_bytes());
    let lines = fs::File::open(sandbox.path("lines")).unwrap();
    let ran = Ran::of(sandbox.command(&format!("{words} --json")).stdin(lines));
    // Each kind of event has keys of its own.
    let keys =
        ran.objects().into_iter().flat_map(|object| keys(object["event"].as_str().unwrap_or(""), &object));
    let keys = keys.collect();
    Call { words: words.to_owned(), status: ran.status, keys }
}

fn flags(sandbox: &Sandbox, command: &str) -> BTreeSet<String> {
    let help = sandbox.run(&format!("{command} --help")).exits(0).stdout;
    let flag =
        |line: &str| line.split_whitespace().take(2).find(|word| word.starts_with("--")).map(str::to_owned);
    help.lines().filter_map(flag).collect()
}

fn ends(sandbox: &Sandbox) -> BTreeMap<String, String> {
    let end = |summary: Value| {
        let file = summary["file"].as_str().unwrap().replace('\\', "/");
        (
            file,
            ["status", "ticks", "outcome", "hash"]
                .map(|key| summary[key].to_string())
                .join(" ")
                .replace('"', ""),
        )
    };
    let scenarios = if sandbox.path("scenarios").exists() { "scenarios" } else { "" };
    sandbox
        .run(&format!("verify --json runs files home {scenarios}"))
        .objects()
        .into_iter()
        .map(end)
        .collect()
}

fn promised(edition: u32) -> Interface {
    serde_json::from_slice(&fs::read(folder(edition).join("interface.json")).unwrap()).unwrap()
}

#[test]
fn a_released_editions_rules_and_samples_have_not_changed() {
    for (edition, pinned) in RELEASED {
        let (then, now) =
            (fs::read_to_string(folder(edition).join("digests.txt")).unwrap(), digests(edition));
        let [then_lines, now_lines] = [&then, &now].map(|text| BTreeSet::from_iter(text.lines()));
        let changed = Vec::from_iter(then_lines.symmetric_difference(&now_lines));
        assert!(
            changed.is_empty(),
            "edition {edition} is frozen, and docs/editions.md says what to do: {changed:#?}"
        );
        assert_eq!(digest(then.as_bytes()), pinned);
    }
}

#[test]
fn every_replay_that_a_release_stored_plays_to_the_same_end() {
    for (edition, _) in RELEASED {
        assert_eq!(ends(&copy_of(edition)), promised(edition).ends);
    }
}

#[test]
fn a_releases_commands_flags_keys_and_exit_statuses_still_work() {
    for (edition, _) in RELEASED {
        let (sandbox, promised) = (copy_of(edition), promised(edition));
        for (command, then) in promised.flags {
            if cfg!(feature = "sdl") || !["play", "watch", "timedemo"].contains(&&*command) {
                assert_eq!(
                    then.difference(&flags(&sandbox, &command)).next(),
                    None,
                    "{command} has lost a flag"
                );
            }
        }
        for then in promised.calls {
            let now = call(&sandbox, &then.words);
            assert_eq!(
                (now.status, then.keys.difference(&now.keys).next()),
                (then.status, None),
                "{}",
                then.words
            );
        }
    }
}

#[test]
fn bless_refuses_a_released_run() {
    let file = folder(1).join("files/desync.txt");
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("editions/1")).unwrap();
    fs::copy(&file, sandbox.path("editions/1/desync.txt")).unwrap();
    sandbox.run("bless editions").exits(2).complains("released edition");
    assert_eq!(sandbox.read("editions/1/desync.txt"), fs::read(file).unwrap());
}

#[test]
#[ignore = "the last step of scripts/freeze"]
fn freeze_the_interface() {
    let edition = Sandbox::new().run("bot --max-ticks 1 --json").object()["edition"].as_u64().unwrap() as u32;
    let sandbox = copy_of(edition);
    let help = sandbox.run("--help").stdout;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands =
        listed.map_while(|line| line.split_whitespace().next()).filter(|&command| command != "help");
    let interface = Interface {
        flags: commands.map(|command| (command.to_owned(), flags(&sandbox, command))).collect(),
        ends: ends(&sandbox),
        calls: CALLS.iter().map(|words| call(&sandbox, words)).collect(),
    };
    fs::write(
        folder(edition).join("interface.json"),
        serde_json::to_string_pretty(&interface).unwrap() + "\n",
    )
    .unwrap();
    fs::write(folder(edition).join("digests.txt"), digests(edition)).unwrap();
    println!("Add ({edition}, \"{}\") to RELEASED in {}", digest(digests(edition).as_bytes()), file!());
}
