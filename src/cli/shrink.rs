//! `stowaway shrink`

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use serde_json::json;

use super::args::{Force, ReplayArgs, any_path, parse_form_name};
use super::output::{Exit, Failure, Output, shell_quoted};
use super::{child, signals};
use crate::replay::{
    Effort, Expectation, PlayError, PlayOptions, Replay, ShrinkError, Symptom, Vocabulary, clock, shrink,
};
use crate::story::naming::counted;

/// Most replays stop getting smaller within this many tries.
pub const USUAL_TRIES: u32 = 3000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayArgs,
    /// `crash`, or an expectation that must go on holding, such as 'eventually events.alarm > 0'
    #[arg(long = "while", value_name = "CONDITION", value_parser = parse_condition, required_unless_present = "run")]
    condition: Option<Condition>,
    /// A shell command that must go on succeeding; {} stands for each replay that is tried
    #[arg(long, value_name = "'COMMAND {}'", conflicts_with = "condition")]
    run: Option<String>,
    /// Where to save the result: .stow, .txt or .png
    #[arg(long, value_name = "FILE", value_parser = any_path(parse_form_name))]
    out: PathBuf,
    /// Settle for the smallest so far after this many
    #[arg(long, value_name = "N", default_value_t = USUAL_TRIES)]
    max_tries: u32,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone)]
enum Condition {
    Crash,
    Holds(Expectation),
}

fn parse_condition(text: &str) -> Result<Condition, String> {
    if text.trim().eq_ignore_ascii_case("crash") {
        Ok(Condition::Crash)
    } else {
        text.parse().map(Condition::Holds)
    }
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    let (playback, length) = args.replay.open(None)?;
    let replay = Replay::clone(playback.replay());
    let effort = Effort {
        most_tries: args.max_tries,
        budget: playback.budget().clone(),
        is_cancelled: signals::is_pending,
        kept_ticks: 0,
    };
    args.force.check(&args.out)?;
    let _hold = signals::hold();
    let folder = tempfile::tempdir().map_err(Failure::new)?;
    let command_error = RefCell::new(None);
    let symptom = match (&args.condition, &args.run) {
        (Some(Condition::Crash), _) => Symptom::Crash,
        (Some(Condition::Holds(expectation)), _) => {
            let trial = expectation.bind(&Vocabulary::of(playback.sim()), length).map_err(|why| Failure {
                exit: Exit::CheckFailed,
                ..Failure::in_file(&args.replay.file, format_args!("`{expectation}` cannot be tried: {why}"))
            })?;
            Symptom::Met(trial)
        }
        (None, Some(command)) if command.contains("{}") => Symptom::Asked(Box::new(|tried| {
            succeeds_on(command, &folder.path().join("tried.stow"), tried).unwrap_or_else(|error| {
                command_error.replace(Some(error));
                false
            })
        })),
        (None, _) => return Err(Failure::new("--run needs {} in its command, to stand for the replay")),
    };
    let bar = output.progress(args.max_tries.into());
    let shrunk = shrink(&replay, symptom, &effort, |lines, ticks| {
        bar.set_message(format!("{} over {}", counted(lines, "input"), clock(ticks)));
        bar.inc(1);
    });
    drop(bar);
    if let Some(error) = command_error.take() {
        return Err(Failure::new(format_args!("the command cannot be run ({error})")));
    }
    let shrunk = shrunk.map_err(|error| {
        let is_too_much = matches!(error, ShrinkError::Play(PlayError::OutOfWork(_)));
        let exit = if is_too_much { Exit::Unusable } else { Exit::CheckFailed };
        Failure { exit, ..Failure::in_file(&args.replay.file, error) }
    })?;
    // It has been played within the limit once, so its card needs none.
    args.force.write_replay(&args.out, &shrunk, PlayOptions::TRUSTED)?;
    if effort.budget.is_spent() {
        output.complain(
            "this is the smallest that was found within the work limit; give --no-work-limit to go on",
        );
    }

    let file = args.out.display().to_string();
    let (changes, ticks) = (shrunk.input_changes(), shrunk.ticks());
    let (changes_before, ticks_before) = (replay.input_changes(), replay.ticks());
    output.either(
        &json!({
            "file": file, "changes": changes, "ticks": ticks,
            "changes_before": changes_before, "ticks_before": ticks_before,
        }),
        format_args!(
            "{file}: {} over {}, from {changes_before} over {ticks_before}",
            counted(changes, "input change"),
            counted(ticks, "tick")
        ),
    )?;
    Ok(Exit::Ok)
}

fn succeeds_on(command: &str, file: &Path, tried: &Replay) -> io::Result<bool> {
    std::fs::write(file, tried.to_bytes())?;
    let name = if cfg!(windows) { format!("\"{}\"", file.display()) } else { shell_quoted(file) };
    let mut shell = child::shell_command(&command.replace("{}", &name));
    Ok(child::run(shell.stdout(Stdio::null()).stderr(Stdio::null()))?.success())
}
