//! The editions compiled into this build. A replay plays under the edition that it names.

use std::sync::LazyLock;

use super::catalogue::{RuleFiles, Rules};
use super::mistake::RulesError;
use super::mod_file::ModFile;

/// The edition that new runs use.
pub const CURRENT_EDITION: u32 = 1;

macro_rules! edition_files {
    ($folder:literal) => {
        RuleFiles {
            chassis: include_str!(concat!("../../assets/rules/", $folder, "/chassis.ron")),
            modules: include_str!(concat!("../../assets/rules/", $folder, "/modules.ron")),
            droids: include_str!(concat!("../../assets/rules/", $folder, "/droids.ron")),
            fixtures: include_str!(concat!("../../assets/rules/", $folder, "/fixtures.ron")),
            cards: include_str!(concat!("../../assets/rules/", $folder, "/cards.ron")),
            decks: include_str!(concat!("../../assets/rules/", $folder, "/decks.ron")),
            rooms: include_str!(concat!("../../assets/rules/", $folder, "/rooms.ron")),
            tuning: include_str!(concat!("../../assets/rules/", $folder, "/tuning.ron")),
            campaign: include_str!(concat!("../../assets/rules/", $folder, "/campaign.ron")),
            firmware: include_str!(concat!("../../assets/rules/", $folder, "/firmware.ron")),
            tutorial: include_str!(concat!("../../assets/rules/", $folder, "/tutorial.ron")),
        }
    };
}

pub(super) const EDITION_1: RuleFiles<'static> = edition_files!("1");

impl Rules {
    /// The rules of a numbered edition, if this build has them.
    pub fn edition(number: u32) -> Option<Self> {
        static FIRST: LazyLock<Rules> = LazyLock::new(|| built_in(EDITION_1));
        match number {
            1 => Some(FIRST.clone()),
            _ => None,
        }
    }

    /// An edition that this build has, with some of its files replaced.
    pub fn modded(edition: u32, mod_files: &[ModFile]) -> Result<Self, RulesError> {
        if mod_files.is_empty() {
            return Ok(Self::edition(edition).expect("the edition is compiled in"));
        }
        Self::read(files_of(edition), mod_files)
    }

    /// The name and the text of each of the current edition's files.
    pub fn current_files() -> [(&'static str, &'static str); 11] {
        files_of(CURRENT_EDITION).by_name().map(|(name, text)| (name, *text))
    }

    pub fn current() -> Self {
        Self::edition(CURRENT_EDITION).expect("the current edition is compiled in")
    }
}

fn files_of(edition: u32) -> RuleFiles<'static> {
    [EDITION_1][edition as usize - 1]
}

fn built_in(files: RuleFiles<'_>) -> Rules {
    Rules::read(files, &[]).unwrap_or_else(|error| panic!("the built-in rules are wrong: {error}"))
}
