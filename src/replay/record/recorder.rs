//! Plays a run and keeps its replay.

use super::resumption::Resumption;
use super::saving::SavedMoment;
use crate::jobs::Progress;
use crate::replay::author::Author;
use crate::replay::forms::binary::{Encoder, PackedMinutes};
use crate::replay::limits::MAX_BOOKMARKS;
use crate::replay::model::{Bookmark, End, Header, Replay};
use crate::replay::play::keyframes::Keyframe;
use crate::replay::play::playback::{PlayError, PlayOptions};
use crate::replay::track::Cursor;
use crate::rules::{Rules, TICKS_PER_SECOND};
use crate::sim::{Command, Input, Setup, SetupError, Sim};

/// A run that is being recorded.
pub struct Recorder {
    sim: Sim,
    pub(in crate::replay) replay: Replay,
    /// The end of what it has played again from an earlier replay, which the audit need not repeat.
    pub(super) replayed: Option<Keyframe>,
    pub(super) minutes: PackedMinutes,
}

impl Recorder {
    /// Starts a run under the newest edition's rules. The title may be empty.
    ///
    /// # Errors
    /// As [`Sim::new`].
    pub fn new(setup: &Setup, title: &str) -> Result<Self, SetupError> {
        Self::with_rules(setup, title, Rules::newest())
    }

    /// Starts a run under the rules of an edition, which its replay will name.
    ///
    /// # Errors
    /// As [`Sim::with_edition`].
    pub fn with_edition(setup: &Setup, title: &str, edition: u32) -> Result<Self, SetupError> {
        Self::with_rules(setup, title, Rules::of_edition(edition).map_err(SetupError::unknown_edition)?)
    }

    pub(crate) fn with_rules(setup: &Setup, title: &str, rules: Rules) -> Result<Self, SetupError> {
        let header = Header {
            edition: rules.edition(),
            rules_hash: Some(rules.hash()),
            branch_tick: None,
            mod_files: rules.mod_files().to_vec(),
            game_version: env!("CARGO_PKG_VERSION").to_owned(),
            title: title.to_owned(),
            setup: setup.clone(),
        };
        Self::begin(header, rules)
    }

    fn begin(header: Header, rules: Rules) -> Result<Self, SetupError> {
        Ok(Self {
            sim: Sim::with_rules(&header.setup, rules)?,
            replay: Replay::begin(header),
            replayed: None,
            minutes: PackedMinutes::default(),
        })
    }

    /// Plays a replay again, to go on from its end, or from a little before a crash.
    /// `watch` sees each world on the way.
    pub(crate) async fn resume(
        replay: &Replay,
        mut watch: impl FnMut(&Sim),
        progress: Progress,
    ) -> Result<Self, PlayError> {
        let mut resumption = Resumption::new(replay.clone())?;
        watch(resumption.sim());
        while resumption.step() {
            watch(resumption.sim());
            let tick = resumption.sim().tick();
            progress.report(tick, replay.ticks()).await;
        }
        resumption.finish()
    }

    /// A new run that is `replay` up to `tick`, and is marked as a branch of it.
    pub(crate) async fn take_over(replay: &Replay, tick: u32, progress: Progress) -> Result<Self, PlayError> {
        let mut recorder = Self::at_start_of(replay)?;
        recorder.replay.header.branch_tick =
            Some(replay.branch_tick().map_or(tick, |earlier| earlier.min(tick)));
        let mut cursor = Cursor::default();
        while cursor.tick < tick
            && let Some(inputs) = cursor.next(&replay.track)
        {
            recorder.step(inputs);
            recorder.pack_minutes();
            progress.report(cursor.tick, tick).await;
        }
        recorder.go_on_from(replay, cursor);
        // The branch is about what comes next, so its notes are only marks.
        for bookmark in &mut recorder.replay.bookmarks {
            bookmark.is_opening = false;
        }
        Ok(recorder)
    }

    /// Call it once `source` has been played again as far as `cursor`.
    pub(super) fn go_on_from(&mut self, source: &Replay, cursor: Cursor) {
        self.replay.inherit(source);
        self.replayed = Some(Keyframe::new(&self.sim, cursor));
    }

    /// Marks a moment with a note, if the replay has room for another.
    pub(crate) fn mark(&mut self, bookmark: &Bookmark) {
        if self.replay.bookmarks.len() < MAX_BOOKMARKS {
            self.replay.bookmarks.push(Bookmark { is_opening: false, ..bookmark.clone() });
        }
    }

    /// [`Self::take_over`], all at once.
    #[cfg(test)]
    pub(crate) fn branch(replay: &Replay, tick: u32) -> Result<Self, PlayError> {
        crate::jobs::run_to_end(|progress| Self::take_over(replay, tick, progress))
    }

    /// A new run with the same set-up and rules, to race against `replay`.
    pub(crate) fn for_race(replay: &Replay) -> Result<Self, PlayError> {
        let mut recorder = Self::at_start_of(replay)?;
        recorder.replay.header.branch_tick = None;
        recorder.replay.header.title.clear();
        recorder.hand_to(Author::Player);
        recorder.replay.store_ghost(replay);
        Ok(recorder)
    }

    /// At tick zero, with the header and the author of `replay`.
    pub(in crate::replay) fn at_start_of(replay: &Replay) -> Result<Self, PlayError> {
        let rules = replay.rules()?;
        let header = Header {
            rules_hash: Some(rules.hash()),
            game_version: env!("CARGO_PKG_VERSION").to_owned(),
            ..replay.header.clone()
        };
        let mut recorder = Self::begin(header, rules)?;
        if let Some(author) = replay.author() {
            recorder.hand_to(author);
        }
        Ok(recorder)
    }

    pub(crate) fn is_branch(&self) -> bool {
        self.replay.branch_tick().is_some()
    }

    /// Records and plays all the inputs of `replay`.
    pub(in crate::replay) fn repeat(&mut self, replay: &Replay) {
        let mut cursor = Cursor::default();
        while let Some(inputs) = cursor.next(&replay.track) {
            self.step(inputs);
        }
    }

    /// Records and plays one tick.
    ///
    /// # Panics
    /// As [`Sim::step`].
    pub fn step(&mut self, inputs: &[Input]) {
        // The inputs are recorded first, so that if the tick panics the replay includes it and says so.
        self.replay.track.push(inputs, 1);
        self.replay.end = Some(End::Crashed);
        self.sim.step(inputs);
        self.replay.end = None;
        if self.replay.ticks().is_multiple_of(TICKS_PER_SECOND) {
            self.replay.checkpoints.push(self.sim.checkpoint());
        }
    }

    /// Goes on from a snapshot of the world, which must change nothing.
    pub(crate) fn restore(&mut self) {
        self.sim = Sim::restore(&self.sim.snapshot());
    }

    pub(crate) fn save(&self) -> SavedMoment {
        let Replay { track, checkpoints, .. } = &self.replay;
        SavedMoment { world: self.sim.snapshot(), track: track.clone(), checkpoints: checkpoints.clone() }
    }

    /// Takes the run and its recording back, or on, to a moment that this recorder saved.
    pub(crate) fn load(&mut self, moment: &SavedMoment) {
        self.sim = Sim::restore(&moment.world);
        self.replay.track.clone_from(&moment.track);
        self.replay.checkpoints.clone_from(&moment.checkpoints);
        self.minutes = PackedMinutes::default();
    }

    pub(crate) fn setup(&self) -> &Setup {
        self.replay.setup()
    }

    /// The run as it stands.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// The replay so far, closed at this tick.
    pub fn replay(&self) -> Replay {
        Replay { end: self.replay.end.or_else(|| Some(End::of(&self.sim))), ..self.replay.clone() }
    }

    /// Does ahead of time the slow part of writing the run. Whatever plays one for a window calls it often.
    pub(super) fn pack_minutes(&mut self) {
        self.minutes.catch_up(&self.replay);
    }

    /// The bytes of [`Self::replay`].
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let replay = self.replay();
        Encoder::after(&self.minutes, &replay).catch_up(&replay)
    }

    pub(crate) fn rules(&self) -> Rules {
        self.sim.rules().clone()
    }

    /// For each seat, whether its player has not departed, or has returned since.
    pub(crate) fn seats_aboard(&self) -> Vec<bool> {
        let mut aboard = vec![true; self.replay.setup().players.into()];
        for stretch in self.replay.track.stretches() {
            for (is_aboard, input) in aboard.iter_mut().zip(stretch.inputs) {
                match input.command {
                    Some(Command::Depart) => *is_aboard = false,
                    Some(Command::Return) => *is_aboard = true,
                    _ => {}
                }
            }
        }
        aboard
    }

    /// Records one set of inputs and plays another, as a faulty machine might.
    #[cfg(test)]
    pub(crate) fn step_astray(&mut self, recorded: &[Input], played: &[Input]) {
        let mut track = self.replay.track.clone();
        track.push(recorded, 1);
        self.step(played);
        self.replay.track = track;
    }

    /// The replay so far, with no end record unless the last tick crashed.
    pub(in crate::replay) fn unfinished(&self) -> &Replay {
        &self.replay
    }
}

impl Replay {
    /// The same inputs and expectations, with the rules that `options` choose and their checkpoints.
    pub(crate) fn blessed(&self, options: PlayOptions) -> Result<Self, PlayError> {
        let mut recorder = Recorder::with_rules(self.setup(), self.title(), self.rules_under(options)?)?;
        recorder.replay.header.branch_tick = self.branch_tick();
        recorder.repeat(self);
        Ok(self.replaced_by(recorder.replay()))
    }

    /// `run`, which was recorded to take this replay's place, with this one's expectations, notes and optional chunks.
    /// A note whose tick is gone moves to the end.
    pub(crate) fn replaced_by(&self, run: Self) -> Self {
        let mut new = Self {
            expectations: self.expectations.clone(),
            bookmarks: self.bookmarks.clone(),
            extras: self.extras.clone(),
            ..run
        };
        let ticks = new.ticks();
        for bookmark in &mut new.bookmarks {
            bookmark.tick = bookmark.tick.min(ticks);
        }
        // A new version alone is no change, or every release would rewrite every golden run.
        let version = std::mem::replace(&mut new.header.game_version, self.header.game_version.clone());
        if new != *self {
            new.header.game_version = version;
        }
        new
    }
}
