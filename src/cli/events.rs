//! `stowaway events`

use std::ops::ControlFlow;
use std::path::Path;

use serde::Serialize;
use serde_json::{Map, Value};

use super::args::{ReplayArgs, WorkLimit};
use super::batch::Paths;
use super::output::{Exit, Failure, Output};
use crate::replay::clock;
use crate::sim::EventName;
use crate::work::{self, Task};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// Only events of this name, such as host_taken; give it again for another
    #[arg(long = "kind", value_name = "EVENT", value_delimiter = ',', value_parser = EventName::named)]
    kinds: Vec<EventName>,
    #[command(flatten)]
    limit: WorkLimit,
}

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    tick: u32,
    event: &'static str,
    #[serde(flatten)]
    keys: Map<String, Value>,
}

/// The files are played one at a time, so that no line has to be held until an earlier file is done.
pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    let mut worst = Exit::Ok;
    for (file, trouble) in args.paths.list().announced(output) {
        let printed = trouble.map_or_else(|| print_events(&file, args, output), Err);
        worst = worst.max(printed.unwrap_or_else(|failure| output.report(&failure)));
    }
    Ok(worst)
}

fn print_events(file: &Path, args: &Args, output: Output) -> Result<Exit, Failure> {
    let replay = ReplayArgs { file: file.to_owned(), limit: args.limit };
    let (mut playback, _) = replay.open(None)?;
    let file = file.display().to_string();
    let unwritten = replay.watch(&mut playback, |playback| {
        let (sim, tick) = (playback.sim(), playback.tick());
        let wanted =
            sim.events().iter().filter(|event| args.kinds.is_empty() || args.kinds.contains(&event.name()));
        for event in wanted {
            work::count(Task::Description, 1);
            let written = if output.json {
                let keys = event.reading(sim.rules()).to_object();
                output.object(&Line { file: &file, tick, event: event.name().name(), keys })
            } else {
                output.line(format_args!(
                    "{file}: {} (tick {tick}) {}",
                    clock(tick),
                    event.to_text(sim.rules())
                ))
            };
            if let Err(failure) = written {
                return ControlFlow::Break(failure);
            }
        }
        ControlFlow::Continue(())
    })?;
    unwritten.map_or_else(|| Ok(replay.warn_if_not_as_recorded(&playback, output)), Err)
}
