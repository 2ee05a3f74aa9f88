//! `stowaway bless`

use std::path::{Path, PathBuf};

use super::args::WorkLimit;
use super::batch::for_each_replay;
use super::output::{Exit, Failure, Output};
use super::summary::read_and_verify;
use crate::replay::{Overwrite, PlayOptions, Replay, Status, Verdict, write_whole};

#[derive(clap::Args)]
pub struct Args {
    /// Replays, and folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    limit: WorkLimit,
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    for_each_replay(&args.paths, output, |path| bless(path, args.limit.options()))
}

/// A run that crashes, is unfinished or no longer meets its expectations is reported and left as it is.
fn bless(path: &Path, options: PlayOptions) -> Result<(Replay, Verdict), Failure> {
    let (replay, verdict) = read_and_verify(path, PlayOptions { current_rules: true, ..options })?;
    let verdict = Verdict { rules_differ: false, ..verdict };
    if verdict.status != Status::Ok {
        return Ok((replay, verdict));
    }
    let blessed = replay.blessed().map_err(|error| Failure::in_file(path, error))?;
    if blessed != replay {
        write_whole(path, &blessed.to_bytes(), Overwrite::Allowed)
            .map_err(|error| Failure::writing(path, &error))?;
    }
    Ok((blessed, verdict))
}
