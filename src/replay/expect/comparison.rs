//! A path, an operator, and a value or another path: first as they are written, and then bound to a run.

use std::fmt;
use std::str::FromStr;

use serde_json::Value;

use super::operator::{self, Operator, SIGNS, UNEQUAL};
use super::probe::{Probe, Vocabulary};
use crate::sim::{Shape, Sim};

/// Only its grammar has been checked, since a file must open whatever its words are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    left: String,
    operator: Operator,
    right: String,
}

/// A comparison whose sides can both exist.
#[derive(Clone, Debug)]
pub struct Test {
    left: Probe,
    operator: Operator,
    right: Operand,
}

#[derive(Clone, Debug)]
enum Operand {
    Value(Value),
    Probe(Probe),
}

/// What the two sides of a comparison were in some tick. A side that the world lacked is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sides {
    pub left: Option<Value>,
    pub right: Option<Value>,
    pub words: String,
}

impl Comparison {
    /// The error says why a side can never exist in this run, or why the two can never be compared.
    pub fn bind(&self, vocabulary: &Vocabulary) -> Result<Test, String> {
        let (left, operator) = (Probe::new(&self.left, vocabulary)?, self.operator);
        // `droids[3] != null` asks whether there is one.
        let asks_if_it_exists =
            left.can_be_missing() && operator == UNEQUAL && operator::is_null(&self.right);
        let right = match operator.value_for(&self.left, left.shape(), &self.right) {
            _ if asks_if_it_exists => Operand::Value(Value::Null),
            Ok(value) => Operand::Value(value),
            Err(why) if !vocabulary.starts_a_path(&self.right) => return Err(why),
            Err(_) => {
                let right = Probe::new(&self.right, vocabulary)?;
                operator.check_use_on(&self.left, left.shape())?;
                if !can_be_alike(left.shape(), right.shape()) {
                    let [ours, theirs] = [&left, &right].map(|side| operator::describe(side.shape()));
                    return Err(format!("`{}` is {ours}, and `{}` is {theirs}", self.left, self.right));
                }
                Operand::Probe(right)
            }
        };
        Ok(Test { left, operator, right })
    }
}

fn can_be_alike(one: &Shape, other: &Shape) -> bool {
    match (one.without_null(), other.without_null()) {
        (Shape::Number, Shape::Number) | (Shape::Flag, Shape::Flag) | (Shape::Hash, Shape::Hash) => true,
        (Shape::Word(ours), Shape::Word(theirs)) => ours.iter().any(|word| theirs.contains(word)),
        _ => false,
    }
}

impl Test {
    pub fn observe(&mut self, sim: &Sim) {
        self.left.observe(sim);
        if let Operand::Probe(right) = &mut self.right {
            right.observe(sim);
        }
    }

    /// It does not, whatever its operator, while the world lacks a side.
    pub fn holds(&self, sim: &Sim) -> bool {
        self.left.value(sim).is_some_and(|left| match &self.right {
            Operand::Value(right) => self.operator.holds(&left, right),
            Operand::Probe(right) => right.value(sim).is_some_and(|right| self.operator.holds(&left, &right)),
        })
    }

    /// One that is false and has no numbers is one step off. One that lacks a side is further than any figure.
    pub fn distance(&self, sim: &Sim) -> u64 {
        const LACKING: u64 = 1 << 40;
        let right = match &self.right {
            Operand::Value(right) => Some(right.clone()),
            Operand::Probe(right) => right.value(sim),
        };
        let sides = self.left.value(sim).zip(right);
        sides.map_or(LACKING, |(left, right)| self.operator.distance(&left, &right).unwrap_or(LACKING))
    }

    pub fn is_past_hope(&self) -> bool {
        let (Some(count), Operand::Value(limit)) = (self.left.count(), &self.right) else { return false };
        limit.as_i64().is_some_and(|limit| !self.operator.can_hold_from(count as i64, limit))
    }

    pub fn sides(&self, sim: &Sim) -> Sides {
        let say = |probe: &Probe, value: &Option<Value>| match value {
            Some(value) => format!("`{}` is {value}", probe.written),
            None => format!("the world has no `{}`", probe.written),
        };
        let left = self.left.value(sim);
        let words = say(&self.left, &left);
        match &self.right {
            Operand::Value(right) => Sides { left, right: Some(right.clone()), words },
            Operand::Probe(probe) => {
                let right = probe.value(sim);
                Sides { words: format!("{words} and {}", say(probe, &right)), left, right }
            }
        }
    }
}

/// `text` with each pair of brackets and all between them made underscores, so that places in it stay the same.
pub fn without_selectors(text: &str) -> String {
    let mut masked = String::new();
    for piece in text.split_inclusive(']') {
        let open = piece.rfind('[').filter(|_| piece.ends_with(']')).unwrap_or(piece.len());
        masked += &piece[..open];
        masked += &"_".repeat(piece.len() - open);
    }
    masked
}

impl FromStr for Comparison {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let malformed = || {
            format!("expected a path, a comparison and a value, such as `stats.kills >= 3`, and not `{text}`")
        };
        let place = without_selectors(text).find(SIGNS).or_else(|| text.find(SIGNS));
        let split = place.and_then(|place| operator::split_at(text, place));
        let (left, operator, right) = split.ok_or_else(malformed)?;
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-.[]".contains(c);
        let is_sound = |side: &str| {
            !side.is_empty()
                && without_selectors(side).chars().all(is_plain)
                && side.chars().all(|c| is_plain(c) || SIGNS.contains(&c) || c == ',')
        };
        if !is_sound(left) || !is_sound(right) {
            return Err(malformed());
        }
        Ok(Self { left: left.to_owned(), operator, right: right.to_owned() })
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.left, self.operator.spelling, self.right)
    }
}
