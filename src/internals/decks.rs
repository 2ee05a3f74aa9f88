//! Builds the decks of many stations with one generator, and counts what they have.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use crate::deck::{Generator, StationOrder};
use crate::math::Rng;
use crate::rules::{ModFile, NEWEST_EDITION, Rules};
use crate::sim::{Difficulty, Station};

/// A deck of any of the stations that `generator` builds, at any level that may offer it.
pub(crate) fn any_order(generator: Generator, seed: u64, rules: &Rules) -> StationOrder {
    let mut rng = Rng::stream(seed, "survey");
    let last = u16::from(rules.campaign.stations) - 1;
    let level = rng.below(u32::from(last) + 1) as u16;
    let kinds = rules
        .station_kinds()
        .filter(|&kind| rules[kind].generator == generator && (level == last || !rules[kind].is_finale()));
    let kind = rng.pick(kinds).expect("each generator builds some kind of station");
    let station = Station::draw(kind, level, seed, Difficulty::Normal.handicap(rules), rules, &mut rng);
    station.order(rng.below(station.decks.into()) as u8, rules)
}

/// The newest rules, or a mod of them.
pub struct Surveyor(Rules);

impl Surveyor {
    /// Each of `mod_files` is a rule file's name and its text.
    pub fn new(mod_files: Vec<(String, String)>) -> Result<Self, String> {
        let files: Vec<_> = mod_files.into_iter().map(|(name, text)| ModFile { name, text }).collect();
        Rules::modded(NEWEST_EDITION, &files).map(Self).map_err(|error| error.to_string())
    }

    /// The text of the deck that a survey builds from this seed.
    pub fn map(&self, generator: Generator, seed: u64) -> String {
        any_order(generator, seed, &self.0).build(&self.0).deck.to_text(&self.0)
    }

    pub fn survey(&self, generator: Generator, seeds: Range<u64>) -> Survey {
        Survey::of(generator, seeds, &self.0)
    }
}

#[derive(Default)]
pub struct Survey {
    decks: u32,
    /// The seeds whose deck fails the validator, or is the bare hold.
    pub failures: Vec<u64>,
    bare_holds: u32,
    /// How often each flaw cost a try.
    flaws: BTreeMap<String, u32>,
    most_tries: usize,
    /// How many decks have each number of set pieces.
    by_piece_count: BTreeMap<usize, u32>,
    /// How often each set piece was placed.
    pub placed: BTreeMap<String, u32>,
    wires: usize,
}

impl Survey {
    pub(crate) fn of(generator: Generator, seeds: Range<u64>, rules: &Rules) -> Self {
        let placed = rules.pieces.iter().map(|piece| (piece.id.to_string(), 0)).collect();
        let mut survey = Self { placed, ..Self::default() };
        for seed in seeds {
            let built = any_order(generator, seed, rules).build(rules);
            survey.decks += 1;
            if !built.is_sound || built.is_a_bare_hold {
                survey.failures.push(seed);
            }
            survey.bare_holds += u32::from(built.is_a_bare_hold);
            survey.most_tries = survey.most_tries.max(built.flaws.len() + 1);
            for flaw in built.flaws {
                let name = format!("{flaw:?}").chars().take_while(char::is_ascii_alphabetic).collect();
                *survey.flaws.entry(name).or_default() += 1;
            }
            *survey.by_piece_count.entry(built.deck.pieces.len()).or_default() += 1;
            for piece in &built.deck.pieces {
                *survey.placed.entry(rules[piece.kind].id.to_string()).or_default() += 1;
            }
            survey.wires += built.deck.wires.len();
        }
        survey
    }
}

impl fmt::Display for Survey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let passed = self.decks as usize - self.failures.len();
        writeln!(out, "  {passed} of {} pass; {} are the bare hold", self.decks, self.bare_holds)?;
        if !self.failures.is_empty() {
            writeln!(out, "  failed seeds: {:?}", self.failures)?;
        }
        writeln!(out, "  tried again for: {:?}; most tries: {}", self.flaws, self.most_tries)?;
        writeln!(out, "  decks by their number of set pieces: {:?}", self.by_piece_count)?;
        writeln!(out, "  wires a deck: {}", self.wires / self.decks.max(1) as usize)?;
        write!(out, "  placed: {:?}", self.placed)
    }
}
