//! A replay in memory.

use super::expect::Expectation;
use super::track::Track;
use crate::rules::{CURRENT_EDITION, ModFile, Rules, RulesError};
use crate::sim::{Checkpoint, Outcome, Setup, Sim};

/// The set-up of a run and its inputs, with checkpoints to prove that it plays back the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub(super) header: Header,
    pub(super) track: Track,
    /// One for the end of each whole game second.
    pub(super) checkpoints: Vec<Checkpoint>,
    pub(crate) expectations: Vec<Expectation>,
    /// Optional chunks from a later version, by kind, kept to be written back.
    pub(super) extras: Vec<(u8, Vec<u8>)>,
    pub(super) end: Option<End>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub edition: u32,
    pub rules_hash: u64,
    pub mod_files: Vec<ModFile>,
    pub game_version: String,
    pub title: String,
    pub setup: Setup,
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
    pub(super) fn rules(&self) -> Result<Rules, RulesError> {
        Rules::modded(self.header.edition, &self.header.mod_files)
    }

    /// Today's rules, with its mod on top.
    pub(super) fn current_rules(&self) -> Result<Rules, RulesError> {
        Rules::modded(CURRENT_EDITION, &self.header.mod_files)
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

    pub(crate) fn is_finished(&self) -> bool {
        self.end.is_some()
    }
}
