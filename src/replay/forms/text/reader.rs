//! Text to a replay: finds its lines, and joins those that go on. Every error names its line.

use super::draft::{Draft, add, expectation, short};
use super::words::{self, Word};
use super::{format_in_title, script};
use crate::replay::forms::binary::chunks::FORMAT;
use crate::replay::forms::fault::Fault;
use crate::replay::limits::{MAX_EXPECTATIONS, MAX_FILE_BYTES, MAX_LINES, MAX_LINES_AFTER_THE_END};
use crate::replay::model::Replay;
use crate::rules::NEWEST_EDITION;

/// A scenario's line, which has the most, holds no more.
const MOST_JOINED_WORDS: usize = 1024;

pub fn read(text: &str) -> Result<Replay, Fault> {
    let mut all_lines = words::worded_lines(without_a_torn_line(text));
    let mut lines = all_lines.by_ref().take(MAX_LINES).peekable();
    // What comes before the title is skipped, since it may be an email's greeting. An expectation is not, since it
    // could then never fail.
    let mut early_expectations = Vec::new();
    let format = lines.by_ref().find_map(|(line, number)| {
        if early_expectations.len() < MAX_EXPECTATIONS
            && words::starting_with("expect", line).is_some()
            && let Ok(expectation) = expectation(line)
        {
            early_expectations.push(expectation);
        }
        Some((format_in_title(line)?, number))
    });
    let (format, title_line) = format.ok_or(Fault::NotAReplay)?;
    if let Some(fault) = newer(format, text) {
        return Err(fault);
    }
    let mut draft = Draft::new();
    let (mut plain_words, mut lines_after_the_end) = (Vec::new(), 0);
    while let Some((line, number)) = lines.next() {
        if draft.replay.is_finished() {
            lines_after_the_end += 1;
            if lines_after_the_end > MAX_LINES_AFTER_THE_END {
                return Err(Fault::Limit("100,000 lines after `end`"));
            }
        } else if lines.peek().is_none_or(|(next, _)| !goes_on(next))
            && line.starts_with(|first: char| first.is_ascii_digit())
            && words::split_plain(line, &mut plain_words)
            && let Ok(stretch) = draft.inputs(&plain_words)
        {
            // A long replay is millions of such lines, so they are spared the tests for other kinds.
            draft.add_inputs(&stretch).map_err(|problem| Fault::Text { line: number, problem })?;
            continue;
        }
        let mut split = words::split(line);
        while let Some((more, number)) = lines.next_if(|(more, _)| goes_on(more)) {
            if let (Ok(words), false) = (&mut split, draft.replay.is_finished()) {
                join(words, more).map_err(|problem| Fault::Text { line: number, problem })?;
            }
        }
        draft.take(line, number, split).map_err(|problem| Fault::Text { line: number, problem })?;
    }
    for expectation in early_expectations {
        add(&mut draft.replay.expectations, expectation, MAX_EXPECTATIONS)
            .map_err(|problem| Fault::Text { line: title_line, problem })?;
    }
    if all_lines.next().is_some() {
        return Err(Fault::Limit("4 million lines with words in them"));
    }
    script::check(draft.replay.setup(), &draft.given)?;
    draft.finish().map_err(|problem| Fault::Text { line: title_line, problem })
}

/// Whether it belongs to the line before it.
fn goes_on(line: &str) -> bool {
    !line.starts_with(|first: char| first.is_ascii_alphanumeric())
        && matches!(words::unquoted(line).chars().next(), None | Some('+'))
}

/// Without `end`, a last line with no line end may have been cut, and what is left of it could mean something else.
fn without_a_torn_line(text: &str) -> &str {
    let is_end = |(line, _)| words::starting_with("end", line).is_some();
    match text.rsplit_once(['\n', '\r']) {
        Some((whole, last)) if !last.is_empty() && !words::worded_lines(text).take(MAX_LINES).any(is_end) => {
            whole
        }
        _ => text,
    }
}

/// The refusal of a later version's file, whose lines may mean nothing to this one.
fn newer(format: u32, text: &str) -> Option<Fault> {
    let setting = |name: &str| {
        words::worded_lines(text).take(MAX_LINES).find_map(|(line, _)| {
            match words::starting_with(name, line)?.as_slice() {
                [_, Word::Bare(value) | Word::Quoted(value)] => short(value).ok(),
                _ => None,
            }
        })
    };
    let what = match setting("edition").and_then(|edition| edition.parse::<u32>().ok()) {
        _ if format > u32::from(FORMAT) => format!("file format {format}"),
        Some(edition) if edition > NEWEST_EDITION => format!("rules edition {edition}"),
        _ => return None,
    };
    Some(Fault::Newer { what, version: setting("version").unwrap_or_default() })
}

/// Adds the quotation of a line that starts with `+` to the last word so far, and then any words that follow it.
fn join(words: &mut Vec<Word>, line: &str) -> Result<(), String> {
    if words.len() > MOST_JOINED_WORDS {
        return Err(format!("it is past the limit of {MOST_JOINED_WORDS} words for a line that goes on"));
    }
    let mut more = words::split(line)?.into_iter();
    match (words.last_mut(), more.next(), more.next()) {
        (_, None, _) => {}
        (Some(Word::Quoted(text)), ..) if text.len() > MAX_FILE_BYTES => {
            return Err("the quotation is past the limit of 16 MiB".to_owned());
        }
        (Some(Word::Quoted(text)), Some(Word::Bare(_)), Some(Word::Quoted(rest))) => {
            *text += &rest;
            words.extend(more);
        }
        _ => {
            return Err("a line that starts with + goes on with the quotation before it, as in `+ \"more\"`"
                .to_owned());
        }
    }
    Ok(())
}
