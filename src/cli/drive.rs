//! `stowaway drive`

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde_json::json;

use super::args::{Force, ReplayArgs, SetupArgs, WorkLimit, any_path, has_extension};
use super::keeper::{Keeper, lock};
use super::output::{Exit, Failure, Output};
use super::signals;
use super::source::is_standard_input;
use crate::drive::{MAX_LINE_BYTES, Session};
use crate::jobs::run_to_end;
use crate::replay::{Recorder, catch_crash, parse_time};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupArgs,
    /// Go on from this replay, in place of a new run
    #[arg(long, value_name = "FILE", conflicts_with_all = SetupArgs::IDS)]
    from: Option<PathBuf>,
    /// The replay's tick to go on from, or a time such as 1:30 [default: the end]
    #[arg(long, value_name = "T", value_parser = parse_time, requires = "from", conflicts_with_all = SetupArgs::IDS)]
    at: Option<u32>,
    /// Where to record the run: .stow or .txt
    #[arg(long, value_name = "FILE", value_parser = any_path(parse_recording_name))]
    record: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    limit: WorkLimit,
}

fn parse_recording_name(text: &str) -> Result<PathBuf, &'static str> {
    if is_standard_input(text.as_ref()) {
        Err("standard output holds the answers, so give a file")
    } else if has_extension(text.as_ref(), "png") {
        Err("record to a .stow or a .txt; `stowaway convert` makes a card of either")
    } else {
        Ok(text.into())
    }
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    if let Some(path) = &args.record {
        args.force.check(path)?;
    }
    let (recorder, exit) = match &args.from {
        Some(file) => take_over(file, args, output)?,
        None => {
            let recorder = Recorder::with_rules(&args.setup.setup(), &args.setup.title, args.setup.rules()?);
            (recorder.map_err(Failure::new)?, Exit::Ok)
        }
    };
    let session = Arc::new(Mutex::new(Session::new(recorder)));
    let start_keeper = |path| Keeper::start(path, args.force.overwrite(), Arc::clone(&session), output);
    let keeper = args.record.as_deref().map(start_keeper).transpose()?;
    let conversed = converse(&session, output);
    if let Some(keeper) = keeper {
        keeper.finish()?;
    }
    conversed.map(|()| exit)
}

/// The status is a failing one if the replay did not play as it was recorded.
fn take_over(file: &Path, args: &Args, output: Output) -> Result<(Recorder, Exit), Failure> {
    if is_standard_input(file) {
        return Err(Failure::new("standard input holds the lines to play, so --from needs a file"));
    }
    let source = ReplayArgs { file: file.to_owned(), limit: args.limit };
    let (mut playback, tick) = source.open(args.at)?;
    let players = playback.replay().setup().players;
    if players > 1 {
        let why = format_args!("it has {players} players, and only a lone player's run can be driven");
        return Err(Failure::in_file(file, why));
    }
    // This playback is the one that finds a crash, a desync or too much work.
    source.play_to(&mut playback, tick)?;
    let exit = source.warn_if_not_as_recorded(&playback, output);
    let recorder = run_to_end(|progress| Recorder::take_over(playback.replay(), tick, progress));
    Ok((recorder.map_err(|error| Failure::in_file(file, error))?, exit))
}

/// Answers each line, until the input ends, the output is closed or a signal comes.
fn converse(session: &Mutex<Session>, output: Output) -> Result<(), Failure> {
    let mut input = io::stdin().lock();
    let mut reply = lock(session).greet();
    // The session is never locked during a read or a write, which may wait for ever.
    while !signals::is_pending() && output.answer(&reply)? {
        let line = read_line(&mut input)
            .map_err(|error| Failure::new(format_args!("standard input cannot be read ({error})")))?;
        let Some(line) = line else { break };
        let obeyed = {
            let mut session = lock(session);
            catch_crash(|| session.obey(&line, signals::is_pending))
        };
        reply = obeyed.or_else(|panic| {
            let message = format!("the simulation crashed: {panic}");
            output.answer(&json!({ "error": message }))?;
            Err(Failure { message, exit: Exit::CheckFailed })
        })?;
    }
    Ok(())
}

/// `None` at the end of the input. Of an overlong line it keeps only enough to show that it is.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut line, most_bytes) = (Vec::new(), MAX_LINE_BYTES + "\r\n".len());
    let count = input.by_ref().take(most_bytes as u64).read_until(b'\n', &mut line)?;
    if line.pop_if(|last| *last == b'\n').is_some() {
        line.pop_if(|last| *last == b'\r');
    } else if count == most_bytes {
        input.skip_until(b'\n')?;
    }
    Ok((count > 0).then_some(line))
}
