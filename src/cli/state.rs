//! `stowaway state`

use std::ops::ControlFlow;

use serde_json::Value;

use super::args::ReplayArgs;
use super::output::{Exit, Failure, Output};
use crate::replay::{Probe, Vocabulary, parse_time};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayArgs,
    /// A tick, or a time such as 1:30 [default: the end]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    at: Option<u32>,
    /// Print one value, such as stats.kills or events.alarm
    #[arg(long, value_name = "PATH")]
    get: Option<String>,
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    let (mut playback, tick) = args.replay.open(args.at)?;
    let wrong_path = |why| Failure::in_file(&args.replay.file, why);
    let path = args.get.as_deref().unwrap_or_default().trim();
    let mut probe = Probe::new(path, &Vocabulary::of(playback.sim())).map_err(wrong_path)?;
    args.replay.watch(&mut playback, |playback| {
        probe.observe(playback.sim());
        if playback.tick() < tick { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    let missing = || wrong_path(format!("the world has no `{path}` at tick {tick}"));
    match probe.value(playback.sim()).ok_or_else(missing)? {
        Value::String(word) if !output.json => output.line(word)?,
        value => output.document(&value)?,
    }
    Ok(args.replay.warn_if_not_as_recorded(&playback, output))
}
