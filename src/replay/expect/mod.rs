//! Conditions on the world and its events, such as `outcome == won` or `never events.refused > 0`.
//!
//! One is parsed when its file is read, bound to the run's [`Vocabulary`] before the run is played, and then shown
//! each tick.

mod comparison;
mod condition;
mod operator;
mod path;
mod probe;
#[cfg(test)]
mod tests;
mod trial;

use std::fmt;
use std::str::FromStr;

pub use self::condition::{Check, Condition, Gap};
pub use self::probe::{Probe, Vocabulary};
pub use self::trial::{Trial, Unmet};
use super::limits::MAX_TEXT_BYTES;
use super::time::parse_time;

/// When a condition must hold, up to an expectation's last tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tense {
    /// In that tick.
    At,
    Always,
    Never,
    Eventually,
}

impl Tense {
    const OVER_TIME: [(&str, Self); 3] =
        [("always", Self::Always), ("never", Self::Never), ("eventually", Self::Eventually)];

    fn named(word: &str) -> Option<Self> {
        Self::OVER_TIME.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, tense)| tense)
    }

    /// The word that comes before the last tick.
    fn preposition(self) -> &'static str {
        if self == Self::At { "at" } else { "until" }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expectation {
    tense: Tense,
    condition: Condition,
    /// `None` is the end of the replay.
    last_tick: Option<u32>,
}

impl Expectation {
    pub fn at_the_end(condition: Condition) -> Self {
        Self { tense: Tense::At, condition, last_tick: None }
    }

    pub fn eventually(condition: Condition) -> Self {
        Self { tense: Tense::Eventually, condition, last_tick: None }
    }

    /// The error says why it means nothing in a replay of this length.
    pub fn bind(&self, vocabulary: &Vocabulary, length_ticks: u32) -> Result<Trial, String> {
        let check = self.condition.bind(vocabulary)?;
        if self.last_tick.is_some_and(|tick| tick > length_ticks) {
            return Err(format!("the replay ends at tick {length_ticks}"));
        }
        Ok(Trial::new(check, self.tense, self.last_tick))
    }

    /// What it says of a run that is its own for `shared_ticks` out of `length_ticks`, and may then go any way.
    pub fn for_a_branch(&self, shared_ticks: u32, length_ticks: u32) -> Option<Self> {
        let last_tick = self.last_tick.unwrap_or(length_ticks);
        let last_tick = match self.tense {
            _ if last_tick <= shared_ticks || shared_ticks >= length_ticks => last_tick,
            Tense::Always | Tense::Never => shared_ticks,
            Tense::At | Tense::Eventually => return None,
        };
        Some(Self { last_tick: Some(last_tick), ..self.clone() })
    }
}

impl FromStr for Expectation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.len() > MAX_TEXT_BYTES {
            return Err("an expectation is limited to 4 KiB".to_owned());
        }
        let all_words: Vec<_> = text.split_whitespace().collect();
        let (tense, words) = match all_words.as_slice() {
            // In `always == 1` the first word is a path.
            [first, rest @ ..] if rest.first().is_some_and(|next| !operator::starts(next)) => {
                Tense::named(first).map_or((Tense::At, &all_words[..]), |tense| (tense, rest))
            }
            words => (Tense::At, words),
        };
        let (words, last_tick) = match words {
            [before @ .., word, time]
                if !before.is_empty() && word.eq_ignore_ascii_case(tense.preposition()) =>
            {
                (before, Some(parse_time(time)?))
            }
            [_, .., word, _] if word.eq_ignore_ascii_case("at") => {
                return Err(
                    "`at` cannot follow always, never or eventually; `until T` ends those early".to_owned()
                );
            }
            [_, .., word, _] if word.eq_ignore_ascii_case("until") => {
                return Err("`until` needs always, never or eventually before the condition".to_owned());
            }
            words => (words, None),
        };
        Ok(Self { tense, condition: words.join(" ").parse()?, last_tick })
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = Tense::OVER_TIME.iter().find(|&&(_, tense)| tense == self.tense) {
            write!(f, "{name} ")?;
        }
        write!(f, "{}", self.condition)?;
        self.last_tick.map_or(Ok(()), |tick| write!(f, " {} {tick}", self.tense.preposition()))
    }
}
