//! `stowaway board`

use std::path::PathBuf;

use jiff::civil::Date;
use serde_json::json;

use super::args::{Force, WorkLimit, any_path, one_of, parse_html_name};
use super::batch::{Batch, exit_for_row};
use super::desktop;
use super::output::{Exit, Failure, Output};
use super::summary::{outcome_and_time, read_and_verify};
use crate::share::board::{Board, Entry, Terms};
use crate::sim::Difficulty;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    batch: Batch,
    /// Rank only the daily run of this date, such as 2027-01-31
    #[arg(long, value_name = "DATE", conflicts_with = "seed")]
    daily: Option<Date>,
    /// Rank only this seed [default: the commonest]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,
    /// Rank only this difficulty [default: normal]
    #[arg(long, value_name = "D", value_parser = one_of(&Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,
    /// Also rank runs that say a bot or a program played them
    #[arg(long)]
    allow_bots: bool,
    /// Also write a page on which every run can be watched
    #[arg(long, value_name = "FILE.html", value_parser = any_path(parse_html_name))]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    limit: WorkLimit,
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    if let Some(out) = &args.out {
        args.force.check(out)?;
    }
    let mut runs = Vec::new();
    let exit = args.batch.run_owning(
        args.batch.list(),
        output,
        |path| read_and_verify(path, args.limit.options(), None),
        |path, checked, _| {
            let exit = exit_for_row(path, &checked, output);
            let run = checked.map_err(|failure| format!("unreadable: {}", failure.cause_in(path)));
            runs.push((path.display().to_string(), run));
            Ok(exit)
        },
    )?;
    let terms = Terms {
        seed: args.daily.map(|date| date.to_string()).or(args.seed.clone()),
        is_daily: args.daily.is_some(),
        difficulty: args.difficulty.unwrap_or_default(),
        allows_bots: args.allow_bots,
    };
    let board = Board::rank(runs, &terms);
    if let Some(course) = board.course.as_ref().filter(|_| !output.json) {
        output.line(format_args!("{course}, {}", terms.difficulty.name()))?;
    }
    for entry in &board.entries {
        print(entry, output)?;
    }
    if let Some(out) = &args.out {
        let template = desktop::template().map_err(Failure::new)?;
        args.force.write(out, board.to_page(&template, &terms).as_bytes())?;
    }
    Ok(exit)
}

fn print(entry: &Entry, output: Output) -> Result<(), Failure> {
    let (file, verdict) = (&entry.file, entry.verdict());
    let score = verdict.and_then(|verdict| verdict.score);
    let line = match &entry.standing {
        Ok(rank) => {
            let outcome = verdict.map(outcome_and_time).unwrap_or_default();
            format!("{rank:>4} {:>7}  {file}  ({outcome})", score.unwrap_or(0))
        }
        Err(why) => format!("    left out  {file}: {why}"),
    };
    let object = json!({
        "file": file,
        "score": score,
        "rank": entry.standing.as_ref().ok(),
        "why": entry.standing.as_ref().err(),
        "ticks": verdict.map(|verdict| verdict.last_live_tick()),
        "outcome": verdict.map(|verdict| verdict.outcome),
        "conducts": verdict.map(|verdict| &verdict.conducts),
    });
    output.either(&object, line)
}
