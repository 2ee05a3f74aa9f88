//! `stowaway soak`

use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::args::{SetupArgs, parse_seeds};
use super::bot::Autopilot;
use super::output::{Exit, Failure, Output, shell_quoted};
use super::shrink::USUAL_TRIES;
use super::signals;
use crate::replay::{Author, Effort, PlayOptions, Recorder, Replay, Status, Symptom, catch_crash, shrink};
use crate::sim::{Outcome, Setup};
use crate::storage::{Disk, Storage};
use crate::story::naming::counted;

/// It is odd, so that restores take both orders of entities in turn.
const TICKS_PER_RESTORE: u32 = 251;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupArgs,
    /// The seeds to play: from A up to but not B
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, conflicts_with_all = ["seed", "daily"])]
    seeds: Range<u64>,
    #[command(flatten)]
    autopilot: Autopilot,
    /// The folder for the replays of runs that fail, whole and shrunk
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Leave out the invariants and the restores, which is quicker when only the outcomes matter
    #[arg(long)]
    no_invariants: bool,
}

#[derive(Default, Serialize)]
struct Tally {
    runs: u64,
    won: u64,
    lost: u64,
    timed_out: u64,
    failed: u64,
    ticks: u64,
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    let rules = args.setup.rules()?;
    let _hold = signals::hold();
    let effort = Effort { is_cancelled: signals::is_pending, ..Effort::of_tries(USUAL_TRIES) };
    let mut tally = Tally::default();
    for seed in args.seeds.clone() {
        let setup = Setup { seed: seed.to_string(), players: args.autopilot.players, ..args.setup.setup() };
        let recorder = Recorder::with_rules(&setup, &args.setup.title, rules.clone());
        let mut recorder = recorder.map_err(|error| Failure::new(format_args!("seed {seed}: {error}")))?;
        recorder.hand_to(Author::Bot);
        let mut bots = args.autopilot.bots(seed, &rules)?;
        let check = |recorder: &mut Recorder| {
            if !args.no_invariants {
                recorder.sim().check_invariants();
                if recorder.sim().tick().is_multiple_of(TICKS_PER_RESTORE) {
                    recorder.restore();
                }
            }
        };
        let played = catch_crash(|| args.autopilot.play(&mut bots, &mut recorder, check));
        if played.is_ok() && signals::is_pending() {
            break;
        }
        tally.runs += 1;
        tally.ticks += u64::from(recorder.sim().tick());
        match (played, recorder.sim().outcome()) {
            (Ok(()), _) if !args.no_invariants && !plays_back(&recorder.replay()) => {
                tally.failed += 1;
                let file = save(&recorder.replay(), &format!("soak-{seed}"), &args.out)?;
                output.complain(format_args!(
                    "seed {seed}: a restore changed the run; `stowaway verify {file}` says where"
                ));
            }
            (Ok(()), Outcome::Won) => tally.won += 1,
            (Ok(()), Outcome::Lost) => tally.lost += 1,
            (Ok(()), Outcome::Playing) => tally.timed_out += 1,
            (Err(message), _) => {
                tally.failed += 1;
                let replay = recorder.replay().crashing_in(recorder.sim().tick());
                let whole = save(&replay, &format!("soak-{seed}"), &args.out)?;
                output.complain(format_args!("seed {seed}: {message}; `stowaway verify {whole}` repeats it"));
                // If the bot panicked and the simulation did not, the replay has no crash to shrink.
                if let Ok(shrunk) = shrink(&replay, Symptom::Crash, &effort, |_, _| {}) {
                    let file = save(&shrunk, &format!("soak-{seed}-shrunk"), &args.out)?;
                    output.complain(format_args!(
                        "seed {seed}: {file} does so with {} of its {}",
                        counted(shrunk.input_changes(), "input change"),
                        replay.input_changes()
                    ));
                }
            }
        }
    }
    let Tally { runs, won, lost, timed_out, failed, .. } = tally;
    output.either(
        &tally,
        format_args!(
            "{}: {won} won, {lost} lost, {timed_out} timed out, {failed} failed",
            counted(runs, "run")
        ),
    )?;
    Ok(if failed == 0 { Exit::Ok } else { Exit::CheckFailed })
}

/// Played straight through, it must reach the world that it reached with restores.
fn plays_back(replay: &Replay) -> bool {
    let options = PlayOptions::TRUSTED;
    replay.verify(options).is_ok_and(|verdict| verdict.status == Status::Ok)
}

/// Returns the file's name, as it would be typed.
fn save(replay: &Replay, stem: &str, folder: &Path) -> Result<String, Failure> {
    let written = Disk.write_under_a_free_name(folder, stem, "stow", &replay.to_bytes());
    Ok(shell_quoted(&written.map_err(|error| Failure::writing(folder, &error))?.0))
}
