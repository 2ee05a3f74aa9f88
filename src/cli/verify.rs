//! `stowaway verify`

use std::path::PathBuf;

use super::args::WorkLimit;
use super::batch::for_each_replay;
use super::output::{Exit, Failure, Output};
use super::summary::read_and_verify;
use crate::replay::PlayOptions;

#[derive(clap::Args)]
pub struct Args {
    /// Replays, and folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Restore the world from a snapshot at every tick, and check its invariants
    #[arg(long)]
    paranoid: bool,
    /// Play under today's rules, ignoring checkpoints and checking expectations
    #[arg(long, value_name = "current", value_parser = ["current"], hide_possible_values = true)]
    rules: Option<String>,
    #[command(flatten)]
    limit: WorkLimit,
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    let options =
        PlayOptions { paranoid: args.paranoid, current_rules: args.rules.is_some(), ..args.limit.options() };
    for_each_replay(&args.paths, output, |path| read_and_verify(path, options))
}
