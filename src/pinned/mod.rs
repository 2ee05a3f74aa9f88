//! Tests that hold the simulation to what a released edition did. docs/editions.md describes the evidence.
//!
//! If one fails, mend the change, and never the evidence.

mod changes;
mod decks;
mod happenings;
mod sweep;
mod tally;
mod trial;
mod unhashed;

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::Replay;
use crate::rules::Rules;

pub fn released_folder(edition: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("replays/editions/{edition}"))
}

fn pinned_folder(edition: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("replays/pinned/{edition}"))
}

/// The runs and the scenarios of a released or a pinned folder, each with its file's name, shortest first.
pub fn runs_in(folder: &Path) -> Vec<(String, Replay)> {
    let folders =
        ["runs", "scenarios"].map(|name| folder.join(name)).into_iter().filter(|path| path.exists());
    let files =
        folders.flat_map(WalkDir::new).map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let read = |file: DirEntry| (file.file_name().display().to_string(), Replay::read(file.path()).unwrap());
    let mut runs = Vec::from_iter(files.map(read));
    runs.sort_by_key(|(name, replay)| (replay.ticks(), name.clone()));
    runs
}

/// The lines of a pinned list, less its comments and blank lines.
fn listed_in(edition: u32, file: &str) -> Vec<String> {
    let text = fs::read_to_string(pinned_folder(edition).join(file)).unwrap();
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned).collect()
}

#[test]
fn each_edition_has_the_rules_hash_that_was_released() {
    let hashes = [1, 2].map(|edition| format!("{:016x}", Rules::of_edition(edition).unwrap().hash()));
    assert_eq!(
        hashes,
        ["890f947c859fadb8", "5ad1dfd1c44a496a"],
        "a new field's default must be zero, false or empty"
    );
}
