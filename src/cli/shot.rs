//! `stowaway shot`

use std::path::PathBuf;

use serde_json::json;

use super::args::{Force, ReplayArgs, any_path, parse_png_name, parse_size};
use super::output::{Exit, Failure, Output};
use super::seat::SeatArgs;
use crate::render::{Renderer, Size};
use crate::replay::parse_time;
use crate::viewer::ReplayViewer;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayArgs,
    #[command(flatten)]
    seat: SeatArgs,
    /// A tick, or a time such as 1:30
    #[arg(long, value_name = "T", value_parser = parse_time)]
    at: u32,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = parse_size)]
    size: Size,
    /// Where to save the picture
    #[arg(long, value_name = "FILE.png", value_parser = any_path(parse_png_name))]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    let (playback, tick) = args.replay.open(Some(args.at))?;
    let seat = args.seat.seat(&playback, &args.replay)?;
    let viewer = args.replay.play(|| ReplayViewer::of_seat(playback, seat, tick))?;
    args.replay.check_work(&viewer.playback)?;
    let mut renderer = Renderer::new(args.size);
    viewer.draw_frozen(&mut renderer);
    args.force.write(&args.out, &renderer.picture().to_png())?;
    if output.json {
        let Size { width, height } = args.size;
        output.object(&json!({ "file": args.out.display().to_string(), "tick": tick, "width": width, "height": height }))?;
    }
    Ok(args.replay.warn_if_not_as_recorded(&viewer.playback, output))
}
