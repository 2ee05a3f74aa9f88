//! `stowaway bless`

use std::ffi::OsStr;
use std::path::Path;

use serde_json::json;

use super::args::WorkLimit;
use super::batch::Batch;
use super::edition::ReplayRules;
use super::output::{Exit, Failure, Output};
use super::signals;
use super::source::is_standard_input;
use super::summary::{Summary, outcome_and_time, report_failure};
use crate::replay::forms::{self, Form};
use crate::replay::{PlayOptions, Replay, Status, Verdict, clock, picture, read_whole, text};
use crate::sim::Outcome;
use crate::storage::{Disk, Overwrite, Storage};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    batch: Batch,
    /// The rules to record it again under
    #[arg(long, value_name = "WHICH", default_value = "current")]
    rules: ReplayRules,
    /// Bless a run even if its outcome has changed, or its inputs now go on after its end
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    limit: WorkLimit,
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    let options = args.rules.added_to(args.limit.options());
    args.batch.run(
        args.batch.list(),
        output,
        |path| bless(path, options, args.force),
        |path, result, _| match result {
            Ok(blessing) => blessing.print(path, output),
            Err(failure) => report_failure(path, failure, output),
        },
    )
}

struct Blessing {
    /// What the file's end record said. One that was written by hand, or that crashed, says nothing.
    before: Option<Recorded>,
    /// What the file holds now.
    replay: Replay,
    verdict: Verdict,
}

#[derive(Clone, Copy)]
struct Recorded {
    outcome: Outcome,
    hash: u64,
}

impl Blessing {
    fn has_changed(&self) -> bool {
        !self.replay.is_unchecked_scenario()
            && self.before.is_none_or(|before| before.hash != self.verdict.hash)
    }

    /// The signs that the inputs no longer play the run that they were recorded for.
    fn doubts(&self) -> Vec<String> {
        let verdict = &self.verdict;
        let mut doubts = Vec::new();
        if let Some(before) = self.before.filter(|before| before.outcome != verdict.outcome) {
            doubts.push(format!(
                "it was {}, and now it is {}",
                before.outcome.name(),
                verdict.outcome.name()
            ));
        }
        if self.has_changed() && verdict.ended_tick.is_some_and(|tick| tick < verdict.ticks) {
            doubts.push(format!(
                "its inputs outlast the run: it is {}, and they go on to {} (tick {})",
                outcome_and_time(verdict),
                clock(verdict.ticks),
                verdict.ticks
            ));
        }
        doubts
    }

    fn print(&self, path: &Path, output: Output) -> Result<Exit, Failure> {
        let ticks = self.replay.ticks();
        let before = self.before.map(|Recorded { outcome, hash }| {
            json!({ "outcome": outcome, "ticks": ticks, "hash": format!("{hash:016x}") })
        });
        let summary = Summary::new(Some(path), &self.replay, &self.verdict);
        let exit = summary.with_before(before.into()).print(output)?;
        if !output.json && self.has_changed() {
            match self.before {
                Some(Recorded { outcome, hash }) => {
                    output.line(format_args!(
                        "  before: {} by {}, hash {hash:016x}",
                        outcome.name(),
                        clock(ticks)
                    ))?;
                }
                None => output.line("  before: no outcome was recorded")?,
            }
            let after = outcome_and_time(&self.verdict);
            output.line(format_args!("  after:  {after}, hash {:016x}", self.verdict.hash))?;
        }
        if !output.json && self.replay.is_unchecked_scenario() {
            output.line("  it is a scenario with no checkpoints, so it is left as it was written")?;
        }
        Ok(exit)
    }
}

/// A run that crashes, is unfinished or no longer meets its expectations is reported and left as it is.
/// So is a doubtful one, unless it `is_forced`. Any other keeps its form: text its comments, and a card its picture.
fn bless(path: &Path, options: PlayOptions, is_forced: bool) -> Result<Blessing, Failure> {
    if is_standard_input(path) {
        return Err(Failure::new("bless rewrites a file, so it cannot take standard input; give the file"));
    }
    if is_frozen(path) {
        let why = "it belongs to a released edition, and is never blessed; if it fails, mend the change that broke it";
        return Err(Failure::in_file(path, why));
    }
    let bytes = read_whole(&Disk, path).map_err(|error| Failure::in_file(path, error))?;
    let (replay, form) = forms::read(&bytes).map_err(|error| Failure::in_file(path, error))?;
    let verdict = replay.verify(options).map_err(|error| Failure::in_file(path, error))?;
    let before = replay
        .recorded_outcome()
        .zip(replay.recorded_hash())
        .map(|(outcome, hash)| Recorded { outcome, hash });
    let mut blessing = Blessing { before, replay, verdict: Verdict { rules_differ: false, ..verdict } };
    if blessing.verdict.status != Status::Ok || blessing.replay.is_unchecked_scenario() {
        return Ok(blessing);
    }
    let doubts = blessing.doubts();
    if !doubts.is_empty() && !is_forced {
        blessing.verdict.status = Status::Failed;
        blessing.verdict.failures = doubts;
        blessing.verdict.failures.push("it is left as it is; record it again, or give --force".to_owned());
        return Ok(blessing);
    }
    let blessed = blessing.replay.blessed(options).map_err(|error| Failure::in_file(path, error))?;
    let bytes = match form {
        _ if blessed == blessing.replay => return Ok(blessing),
        Form::Binary => blessed.to_bytes(),
        Form::Text => text::with_new_checks(&encoding_rs::UTF_8.decode(&bytes).0, &blessed).into_bytes(),
        Form::Card => picture::embed(&bytes, &blessed.to_bytes()),
        Form::Compact | Form::Packed => {
            return Err(Failure::in_file(path, "it is packed with other things; convert it, and bless that"));
        }
    };
    let _hold = signals::hold();
    Disk.write(path, &bytes, Overwrite::Allowed).map_err(|error| Failure::writing(path, &error))?;
    Ok(Blessing { replay: blessed, ..blessing })
}

/// Whether it is under a folder such as `editions/1` or `replays/pinned/1`, by whatever way it was named.
fn is_frozen(path: &Path) -> bool {
    let path = path.canonicalize().unwrap_or_default();
    let names: Vec<_> = path.parent().into_iter().flatten().map(OsStr::to_string_lossy).collect();
    let mut numbered = (0..names.len()).filter(|&place| names[place].parse::<u32>().is_ok());
    numbered.any(|place| {
        let above = &names[..place];
        above.ends_with(&["editions".into()]) || above.ends_with(&["replays".into(), "pinned".into()])
    })
}
