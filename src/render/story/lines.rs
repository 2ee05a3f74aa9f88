//! The log's lines, from `assets/text.ron`.

use std::fmt::Display;

use crate::render::naming::TEXT;

/// A line of `assets/text.ron`, with each `{name}` filled in.
macro_rules! say {
    ($tone:ident, $key:expr $(, $name:ident = $value:expr)*) => {
        (Tone::$tone, fill($key, &[$((stringify!($name), &$value)),*]))
    };
}
pub(super) use say;

pub(super) fn fill(key: &str, values: &[(&str, &dyn Display)]) -> String {
    let template = TEXT.lines.get(key).map_or(key, String::as_str).to_owned();
    values
        .iter()
        .fold(template, |text, (name, value)| text.replace(&format!("{{{name}}}"), &value.to_string()))
}
