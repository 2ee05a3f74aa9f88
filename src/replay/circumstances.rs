//! What decides a run's result besides its mode, its seed and its inputs, in words for every place that shows one.

use super::author::Author;
use super::model::Replay;
use crate::deck::Generator;
use crate::rules::{NEWEST_EDITION, Rules};
use crate::sim::Difficulty;

impl Replay {
    /// The date, if this is that day's daily run, with no mod.
    pub(crate) fn daily(&self) -> Option<String> {
        let date = self.setup().daily_date(&Rules::of_edition(self.edition()).ok()?)?;
        (!self.is_modded()).then(|| date.to_string())
    }

    /// A few words for each way in which this is not a plain run, the weightiest first.
    pub(crate) fn circumstances(&self) -> Vec<String> {
        let setup = self.setup();
        let author = self.author().filter(|&author| author != Author::Player);
        let words = [
            self.is_modded().then(|| "modded".to_owned()),
            self.branch_tick().map(|_| "a branch".to_owned()),
            author.map(|author| format!("by a {}", author.name())),
            self.daily().map(|_| "daily run".to_owned()),
            setup.has_chosen_loadout().then(|| "chosen loadout".to_owned()),
            (setup.difficulty != Difficulty::default()).then(|| setup.difficulty.name().to_owned()),
            (setup.players > 1).then(|| format!("{} players", setup.players)),
            (setup.generator != Generator::default()).then(|| setup.generator.name().to_owned()),
            setup.size.map(|size| format!("size {size}")),
            setup.droids.map(|droids| format!("droids {droids}")),
            (self.edition() != NEWEST_EDITION).then(|| format!("edition {}", self.edition())),
        ];
        words.into_iter().flatten().collect()
    }
}
