//! What a run that is made from another keeps of it, besides its set-up, title and inputs.

use crate::crash::catch_crash_quietly;
use crate::replay::expect::{Expectation, Trial};
use crate::replay::forms::binary::{AUTHOR, CLIP, GHOST, RECIPE, WORLD_DUMP};
use crate::replay::model::Replay;
use crate::replay::play::playback::{PlayOptions, Playback};

/// A larger ghost could take its race's recording past the limit for a file.
const MOST_GHOST_BYTES: usize = 4 << 20;

impl Replay {
    /// Takes all of `source` that still applies, for a run that is the same as far as it goes, and goes on.
    pub(super) fn inherit(&mut self, source: &Self) {
        let ticks = self.ticks();
        self.bookmarks = source.bookmarks.clone();
        let expectations = source.expectations.iter();
        self.expectations =
            expectations.filter_map(|expected| expected.for_a_branch(ticks, source.ticks())).collect();
        if ticks < source.ticks() {
            self.bookmarks.retain(|bookmark| bookmark.tick <= ticks);
        }
        self.extras = source.extras.clone();
        // A dump is of the last world, and there will be another. A recipe would record another run than this.
        self.extras.retain(|(kind, _)| ![WORLD_DUMP, RECIPE, CLIP].contains(kind));
    }

    /// Takes the notes, the unknown chunks and the expectations that still hold, of a run that this one was cut
    /// down from.
    /// A note whose tick is gone moves to the end.
    pub(in crate::replay) fn inherit_after_shrinking(&mut self, source: &Self) {
        let ticks = self.ticks();
        self.bookmarks = source.bookmarks.clone();
        for bookmark in &mut self.bookmarks {
            bookmark.tick = bookmark.tick.min(ticks);
        }
        let unknown = source
            .extras
            .iter()
            .filter(|(kind, _)| ![WORLD_DUMP, AUTHOR, GHOST, RECIPE, CLIP].contains(kind));
        self.extras.extend(unknown.cloned());
        self.expectations = self.meeting(&source.expectations);
    }

    /// Those of `expectations` that this run meets, as far as it plays without a crash.
    fn meeting(&self, expectations: &[Expectation]) -> Vec<Expectation> {
        if expectations.is_empty() {
            return Vec::new();
        }
        let options = PlayOptions::TRUSTED;
        let mut playback = Playback::new(self.clone(), options).expect("it has just been recorded");
        let mut trials = playback.trials_of(expectations);
        // A crash leaves the later trials undecided.
        _ = catch_crash_quietly(|| playback.play_through(&mut trials, |_| {}));
        let is_met = |trial: &Result<Trial, _>| matches!(trial.as_ref().map(Trial::result), Ok(Some(Ok(_))));
        let met = expectations.iter().zip(&trials).filter(|(_, trial)| is_met(trial));
        met.map(|(expectation, _)| expectation.clone()).collect()
    }

    /// Stores the run that this one races, without its notes or its own ghost, unless it is too large.
    pub(super) fn store_ghost(&mut self, ghost: &Self) {
        let bare =
            Self { expectations: Vec::new(), bookmarks: Vec::new(), extras: Vec::new(), ..ghost.clone() };
        let bytes = bare.to_bytes();
        if bytes.len() <= MOST_GHOST_BYTES {
            self.extras.push((GHOST, bytes));
        }
    }

    /// The run that this one races. One with another set-up or other rules is no ghost of it.
    pub(crate) fn ghost(&self) -> Option<Self> {
        let (_, bytes) = self.extras.iter().find(|&&(kind, _)| kind == GHOST)?;
        Self::from_binary(bytes).ok().filter(|ghost| {
            ghost.setup() == self.setup()
                && ghost.edition() == self.edition()
                && ghost.header.mod_files == self.header.mod_files
        })
    }
}
