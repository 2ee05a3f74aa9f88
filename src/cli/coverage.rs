//! `stowaway coverage`

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;

use serde_json::json;

use super::args::{ReplayArgs, WorkLimit};
use super::batch::Batch;
use super::output::{Exit, Failure, Output};
use crate::replay::{Category, Coverage};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    batch: Batch,
    #[command(flatten)]
    limit: WorkLimit,
}

/// How one thing is used by all the replays.
#[derive(Default)]
struct Use {
    replays: u32,
    /// A file and a tick.
    first: Option<(String, u32)>,
}

type Uses = BTreeMap<Category, BTreeMap<String, Use>>;

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    let mut uses = Uses::new();
    let worst = args.batch.run(
        args.batch.list(),
        output,
        |path| cover(path, args.limit),
        |path, covered, _| match covered {
            Ok((coverage, doubt)) => {
                add(path, coverage, &mut uses);
                Ok(doubt.as_ref().map_or(Exit::Ok, |doubt| {
                    output.complain(doubt);
                    Exit::CheckFailed
                }))
            }
            Err(failure) => Ok(output.report(failure)),
        },
    )?;
    // With no replay there are no rules, and an empty list would look complete.
    if !uses.is_empty() {
        print(&uses, output)?;
    }
    Ok(worst)
}

/// What the replay uses, and why what was played may not be the whole run as it was recorded.
fn cover(path: &Path, limit: WorkLimit) -> Result<(Coverage, Option<String>), Failure> {
    let replay = ReplayArgs { file: path.to_owned(), limit };
    let (mut playback, _) = replay.open(None)?;
    let mut coverage = Coverage::of(playback.sim().rules());
    replay.watch(&mut playback, |playback| {
        coverage.observe(playback.sim(), playback.inputs());
        ControlFlow::<()>::Continue(())
    })?;
    Ok((coverage, replay.doubt_about(&playback)))
}

fn add(path: &Path, coverage: &Coverage, uses: &mut Uses) {
    for (category, id, first_tick) in coverage.entries() {
        let used = uses.entry(category).or_default().entry(id.to_owned()).or_default();
        if let Some(tick) = first_tick {
            used.replays += 1;
            used.first.get_or_insert_with(|| (path.display().to_string(), tick));
        }
    }
}

fn print(uses: &Uses, output: Output) -> Result<(), Failure> {
    let (mut total, mut all_missing) = (0, Vec::new());
    for (category, ids) in uses {
        let category = category.name();
        let missing: Vec<_> = ids.iter().filter(|(_, used)| used.replays == 0).map(|(id, _)| &**id).collect();
        if output.json {
            for (id, Use { replays, first }) in ids {
                let (file, tick) = first.clone().unzip();
                output.object(&json!({ "category": category, "id": id, "replays": replays, "file": file, "tick": tick }))?;
            }
        } else {
            let gaps =
                if missing.is_empty() { String::new() } else { format!("; missing: {}", missing.join(", ")) };
            output.line(format_args!(
                "{category:<8} {:>3} of {}{gaps}",
                ids.len() - missing.len(),
                ids.len()
            ))?;
        }
        total += ids.len();
        all_missing.extend(missing.iter().map(|id| format!("{category}:{id}")));
    }
    let covered = total - all_missing.len();
    output.either(
        &json!({ "covered": covered, "total": total, "missing": all_missing }),
        format_args!("{:<8} {covered:>3} of {total}", "in all"),
    )
}
