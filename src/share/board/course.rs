//! What the runs on one board have in common.

use std::collections::BTreeMap;
use std::fmt;

use crate::replay::Replay;
use crate::rules::Rules;
use crate::sim::{Difficulty, Mode, Setup};

/// What the maker of a board has asked for.
pub struct Terms {
    pub seed: Option<String>,
    /// The seed is a date, and only that day's daily run counts.
    pub is_daily: bool,
    pub difficulty: Difficulty,
    pub allows_bots: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Course {
    /// As the rules read it.
    pub seed: String,
    edition: u32,
    /// The mode, with all else that decides what is played.
    mode: String,
}

fn seed_as_read(seed: &str) -> String {
    Setup::new(seed).seed_as_read(&Rules::newest())
}

impl Terms {
    pub(super) fn difference(&self, replay: &Replay) -> Option<String> {
        let setup = replay.setup();
        let seed = self.seed.as_deref().filter(|seed| seed_as_read(seed) != seed_as_read(&setup.seed));
        let differences = [
            seed.map(|seed| format!("another seed: {}, not {seed}", setup.seed)),
            (setup.difficulty != self.difficulty).then(|| {
                format!("another difficulty: {}, not {}", setup.difficulty.name(), self.difficulty.name())
            }),
            (self.is_daily && replay.daily().is_none())
                .then(|| "not the daily run, which is a campaign with no starting choices".to_owned()),
        ];
        differences.into_iter().flatten().next()
    }
}

impl Course {
    pub(super) fn of(replay: &Replay) -> Self {
        let setup = replay.setup();
        let words = [
            Some(setup.mode.name().to_owned()),
            (setup.mode == Mode::Skirmish).then(|| format!("on {}", setup.generator.name())),
            setup.size.map(|size| format!("of size {size}")),
            setup.droids.map(|droids| format!("with {droids} droids")),
            (setup.players > 1).then(|| format!("for {} players", setup.players)),
        ];
        let mode = Vec::from_iter(words.into_iter().flatten()).join(" ");
        Self { seed: seed_as_read(&setup.seed), edition: replay.edition(), mode }
    }

    /// The commonest seed, and the commonest course of that seed. A tie goes to the earlier file.
    pub(super) fn commonest<'a>(replays: impl Iterator<Item = &'a Replay>) -> Option<Self> {
        let courses = Vec::from_iter(replays.map(Self::of));
        let seed = commonest(courses.iter().map(|course| &course.seed))?;
        commonest(courses.iter().filter(|course| course.seed == *seed)).cloned()
    }

    pub(super) fn difference(&self, replay: &Replay) -> Option<String> {
        let other = Self::of(replay);
        let differences = [
            (other.seed != self.seed)
                .then(|| format!("another seed: {}, not {}", replay.setup().seed, self.seed)),
            (other.edition != self.edition)
                .then(|| format!("another edition: {}, not {}", other.edition, self.edition)),
            (other.mode != self.mode).then(|| format!("another mode: {}, not {}", other.mode, self.mode)),
        ];
        differences.into_iter().flatten().next()
    }
}

impl fmt::Display for Course {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, seed {}", self.mode, self.seed)
    }
}

fn commonest<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut tallies = BTreeMap::new();
    for (value, place) in values.zip(0_i64..) {
        tallies.entry(value).or_insert((0, -place)).0 += 1;
    }
    tallies.into_iter().max_by_key(|&(_, tally)| tally).map(|(value, _)| value)
}
