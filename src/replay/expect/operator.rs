//! The six ways to compare, and the values that a word can stand for.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use serde_json::Value;

use crate::sim::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operator {
    pub spelling: &'static str,
    accepts: &'static [Ordering],
}

pub const EQUAL: Operator = Operator { spelling: "==", accepts: &[Equal] };
pub const UNEQUAL: Operator = Operator { spelling: "!=", accepts: &[Less, Greater] };
/// Longer spellings come first, so that `<=` is not read as `<`.
const ALL: [Operator; 6] = [
    EQUAL,
    UNEQUAL,
    Operator { spelling: "<=", accepts: &[Less, Equal] },
    Operator { spelling: ">=", accepts: &[Greater, Equal] },
    Operator { spelling: "<", accepts: &[Less] },
    Operator { spelling: ">", accepts: &[Greater] },
];
pub const SIGNS: [char; 4] = ['=', '!', '<', '>'];

pub fn starts(text: &str) -> bool {
    text.starts_with(SIGNS)
}

/// What stands before the operator at this byte of `text`, the operator, and what stands after it.
pub fn split_at(text: &str, place: usize) -> Option<(&str, Operator, &str)> {
    let (left, rest) = text.split_at(place);
    ALL.into_iter()
        .find_map(|operator| Some((left.trim(), operator, rest.strip_prefix(operator.spelling)?.trim())))
}

impl Operator {
    pub fn holds(self, left: &Value, right: &Value) -> bool {
        match left.as_i64().zip(right.as_i64()) {
            Some((left, right)) => self.accepts.contains(&left.cmp(&right)),
            None if left == right => self == EQUAL,
            None => self == UNEQUAL,
        }
    }

    /// The least change of `left` that would make it hold. `None` if a number is wanted and there is none.
    pub fn distance(self, left: &Value, right: &Value) -> Option<u64> {
        if self.holds(left, right) {
            return Some(0);
        }
        match (left.as_i64(), right.as_i64()) {
            (Some(left), Some(right)) => {
                Some(left.abs_diff(right).saturating_add((!self.accepts.contains(&Equal)).into()))
            }
            (None, None) => Some(1),
            _ => None,
        }
    }

    /// Whether it holds for `least`, or for any greater number on the left.
    pub fn can_hold_from(self, least: i64, right: i64) -> bool {
        self.accepts.iter().any(|&accepted| accepted >= least.cmp(&right))
    }

    /// Fails unless it can be used on the value of `path`.
    pub fn check_use_on(self, path: &str, shape: &Shape) -> Result<(), String> {
        if [EQUAL, UNEQUAL].contains(&self) || matches!(shape.without_null(), Shape::Number) {
            Ok(())
        } else {
            Err(format!("`{}` compares whole numbers, and `{path}` is not one", self.spelling))
        }
    }

    /// The value of this shape that `word` spells, in any case. The error says what `path` can be instead.
    pub fn value_for(self, path: &str, shape: &Shape, word: &str) -> Result<Value, String> {
        self.check_use_on(path, shape)?;
        let value = value_named(word, shape)
            .ok_or_else(|| format!("`{path}` can never be `{word}`; it is {}", describe(shape)))?;
        if value.is_null() {
            self.check_use_on(word, &Shape::Flag)?;
        }
        Ok(value)
    }
}

pub fn is_null(word: &str) -> bool {
    word.eq_ignore_ascii_case("null")
}

fn value_named(word: &str, shape: &Shape) -> Option<Value> {
    match shape {
        Shape::Number => word.parse::<i64>().ok().map(Value::from),
        Shape::Flag => word.to_ascii_lowercase().parse::<bool>().ok().map(Value::from),
        Shape::Word(known) => {
            // A mod may have two ids that differ only by case.
            let exact = known.iter().find(|known| *known == word);
            let found = exact.or_else(|| known.iter().find(|known| known.eq_ignore_ascii_case(word)))?;
            Some(found.as_str().into())
        }
        Shape::Hash => {
            let is_a_hash = word.len() == 16 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
            is_a_hash.then(|| word.to_ascii_lowercase().into())
        }
        Shape::OrNull(_) if is_null(word) => Some(Value::Null),
        Shape::OrNull(inner) => value_named(word, inner),
        Shape::List(_) | Shape::Record(_) => None,
    }
}

pub fn describe(shape: &Shape) -> String {
    match shape {
        Shape::Number => "a whole number".to_owned(),
        Shape::Flag => "true or false".to_owned(),
        Shape::Word(known) => format!("one of {}", known.join(", ")),
        Shape::Hash => "16 hexadecimal digits".to_owned(),
        Shape::OrNull(inner) => format!("null or {}", describe(inner)),
        Shape::List(_) => "a list, with places such as [0] and a `length`".to_owned(),
        Shape::Record(fields) => {
            let names: Vec<_> = fields.iter().map(|(name, _)| name.as_str()).collect();
            format!("a record of {}", names.join(", "))
        }
    }
}
