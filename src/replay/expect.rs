//! Conditions on the world, such as `outcome == won` or `stats.kills >= 3 at 1:30`.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::fmt;
use std::str::FromStr;

use serde_json::Value;

use super::limits::MAX_TEXT_BYTES;
use super::time::parse_time;

/// Longer spellings come first, so that `<=` is not read as `<`.
const OPERATORS: [(&str, &[Ordering]); 6] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expectation {
    path: String,
    operator: (&'static str, &'static [Ordering]),
    value: Value,
    /// `None` is the end of the replay.
    pub at: Option<u32>,
}

impl Expectation {
    /// `world` is the report that `stowaway state` prints. The error says what was found instead.
    pub fn check(&self, world: &Value) -> Result<(), String> {
        let found = look_up(&self.path, world).ok_or_else(|| format!("the world has no `{}`", self.path))?;
        let (spelling, accepted) = self.operator;
        let holds = match found.as_i64().zip(self.value.as_i64()) {
            Some((found, wanted)) => accepted.contains(&found.cmp(&wanted)),
            None if std::mem::discriminant(&found) != std::mem::discriminant(&self.value) => {
                spelling == "!=" && (found.is_null() || self.value.is_null())
            }
            None => (spelling == "==") == (found == self.value),
        };
        if holds { Ok(()) } else { Err(format!("`{}` is {found}", self.path)) }
    }
}

/// Follows `a.b[2].c`. The `length` of a list is the number of its items.
fn look_up(path: &str, world: &Value) -> Option<Value> {
    let mut keys = path.split(['.', '[', ']']).filter(|key| !key.is_empty()).peekable();
    let mut value = world;
    while let Some(key) = keys.next() {
        value = match value {
            Value::Array(items) if key == "length" && keys.peek().is_none() => {
                return Some(items.len().into());
            }
            Value::Array(items) => items.get(key.parse::<usize>().ok()?)?,
            _ => value.get(key)?,
        };
    }
    Some(value.clone())
}

impl FromStr for Expectation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.len() > MAX_TEXT_BYTES {
            return Err("an expectation is limited to 4 KiB".to_owned());
        }
        let (condition, at) = match text.rsplit_once(" at ") {
            Some((condition, time)) => (condition, Some(parse_time(time)?)),
            None => (text, None),
        };
        let shape = || "expected a path, a comparison and a value, such as `stats.kills >= 3`".to_owned();
        let split =
            OPERATORS.into_iter().find_map(|operator| Some((operator, condition.split_once(operator.0)?)));
        let (operator, (path, word)) = split.ok_or_else(shape)?;
        let (path, word) = (path.trim(), word.trim().trim_matches(['"', '\'']));
        let is_plain = |text: &str| {
            !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-.[]".contains(c))
        };
        if !is_plain(path) || !is_plain(word) {
            return Err(shape());
        }
        let literal = serde_json::from_str(word).ok();
        let value = literal.filter(|value: &Value| value.is_i64() || value.is_boolean() || value.is_null());
        let value = value.unwrap_or_else(|| word.into());
        if !value.is_i64() && !matches!(operator.0, "==" | "!=") {
            return Err(format!("`{}` compares whole numbers, and `{word}` is not one", operator.0));
        }
        Ok(Self { path: path.to_owned(), operator, value, at })
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value.as_str().map_or_else(|| self.value.to_string(), str::to_owned);
        write!(f, "{} {} {value}", self.path, self.operator.0)?;
        self.at.map_or(Ok(()), |tick| write!(f, " at {tick}"))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn check(text: &str) -> Result<(), String> {
        let world =
            json!({ "outcome": "won", "stats": { "kills": 3 }, "players": [{ "lock": null, "on": true }] });
        let expectation: Expectation = text.parse()?;
        assert_eq!(expectation.to_string().parse().as_ref(), Ok(&expectation));
        expectation.check(&world)
    }

    #[test]
    fn true_conditions_hold() {
        let conditions = [
            "outcome == won",
            "outcome!=\"lost\"",
            "stats.kills >= 3 at 1:30",
            "stats.kills<4",
            "stats.kills > -1",
            "players.length == 1",
            "players[0].lock == null",
            "players.0.on == true",
        ];
        assert_eq!(conditions.map(check), [const { Ok(()) }; 8]);
    }

    #[test]
    fn false_ones_say_what_was_found() {
        assert_eq!(check("stats.kills > 3").unwrap_err(), "`stats.kills` is 3");
        assert_eq!(check("outcome == lost").unwrap_err(), "`outcome` is \"won\"");
        assert_eq!(check("stats.kils != 0").unwrap_err(), "the world has no `stats.kils`");
        // Comparing unlike things is a slip, and must not pass for ever.
        assert_eq!(check("stats != 0").unwrap_err(), "`stats` is {\"kills\":3}");
    }

    #[test]
    fn malformed_ones_are_refused() {
        for text in ["outcome", "outcome = won", "== won", "outcome > won", "outcome == won at noon"] {
            assert!(text.parse::<Expectation>().is_err(), "{text}");
        }
    }
}
