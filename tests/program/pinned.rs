//! The runs and decks that pin an edition's simulation never change. `src/pinned` plays them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::editions::{digest, files_under};
use crate::sandbox::Sandbox;

/// Each pinned edition, with the digest of its `digests.txt`.
const PINNED: [(u32, &str); 2] = [(1, "8bc2d8b1e2d0c011"), (2, "4213a84cd85a5f0f")];

fn folder(edition: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("replays/pinned/{edition}"))
}

/// The sweep's lists are left out, so that their reasons can be reworded.
fn digests(edition: u32) -> String {
    let folder = folder(edition);
    let line = |file: PathBuf| {
        let name = file.strip_prefix(&folder).unwrap().to_string_lossy().replace('\\', "/");
        format!("{}  {name}\n", digest(&fs::read(&file).unwrap()))
    };
    files_under(&folder.join("decks.txt")).chain(files_under(&folder.join("runs"))).map(line).collect()
}

#[test]
fn an_editions_pinned_runs_and_decks_have_not_changed() {
    for (edition, pinned) in PINNED {
        let then = fs::read_to_string(folder(edition).join("digests.txt")).unwrap();
        let now = digests(edition);
        let [then_lines, now_lines] = [&then, &now].map(|text| BTreeSet::from_iter(text.lines()));
        let changed = Vec::from_iter(then_lines.symmetric_difference(&now_lines));
        assert!(changed.is_empty(), "edition {edition} is pinned, and these have changed: {changed:#?}");
        assert_eq!(digest(then.as_bytes()), pinned);
    }
}

#[test]
fn bless_refuses_a_pinned_run_and_not_a_players_own_pinned_folder() {
    let sandbox = Sandbox::new();
    for folder in ["replays/pinned/1/runs", "pinned/1"] {
        fs::create_dir_all(sandbox.path(folder)).unwrap();
        sandbox.write(
            &format!("{folder}/walk.txt"),
            b"stowaway replay 1\nseed 1\nmode skirmish\n\n40 forward\nend\n",
        );
    }
    let unblessed = sandbox.read("pinned/1/walk.txt");
    sandbox.run("bless replays").exits(2).complains("released edition");
    assert_eq!(sandbox.read("replays/pinned/1/runs/walk.txt"), unblessed);
    sandbox.run("bless pinned").exits(0);
    assert_ne!(sandbox.read("pinned/1/walk.txt"), unblessed);
}

#[test]
#[ignore = "the last step of pinning an edition"]
fn pin_the_newest_folder() {
    let edition = (1..).take_while(|&edition| folder(edition).exists()).last().unwrap();
    let file = folder(edition).join("digests.txt");
    assert!(!file.exists(), "edition {edition} is pinned already");
    fs::write(file, digests(edition)).unwrap();
    println!("Add ({edition}, \"{}\") to PINNED in {}", digest(digests(edition).as_bytes()), file!());
}
