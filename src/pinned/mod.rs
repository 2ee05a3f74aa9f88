//! Tests that hold the simulation to what a released edition did. docs/editions.md describes the evidence.
//!
//! If one fails, mend the change, and never the evidence.

mod changes;
mod decks;
mod happenings;
mod sweep;
mod tally;
mod trial;

use std::fs;
use std::path::{Path, PathBuf};

use crate::Replay;
use crate::rules::Rules;

fn released_folder(edition: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("replays/editions/{edition}"))
}

fn pinned_folder(edition: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("replays/pinned/{edition}"))
}

/// The runs of a released or a pinned folder, each with its file's name, shortest first.
fn runs_in(folder: &Path) -> Vec<(String, Replay)> {
    let mut runs = Vec::new();
    for entry in fs::read_dir(folder.join("runs")).unwrap().map(Result::unwrap) {
        runs.push((entry.file_name().into_string().unwrap(), Replay::read(entry.path()).unwrap()));
    }
    runs.sort_by_key(|(name, replay)| (replay.ticks(), name.clone()));
    runs
}

/// The lines of a pinned list, less its comments and blank lines.
fn listed_in(edition: u32, file: &str) -> Vec<String> {
    let text = fs::read_to_string(pinned_folder(edition).join(file)).unwrap();
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned).collect()
}

#[test]
fn edition_1_has_the_rules_hash_that_was_released() {
    let hash = Rules::of_edition(1).unwrap().hash();
    assert_eq!(
        format!("{hash:016x}"),
        "890f947c859fadb8",
        "a new field's default must be zero, false or empty"
    );
}
