//! A scenario's lines as words, and the limits that hold whatever the rules.

use std::fmt;

use super::kinds::{KINDS, LineKind, PIECE, ROW};
use crate::rules::MAX_DECK_EDGE;

const MAX_LINES: usize = 1000;
const MAX_LINE_BYTES: usize = 2 << 10;

/// All of a scenario's own lines, in order. It is empty in every other mode.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    lines: Vec<ScriptLine>,
}

/// A known keyword, with as many values as it takes.
#[derive(Clone, Debug)]
pub struct ScriptLine {
    pub(super) kind: &'static LineKind,
    words: Vec<String>,
    /// Where it stood in a text file.
    number: Option<usize>,
}

/// What is wrong with a scenario, and in which line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Mistake(String);

impl Script {
    pub fn keywords() -> impl Iterator<Item = &'static str> {
        KINDS.iter().map(|kind| kind.keyword)
    }

    pub fn lines(&self) -> &[ScriptLine] {
        &self.lines
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn draws_a_deck(&self) -> bool {
        self.rows().next().is_some() || self.piece().is_some()
    }

    pub fn push(&mut self, line: ScriptLine) -> Result<(), String> {
        if self.lines.len() == MAX_LINES {
            return Err(format!("it is past the limit of {MAX_LINES} lines for a scenario"));
        }
        if line.keyword() == PIECE && self.draws_a_deck() || line.is_row() && self.piece().is_some() {
            return Err(
                "a deck is drawn by `row` lines or by one `piece`, and this one is drawn above".to_owned()
            );
        }
        if line.is_row() && self.rows().count() == usize::from(MAX_DECK_EDGE) {
            return Err(format!("it is past the limit of {MAX_DECK_EDGE} rows"));
        }
        self.lines.push(line);
        Ok(())
    }

    pub(super) fn piece(&self) -> Option<&ScriptLine> {
        self.lines.iter().find(|line| line.keyword() == PIECE)
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &ScriptLine> {
        self.lines.iter().filter(|line| line.is_row())
    }
}

impl ScriptLine {
    pub fn new(keyword: &str, words: &[&str], number: Option<usize>) -> Result<Self, String> {
        let kind = KINDS.iter().find(|kind| kind.keyword == keyword);
        let kind = kind.ok_or_else(|| format!("`{keyword}` starts no line of a scenario"))?;
        if words.iter().map(|word| word.len() + 1).sum::<usize>() > MAX_LINE_BYTES {
            return Err("it is past the limit of 2 KiB for a scenario's line".to_owned());
        }
        let mut line = Self { kind, words: words.iter().map(|&word| word.to_owned()).collect(), number };
        if !kind.counts.contains(&line.values().len()) {
            return Err(kind.misshapen());
        }
        if line.is_row() {
            // The void at a row's end counts for nothing, and a word processor makes one character of three dots.
            line.words[0] = line.words[0].trim_end().replace('…', "...");
            if line.words[0].chars().count() > usize::from(MAX_DECK_EDGE) {
                return Err(format!("it is past the limit of {MAX_DECK_EDGE} tiles for a row"));
            }
        }
        Ok(line)
    }

    pub fn keyword(&self) -> &'static str {
        self.kind.keyword
    }

    /// What follows the keyword.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    pub fn number(&self) -> Option<usize> {
        self.number
    }

    pub fn is_row(&self) -> bool {
        self.keyword() == ROW
    }

    /// Commas part values as spaces do, so `3,1` is two.
    pub(super) fn values(&self) -> Vec<&str> {
        let words = self.words.iter().map(String::as_str);
        if self.is_row() {
            return words.collect();
        }
        words.flat_map(|word| word.split(',')).filter(|value| !value.is_empty()).collect()
    }

    pub(super) fn mistake(&self, problem: impl fmt::Display) -> Mistake {
        Mistake(match self.number {
            Some(number) => format!("line {number}: {problem}"),
            None => format!("the scenario's line `{self}`: {problem}"),
        })
    }
}

/// Where a line stood is no part of the run, and only the text form knows it.
impl PartialEq for ScriptLine {
    fn eq(&self, other: &Self) -> bool {
        self.keyword() == other.keyword() && self.words == other.words
    }
}

impl Eq for ScriptLine {}

impl fmt::Display for ScriptLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.keyword())?;
        for word in &self.words {
            if self.is_row() { write!(f, " \"{word}\"")? } else { write!(f, " {word}")? }
        }
        Ok(())
    }
}
