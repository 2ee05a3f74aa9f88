//! Comparisons that are joined by `and`.

use std::fmt;
use std::str::FromStr;

use super::comparison::{Comparison, Sides, Test, without_selectors};
use super::operator::SIGNS;
use super::probe::Vocabulary;
use crate::replay::limits::{MAX_COMPARISONS, MAX_TEXT_BYTES};
use crate::sim::Sim;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition(Vec<Comparison>);

/// A condition that is bound to a run, with its counts of events so far.
#[derive(Clone, Debug)]
pub struct Check(Vec<Test>);

/// How far a condition is from holding. The nearer of two is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    /// How many comparisons are false.
    pub unmet: usize,
    /// The sum of their distances.
    pub distance: u64,
}

impl Gap {
    pub fn of(distances: &[u64]) -> Self {
        Self {
            unmet: distances.iter().filter(|&&distance| distance > 0).count(),
            distance: distances.iter().fold(0, |sum, &distance| sum.saturating_add(distance)),
        }
    }

    pub fn is_closed(self) -> bool {
        self.unmet == 0
    }
}

impl Condition {
    /// The error says why it means nothing in this run.
    pub fn bind(&self, vocabulary: &Vocabulary) -> Result<Check, String> {
        self.0.iter().map(|comparison| comparison.bind(vocabulary)).collect::<Result<_, _>>().map(Check)
    }
}

impl Check {
    /// Call it at the start and after every tick, since it counts events.
    pub fn observe(&mut self, sim: &Sim) {
        for test in &mut self.0 {
            test.observe(sim);
        }
    }

    pub fn holds(&self, sim: &Sim) -> bool {
        self.0.iter().all(|test| test.holds(sim))
    }

    /// For each comparison, how much its left side would have to change. It is zero for one that holds.
    pub fn distances(&self, sim: &Sim) -> Vec<u64> {
        self.0.iter().map(|test| test.distance(sim)).collect()
    }

    /// Whether a count of events has passed what it allows, so that it can never hold again.
    pub fn is_past_hope(&self) -> bool {
        self.0.iter().any(Test::is_past_hope)
    }

    /// The evidence, in words.
    pub fn findings(&self, sim: &Sim) -> String {
        self.evidence(sim).into_iter().map(|sides| sides.words).collect::<Vec<_>>().join(" and ")
    }

    /// The comparisons that decide it: those that are false, or else all.
    pub(super) fn evidence(&self, sim: &Sim) -> Vec<Sides> {
        let holds = self.holds(sim);
        self.0.iter().filter(|test| test.holds(sim) == holds).map(|test| test.sides(sim)).collect()
    }
}

/// `text` without quotes, and with each selector as one word.
fn tidied(text: &str) -> String {
    let text = text.replace(['"', '\''], "");
    let mut tidy = String::new();
    for piece in text.split_inclusive(']') {
        let open = piece.rfind('[').filter(|_| piece.ends_with(']')).unwrap_or(piece.len());
        tidy += &piece[..open];
        tidy.extend(piece[open..].split_whitespace().map(|word| if is_and(word) { "," } else { word }));
    }
    tidy
}

fn is_and(word: &str) -> bool {
    word.eq_ignore_ascii_case("and")
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.len() > MAX_TEXT_BYTES {
            return Err("a condition is limited to 4 KiB".to_owned());
        }
        let (mut comparisons, mut written) = (Vec::new(), String::new());
        for word in tidied(text).split_whitespace() {
            // In `outcome == and` the last word is a value.
            let is_whole =
                without_selectors(&written).contains(SIGNS) && !written.trim_end().ends_with(SIGNS);
            if is_whole && is_and(word) {
                comparisons.push(written.trim_end().parse()?);
                written.clear();
            } else if is_whole && ["or", "||", "&&"].iter().any(|other| word.eq_ignore_ascii_case(other)) {
                return Err(format!("comparisons are joined by `and` alone, and not by `{word}`"));
            } else {
                written = written + word + " ";
            }
        }
        comparisons.push(written.trim_end().parse()?);
        if comparisons.len() > MAX_COMPARISONS {
            return Err(format!("a condition is limited to {MAX_COMPARISONS} comparisons"));
        }
        Ok(Self(comparisons))
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comparisons: Vec<_> = self.0.iter().map(ToString::to_string).collect();
        f.write_str(&comparisons.join(" and "))
    }
}
