//! `stowaway export`

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::args::{Force, ReplayArgs, has_extension, parse_size};
use super::output::{Exit, Failure, Output};
use super::seat::SeatArgs;
use super::signals;
use crate::export::{
    Clip, Container, GIF_SIZE, NO_FFMPEG, VIDEO_SIZE, has_ffmpeg, write_gif, write_video, write_wav,
};
use crate::jobs::run_while;
use crate::render::Size;
use crate::replay::parse_time;
use crate::storage::Disk;
use crate::viewer::ReplayViewer;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayArgs,
    #[command(flatten)]
    seat: SeatArgs,
    /// The first tick, or a time such as 1:30 [default: the start, of the replay's clip if it has one]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    from: Option<u32>,
    /// The last [default: the end, likewise]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    to: Option<u32>,
    /// The picture's size in pixels [default: 800x450 for a GIF, and 1280x720 for a video]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
    /// A .gif or a .wav; or, with ffmpeg on the PATH, an .mp4 or a .webm
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone, Copy)]
enum Medium {
    Gif,
    Wav,
    Video(Container),
}

fn medium_of(path: &Path) -> Result<Medium, Failure> {
    let media = [
        ("gif", Medium::Gif),
        ("wav", Medium::Wav),
        ("mp4", Medium::Video(Container::Mp4)),
        ("webm", Medium::Video(Container::Webm)),
    ];
    match media.into_iter().find(|(extension, _)| has_extension(path, extension)) {
        Some((_, Medium::Video(_))) if !has_ffmpeg() => {
            Err(Failure::in_file(path, format_args!("{NO_FFMPEG}; install it, or export a .gif or a .wav")))
        }
        Some((_, medium)) => Ok(medium),
        None => Err(Failure::in_file(path, "the name must end in .gif, .wav, .mp4 or .webm")),
    }
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    let (playback, last_tick) = args.replay.open(args.to)?;
    let own_clip = playback.replay().clip().filter(|_| args.from.is_none() && args.to.is_none());
    let Range { start: first_tick, end: last_tick } = own_clip.unwrap_or(args.from.unwrap_or(0)..last_tick);
    if first_tick >= last_tick {
        return Err(Failure::in_file(
            &args.replay.file,
            format_args!(
                "there is nothing from tick {first_tick} to tick {last_tick}; give an earlier --from"
            ),
        ));
    }
    let medium = medium_of(&args.out)?;
    args.force.check(&args.out)?;
    let seat = args.seat.seat(&playback, &args.replay)?;
    let mut viewer = args.replay.play(|| ReplayViewer::of_seat(playback, seat, first_tick))?;
    // A clip that is past the work limit is refused before anything is drawn. Drawing is not counted.
    let start = viewer.playback.keyframe();
    args.replay.play_to(&mut viewer.playback, last_tick)?;
    viewer.playback.restore(&start);
    viewer.playback.lift_work_limit();

    let _hold = signals::hold();
    let bar = output.progress(100);
    let goes_on = |percent: u32| {
        bar.set_position(percent.into());
        !signals::is_pending()
    };
    let written = args.replay.play(|| {
        Disk.write_with(&args.out, args.force.overwrite(), |file| {
            let viewer = &mut viewer;
            let write = |progress| async move {
                let clip = Clip::new(viewer, last_tick, progress);
                match medium {
                    Medium::Gif => write_gif(clip, args.size.unwrap_or(GIF_SIZE), file).await,
                    Medium::Wav => write_wav(clip, file).await,
                    Medium::Video(container) => {
                        write_video(clip, args.size.unwrap_or(VIDEO_SIZE), container, file.path()).await
                    }
                }
            };
            run_while(write, goes_on).unwrap_or_else(|| Err(io::Error::other("it was stopped")))
        })
    })?;
    written.map_err(|error| Failure::writing(&args.out, &error))?;
    if output.json {
        output.object(
            &json!({ "file": args.out.display().to_string(), "from": first_tick, "to": last_tick }),
        )?;
    }
    Ok(args.replay.warn_if_not_as_recorded(&viewer.playback, output))
}
