//! Works through replays and folders of them on several cores, going on past any that fails.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rayon::iter::{ParallelBridge, ParallelIterator};
use walkdir::WalkDir;

use super::args::has_extension;
use super::output::{Exit, Failure, Output};
use super::source::{is_clutter, is_standard_input};
use crate::replay::{ReadError, Replay, Verdict, Wrapper};

/// What came of one file.
pub type FileResult = Result<(Replay, Verdict), Failure>;

#[derive(clap::Args)]
pub struct Paths {
    /// Replays, and folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct Batch {
    #[command(flatten)]
    paths: Paths,
    /// How many to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// The files that a batch's paths lead to.
pub struct Listing {
    /// In order. One that cannot be tried comes with why.
    files: Vec<(PathBuf, Option<Failure>)>,
    /// Those in folders that are named like replays and are none, each with why.
    pub passed_over: Vec<(PathBuf, String)>,
}

impl Listing {
    /// Makes a failure of each file that would be passed over.
    pub fn strict(mut self) -> Self {
        for (file, why) in self.passed_over.drain(..) {
            let failure = Failure::in_file(&file, format_args!("--strict passes nothing over, and {why}"));
            self.files.push((file, Some(failure)));
        }
        self
    }

    /// Says which files are passed over, and returns the others.
    pub fn announced(self, output: Output) -> Vec<(PathBuf, Option<Failure>)> {
        for (file, why) in self.passed_over {
            output.complain(format_args!("{}: passed over, since {why}", file.display()));
        }
        self.files
    }
}

impl Paths {
    pub fn list(&self) -> Listing {
        let mut passed_over = Vec::new();
        let files = self.paths.iter().flat_map(|path| replays_at(path, &mut passed_over)).collect();
        Listing { files, passed_over }
    }
}

impl Batch {
    pub fn list(&self) -> Listing {
        self.paths.list()
    }

    /// Gives `report` what `check` makes of each file, in order, with the time that it took. Returns the worst of the
    /// exit statuses that `report` gives.
    pub fn run<T: Send>(
        &self,
        listing: Listing,
        output: Output,
        check: impl Fn(&Path) -> Result<T, Failure> + Sync,
        mut report: impl FnMut(&Path, &Result<T, Failure>, Duration) -> Result<Exit, Failure>,
    ) -> Result<Exit, Failure> {
        self.run_owning(listing, output, check, |file, checked, time| report(file, &checked, time))
    }

    /// As [`Self::run`], for a `report` that keeps the results.
    pub fn run_owning<T: Send>(
        &self,
        listing: Listing,
        output: Output,
        check: impl Fn(&Path) -> Result<T, Failure> + Sync,
        mut report: impl FnMut(&Path, Result<T, Failure>, Duration) -> Result<Exit, Failure>,
    ) -> Result<Exit, Failure> {
        let files = listing.announced(output);
        let threads = self
            .jobs
            .or(std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(files.len());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(Failure::new)?;
        let progress = output.progress(files.len() as u64);
        let (sender, results) = std::sync::mpsc::channel();
        let check = &check;
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| {
                // Sending fails only once the loop below has stopped, and then the remaining files are not wanted.
                _ = files.into_iter().enumerate().par_bridge().try_for_each(|(place, (file, trouble))| {
                    let start = Instant::now();
                    let checked = trouble.map_or_else(|| check(&file), Err);
                    sender.send((place, (file, checked, start.elapsed()))).map_err(drop)
                });
            });
            // A result waits here until all those before it have been printed.
            let mut waiting = BTreeMap::new();
            let mut printed = 0;
            let mut worst = Exit::Ok;
            for (place, result) in results {
                waiting.insert(place, result);
                progress.inc(1);
                while let Some((file, checked, time)) = waiting.remove(&printed) {
                    worst = worst.max(progress.suspend(|| report(&file, checked, time))?);
                    printed += 1;
                }
            }
            Ok(worst)
        })
    }
}

/// In a board or a report a bad file is a row like any other, but a path that leads to none is a wrong call.
pub fn exit_for_row<T>(path: &Path, checked: &Result<T, Failure>, output: Output) -> Exit {
    match checked {
        Err(failure) if !path.is_file() && !is_standard_input(path) => output.report(failure),
        _ => Exit::Ok,
    }
}

/// Lists a file by itself, or the replays under a folder in order. An entry that cannot be tried comes with why.
fn replays_at(path: &Path, passed_over: &mut Vec<(PathBuf, String)>) -> Vec<(PathBuf, Option<Failure>)> {
    if !path.is_dir() {
        return vec![(path.to_owned(), None)];
    }
    let mut is_a_replay = |file: &Path| {
        // A board or a report often lies beside the runs, and is not worth a word.
        if has_extension(file, "html") {
            return !Replay::read(file).is_err_and(|error| error.is_foreign());
        }
        let may_be =
            ["txt", "png"].iter().chain(&Wrapper::EXTENSIONS).any(|extension| has_extension(file, extension));
        let foreign = may_be.then(|| Replay::read(file).err()).flatten().filter(ReadError::is_foreign);
        let is_foreign = foreign.is_some();
        if let Some(error) = foreign {
            // What is in a wrapper that we do not read may well be a replay.
            let why =
                if error.is_unread_wrapper() { error.to_string() } else { "it holds no replay".to_owned() };
            passed_over.push((file.to_owned(), why));
        }
        has_extension(file, "stow") || may_be && !is_foreign
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_map(|entry| match entry {
        Ok(entry) => {
            Some((entry.into_path(), None)).filter(|(file, _)| !is_clutter(file) && is_a_replay(file))
        }
        Err(error) => Some((path.to_owned(), Some(Failure::in_file(path, error)))),
    });
    let mut found: Vec<_> = entries.collect();
    if found.is_empty() {
        found.push((
            path.to_owned(),
            Some(Failure::in_file(path, "there are no replays in this folder; check the path")),
        ));
    }
    found
}
