//! Works through replays and folders of them, going on past any that fails.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::args::has_extension;
use super::output::{Exit, Failure, Output};
use super::summary::report;
use crate::replay::{Replay, Verdict};

/// Prints what `check` makes of each file, and returns the worst exit status.
pub fn for_each_replay(
    paths: &[PathBuf],
    output: Output,
    check: impl Fn(&Path) -> Result<(Replay, Verdict), Failure>,
) -> Result<Exit, Failure> {
    let mut worst = Exit::Ok;
    for path in paths {
        for found in replays_at(path) {
            worst = worst.max(match found {
                Ok(file) => report(&file, &check(&file), output)?,
                Err(failure) => report(path, &Err(failure), output)?,
            });
        }
    }
    Ok(worst)
}

/// A file is itself, and a folder is the `.stow` files under it, in order.
fn replays_at(path: &Path) -> Vec<Result<PathBuf, Failure>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let entries = WalkDir::new(path).sort_by_file_name().into_iter();
    let mut found: Vec<_> = entries
        .map(|entry| entry.map(|entry| entry.into_path()).map_err(|error| Failure::in_file(path, error)))
        .collect();
    found.retain(|file| file.as_ref().map_or(true, |file| has_extension(file, "stow") && !file.is_dir()));
    if found.is_empty() {
        found.push(Err(Failure::in_file(path, "there are no .stow files in this folder; check the path")));
    }
    found
}
