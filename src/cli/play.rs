//! `stowaway play`, and `stowaway` by itself.

use std::path::PathBuf;

use serde_json::json;

use super::args::{Force, SetupArgs, any_path, parse_replay_name};
use super::desktop;
use super::output::{Exit, Failure, Output};
use crate::audio::Mixer;
use crate::replay::{MAX_TICKS, Recorder};
use crate::screens::{App, Launch};
use crate::shell::{self, Window};

#[derive(clap::Args, Default)]
pub struct Args {
    #[command(flatten)]
    setup: SetupArgs,
    /// Where to record the run [default: a new file in the recordings folder]
    #[arg(long, value_name = "FILE", value_parser = any_path(parse_replay_name))]
    record: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    let (setup, mut launch) = (args.setup.setup(), launch(args.setup.clone())?);
    // A wrong call is refused before any window opens.
    let run = Recorder::with_rules(&setup, &launch.title, launch.rules.clone()).map_err(Failure::new)?;
    if let Some(path) = &args.record {
        launch.first_destination = Some(args.force.destination(path)?);
    }
    let mut app = App::new(launch);
    if args.setup.mode.is_some() || args.setup.daily {
        app.play(run);
    }
    show(app, output)
}

pub fn launch(args: SetupArgs) -> Result<Launch, Failure> {
    Ok(Launch {
        title: args.title.clone(),
        rules: args.rules()?,
        setups: Box::new(move || args.setup()),
        first_destination: None,
        platform: desktop::platform(),
        home: desktop::home(),
        rescue_folder: std::env::temp_dir(),
        max_coop_ticks: MAX_TICKS,
    })
}

/// Runs the game in a window, and then says where its recordings are.
pub fn show(mut app: App, output: Output) -> Result<Exit, Failure> {
    // Both are slow, so they come before there is a window to keep waiting.
    app.prepare_first_frame();
    let mixer = Mixer::new();
    let mut window = Window::open(None).map_err(Failure::new)?;
    app.welcome();
    let ran = shell::run(&mut window, &mut app, mixer, |trouble| output.complain(trouble));
    let mut exit = if app.has_crashed() { Exit::CheckFailed } else { Exit::Ok };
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
