//! `stowaway find`

use std::path::Path;

use serde_json::json;

use super::args::{ReplayArgs, WorkLimit};
use super::batch::Batch;
use super::output::{Exit, Failure, Output};
use crate::replay::{Condition, Expectation, Vocabulary, clock};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    batch: Batch,
    /// What to look for, such as 'events.duel_ended[result=lost] > 0'
    #[arg(long, value_name = "CONDITION", value_parser = parse_bare_condition)]
    when: Condition,
    #[command(flatten)]
    limit: WorkLimit,
}

fn parse_bare_condition(text: &str) -> Result<Condition, String> {
    text.parse().map_err(|why| match text.parse::<Expectation>() {
        Ok(_) => "every tick is searched, so leave out always, never, eventually and `at T`".to_owned(),
        Err(_) => why,
    })
}

/// As with grep, a file that cannot be searched gives status 2 whatever is found in the others.
pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    let mut is_found = false;
    let worst = args.batch.run(
        args.batch.list(),
        output,
        |path| search(path, args),
        |path, searched, _| {
            let (tick, doubt) = match searched {
                Ok(searched) => searched,
                Err(failure) => return Ok(output.report(failure)),
            };
            if let Some(doubt) = doubt {
                output.complain(doubt);
            }
            if let Some(tick) = *tick {
                let file = path.display().to_string();
                output.either(
                    &json!({ "file": file, "tick": tick }),
                    format_args!("{file}: {} (tick {tick})", clock(tick)),
                )?;
                is_found = true;
            }
            Ok(Exit::Ok)
        },
    )?;
    if !is_found && worst == Exit::Ok {
        output.complain(format_args!("`{}` holds in none of them", args.when));
    }
    Ok(worst.max(if is_found { Exit::Ok } else { Exit::CheckFailed }))
}

/// The first tick in which the condition holds, and why what was played may not be the whole run as it was recorded.
fn search(path: &Path, args: &Args) -> Result<(Option<u32>, Option<String>), Failure> {
    let replay = ReplayArgs { file: path.to_owned(), limit: args.limit };
    let (mut playback, _) = replay.open(None)?;
    let check = args.when.bind(&Vocabulary::of(playback.sim()));
    let check = check
        .map_err(|why| Failure::in_file(path, format_args!("`{}` cannot be tried: {why}", args.when)))?;
    let tick = replay.play(|| playback.find(check))?.map_err(|error| Failure::in_file(path, error))?;
    Ok((tick, replay.doubt_about(&playback)))
}
