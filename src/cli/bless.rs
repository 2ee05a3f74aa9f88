//! `stowaway bless`

use std::ffi::OsStr;
use std::ops::Range;
use std::path::Path;

use serde_json::json;

use super::args::{WorkLimit, parse_seeds};
use super::batch::Batch;
use super::edition::ReplayRules;
use super::output::{Exit, Failure, Output};
use super::rerecord::record_again;
use super::signals;
use super::source::is_standard_input;
use super::summary::{Summary, outcome_and_time, report_failure};
use crate::replay::forms::{self, Form};
use crate::replay::{PlayError, PlayOptions, Replay, Status, Verdict, clock, picture, read_whole, text};
use crate::sim::Outcome;
use crate::storage::{Disk, Overwrite, Storage};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    batch: Batch,
    /// The rules to record it again under
    #[arg(long, value_name = "WHICH", default_value = "current")]
    rules: ReplayRules,
    /// Let the bot that recorded each run play it again, in place of keeping its inputs
    #[arg(long)]
    record: bool,
    /// If a run no longer meets its expectations on its own seed, take the first from A up to but not B that does
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, requires = "record")]
    seeds: Option<Range<u64>>,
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
        |path| bless(path, args, options),
        |path, result, _| match result {
            Ok(blessing) => blessing.print(path, output),
            Err(failure) => report_failure(path, failure, output),
        },
    )
}

struct Blessing {
    /// What the file's end record said. One that was written by hand, or that crashed, says nothing.
    before: Option<Recorded>,
    /// The run that was judged, which the file now holds if all is well.
    replay: Replay,
    verdict: Verdict,
}

struct Recorded {
    seed: String,
    outcome: Outcome,
    ticks: u32,
    hash: u64,
}

impl Recorded {
    fn in_replay(replay: &Replay) -> Option<Self> {
        let (outcome, hash) = replay.recorded_outcome().zip(replay.recorded_hash())?;
        Some(Self { seed: replay.setup().seed.clone(), outcome, ticks: replay.ticks(), hash })
    }
}

impl Blessing {
    fn has_changed(&self) -> bool {
        !self.replay.is_unchecked_scenario()
            && self.before.as_ref().is_none_or(|before| before.hash != self.verdict.hash)
    }

    /// The signs that the inputs no longer play the run that they were recorded for.
    fn doubts(&self) -> Vec<String> {
        let verdict = &self.verdict;
        let mut doubts = Vec::new();
        if let Some(before) = self.before.as_ref().filter(|before| before.outcome != verdict.outcome) {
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
        let before = self.before.as_ref().map(|Recorded { seed, outcome, ticks, hash }| {
            json!({ "outcome": outcome, "ticks": ticks, "hash": format!("{hash:016x}"), "seed": seed })
        });
        let summary = Summary::new(Some(path), &self.replay, &self.verdict);
        let exit = summary.with_before(before.into()).print(output)?;
        if !output.json && self.has_changed() {
            match &self.before {
                Some(Recorded { seed, outcome, ticks, hash }) => {
                    let is_same_seed = *seed == self.replay.setup().seed;
                    let seed = if is_same_seed { String::new() } else { format!(", on seed {seed}") };
                    output.line(format_args!(
                        "  before: {} by {}, hash {hash:016x}{seed}",
                        outcome.name(),
                        clock(*ticks)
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
/// Any other keeps its form: text its comments, and a card its picture.
fn bless(path: &Path, args: &Args, options: PlayOptions) -> Result<Blessing, Failure> {
    if is_standard_input(path) {
        return Err(Failure::new("bless rewrites a file, so it cannot take standard input; give the file"));
    }
    if is_frozen(path) {
        let why = "it belongs to a released edition, and is never blessed; if it fails, mend the change that broke it";
        return Err(Failure::in_file(path, why));
    }
    let bytes = read_whole(&Disk, path).map_err(|error| Failure::in_file(path, error))?;
    let (old, form) = forms::read(&bytes).map_err(|error| Failure::in_file(path, error))?;
    let blessing = if args.record {
        let (replay, verdict) = record_again(path, &old, args.seeds.clone().unwrap_or_default(), options)?;
        Blessing { before: Recorded::in_replay(&old), replay, verdict }
    } else {
        with_the_same_inputs(&old, options, args.force).map_err(|error| Failure::in_file(path, error))?
    };
    let new = &blessing.replay;
    let rewrite = if args.record { text::with_new_run } else { text::with_new_checks };
    let bytes = match form {
        _ if blessing.verdict.status != Status::Ok || *new == old => return Ok(blessing),
        Form::Binary => new.to_bytes(),
        Form::Text => rewrite(&encoding_rs::UTF_8.decode(&bytes).0, new).into_bytes(),
        Form::Card => picture::embed(&bytes, &new.to_bytes()),
        Form::Compact | Form::Packed | Form::Page | Form::Link => {
            return Err(Failure::in_file(path, "it is packed with other things; convert it, and bless that"));
        }
    };
    let _hold = signals::hold();
    Disk.write(path, &bytes, Overwrite::Allowed).map_err(|error| Failure::writing(path, &error))?;
    Ok(blessing)
}

/// A doubtful run fails, unless it `is_forced`.
fn with_the_same_inputs(old: &Replay, options: PlayOptions, is_forced: bool) -> Result<Blessing, PlayError> {
    let verdict = Verdict { rules_differ: false, ..old.verify(options)? };
    let mut blessing = Blessing { before: Recorded::in_replay(old), replay: old.clone(), verdict };
    if blessing.verdict.status != Status::Ok || old.is_unchecked_scenario() {
        return Ok(blessing);
    }
    let doubts = blessing.doubts();
    if doubts.is_empty() || is_forced {
        blessing.replay = old.blessed(options)?;
    } else {
        blessing.verdict.status = Status::Failed;
        blessing.verdict.failures = doubts;
        blessing.verdict.failures.push("it is left as it is; record it again, or give --force".to_owned());
    }
    Ok(blessing)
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
