//! What a run starts from.

use jiff::civil::Date;
use xxhash_rust::xxh3::xxh3_64;

use super::scenario::{self, Mistake, Script};
use super::{Loadout, Sim};
use crate::deck::{self, Deck, DeckError, DeckOrder, Flaw, Generator, Occupant};
use crate::rules::{Handicap, MAX_DROIDS, Rules, UnknownEdition};

pub const MAX_PLAYERS: u8 = 4;

/// The kind of run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// One deck, won by destroying or turning every droid on it.
    #[default]
    Skirmish,
    /// Five stations, won at the last one's command core.
    Campaign,
    /// Station after station, with no last one.
    Endless,
    /// One deck that teaches the game, won at its warp pad.
    Tutorial,
    /// One deck that a replay draws for itself. Its set-up comes from [`Replay::setup`](crate::Replay::setup).
    Scenario,
}

impl Mode {
    pub(crate) const ALL: [Self; 5] =
        [Self::Campaign, Self::Endless, Self::Skirmish, Self::Tutorial, Self::Scenario];
    /// Those that a run can be started in without a file.
    pub(crate) const OFFERED: [Self; 4] = [Self::Campaign, Self::Endless, Self::Skirmish, Self::Tutorial];

    pub(super) fn has_loadouts(self) -> bool {
        matches!(self, Self::Campaign | Self::Endless)
    }

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Skirmish => "skirmish",
            Self::Campaign => "campaign",
            Self::Endless => "endless",
            Self::Tutorial => "tutorial",
            Self::Scenario => "scenario",
        }
    }
}

/// How hard the players are hit, and outside a skirmish how large crews are and what warps cost.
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

    pub(crate) fn handicap(self, rules: &Rules) -> Handicap {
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
    /// A number or any word. From edition 2 on, its case and the spaces round it do not matter.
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
    /// The players' starting choices, in their order. Only a campaign and an endless run have any, and a player without one gets the default.
    pub loadouts: Vec<Loadout>,
    pub(crate) script: Script,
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
    #[error("the deck in tutorial.ron is not fit to play: {0}")]
    TutorialDeck(Flaw),
    #[error("only a skirmish takes a generator, a size or a number of droids")]
    DeckOutsideSkirmish,
    #[error(
        "traits, skills and equipment are for a campaign or an endless run, with one set for each player"
    )]
    SpareLoadout,
    #[error("{0}")]
    Loadout(String),
    #[error(transparent)]
    Edition(UnknownEdition),
    #[error("a scenario draws its deck in `row` lines, and this has none")]
    NoRows,
    #[error("it has a scenario's lines, so its mode must be `scenario`")]
    ScriptOutsideScenario,
    #[error(transparent)]
    Scenario(Mistake),
}

impl Sim {
    /// Starts a run under the rules of an edition, from 1 to [`NEWEST_EDITION`](crate::NEWEST_EDITION).
    ///
    /// # Errors
    /// If this build lacks that edition, and otherwise as [`Sim::new`].
    pub fn with_edition(setup: &Setup, edition: u32) -> Result<Self, SetupError> {
        Self::with_rules(setup, Rules::of_edition(edition).map_err(SetupError::unknown_edition)?)
    }

    /// The edition of the rules that are in force.
    pub fn edition(&self) -> u32 {
        self.rules.edition()
    }
}

impl SetupError {
    pub(super) fn in_scenario(mistake: Mistake) -> Self {
        Self(Problem::Scenario(mistake))
    }

    pub(crate) fn unknown_edition(edition: UnknownEdition) -> Self {
        Self(Problem::Edition(edition))
    }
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
            loadouts: Vec::new(),
            script: Script::default(),
        }
    }

    /// The seed without what these rules ignore in it.
    pub(crate) fn seed_as_read(&self, rules: &Rules) -> String {
        if !rules.tuning.seeds_ignore_case_and_outer_spaces {
            return self.seed.clone();
        }
        // Going through capitals makes one of letters that share a capital, such as the two small sigmas.
        self.seed.trim().chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
    }

    pub(crate) fn seed_value(&self, rules: &Rules) -> u64 {
        let seed = self.seed_as_read(rules);
        seed.parse().unwrap_or_else(|_| xxh3_64(seed.as_bytes()))
    }

    /// The date, if this is set up as that day's daily run, at any difficulty and for any number of players.
    pub(crate) fn daily_date(&self, rules: &Rules) -> Option<Date> {
        if self.mode != Mode::Campaign || self.has_chosen_loadout() {
            return None;
        }
        let seed = self.seed_as_read(rules);
        // The parser takes other spellings of a date, and each of those is another seed.
        seed.parse::<Date>().ok().filter(|date| date.to_string() == seed)
    }

    pub(crate) fn has_chosen_loadout(&self) -> bool {
        self.loadouts.iter().any(|loadout| *loadout != Loadout::default())
    }

    pub(super) fn handicap(&self, rules: &Rules) -> Handicap {
        let handicap = self.difficulty.handicap(rules);
        match self.mode {
            Mode::Tutorial => Handicap { damage_taken_pct: rules.tutorial.damage_taken_pct, ..handicap },
            _ => handicap,
        }
    }

    fn deck_order(&self, rules: &Rules) -> DeckOrder {
        let skirmish = &rules.decks.skirmish;
        let edge = self.size.unwrap_or(skirmish.size);
        let suitable = u32::from(edge).pow(2) / u32::from(skirmish.area_per_droid.max(1));
        let droids = self.droids.unwrap_or(suitable.min(MAX_DROIDS.into()) as u16);
        DeckOrder::skirmish(self.generator, self.seed_value(rules), edge, droids, rules)
    }

    /// The tutorial's deck or a scenario's, or else a skirmish's.
    pub(crate) fn deck(&self, rules: &Rules) -> Result<Deck, SetupError> {
        Ok(match self.mode {
            Mode::Tutorial => Deck::tutorial(rules).map_err(Problem::TutorialDeck)?,
            Mode::Scenario => scenario::draw(&self.script, rules).map_err(Problem::Scenario)?,
            _ => deck::skirmish_deck(&self.deck_order(rules), rules).map_err(Problem::Deck)?,
        })
    }

    /// The most droids that one of its decks may start with.
    pub(crate) fn most_droids(&self, rules: &Rules) -> usize {
        match self.mode {
            Mode::Skirmish => self.deck_order(rules).crew.len(),
            Mode::Campaign | Mode::Endless => rules.campaign.most_crew.into(),
            Mode::Tutorial => {
                let glyphs = rules.tutorial.rows.iter().flat_map(|row| row.chars());
                glyphs.filter(|&glyph| rules.droids.iter().any(|droid| droid.glyph == glyph)).count()
            }
            // One that cannot be drawn is refused when it is started.
            Mode::Scenario => self.deck(rules).map_or(0, |deck| {
                deck.occupied().filter(|(_, occupant)| matches!(occupant, Occupant::Droid(_))).count()
            }),
        }
    }

    /// Whether its decks are no larger, and no more crowded, than those that the rules choose by themselves.
    pub(crate) fn has_usual_decks(&self, rules: &Rules) -> bool {
        let asked = self.deck_order(rules);
        let usual = Self::new("").deck_order(rules);
        self.mode != Mode::Scenario && asked.edge <= usual.edge && asked.crew.len() <= usual.crew.len()
    }

    pub(super) fn check(&self, rules: &Rules) -> Result<(), SetupError> {
        self.check_shape()?;
        for loadout in &self.loadouts {
            loadout.check(rules).map_err(Problem::Loadout)?;
        }
        Ok(())
    }

    /// What must hold whatever the rules.
    pub(crate) fn check_shape(&self) -> Result<(), SetupError> {
        let is_skirmish = self.mode == Mode::Skirmish;
        let most_loadouts = if self.mode.has_loadouts() { usize::from(self.players) } else { 0 };
        if !(1..=MAX_PLAYERS).contains(&self.players) {
            Err(Problem::Players(self.players).into())
        } else if !is_skirmish && (self.generator, self.size, self.droids) != Default::default() {
            Err(Problem::DeckOutsideSkirmish.into())
        } else if self.loadouts.len() > most_loadouts {
            Err(Problem::SpareLoadout.into())
        } else if self.mode == Mode::Scenario && !self.script.draws_a_deck() {
            Err(Problem::NoRows.into())
        } else if self.mode != Mode::Scenario && !self.script.is_empty() {
            Err(Problem::ScriptOutsideScenario.into())
        } else {
            Ok(())
        }
    }
}
