//! For `stowaway bless --record`: plays a replay's stored bot command again.

use std::ops::Range;
use std::path::Path;

use super::bot::Autopilot;
use super::output::Failure;
use crate::replay::{PlayError, PlayOptions, Recorder, Replay, Status, Verdict, catch_crash};
use crate::sim::Setup;

/// The run on the replay's own seed. If that fails its expectations, the run on the first of `other_seeds` that
/// meets them, if any does. A crash ends the search, so that it is not passed over.
pub fn record_again(
    path: &Path,
    old: &Replay,
    other_seeds: Range<u64>,
    options: PlayOptions,
) -> Result<(Replay, Verdict), Failure> {
    let unplayable = |error: PlayError| Failure::in_file(path, error);
    let recipe = old.recipe().ok_or_else(|| {
        Failure::in_file(
            path,
            "it stores no bot command; bless it without --record, or make it with `stowaway bot`",
        )
    })?;
    let autopilot =
        Autopilot::from_recipe(recipe, old.setup().players).map_err(|why| Failure::in_file(path, why))?;
    let rules = old.rules_under(options).map_err(|error| Failure::in_file(path, error))?;
    let budget = old.budget(options).map_err(unplayable)?;
    let record = |seed: String| {
        let setup = Setup { seed, ..old.setup().clone() };
        let bots = autopilot.bots(setup.seed_value(&rules), &rules);
        let mut bots = bots.map_err(|failure| Failure::in_file(path, failure.message))?;
        let recorder = budget.spend(|| Recorder::with_rules(&setup, old.title(), rules.clone()));
        let mut recorder = recorder.map_err(|error| Failure::in_file(path, error))?;
        catch_crash(|| {
            while !budget.is_spent() && budget.spend(|| autopilot.play_tick(&mut bots, &mut recorder)) {}
        })
        .map_err(|message| Failure::crash(path, &format!("{message}, on seed {}", setup.seed)))?;
        if budget.is_spent() {
            return Err(unplayable(PlayError::OutOfWork(recorder.sim().tick())));
        }
        let new = old.replaced_by(recorder.replay());
        // Its checkpoints are new, and the bot has shown that the work is within the limit.
        let verdict = new.verify(PlayOptions::TRUSTED);
        Ok((new, verdict.map_err(unplayable)?))
    };

    let (own, mut verdict) = record(old.setup().seed.clone())?;
    if verdict.status != Status::Failed {
        return Ok((own, verdict));
    }
    for seed in other_seeds.clone() {
        let (new, verdict) = record(seed.to_string())?;
        if verdict.status != Status::Failed {
            return Ok((new, verdict));
        }
    }
    // The file does not hold this run, so it has no such moments to watch.
    verdict.unmet.clear();
    verdict.failures.push(if other_seeds.is_empty() {
        "it is left as it is; --seeds 0..100 looks for a seed that meets its expectations".to_owned()
    } else {
        format!("it is left as it is, since no seed in {other_seeds:?} meets its expectations either")
    });
    Ok((own, verdict))
}
