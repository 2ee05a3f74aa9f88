//! A replay in memory.

use std::hash::Hash;

use xxhash_rust::xxh3::Xxh3;

use super::expect::Expectation;
use super::limits::{MAX_BOOKMARKS, MAX_TEXT_BYTES};
use super::track::{Cursor, Track};
use crate::rules::{ModFile, Rules, RulesError, TICKS_PER_SECOND};
use crate::sim::{Checkpoint, Mode, Outcome, Setup, Sim};

/// The set-up of a run and its inputs, with checkpoints to prove that it plays back the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub(super) header: Header,
    pub(super) track: Track,
    /// One for the end of each whole game second.
    pub(super) checkpoints: Vec<Checkpoint>,
    pub(crate) expectations: Vec<Expectation>,
    pub(crate) bookmarks: Vec<Bookmark>,
    /// Optional chunks, by kind. Those of a later version are kept to be written back.
    pub(super) extras: Vec<(u8, Vec<u8>)>,
    pub(super) end: Option<End>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub edition: u32,
    /// `None` if it was written by hand, for whatever the edition's rules are.
    pub rules_hash: Option<u64>,
    pub mod_files: Vec<ModFile>,
    pub game_version: String,
    pub title: String,
    pub setup: Setup,
    /// The tick at which someone took over from another replay.
    pub branch_tick: Option<u32>,
}

/// A moment, and what someone had to say about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bookmark {
    pub tick: u32,
    pub note: String,
    /// Whether the theatre opens here.
    pub is_opening: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Closed {
        outcome: Outcome,
        hash: u64,
        /// Names the part that differs when a desync falls in the last, unfinished second.
        checkpoint: Checkpoint,
    },
    /// The last tick panicked, so there is no final world.
    Crashed,
    /// It was written by hand, and says nothing of its final world.
    Unchecked,
}

impl End {
    pub fn of(sim: &Sim) -> Self {
        Self::Closed { outcome: sim.outcome(), hash: sim.hash(), checkpoint: sim.checkpoint() }
    }
}

impl Replay {
    pub(super) fn begin(header: Header) -> Self {
        let track = Track::new(header.setup.players);
        Self {
            header,
            track,
            checkpoints: Vec::new(),
            expectations: Vec::new(),
            bookmarks: Vec::new(),
            extras: Vec::new(),
            end: None,
        }
    }

    /// What the run started from.
    pub fn setup(&self) -> &Setup {
        &self.header.setup
    }

    /// The title that it was given; empty if none was.
    pub fn title(&self) -> &str {
        &self.header.title
    }

    /// The edition of the rules that it plays under.
    pub fn edition(&self) -> u32 {
        self.header.edition
    }

    /// Its length.
    pub fn ticks(&self) -> u32 {
        self.track.ticks()
    }

    /// The rules that it was recorded under, as far as this build has them.
    pub(crate) fn rules(&self) -> Result<Rules, RulesError> {
        Rules::modded(self.header.edition, &self.header.mod_files)
    }

    pub(crate) fn branch_tick(&self) -> Option<u32> {
        self.header.branch_tick
    }

    /// The bookmark that it opens at.
    pub(crate) fn opening(&self) -> Option<&Bookmark> {
        self.bookmarks.iter().rfind(|bookmark| bookmark.is_opening)
    }

    /// This replay, opening at a new bookmark. If there is no room for another, the oldest gives way.
    pub(crate) fn opening_at(mut self, tick: u32, note: &str) -> Self {
        self.bookmarks.drain(..self.bookmarks.len().saturating_sub(MAX_BOOKMARKS - 1));
        for bookmark in &mut self.bookmarks {
            bookmark.is_opening = false;
        }
        let note = note[..note.floor_char_boundary(MAX_TEXT_BYTES)].to_owned();
        self.bookmarks.push(Bookmark { tick, note, is_opening: true });
        self
    }

    /// This replay as far as `tick`, in which it crashed.
    pub(crate) fn crashing_in(&self, tick: u32) -> Self {
        let (mut track, mut cursor) = (Track::new(self.setup().players), Cursor::default());
        while cursor.tick < tick
            && let Some(inputs) = cursor.next(&self.track)
        {
            track.push(inputs, 1);
        }
        let seconds = (track.ticks().saturating_sub(1) / TICKS_PER_SECOND) as usize;
        Self {
            track,
            checkpoints: self.checkpoints.iter().copied().take(seconds).collect(),
            end: Some(End::Crashed),
            ..self.clone()
        }
    }

    /// What its end record says, which takes no playing.
    pub(crate) fn recorded_outcome(&self) -> Option<Outcome> {
        match self.end {
            Some(End::Closed { outcome, .. }) => Some(outcome),
            _ => None,
        }
    }

    /// The hash in its end record.
    pub(crate) fn recorded_hash(&self) -> Option<u64> {
        match self.end {
            Some(End::Closed { hash, .. }) => Some(hash),
            _ => None,
        }
    }

    /// The same inputs and expectations, to be played under other rules.
    pub(crate) fn moved_to(&self, rules: &Rules) -> Self {
        let mod_files = rules.mod_files().to_vec();
        let header = Header { edition: rules.edition(), rules_hash: None, mod_files, ..self.header.clone() };
        Self { header, ..self.clone() }
    }

    /// How often a player's input differs from the tick before.
    pub(crate) fn input_changes(&self) -> usize {
        self.track.changes()
    }

    /// Equal for replays whose first `ticks` have the same inputs. It is never stored.
    pub(crate) fn hash_of_inputs(&self, ticks: u32) -> u128 {
        let (mut hasher, mut cursor) = (Xxh3::new(), Cursor::default());
        while cursor.tick < ticks
            && let Some(inputs) = cursor.next(&self.track)
        {
            inputs.hash(&mut hasher);
        }
        hasher.digest128()
    }

    pub(crate) fn is_modded(&self) -> bool {
        !self.header.mod_files.is_empty()
    }

    pub(crate) fn game_version(&self) -> &str {
        &self.header.game_version
    }

    pub(crate) fn ended_in_a_crash(&self) -> bool {
        self.end == Some(End::Crashed)
    }

    /// Whether it is a scenario that is held to its expectations alone, as its author wrote it.
    pub(crate) fn is_unchecked_scenario(&self) -> bool {
        self.setup().mode == Mode::Scenario && self.end == Some(End::Unchecked) && self.checkpoints.is_empty()
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.end.is_some()
    }
}
