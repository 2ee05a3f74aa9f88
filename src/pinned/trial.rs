//! Finds which of many changes to the rules break a run, without playing it once for each.
//!
//! Changes are tried together, and a group that breaks the run is halved. A change counts only when it has broken
//! the run alone and from the start. Two that cancel out may be missed, so a count can only be too low.

use std::ops::Range;

use super::unhashed::Unhashed;
use crate::replay::{Playback, catch_crash_quietly};
use crate::rules::mutants::{Change, mutant_of};
use crate::rules::{Rules, TICKS_PER_SECOND};
use crate::sim::{Checkpoint, Snapshot};
use crate::{Input, PlayOptions, Replay, Setup, Sim};

const TICKS_PER_SNAPSHOT: u32 = 10 * TICKS_PER_SECOND;
/// How far before a difference its cause is looked for, in turn. The last goes back to the start.
const LOOK_BACK_TICKS: [u32; 3] = [3 * TICKS_PER_SECOND, 90 * TICKS_PER_SECOND, u32::MAX];

/// A run, and all that `verify` and the pinned tests would compare in it.
pub struct Trial {
    edition: u32,
    setup: Setup,
    inputs: Vec<Vec<Input>>,
    checkpoints: Vec<Checkpoint>,
    snapshots: Vec<Snapshot>,
    final_hash: u64,
    unhashed: Unhashed,
}

impl Trial {
    pub fn new(replay: Replay) -> Self {
        let (edition, setup) = (replay.edition(), replay.setup().clone());
        let mut playback = Playback::new(replay, PlayOptions::default()).unwrap();
        let (mut inputs, mut checkpoints) = (Vec::new(), Vec::new());
        let mut snapshots = vec![playback.sim().snapshot()];
        while playback.step() {
            inputs.push(playback.inputs()[..setup.players.into()].to_vec());
            if playback.tick().is_multiple_of(TICKS_PER_SECOND) {
                checkpoints.push(playback.sim().checkpoint());
            }
            if playback.tick().is_multiple_of(TICKS_PER_SNAPSHOT) {
                snapshots.push(playback.sim().snapshot());
            }
        }
        assert_eq!(playback.desync(), None, "a run must play as it was recorded before it is swept");
        let (final_hash, unhashed) = (playback.sim().hash(), Unhashed::of(playback.sim()));
        let trial = Self { edition, setup, inputs, checkpoints, snapshots, final_hash, unhashed };
        let unchanged = trial.first_difference(trial.snapshots[0].rules.clone(), 0..trial.ticks());
        assert_eq!(unchanged, None, "with no figure changed, nothing may differ");
        trial
    }

    pub fn ticks(&self) -> u32 {
        self.inputs.len() as u32
    }

    /// Each of the changes that breaks the run, with the tick at which that shows.
    pub fn broken_by<'a>(&self, changes: &[Change<'a>]) -> Vec<(Change<'a>, u32)> {
        let mut breaks = Vec::new();
        let mut groups = vec![changes.to_vec()];
        while let Some(mut group) = groups.pop() {
            if group.is_empty() {
                continue;
            }
            let found = match mutant_of(self.edition, &group) {
                Ok(rules) => match self.first_difference(rules, 0..self.ticks()) {
                    Some(tick) => self.causes(&group, tick),
                    None => continue,
                },
                Err(_) => Vec::new(),
            };
            if !found.is_empty() {
                group.retain(|change| !found.iter().any(|(cause, _)| std::ptr::eq(cause.0, change.0)));
                groups.push(group);
                breaks.extend(found);
            } else if group.len() > 1 {
                // Only together do these break the run, or make rules that are not valid.
                groups.push(group.split_off(group.len() / 2));
                groups.push(group);
            }
        }
        breaks
    }

    /// Some of the changes that break the run by about `tick`. Playing from a snapshot is a quick way to suspects.
    fn causes<'a>(&self, group: &[Change<'a>], tick: u32) -> Vec<(Change<'a>, u32)> {
        let end = (tick + TICKS_PER_SNAPSHOT).min(self.ticks());
        for look_back in LOOK_BACK_TICKS {
            let start = tick.saturating_sub(look_back) / TICKS_PER_SNAPSHOT * TICKS_PER_SNAPSHOT;
            let suspects = self.suspects(group, start..end);
            if start == 0 {
                return suspects;
            }
            let confirmed = suspects.into_iter().flat_map(|(suspect, _)| self.suspects(&[suspect], 0..end));
            let confirmed: Vec<_> = confirmed.collect();
            if !confirmed.is_empty() {
                return confirmed;
            }
        }
        unreachable!("the last look goes back to the start")
    }

    /// Those of the changes that make a difference when only these ticks are played under them.
    fn suspects<'a>(&self, group: &[Change<'a>], ticks: Range<u32>) -> Vec<(Change<'a>, u32)> {
        let difference =
            mutant_of(self.edition, group).map(|rules| self.first_difference(rules, ticks.clone()));
        match (group, difference) {
            (_, Ok(None)) | ([_], Err(_)) => Vec::new(),
            (&[change], Ok(Some(tick))) => vec![(change, tick)],
            _ => {
                let (first, second) = group.split_at(group.len() / 2);
                [self.suspects(first, ticks.clone()), self.suspects(second, ticks)].concat()
            }
        }
    }

    /// A run that cannot start, or that crashes, differs too. `ticks` starts at a snapshot.
    fn first_difference(&self, rules: Rules, ticks: Range<u32>) -> Option<u32> {
        let mut tick = ticks.start;
        let differs = catch_crash_quietly(|| {
            let mut sim = if tick == 0 {
                let Ok(sim) = Sim::with_rules(&self.setup, rules) else { return true };
                sim
            } else {
                Sim::restore(&Snapshot {
                    rules,
                    ..self.snapshots[(tick / TICKS_PER_SNAPSHOT) as usize].clone()
                })
            };
            while tick < ticks.end {
                tick += 1;
                sim.step(&self.inputs[tick as usize - 1]);
                if tick.is_multiple_of(TICKS_PER_SECOND)
                    && sim.checkpoint() != self.checkpoints[(tick / TICKS_PER_SECOND) as usize - 1]
                {
                    return true;
                }
            }
            tick == self.ticks() && (sim.hash() != self.final_hash || Unhashed::of(&sim) != self.unhashed)
        });
        differs.unwrap_or(true).then_some(tick)
    }
}
