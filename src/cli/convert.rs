//! `stowaway convert`

use std::path::PathBuf;

use serde_json::json;

use super::args::{Force, ReplayArgs, any_path, has_extension, parse_form_name};
use super::output::{Exit, Failure, Output};
use crate::replay::parse_time;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayArgs,
    /// The new file: .stow to keep, .txt to read and edit, .png to post, or .html to play in any browser
    #[arg(value_parser = any_path(parse_form_name))]
    out: PathBuf,
    /// Write the text as one block, to paste into a chat
    #[arg(long)]
    compact: bool,
    /// Make it a clip that starts at this tick, or a time such as 1:30. The whole run is still inside
    #[arg(long, value_name = "T", value_parser = parse_time)]
    from: Option<u32>,
    /// Make it a clip that stops here
    #[arg(long, value_name = "T", value_parser = parse_time)]
    to: Option<u32>,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    let mut replay = args.replay.read()?;
    if args.from.is_some() || args.to.is_some() {
        let (ticks, clip) = (replay.ticks(), args.from.unwrap_or(0)..args.to.unwrap_or(replay.ticks()));
        if clip.is_empty() || clip.end > ticks {
            let cause =
                format_args!("it has {ticks} ticks, and no stretch from {} to {}", clip.start, clip.end);
            return Err(Failure::in_file(&args.replay.file, cause));
        }
        replay = replay.with_clip(Some(clip));
    }
    args.force.check(&args.out)?;
    match (args.compact, has_extension(&args.out, "txt")) {
        (true, true) => args.force.write(&args.out, (replay.to_compact() + "\n").as_bytes())?,
        (true, false) => {
            return Err(Failure::new(
                "--compact is a spelling of the text form, so the name must end in .txt",
            ));
        }
        (false, _) => args.force.write_replay(&args.out, &replay, args.replay.limit.options())?,
    }
    if output.json {
        output.object(&json!({ "file": args.out.display().to_string() }))?;
    }
    Ok(Exit::Ok)
}
