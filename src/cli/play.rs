//! `stowaway play`, and `stowaway` by itself.

use std::path::PathBuf;

use serde_json::json;

use super::args::{Force, SetupArgs, parse_replay_name};
use super::output::{Exit, Failure, Output};
use crate::replay::{Destination, LiveRecording, Recorder};
use crate::screens::{App, Launch, destination, recordings_folder};
use crate::shell::{self, Window};

#[derive(clap::Args, Default)]
pub struct Args {
    #[command(flatten)]
    setup: SetupArgs,
    /// Where to record the run [default: a new file in the recordings folder]
    #[arg(long, value_name = "FILE", value_parser = parse_replay_name)]
    record: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    let setup = args.setup.setup();
    let recorder = Recorder::new(&setup, &args.setup.title).map_err(Failure::new)?;
    let destination = match &args.record {
        Some(path) => {
            args.force.check(path)?;
            Destination::File(path.clone(), args.force.overwrite())
        }
        None => destination(recordings_folder(), &setup),
    };
    let mut app = App::new(launch(args.setup.clone()), Some(LiveRecording::new(recorder, destination)));
    if args.setup.mode.is_some() {
        app.start_run();
    }
    show(app, output)
}

pub fn launch(args: SetupArgs) -> Launch {
    Launch {
        title: args.title.clone(),
        setups: Box::new(move || args.setup()),
        recordings: recordings_folder(),
        rescues: std::env::temp_dir(),
    }
}

/// Runs the game in a window, and then says where its recordings are.
pub fn show(mut app: App, output: Output) -> Result<Exit, Failure> {
    let mut window = Window::open(None).map_err(Failure::new)?;
    let ran = shell::run(&mut window, &mut app, |trouble| output.complain(trouble));
    let mut exit = Exit::Ok;
    for saved in app.finish() {
        if let Some(trouble) = saved.trouble {
            output.complain(trouble);
            exit = Exit::Unusable;
        }
        if let Some(file) = saved.path.map(|path| path.display().to_string()) {
            output.either(&json!({ "file": file }), format_args!("Recorded {file}"))?;
        }
    }
    ran.map(|()| exit).map_err(Failure::new)
}
