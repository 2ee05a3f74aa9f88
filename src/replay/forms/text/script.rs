//! A scenario's lines in the text form.

use std::collections::BTreeMap;

use super::words::{Word, quote, texts, unquoted};
use crate::replay::forms::fault::Fault;
use crate::replay::model::Replay;
use crate::sim::{Mode, Script, ScriptLine, Setup};

/// A scenario has no loadouts, and gives its own meaning to those of these that it has.
pub const LOADOUT_KEYWORDS: [&str; 4] = ["loadout", "trait", "skills", "item"];
const SKIRMISH_SETTINGS: [&str; 3] = ["generator", "size", "droids"];

/// The mode may be given below a scenario's lines, so most of them are taken whatever it is so far.
pub fn is_keyword(keyword: &str, mode: Mode) -> bool {
    Script::keywords().any(|known| known == keyword)
        && (mode == Mode::Scenario || !LOADOUT_KEYWORDS.contains(&keyword))
}

/// `words` are those after the keyword, and `number` is the line's.
pub fn take(keyword: &str, words: &[Word], number: usize, replay: &mut Replay) -> Result<(), String> {
    // A bare word has lost its capitals, and all from its first `#` on.
    if keyword == "row" && !matches!(words, [Word::Quoted(_)]) {
        return Err("a row is one quotation, as in `row \"%@..%\"`".to_owned());
    }
    if replay.ticks() > 0 {
        return Err(format!("`{keyword}` says how a scenario starts, so it comes before the inputs"));
    }
    replay.header.setup.script.push(ScriptLine::new(keyword, &texts(words), Some(number))?)
}

/// Whether a line after `end` is a scenario's, and not a letter's. One that starts with a capital or `the` is taken for prose.
pub fn is_meant(line: &str, words: &[Word]) -> bool {
    let words = texts(words);
    let Some((&keyword, rest)) = words.split_first() else { return false };
    keyword != "the" && unquoted(line).starts_with(keyword) && ScriptLine::new(keyword, rest, None).is_ok()
}

/// Whether the lines suit the mode. `settings` has the line of each that was given.
pub fn check(setup: &Setup, settings: &BTreeMap<String, usize>) -> Result<(), Fault> {
    let Some(&mode_line) = settings.get("mode") else { return Ok(()) };
    let fault = |line, problem| Err(Fault::Text { line, problem });
    if setup.mode != Mode::Scenario {
        let Some(first) = setup.script.lines().first() else { return Ok(()) };
        let problem =
            format!("`{}` is for `mode scenario`, and this is `mode {}`", first.keyword(), setup.mode.name());
        return fault(first.number().unwrap_or(mode_line), problem);
    }
    for setting in SKIRMISH_SETTINGS {
        if let Some(&line) = settings.get(setting) {
            return fault(
                line,
                format!("`{setting}` is for a skirmish; a scenario draws its deck in `row` lines"),
            );
        }
    }
    if !setup.loadouts.is_empty() {
        return fault(
            mode_line,
            "`mode scenario` comes before any `trait` or `skills`, and takes no `loadout` or `item`"
                .to_owned(),
        );
    }
    if !setup.script.draws_a_deck() {
        return fault(mode_line, "a scenario draws its deck in `row` lines, and this has none".to_owned());
    }
    Ok(())
}

pub fn write(setup: &Setup) -> impl Iterator<Item = String> {
    setup.script.lines().iter().map(|line| {
        let is_plain = |word: &str| {
            let is_safe = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' | b':' | b',');
            !line.is_row() && !word.is_empty() && word.bytes().all(is_safe)
        };
        let mut text = line.keyword().to_owned();
        for word in line.words() {
            text.push(' ');
            text += &if is_plain(word) { word.clone() } else { quote(word) };
        }
        text
    })
}
