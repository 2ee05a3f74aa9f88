//! Plays a replay's inputs into a new world, and watches its checkpoints.

use std::fmt;
use std::sync::Arc;

use super::budget::Budget;
use super::keyframes::Keyframe;
use crate::replay::limits::MAX_WORK;
use crate::replay::model::{End, Replay};
use crate::replay::time::clock;
use crate::replay::track::Cursor;
use crate::rules::{Rules, RulesError, TICKS_PER_SECOND};
use crate::sim::{Input, SetupError, Sim, WorldPart};
use crate::work;

/// How to play a replay. The default plays it as it was recorded.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PlayOptions {
    /// Restore the world from a snapshot before every tick, and check its invariants after.
    pub paranoid: bool,
    /// Play under this build's rules for the replay's own edition, and ignore the checkpoints.
    pub current_rules: bool,
    /// Play under the newest edition, and ignore the checkpoints. A modded replay keeps its own edition, since a mod
    /// fits no other.
    pub newest_rules: bool,
    /// Play it however long that takes.
    pub no_work_limit: bool,
    /// In place of the usual limit on counted work.
    pub(crate) work_limit_ms: Option<u32>,
}

impl PlayOptions {
    /// For a replay that this process has made, or has already played within the limit.
    pub(crate) const TRUSTED: Self = Self {
        paranoid: false,
        current_rules: false,
        newest_rules: false,
        no_work_limit: true,
        work_limit_ms: None,
    };
}

/// Why a replay that was read cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// Its run cannot start.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// It would take too long; this is its droids × ticks.
    #[error(
        "its {0} droid-ticks are past the work limit of {MAX_WORK}; give --no-work-limit to play it anyway"
    )]
    TooMuchWork(u64),
    /// Playing it took all the work that is allowed; this is the tick that it had reached.
    #[error(
        "it reached the work limit, about a minute of CPU, in tick {0}; give --no-work-limit to play it anyway"
    )]
    OutOfWork(u32),
    /// The modded rules that it carries have this mistake.
    #[error("the rules that it carries are wrong: {0}")]
    Rules(String),
    /// It cannot be continued, because it no longer plays as it was recorded. No public function gives this.
    #[doc(hidden)]
    #[error("it does not play back as it was recorded; `stowaway verify` says where it differs")]
    Differs,
}

impl From<RulesError> for PlayError {
    fn from(error: RulesError) -> Self {
        Self::Rules(error.to_string())
    }
}

/// The first place where a playback differed from its recording.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Desync {
    /// The game second in which it happened, counted from 1.
    pub second: u32,
    /// The tick at which it showed.
    pub tick: u32,
    /// The parts of the world that differed. It is empty if only the final hash did.
    pub parts: Vec<WorldPart>,
}

impl fmt::Display for Desync {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.parts.iter().map(|part| part.name()).collect::<Vec<_>>().join(", ");
        let parts = if parts.is_empty() { "the final hash" } else { &parts };
        write!(
            f,
            "first differs in second {} ({}, by tick {}), in: {parts}",
            self.second,
            clock(self.tick),
            self.tick
        )
    }
}

impl Replay {
    pub(crate) fn rules_under(&self, options: PlayOptions) -> Result<Rules, RulesError> {
        if options.newest_rules && !self.is_modded() { Ok(Rules::newest()) } else { self.rules() }
    }
}

pub struct Playback {
    replay: Arc<Replay>,
    options: PlayOptions,
    sim: Sim,
    cursor: Cursor,
    desync: Option<Desync>,
    rules_differ: bool,
    budget: Budget,
    /// A tick was refused because the budget was spent.
    is_out_of_work: bool,
    /// The world after the next tick, if that has been played elsewhere.
    next_world: Option<Box<Sim>>,
}

impl Playback {
    pub fn new(replay: impl Into<Arc<Replay>>, options: PlayOptions) -> Result<Self, PlayError> {
        let replay = replay.into();
        let rules = replay.rules_under(options)?;
        Self::with_rules(replay, options, rules)
    }

    pub(in crate::replay) fn with_rules(
        replay: impl Into<Arc<Replay>>,
        options: PlayOptions,
        rules: Rules,
    ) -> Result<Self, PlayError> {
        let replay: Arc<Replay> = replay.into();
        let (setup, rules_differ) =
            (replay.setup(), replay.header.rules_hash.is_some_and(|hash| hash != rules.hash()));
        let budget = replay.budget_under(&rules, options)?;
        let sim = budget.spend(|| Sim::with_rules(setup, rules))?;
        let mut playback = Self {
            replay,
            options,
            sim,
            cursor: Cursor::default(),
            desync: None,
            rules_differ,
            budget,
            is_out_of_work: false,
            next_world: None,
        };
        playback.compare_with_recording();
        Ok(playback)
    }

    /// Plays one tick. Returns false if there was none left, or if the work limit forbids it, which
    /// [`Self::check_work`] then says.
    pub fn step(&mut self) -> bool {
        if self.budget.is_spent() && self.cursor.tick < self.replay.ticks() {
            self.is_out_of_work = true;
            return false;
        }
        let (has_stepped, cost_ns) = work::measure_ns(|| self.play_tick());
        self.budget.deduct(cost_ns);
        has_stepped
    }

    /// Fails if the work limit has stopped it short.
    pub fn check_work(&self) -> Result<(), PlayError> {
        if self.is_out_of_work { Err(PlayError::OutOfWork(self.tick())) } else { Ok(()) }
    }

    /// For what is done with its world at every tick, such as a view or a hash.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// For a window, which shows progress and can be left, and for ticks that have passed the limit once.
    pub fn lift_work_limit(&mut self) {
        self.options.no_work_limit = true;
        self.budget = Budget::default();
    }

    /// What it takes to play the next tick on another thread. `None` at the end.
    pub fn copy_with_next_inputs(&self) -> Option<(Sim, Vec<Input>)> {
        let mut cursor = self.cursor;
        let inputs = cursor.next(&self.replay.track)?.to_vec();
        Some((self.sim.rebuilt(), inputs))
    }

    /// `sim` is that copy, once it has played the tick. The next step takes it in place of playing.
    pub fn supply_next_world(&mut self, sim: Sim) {
        self.next_world = Some(Box::new(sim));
    }

    fn play_tick(&mut self) -> bool {
        let Some(inputs) = self.cursor.next(&self.replay.track) else { return false };
        if self.options.paranoid {
            self.sim = self.sim.rebuilt();
        }
        match self.next_world.take() {
            Some(sim) => self.sim = *sim,
            None => self.sim.step(inputs),
        }
        // The crash that it ends in may have been a broken invariant.
        if self.options.paranoid || self.cursor.tick == self.replay.ticks() && self.replay.ended_in_a_crash()
        {
            self.sim.check_invariants();
        }
        self.compare_with_recording();
        true
    }

    fn compare_with_recording(&mut self) {
        let tick = self.cursor.tick;
        if self.desync.is_some() || self.options.current_rules || self.options.newest_rules {
            return;
        }
        let differing = match self.replay.end {
            Some(End::Closed { hash, checkpoint, outcome }) if tick == self.replay.ticks() => {
                ((hash, outcome) != (self.sim.hash(), self.sim.outcome())).then_some(checkpoint)
            }
            _ => None,
        };
        let second =
            (tick / TICKS_PER_SECOND).checked_sub(1).filter(|_| tick.is_multiple_of(TICKS_PER_SECOND));
        let recorded = second.and_then(|second| self.replay.checkpoints.get(second as usize).copied());
        let differing = differing.or(recorded.filter(|&recorded| recorded != self.sim.checkpoint()));
        self.desync = differing.map(|recorded| Desync {
            second: tick.div_ceil(TICKS_PER_SECOND),
            tick,
            parts: recorded.differences(self.sim.checkpoint()),
        });
    }

    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    pub fn replay(&self) -> &Arc<Replay> {
        &self.replay
    }

    pub fn options(&self) -> PlayOptions {
        self.options
    }

    /// Each seat's input in the last tick.
    pub fn inputs(&self) -> &[Input] {
        self.cursor.inputs()
    }

    /// Goes on with a longer recording of the same run.
    pub(in crate::replay) fn lengthen(&mut self, replay: Replay) {
        self.replay = Arc::new(replay);
    }

    pub fn keyframe(&self) -> Keyframe {
        Keyframe::new(&self.sim, self.cursor)
    }

    /// The keyframe is from any playback of the same replay. A desync that has been found stays found.
    pub fn restore(&mut self, keyframe: &Keyframe) {
        (self.sim, self.cursor) = keyframe.open();
        self.next_world = None;
    }

    /// Ticks begun, which includes one that panicked.
    pub fn tick(&self) -> u32 {
        self.cursor.tick
    }

    pub fn desync(&self) -> Option<&Desync> {
        self.desync.as_ref()
    }

    /// Whether it was recorded under other figures than those that it is played under.
    pub fn rules_differ(&self) -> bool {
        self.rules_differ
    }
}
