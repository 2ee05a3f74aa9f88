//! What is kept from one run to the next: wins, bests and the codex, which unlock choices, and the runs that can be continued.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Home;
use super::bests::{Bests, ScoredRun};
use super::codex::Codex;
use super::ron_file::RonFile;
use super::stored_path::StoredPath;
use crate::rules::Rules;
use crate::sim::Mode;
use crate::storage::Storage;
use crate::story::Discovery;

/// An older run drops off the list, and its recording stays.
const MOST_SUSPENDED: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    format: u32,
    /// The first launch is over.
    #[serde(default)]
    pub is_welcomed: bool,
    /// The tutorial has been finished or skipped.
    #[serde(default)]
    pub is_taught: bool,
    /// Campaigns won without mods or branches.
    #[serde(default)]
    pub wins: u32,
    /// The most stations of an endless run, without mods or branches.
    #[serde(default)]
    pub deepest: u32,
    /// The recordings of runs that are not over, the latest last.
    #[serde(default)]
    suspended: Vec<StoredPath>,
    #[serde(default)]
    pub bests: Bests,
    #[serde(default)]
    pub codex: Codex,
    /// The part of the codex that no end screen has told of yet.
    #[serde(default)]
    untold: Codex,
    /// The ids of the tips that have been shown.
    #[serde(default)]
    pub tips_shown: BTreeSet<String>,
}

/// A choice before a run. Each is the number of wins that unlocks it, and most have a feat that does so too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unlock {
    FirstTrait = 1,
    AllTraits = 2,
    Skills = 3,
    Equipment = 4,
}

impl Unlock {
    pub const ALL: [Self; 4] = [Self::FirstTrait, Self::AllTraits, Self::Skills, Self::Equipment];

    pub fn choice(self) -> &'static str {
        match self {
            Self::FirstTrait => "one trait",
            Self::AllTraits => "all of your traits",
            Self::Skills => "your skill levels",
            Self::Equipment => "your starting equipment",
        }
    }
}

/// What unlocks a choice with no win.
struct Feat {
    /// Such as `wear 6 kinds of body`.
    words: String,
    done: usize,
    needed: usize,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            is_welcomed: false,
            is_taught: false,
            wins: 0,
            deepest: 0,
            suspended: Vec::new(),
            bests: Bests::default(),
            codex: Codex::default(),
            untold: Codex::default(),
            tips_shown: BTreeSet::new(),
        }
    }
}

impl RonFile for Profile {
    const NAME: &str = "profile";
    const FORMAT: u32 = 2;

    fn migrate(&mut self, storage: &dyn Storage, folder: &Path) {
        if self.format < 2 {
            let home = Home(folder.to_owned());
            for path in &mut self.suspended {
                path.migrate_from_format_1(storage, &home);
            }
        }
        self.format = Self::FORMAT;
    }
}

impl Profile {
    pub fn has(&self, unlock: Unlock) -> bool {
        self.wins >= unlock as u32 || self.feat(unlock).is_some_and(|feat| feat.done >= feat.needed)
    }

    fn feat(&self, unlock: Unlock) -> Option<Feat> {
        let (verb, needed, noun, done) = match unlock {
            Unlock::FirstTrait => ("wear", 6, "kinds of body", self.codex.worn.len()),
            Unlock::AllTraits => return None,
            Unlock::Skills => ("board", 4, "stations in one run", self.bests.most_stations() as usize),
            Unlock::Equipment => ("meet", 45, "kinds of card", self.codex.cards.len()),
        };
        Some(Feat { words: format!("{verb} {needed} {noun}"), done, needed })
    }

    /// What is still to do for a choice that is locked.
    pub fn way_to(&self, unlock: Unlock) -> String {
        let wins = match (unlock as u32).saturating_sub(self.wins) {
            1 => "win a campaign".to_owned(),
            wins => format!("win {wins} campaigns"),
        };
        let feat = self.feat(unlock).map(|feat| format!(", or {} ({} so far)", feat.words, feat.done));
        format!("To choose {}, {wins}{}.", unlock.choice(), feat.unwrap_or_default())
    }

    pub fn next_unlock(&self) -> Option<Unlock> {
        Unlock::ALL.into_iter().find(|&unlock| !self.has(unlock))
    }

    pub fn discover(&mut self, discovery: Discovery, rules: &Rules) {
        if self.codex.add(discovery, rules) {
            self.untold.add(discovery, rules);
        }
    }

    /// Counts a run that is over, and had no mod and was no branch.
    pub fn count_run(&mut self, mode: Mode, is_won: bool, stations: u32, scored: Option<&ScoredRun>) {
        if let Some(run) = scored {
            self.bests.count(run);
        }
        self.untold = Codex::default();
        match mode {
            Mode::Campaign if is_won => self.wins = self.wins.saturating_add(1),
            Mode::Tutorial if is_won => self.is_taught = true,
            Mode::Endless => self.deepest = self.deepest.max(stations),
            _ => {}
        }
    }

    /// What a run has left the player, a sentence at a time. `before` is the profile before that run was counted.
    pub fn gains_since(&self, before: &Self, scored: Option<&ScoredRun>) -> Vec<String> {
        let mut gains = scored.map(|run| before.bests.remarks_on(run)).unwrap_or_default();
        if scored.is_none() && self.deepest > before.deepest {
            gains.push(format!("Station {} is your deepest yet.", self.deepest));
        }
        gains.extend(before.untold.tally().map(|tally| format!("New in the codex: {tally}.")));
        let at_the_start = Self { codex: before.codex.without(&before.untold), ..before.clone() };
        let unlocked =
            Unlock::ALL.into_iter().filter(|&unlock| self.has(unlock) && !at_the_start.has(unlock));
        let unlocked = Vec::from_iter(unlocked.map(Unlock::choice));
        if !unlocked.is_empty() {
            gains.push(format!("From now on you can choose {}.", unlocked.join(" and ")));
        } else if scored.is_some() {
            gains.extend(self.next_unlock().map(|unlock| self.way_to(unlock)));
        }
        gains
    }

    /// The suspended runs whose recordings are there, the latest first.
    pub fn suspended(&self, storage: &dyn Storage, home: &Home) -> Vec<PathBuf> {
        self.suspended
            .iter()
            .rev()
            .map(|path| path.resolve(home))
            .filter(|path| storage.is_file(path))
            .collect()
    }

    pub fn suspend(&mut self, storage: &dyn Storage, home: &Home, recording: &Path) {
        self.forget(storage, home, recording);
        self.suspended.push(StoredPath::new(storage, home, recording));
        self.suspended.drain(..self.suspended.len().saturating_sub(MOST_SUSPENDED));
    }

    pub fn forget(&mut self, storage: &dyn Storage, home: &Home, recording: &Path) {
        let recording = storage.absolute(recording);
        self.suspended.retain(|path| storage.absolute(&path.resolve(home)) != recording);
    }
}
