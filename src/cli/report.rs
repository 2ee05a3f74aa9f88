//! `stowaway report`

use std::path::PathBuf;

use serde_json::json;

use super::args::{Force, WorkLimit, any_path, parse_html_name};
use super::batch::{Batch, exit_for_row};
use super::desktop;
use super::output::{Exit, Failure, Output};
use super::source::read_replay;
use crate::replay::PlayOptions;
use crate::share::report::{Report, Run};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    batch: Batch,
    /// Where to write the page
    #[arg(long, value_name = "FILE.html", value_parser = any_path(parse_html_name))]
    out: PathBuf,
    /// Play them as `verify --paranoid` does
    #[arg(long)]
    paranoid: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    limit: WorkLimit,
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    args.force.check(&args.out)?;
    let options = PlayOptions { paranoid: args.paranoid, ..args.limit.options() };
    let mut report = Report::default();
    let exit = args.batch.run_owning(
        args.batch.list(),
        output,
        |path| Run::play(read_replay(path)?, options).map_err(|error| Failure::in_file(path, error)),
        |path, run, _| {
            let exit = exit_for_row(path, &run, output);
            report.add(path.display().to_string(), run.map_err(|failure| failure.cause_in(path).to_owned()));
            Ok(exit)
        },
    )?;
    let template = desktop::template().map_err(Failure::new)?;
    args.force.write(&args.out, report.to_page(&template).as_bytes())?;
    let file = args.out.display().to_string();
    let Report { files, failed, unreadable, .. } = report;
    output.either(
        &json!({ "file": file, "runs": files, "failed": failed, "unreadable": unreadable, "causes": report.causes() }),
        format_args!("{file}: {}", report.headline()),
    )?;
    Ok(exit)
}
