//! The editions compiled into this build. A replay plays under the edition that it names.

use std::sync::OnceLock;

use super::catalogue::Rules;
use super::source::{ModFile, RuleFiles, RulesError};

/// The edition that a new run uses unless it is given another. This build has every one from 1 up to it.
pub const NEWEST_EDITION: u32 = EDITIONS.len() as u32;
/// What a mod or a hand-written replay is for if it names no edition. It never changes.
pub const UNNAMED_EDITION: u32 = 1;

macro_rules! edition_files {
    ($folder:literal) => {
        RuleFiles {
            edition: $folder,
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
            guardians: None,
            fields: None,
            pieces: None,
        }
    };
}

/// From edition 1 up. None is ever changed or taken out.
const EDITIONS: &[RuleFiles<'static>] = &[
    edition_files!(1),
    RuleFiles {
        guardians: Some(include_str!("../../assets/rules/2/guardians.ron")),
        fields: Some(include_str!("../../assets/rules/2/fields.ron")),
        pieces: Some(include_str!("../../assets/rules/2/pieces.ron")),
        ..edition_files!(2)
    },
];

/// The number of an edition that this build does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnknownEdition {
    #[error("there is no edition 0; this build has editions 1 to {NEWEST_EDITION}")]
    Zero,
    #[error("edition {0} needs a later Stowaway; this build has editions 1 to {NEWEST_EDITION}")]
    Later(u32),
}

/// Gives `edition` back if this build has it.
pub fn known_edition(edition: u32) -> Result<u32, UnknownEdition> {
    match edition {
        0 => Err(UnknownEdition::Zero),
        1..=NEWEST_EDITION => Ok(edition),
        _ => Err(UnknownEdition::Later(edition)),
    }
}

impl RuleFiles<'static> {
    pub fn of(edition: u32) -> Result<Self, UnknownEdition> {
        Ok(EDITIONS[known_edition(edition)? as usize - 1])
    }

    pub fn newest() -> Self {
        EDITIONS[EDITIONS.len() - 1]
    }

    /// The name and the text of each.
    pub fn listed(mut self) -> Vec<(&'static str, &'static str)> {
        self.by_name().into_iter().map(|(name, text)| (name, *text)).collect()
    }
}

impl Rules {
    /// An edition's rules, with no mod. Each is parsed once, when it is first wanted.
    pub fn of_edition(edition: u32) -> Result<Self, UnknownEdition> {
        static READ: [OnceLock<Rules>; EDITIONS.len()] = [const { OnceLock::new() }; _];
        let files = RuleFiles::of(edition)?;
        let read =
            || Self::read(files, &[]).unwrap_or_else(|error| panic!("the built-in rules are wrong: {error}"));
        Ok(READ[edition as usize - 1].get_or_init(read).clone())
    }

    /// An edition with some of its files replaced.
    pub fn modded(edition: u32, mod_files: &[ModFile]) -> Result<Self, RulesError> {
        if mod_files.is_empty() {
            return Self::of_edition(edition).map_err(RulesError::new);
        }
        Self::read(RuleFiles::of(edition).map_err(RulesError::new)?, mod_files)
    }

    pub fn newest() -> Self {
        Self::of_edition(NEWEST_EDITION).expect("the newest edition is compiled in")
    }
}
