//! Holds every value in the rules to [`super::limits`], so that a new field is never left unchecked.

use serde::Serialize;
use serde_json::Value;

use super::catalogue::Written;
use super::limits::{LENGTHS, MAX_TEXT_CHARS, NUMBERS};
use super::mistake::{Checked, require};

pub(super) fn check_limits(written: &Written) -> Checked {
    let files = plain(written);
    files.as_object().into_iter().flatten().try_for_each(|(stem, file)| check_value(stem, file))
}

/// For a value that is worked out from the written ones, as if it were written at `path`.
pub(super) fn check_limits_at(path: &str, value: &impl Serialize) -> Checked {
    check_value(path, &plain(value))
}

fn plain(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("rules are plain data")
}

fn check_value(path: &str, value: &Value) -> Checked {
    match value {
        Value::Null | Value::Bool(_) => Ok(()),
        Value::Number(number) => {
            let bounds = NUMBERS.of(path);
            require(number.as_u64().is_some_and(|number| bounds.hold(number)), path, bounds.expectation())
        }
        Value::String(text) => require(
            (1..=MAX_TEXT_CHARS).contains(&text.chars().count()) && !text.contains(char::is_control),
            path,
            format_args!("expected 1 to {MAX_TEXT_CHARS} printable characters"),
        ),
        Value::Array(items) => check_list(path, items),
        Value::Object(fields) => fields.iter().try_for_each(|(name, field)| {
            let is_variant = name.starts_with(char::is_uppercase);
            if is_variant { check_value(path, field) } else { check_value(&format!("{path}.{name}"), field) }
        }),
    }
}

fn check_list(path: &str, items: &[Value]) -> Checked {
    let bounds = LENGTHS.of(path);
    let need = format_args!("expected {} to {} entries, not {}", bounds.least, bounds.most, items.len());
    require(bounds.hold(items.len() as u64), path, need)?;
    items.iter().enumerate().try_for_each(|(place, item)| check_value(&format!("{path}.{place}"), item))?;
    // Every pair of numbers in the rules is a span.
    if let [Value::Number(least), Value::Number(most)] = items {
        let need = format_args!("the least, {least}, is above the most, {most}");
        require(least.as_u64() <= most.as_u64(), path, need)?;
    }
    Ok(())
}
