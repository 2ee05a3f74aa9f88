//! `stowaway info`

use super::args::ReplayArgs;
use super::output::{Exit, Failure, Output};
use super::summary::{Summary, read_and_verify, report_failure};
use crate::replay::clock;
use crate::sim::Mode;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayArgs,
}

pub fn run(Args { replay: args }: &Args, output: Output) -> Result<Exit, Failure> {
    let (replay, verdict) = match read_and_verify(&args.file, args.limit.options(), None) {
        Ok(checked) => checked,
        Err(failure) => return report_failure(&args.file, &failure, output),
    };
    let exit = Summary::new(Some(&args.file), &replay, &verdict).print(output)?;
    if output.json {
        return Ok(exit);
    }

    let row = |name: &str, value: &dyn std::fmt::Display| output.line(format_args!("  {name:<20}{value}"));
    let setup = replay.setup();
    if !replay.title().is_empty() {
        row("title", &replay.title())?;
    }
    row("difficulty", &setup.difficulty.name())?;
    if setup.mode == Mode::Skirmish {
        row("generator", &setup.generator.name())?;
    }
    for (loadout, player) in setup.loadouts.iter().zip(1..).filter(|_| setup.has_chosen_loadout()) {
        let mut choices: Vec<_> = loadout.traits.iter().map(|id| format!("trait {id}")).collect();
        if let Some([gunnery, hacking, stealth, tinkering]) = loadout.skills {
            choices.push(format!("skills {gunnery},{hacking},{stealth},{tinkering}"));
        }
        if let Some(id) = &loadout.item {
            choices.push(format!("item {id}"));
        }
        row(&format!("player {player} chose"), &choices.join(", "))?;
    }
    for line in setup.script.lines() {
        row("scenario", line)?;
    }
    row("players", &setup.players)?;
    row("ticks", &replay.ticks())?;
    row(
        "edition",
        &format_args!("{}{}", replay.edition(), if replay.is_modded() { ", modded" } else { "" }),
    )?;
    row("recorded by", &format_args!("Stowaway {}", replay.game_version()))?;
    let stats = serde_json::to_value(verdict.stats).map_err(Failure::new)?;
    for (name, value) in stats.as_object().into_iter().flatten() {
        row(&name.replace('_', " "), value)?;
    }
    if let Some(tick) = replay.branch_tick() {
        row("branches at tick", &tick)?;
    }
    for bookmark in &replay.bookmarks {
        row(&format!("note at {}", clock(bookmark.tick)), &bookmark.note)?;
    }
    for expectation in &replay.expectations {
        row("expects", expectation)?;
    }
    Ok(exit)
}
