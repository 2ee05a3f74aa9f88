//! `stowaway watch FILE`, or just `stowaway FILE`.

use std::ffi::OsString;
use std::path::Path;

use clap::Parser;

use super::args::{ReplayArgs, SetupArgs};
use super::output::{Exit, Failure, Output};
use super::play::{launch, show};
use crate::replay::parse_time;
use crate::screens::App;

#[derive(Parser)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayArgs,
    /// Open paused at this tick, or a time such as 1:30
    #[arg(long, value_name = "T", value_parser = parse_time)]
    at: Option<u32>,
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    let (playback, _) = args.replay.open(args.at)?;
    let mut app = App::new(launch(SetupArgs::default())?);
    app.watch(playback, args.at);
    show(app, output)
}

/// `words` are the arguments from the first that is not a command.
pub fn run_bare(words: Vec<OsString>, output: Output) -> Result<Exit, Failure> {
    if let Some(word) = words.first().map(Path::new).filter(|word| !word.exists()) {
        return Err(Failure::in_file(
            word,
            "there is no such file or command; `stowaway --help` lists the commands",
        ));
    }
    run(&Args::parse_from(["stowaway".into()].into_iter().chain(words)), output)
}
