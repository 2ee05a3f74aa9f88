//! What a run starts from.

use xxhash_rust::xxh3::xxh3_64;

use crate::deck::{self, Deck, DeckError, DeckOrder, Generator};
use crate::rules::{Handicap, MAX_DROIDS, Rules};

pub const MAX_PLAYERS: u8 = 4;

/// The kind of run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// One deck, won by destroying or turning every droid on it.
    #[default]
    Skirmish,
}

impl Mode {
    pub(crate) const ALL: [Self; 1] = [Self::Skirmish];

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Skirmish => "skirmish",
        }
    }
}

/// How hard the players are hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }

    pub(super) fn handicap(self, rules: &Rules) -> Handicap {
        let table = &rules.tuning.difficulty;
        match self {
            Self::Easy => table.easy,
            Self::Normal => table.normal,
            Self::Hard => table.hard,
        }
    }
}

/// Everything that decides a run, apart from the rules and the inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// A number or any word.
    pub seed: String,
    /// The kind of run.
    pub mode: Mode,
    /// How hard it is.
    pub difficulty: Difficulty,
    /// From 1 to 4.
    pub players: u8,
    /// How a skirmish's deck is laid out.
    pub generator: Generator,
    /// The edge of a skirmish's deck in tiles, or `None` for the rules' own.
    pub size: Option<u16>,
    /// A skirmish's crew, or `None` for a number that suits the deck.
    pub droids: Option<u16>,
}

/// Why a run cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct SetupError(#[from] Problem);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Problem {
    #[error("a run has 1 to {MAX_PLAYERS} players, not {0}")]
    Players(u8),
    #[error(transparent)]
    Deck(DeckError),
}

impl Setup {
    /// A normal skirmish for one player.
    pub fn new(seed: impl Into<String>) -> Self {
        Self {
            seed: seed.into(),
            mode: Mode::default(),
            difficulty: Difficulty::default(),
            players: 1,
            generator: Generator::default(),
            size: None,
            droids: None,
        }
    }

    pub(crate) fn seed_value(&self) -> u64 {
        self.seed.parse().unwrap_or_else(|_| xxh3_64(self.seed.as_bytes()))
    }

    pub(crate) fn deck_order(&self, rules: &Rules) -> DeckOrder {
        let skirmish = &rules.decks.skirmish;
        let edge = self.size.unwrap_or(skirmish.size);
        let suitable = u32::from(edge).pow(2) / u32::from(skirmish.area_per_droid.max(1));
        let droids = self.droids.unwrap_or(suitable.min(MAX_DROIDS.into()) as u16);
        DeckOrder::skirmish(self.generator, self.seed_value(), edge, droids, rules)
    }

    /// The deck that the run starts on.
    pub(crate) fn deck(&self, rules: &Rules) -> Result<Deck, SetupError> {
        if !(1..=MAX_PLAYERS).contains(&self.players) {
            return Err(Problem::Players(self.players).into());
        }
        Ok(deck::generate(&self.deck_order(rules), rules).map_err(Problem::Deck)?)
    }
}
