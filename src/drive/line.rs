//! What a line from the program asks for.

use std::num::IntErrorKind;

use crate::bot::Style;
use crate::replay::text;
use crate::sim::Input;

/// Without its line end.
pub const MAX_LINE_BYTES: usize = 4 << 10;

#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    /// It is blank, or a comment.
    Empty,
    /// Any command in the input is for the first tick only.
    Play {
        ticks: u32,
        input: Input,
    },
    Bot {
        style: Style,
        ticks: u32,
    },
    Save(String),
    Load(String),
    Look,
    State,
}

impl Line {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MAX_LINE_BYTES {
            return Err("the line is past the limit of 4 KiB".to_owned());
        }
        let words = text::words_of(str::from_utf8(bytes).map_err(|_| "the line is not UTF-8")?)?;
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        match words[..] {
            [] => Ok(Self::Empty),
            ["look"] => Ok(Self::Look),
            ["state"] => Ok(Self::State),
            [keyword @ ("look" | "state"), ..] => Err(format!("`{keyword}` takes nothing after it")),
            ["save", name] => Ok(Self::Save(name.to_owned())),
            ["load", name] => Ok(Self::Load(name.to_owned())),
            [keyword @ ("save" | "load"), ..] => {
                Err(format!("`{keyword}` takes one name, as in `{keyword} door`"))
            }
            ["bot", style, count] => Ok(Self::Bot { style: Style::named(style)?, ticks: ticks(count)? }),
            ["bot", ..] => Err("`bot` takes a style and a number of ticks, as in `bot sneak 300`".to_owned()),
            [count, ref pressed @ ..] if count.starts_with(|first: char| first.is_ascii_digit()) => {
                let ticks = ticks(count)?;
                if pressed.is_empty() {
                    return Err(format!("expected what is pressed after the ticks, as in `{count} wait`"));
                }
                if pressed.contains(&"|") {
                    return Err("this run has one player, so a line has no `|`".to_owned());
                }
                Ok(Self::Play { ticks, input: text::input_of(pressed)? })
            }
            _ if text::input_of(&words).is_ok() => {
                Err(format!("an input starts with its number of ticks, as in `1 {}`", words.join(" ")))
            }
            [first, ..] => Err(format!(
                "`{first}` starts no kind of line; a line starts with a number of ticks, or with save, load, bot, \
                 look or state"
            )),
        }
    }
}

/// A number too large to hold is as far past the limit of a run as any.
fn ticks(word: &str) -> Result<u32, String> {
    match word.parse::<u32>() {
        Ok(ticks @ 1..) => Ok(ticks),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(u32::MAX),
        _ => Err(format!("`{word}` is not a whole number of ticks, from 1")),
    }
}
