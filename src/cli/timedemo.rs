//! `stowaway timedemo`

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::json;

use super::args::{ReplayArgs, parse_size};
use super::output::{Exit, Failure, Output};
use crate::jobs::Threads;
use crate::render::{Renderer, Size, Workers};
use crate::screens::UiEvent;
use crate::shell::{Window, WindowError};
use crate::story::naming::counted;
use crate::viewer::ReplayViewer;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayArgs,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = parse_size)]
    size: Size,
    /// Stop after this many frames [default: one for each tick]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// How many threads draw each frame. The game uses two
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=2))]
    threads: u8,
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    let (playback, _) = args.replay.open(None)?;
    let mut viewer = ReplayViewer::starting_at(playback, 0);
    let mut times = args.replay.play(|| time_frames(&mut viewer, args))?.map_err(Failure::new)?;
    args.replay.check_work(&viewer.playback)?;
    // The first frame also opens the window and paints the textures.
    let (worst_frame, worst) =
        (1..).zip(&times).skip(1).max_by_key(|&(_, time)| time).unwrap_or((1, &Duration::ZERO));
    let worst = worst.as_micros() as f64 / 1000.0;
    let frames = times.len();
    if frames > 1 {
        times.remove(0);
    }
    times.sort_unstable();
    let percentile =
        |percent: usize| Some(times.get(times.len() * percent / 100)?.as_micros() as f64 / 1000.0);
    let (Some(median), Some(p99)) = (percentile(50), percentile(99)) else {
        return Err(Failure::in_file(&args.replay.file, "it has no ticks to draw; give a longer replay"));
    };
    output.either(
        &json!({ "frames": frames, "frame_ms_median": median, "frame_ms_p99": p99, "frame_ms_worst": worst, "worst_frame": worst_frame }),
        format_args!(
            "{} at {}: median {median:.2} ms, 99th percentile {p99:.2} ms, worst {worst:.2} ms (frame {worst_frame})",
            counted(frames, "frame"),
            args.size
        ),
    )?;
    Ok(args.replay.warn_if_not_as_recorded(&viewer.playback, output))
}

/// Each time covers a tick, its view, its frame and the copy to the window.
fn time_frames(viewer: &mut ReplayViewer, args: &Args) -> Result<Vec<Duration>, WindowError> {
    let workers = if args.threads == 2 { Workers::two() } else { Workers::default() };
    let mut renderer = Renderer::new(args.size).painting_in(Arc::new(Threads)).shared_by(workers);
    let mut window = Window::open(Some(args.size))?;
    let (mut times, mut is_closed) = (Vec::new(), false);
    for _ in 0..args.frames.unwrap_or(u32::MAX) {
        let start = Instant::now();
        window.poll(|event| is_closed |= event == UiEvent::Quit);
        if is_closed || !viewer.play_tick() {
            break;
        }
        viewer.draw_as_played(&mut renderer);
        window.present(&renderer)?;
        times.push(start.elapsed());
    }
    Ok(times)
}
