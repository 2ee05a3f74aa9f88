//! Finds a small replay that still shows something, by throwing away what does not matter.

use std::cell::Cell;
use std::ops::Range;

use crate::crash::catch_crash_quietly;
use crate::replay::author::Author;
use crate::replay::expect::Trial;
use crate::replay::model::{End, Replay};
use crate::replay::play::budget::Budget;
use crate::replay::play::playback::PlayError;
use crate::replay::record::recorder::Recorder;
use crate::replay::record::saving::SavedMoment;
use crate::replay::track::{Cursor, SeatInputs, Stretch, Track};
use crate::sim::{Input, Sim};

/// What the replay must go on showing.
pub enum Symptom<'a> {
    /// The same panic, or the same broken invariant.
    Crash,
    /// This expectation is met.
    Met(Trial),
    /// Whatever this says yes to.
    Asked(Box<dyn FnMut(&Replay) -> bool + 'a>),
}

#[derive(Debug, thiserror::Error)]
pub enum ShrinkError {
    #[error(transparent)]
    Play(#[from] PlayError),
    #[error(
        "it does not show that to begin with, so there is nothing to shrink; the condition is the fault to keep, as in `eventually ...`"
    )]
    NotShown,
    #[error("it was stopped before the first try was over")]
    Cancelled,
}

/// When to settle for the smallest so far.
pub struct Effort {
    pub most_tries: u32,
    /// For all the tries together.
    pub budget: Budget,
    pub is_cancelled: fn() -> bool,
    /// The replay's first ticks, which are left as they are. The symptom must show after them.
    pub kept_ticks: u32,
}

impl Effort {
    pub fn of_tries(most_tries: u32) -> Self {
        Self { most_tries, budget: Budget::default(), is_cancelled: || false, kept_ticks: 0 }
    }

    fn must_stop(&self) -> bool {
        self.budget.is_spent() || (self.is_cancelled)()
    }
}

/// `progress` is told the smallest so far, as its stretches and its ticks, after each try.
pub fn shrink(
    replay: &Replay,
    mut symptom: Symptom<'_>,
    effort: &Effort,
    progress: impl FnMut(usize, u32),
) -> Result<Replay, ShrinkError> {
    let (mut recorder, mut cursor, mut best) =
        (Recorder::at_start_of(replay)?, Cursor::default(), Vec::new());
    while let Some(inputs) = cursor.next(&replay.track) {
        if recorder.sim().tick() == effort.kept_ticks {
            Stretch::extend(&mut best, inputs);
            continue;
        }
        if let Symptom::Met(trial) = &mut symptom {
            trial.count_events(recorder.sim());
        }
        recorder.step(inputs);
    }
    let start = recorder.save();
    let mut shrinker = Shrinker {
        replay,
        start,
        symptom,
        crash: None,
        best: best.clone(),
        tries_left: effort.most_tries.max(1),
        effort,
        stopped_in: Cell::new(None),
        progress,
    };
    if !shrinker.try_instead(best) {
        return Err(match shrinker.stopped_in.get() {
            Some(tick) if effort.budget.is_spent() => PlayError::OutOfWork(tick).into(),
            Some(_) => ShrinkError::Cancelled,
            None => ShrinkError::NotShown,
        });
    }
    while shrinker.round() {}
    // The best try was played to its end once, so recording it needs no limit.
    let mut shrunk = shrinker.record(&shrinker.best, &Effort::of_tries(1));
    shrunk.inherit_after_shrinking(replay);
    Ok(shrunk)
}

struct Shrinker<'a, P> {
    replay: &'a Replay,
    start: SavedMoment,
    symptom: Symptom<'a>,
    /// The first crash's message without its figures, and whether it takes the invariants to see it.
    crash: Option<(String, bool)>,
    best: Vec<Stretch>,
    tries_left: u32,
    effort: &'a Effort,
    /// The tick in which the effort ran out. The try that it cut short counts for nothing.
    stopped_in: Cell<Option<u32>>,
    progress: P,
}

/// What two messages of one fault have in common.
pub fn without_figures(message: &str) -> String {
    message.replace(|c: char| c.is_ascii_digit() || c == '-', "")
}

fn length(stretches: &[Stretch]) -> u32 {
    stretches.iter().map(|stretch| stretch.ticks).sum()
}

/// The first `ticks`, with neighbours that are alike made one.
fn tidied(stretches: &[Stretch], mut ticks: u32) -> Vec<Stretch> {
    let mut tidy: Vec<Stretch> = Vec::new();
    for stretch in stretches {
        let taken = stretch.ticks.min(ticks);
        ticks -= taken;
        match tidy.last_mut() {
            Some(last) if last.held() == stretch.inputs => last.ticks += taken,
            _ if taken > 0 => tidy.push(Stretch { ticks: taken, ..*stretch }),
            _ => {}
        }
    }
    tidy
}

impl<P: FnMut(usize, u32)> Shrinker<'_, P> {
    /// Returns whether it got smaller.
    fn round(&mut self) -> bool {
        let before = self.best.clone();
        self.cut_the_end();
        let mut width = self.best.len().next_power_of_two() / 2;
        while width > 0 {
            let mut start = 0;
            while start < self.best.len() && self.tries_left > 0 {
                if !self.simplify(start..self.best.len().min(start + width)) {
                    start += width;
                }
            }
            width /= 2;
        }
        for place in 0..self.best.len() {
            if self.tries_left == 0 {
                break;
            }
            self.trim_stretch(place);
        }
        self.best != before && self.tries_left > 0
    }

    fn cut_the_end(&mut self) {
        let mut cut = length(&self.best) / 2;
        while cut > 0 {
            if !self.try_instead(tidied(&self.best, length(&self.best).saturating_sub(cut)))
                || cut > length(&self.best)
            {
                cut /= 2;
            }
        }
    }

    /// Drops these stretches; or else keeps their time, and spends it waiting or holding the first of them.
    fn simplify(&mut self, range: Range<usize>) -> bool {
        let (ticks, first) = (length(&self.best[range.clone()]), self.best[range.start]);
        let mut fillers = vec![None, Some(SeatInputs::default())];
        if range.len() > 1 {
            fillers.push(Some(first.held()));
        }
        fillers.into_iter().any(|filler| {
            let mut candidate = self.best.clone();
            candidate.splice(range.clone(), filler.map(|inputs| Stretch { inputs, ticks }));
            let candidate = tidied(&candidate, u32::MAX);
            candidate.len() < self.best.len() && self.try_instead(candidate)
        })
    }

    /// Shortens one stretch, and lets go of each control in it that is not needed.
    fn trim_stretch(&mut self, place: usize) {
        while self.try_edit(place, |stretch| stretch.ticks = stretch.ticks.div_ceil(2)) {}
        let releases: [fn(&mut Input); 6] = [
            |input| input.command = None,
            |input| input.fire = None,
            |input| input.turn = Default::default(),
            |input| input.strafe = Default::default(),
            |input| input.forward = Default::default(),
            |input| input.gait = Default::default(),
        ];
        for release in releases {
            self.try_edit(place, |stretch| stretch.inputs.iter_mut().for_each(release));
        }
    }

    fn try_edit(&mut self, place: usize, edit: impl FnOnce(&mut Stretch)) -> bool {
        let mut candidate = self.best.clone();
        if let Some(stretch) = candidate.get_mut(place) {
            edit(stretch);
        }
        candidate != self.best && self.try_instead(tidied(&candidate, u32::MAX))
    }

    fn try_instead(&mut self, candidate: Vec<Stretch>) -> bool {
        let Some(tries_left) = self.tries_left.checked_sub(1) else { return false };
        self.tries_left = tries_left;
        let needed = self.ticks_to_show(&candidate);
        if self.stopped_in.get().is_some() {
            self.tries_left = 0;
            return false;
        }
        if let Some(ticks) = needed {
            self.best = tidied(&candidate, ticks);
        }
        (self.progress)(self.best.len(), length(&self.best));
        needed.is_some()
    }

    /// How many of these ticks it takes to show the symptom, if they do.
    fn ticks_to_show(&mut self, stretches: &[Stretch]) -> Option<u32> {
        match &self.symptom {
            Symptom::Crash => {
                let ways = self.crash.as_ref().map_or(vec![false, true], |&(_, is_checked)| vec![is_checked]);
                let (tick, message, is_checked) = ways.into_iter().find_map(|is_checked| {
                    self.crash_in(stretches, is_checked)
                        .map(|(tick, message)| (tick, without_figures(&message), is_checked))
                })?;
                (self.crash.get_or_insert((message.clone(), is_checked)).0 == message).then_some(tick)
            }
            Symptom::Met(trial) => self.tick_that_meets(trial.clone(), stretches),
            Symptom::Asked(_) => {
                let replay = self.record(stretches, self.effort);
                if self.stopped_in.get().is_some() {
                    return None;
                }
                let Symptom::Asked(ask) = &mut self.symptom else { return None };
                ask(&replay).then_some(replay.ticks() - self.effort.kept_ticks)
            }
        }
    }

    fn track(&self, stretches: &[Stretch]) -> Track {
        let mut track = Track::new(self.replay.setup().players);
        for stretch in stretches {
            track.push_stretch(stretch);
        }
        track
    }

    /// Goes on until the inputs or the effort run out. The error is a crash's message.
    fn for_each_tick(
        &self,
        stretches: &[Stretch],
        cursor: &mut Cursor,
        effort: &Effort,
        mut step: impl FnMut(&[Input]),
    ) -> Result<(), String> {
        let track = self.track(stretches);
        catch_crash_quietly(|| {
            while let Some(inputs) = cursor.next(&track) {
                if effort.must_stop() {
                    self.stopped_in.set(Some(cursor.tick - 1));
                    return;
                }
                effort.budget.spend(|| step(inputs));
            }
        })
    }

    fn tick_that_meets(&self, mut trial: Trial, stretches: &[Stretch]) -> Option<u32> {
        let mut sim = self.effort.budget.spend(|| Sim::restore(self.start.world()));
        trial.observe(&sim);
        let played = self.for_each_tick(stretches, &mut Cursor::default(), self.effort, |inputs| {
            if trial.result().is_none() {
                sim.step(inputs);
                trial.observe(&sim);
            }
        });
        played.ok()?;
        trial.finish(&sim);
        trial.result()?.as_ref().ok().map(|tick| tick - self.effort.kept_ticks)
    }

    /// The tick in which these inputs crash, and the message.
    fn crash_in(&self, stretches: &[Stretch], checks_invariants: bool) -> Option<(u32, String)> {
        let mut sim = self.effort.budget.spend(|| Sim::restore(self.start.world()));
        let mut cursor = Cursor::default();
        let played = self.for_each_tick(stretches, &mut cursor, self.effort, |inputs| {
            sim.step(inputs);
            if checks_invariants {
                sim.check_invariants();
            }
        });
        played.err().map(|message| (cursor.tick, message))
    }

    /// A replay of these inputs alone, with new checkpoints.
    fn record(&self, stretches: &[Stretch], effort: &Effort) -> Replay {
        let mut recorder =
            effort.budget.spend(|| Recorder::at_start_of(self.replay)).expect("it has started once");
        recorder.load(&self.start);
        recorder.hand_to(Author::Program);
        // A crash is recorded as the end.
        _ = self.for_each_tick(stretches, &mut Cursor::default(), effort, |inputs| recorder.step(inputs));
        let mut replay = recorder.replay();
        if matches!(self.crash, Some((_, true))) {
            replay.end = Some(End::Crashed);
        }
        replay
    }
}
