//! A replay that is being read from text, and what each kind of line adds to it.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::words::{self, Word, texts};
use super::{inputs, script};
use crate::deck::Generator;
use crate::replay::expect::Expectation;
use crate::replay::forms::binary::FIRST_OPTIONAL;
use crate::replay::limits::{
    MAX_BOOKMARKS, MAX_EXPECTATIONS, MAX_FILE_BYTES, MAX_LINE_BYTES, MAX_OPTIONAL_CHUNKS, MAX_SETUP_ENTRIES,
    MAX_TEXT_BYTES,
};
use crate::replay::model::{Bookmark, End, Header, Replay};
use crate::replay::recipe::Recipe;
use crate::replay::time::parse_time;
use crate::replay::track::{SeatInputs, Stretch, Track};
use crate::rules::{ModFile, TICKS_PER_SECOND, UNNAMED_EDITION, known_edition};
use crate::sim::{Checkpoint, Difficulty, Loadout, MAX_PLAYERS, Mode, Outcome, Script, Setup};

/// The keywords that may be given only once. The others may be repeated.
const SETTINGS: [&str; 12] = [
    "seed",
    "mode",
    "difficulty",
    "players",
    "generator",
    "size",
    "droids",
    "title",
    "branch",
    "version",
    "edition",
    "rules",
];
const OTHERS: [&str; 13] = [
    "loadout", "trait", "skills", "item", "mod", "text", "expect", "mark", "open", "bot", "chunk", "check",
    "end",
];

pub(super) struct Draft {
    pub replay: Replay,
    /// Each setting that has been given, with its line.
    pub given: BTreeMap<String, usize>,
}

/// Reads a line that starts with `expect`. Its words keep their case, since a mod's ids may differ by that alone.
pub(super) fn expectation(line: &str) -> Result<Expectation, String> {
    let words = words::unquoted(line).split('#').next().unwrap_or_default().split_whitespace().skip(1);
    words.collect::<Vec<_>>().join(" ").replace(['“', '”', '‘', '’'], "\"").parse()
}

fn number<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("`{word}` is not a whole number in range"))
}

fn one_of<T: Copy>(all: &[T], name: fn(T) -> &'static str, word: &str) -> Result<T, String> {
    let names: Vec<_> = all.iter().map(|&value| name(value)).collect();
    names
        .iter()
        .position(|&name| name == word)
        .map(|place| all[place])
        .ok_or_else(|| format!("`{word}` is not one of {}", names.join(", ")))
}

fn bytes(word: &str) -> Result<Vec<u8>, String> {
    let digits: Option<Vec<u32>> = word.chars().map(|digit| digit.to_digit(16)).collect();
    let digits = digits
        .filter(|digits| digits.len().is_multiple_of(2))
        .ok_or_else(|| format!("`{word}` is not pairs of hexadecimal digits"))?;
    Ok(digits.chunks(2).map(|pair| (pair[0] * 16 + pair[1]) as u8).collect())
}

fn array<const N: usize>(word: &str) -> Result<[u8; N], String> {
    bytes(word)?.try_into().map_err(|_| format!("`{word}` should be {} hexadecimal digits", 2 * N))
}

pub(super) fn short(text: &str) -> Result<String, String> {
    if text.len() <= MAX_TEXT_BYTES {
        Ok(text.to_owned())
    } else {
        Err("it is past the limit of 4 KiB".to_owned())
    }
}

pub(super) fn add<T>(list: &mut Vec<T>, item: T, most: usize) -> Result<(), String> {
    if list.len() == most {
        return Err(format!("it is past the limit of {most} such lines"));
    }
    list.push(item);
    Ok(())
}

impl Draft {
    pub fn new() -> Self {
        let header = Header {
            edition: UNNAMED_EDITION,
            rules_hash: None,
            mod_files: Vec::new(),
            game_version: env!("CARGO_PKG_VERSION").to_owned(),
            title: String::new(),
            setup: Setup::new(""),
            branch_tick: None,
        };
        Self { replay: Replay::begin(header), given: BTreeMap::new() }
    }

    pub fn take(
        &mut self,
        line: &str,
        number: usize,
        words: Result<Vec<Word>, String>,
    ) -> Result<(), String> {
        if line.len() > MAX_LINE_BYTES {
            return words.map(drop);
        }
        let keyword =
            words::unquoted(line).split(char::is_whitespace).next().unwrap_or_default().to_lowercase();
        let is_input = keyword.parse::<u32>().is_ok();
        if self.replay.is_finished() {
            // What follows the end may be an email's signature, so it is skipped unless it looks like part of the replay.
            let words = words.unwrap_or_default();
            let was_meant = keyword == "expect"
                || is_input && self.inputs(&texts(&words)).is_ok()
                || self.replay.setup().mode == Mode::Scenario && script::is_meant(line, &words);
            return if was_meant {
                Err("this comes after `end`, so it would count for nothing; move it up".to_owned())
            } else {
                Ok(())
            };
        }
        if keyword == "expect" {
            return add(&mut self.replay.expectations, expectation(line)?, MAX_EXPECTATIONS);
        }
        let words = words?;
        let mut values = texts(&words);
        // A seed, a title and a note keep their case even without quotation marks.
        if let ([Word::Bare(_), Word::Bare(_)], "seed" | "title")
        | ([Word::Bare(_), Word::Bare(_), Word::Bare(_)], "mark" | "open") = (&words[..], &*keyword)
        {
            let last = words.len() - 1;
            values[last] = words::unquoted(line)
                .split(|c: char| c.is_whitespace() || c == '#')
                .filter(|word| !word.is_empty())
                .nth(last)
                .unwrap_or_default();
        }
        match values.split_first() {
            None => Ok(()),
            Some(_) if is_input => {
                let stretch = self.inputs(&values)?;
                self.add_inputs(&stretch)
            }
            Some((keyword, _))
                if SETTINGS.contains(keyword)
                    && self.given.insert((*keyword).to_owned(), number).is_some() =>
            {
                Err(format!("`{keyword}` is given twice"))
            }
            Some((keyword, [value])) if SETTINGS.contains(keyword) => self.set(keyword, value),
            Some((keyword, _)) if SETTINGS.contains(keyword) => {
                Err(format!("`{keyword}` takes one value; put any spaces inside quotation marks"))
            }
            Some((keyword, _)) if script::is_keyword(keyword, self.replay.setup().mode) => {
                script::take(keyword, &words[1..], number, &mut self.replay)
            }
            Some((keyword, values)) => self.annotate(keyword, values),
        }
    }

    pub fn add_inputs(&mut self, stretch: &Stretch) -> Result<(), String> {
        self.replay
            .track
            .push_within_limits(stretch)
            .map_err(|limit| format!("it is past the limit of {limit}"))
    }

    pub fn inputs(&self, words: &[&str]) -> Result<Stretch, String> {
        let (ticks, rest) = words.split_first().ok_or("the line is empty")?;
        let (mut inputs, players) = (SeatInputs::default(), usize::from(self.replay.setup().players));
        if rest.is_empty() || rest.split(|&word| word == "|").count() != players {
            let whose = match players {
                1 => "one player".to_owned(),
                _ => format!("{players} players parted by |"),
            };
            return Err(format!("expected a number of ticks, then what is pressed or `wait`, for {whose}"));
        }
        for (input, words) in inputs.iter_mut().zip(rest.split(|&word| word == "|")) {
            words.iter().try_for_each(|word| inputs::add(input, word))?;
        }
        Ok(Stretch { inputs, ticks: number::<std::num::NonZeroU32>(ticks)?.get() })
    }

    fn set(&mut self, keyword: &str, value: &str) -> Result<(), String> {
        let header = &mut self.replay.header;
        match keyword {
            "seed" => header.setup.seed = short(value)?,
            "mode" => header.setup.mode = one_of(&Mode::ALL, Mode::name, value)?,
            "difficulty" => header.setup.difficulty = one_of(&Difficulty::ALL, Difficulty::name, value)?,
            "generator" => header.setup.generator = one_of(&Generator::ALL, Generator::name, value)?,
            "size" => header.setup.size = Some(number(value)?),
            "droids" => header.setup.droids = Some(number(value)?),
            "players" => {
                let players = number(value)
                    .ok()
                    .filter(|players| (1..=MAX_PLAYERS).contains(players) && self.replay.track.ticks() == 0);
                header.setup.players =
                    players.ok_or("`players` is from 1 to 4, and comes before the inputs")?;
                self.replay.track = Track::new(header.setup.players);
            }
            "title" => header.title = short(value)?,
            "branch" => header.branch_tick = Some(parse_time(value)?),
            "version" => header.game_version = short(value)?,
            "edition" => header.edition = known_edition(number(value)?).map_err(|error| error.to_string())?,
            _ => header.rules_hash = Some(u64::from_be_bytes(array(value)?)),
        }
        Ok(())
    }

    /// The last player's loadout. A lone player's needs no `loadout` line.
    fn loadout(&mut self) -> &mut Loadout {
        let loadouts = &mut self.replay.header.setup.loadouts;
        if loadouts.is_empty() {
            loadouts.push(Loadout::default());
        }
        loadouts.last_mut().expect("there is one")
    }

    fn annotate(&mut self, keyword: &str, values: &[&str]) -> Result<(), String> {
        let replay = &mut self.replay;
        match (keyword, values) {
            ("loadout" | "item", _) if replay.setup().mode == Mode::Scenario => {
                return Err(format!("a scenario has no `{keyword}`; it takes `player`, `cargo` and `cards`"));
            }
            ("loadout", []) => {
                add(&mut replay.header.setup.loadouts, Loadout::default(), MAX_PLAYERS.into())?
            }
            ("trait", [id]) => add(&mut self.loadout().traits, short(id)?, MAX_SETUP_ENTRIES)?,
            ("skills", [a, b, c, d]) => {
                self.loadout().skills = Some([number(a)?, number(b)?, number(c)?, number(d)?])
            }
            ("item", [id]) => self.loadout().item = Some(short(id)?),
            ("mod", [name]) => add(
                &mut replay.header.mod_files,
                ModFile { name: short(name)?, text: String::new() },
                MAX_SETUP_ENTRIES,
            )?,
            ("text", [text]) => {
                replay.header.mod_files.last_mut().ok_or("`text` comes after a `mod` line")?.text =
                    (*text).to_owned()
            }
            ("mark" | "open", [time, note @ ..]) if note.len() < 2 => {
                let bookmark = Bookmark {
                    tick: parse_time(time)?,
                    note: short(&note.concat())?,
                    is_opening: keyword == "open",
                };
                add(&mut replay.bookmarks, bookmark, MAX_BOOKMARKS)?;
            }
            ("bot", [style, ticks, prefer @ ..]) if prefer.len() < 2 => {
                let recipe = Recipe::read(style, ticks, prefer.first().copied())?;
                add(&mut replay.extras, recipe.to_chunk(), MAX_OPTIONAL_CHUNKS)?;
            }
            ("chunk", [kind, payload]) => {
                let kind = number(kind)
                    .ok()
                    .filter(|&kind| kind >= FIRST_OPTIONAL)
                    .ok_or("a chunk's kind is from 128 to 255")?;
                add(&mut replay.extras, (kind, bytes(payload)?), MAX_OPTIONAL_CHUNKS)?;
            }
            ("check", [second, checkpoints @ ..]) => {
                if number::<usize>(second)? != replay.checkpoints.len() + 1 {
                    return Err(format!(
                        "the next checkpoint is that of second {}; a line is missing or repeated",
                        replay.checkpoints.len() + 1
                    ));
                }
                for word in checkpoints {
                    replay.checkpoints.push(Checkpoint(array(word)?));
                }
                if replay.checkpoints.len() > (replay.ticks() / TICKS_PER_SECOND) as usize {
                    return Err(EDITED.to_owned());
                }
            }
            ("end", []) => replay.end = Some(End::Unchecked),
            ("end", ["crashed"]) => replay.end = Some(End::Crashed),
            ("end", [ticks, outcome, hash, checkpoint]) => {
                if number::<u32>(ticks)? != replay.ticks() {
                    return Err(EDITED.to_owned());
                }
                let outcome =
                    one_of(&[Outcome::Playing, Outcome::Won, Outcome::Lost], Outcome::name, outcome)?;
                replay.end = Some(End::Closed {
                    outcome,
                    hash: u64::from_be_bytes(array(hash)?),
                    checkpoint: Checkpoint(array(checkpoint)?),
                });
            }
            _ if keyword.contains('\u{1b}') => {
                return Err("it holds a terminal's colour codes; remove them".to_owned());
            }
            _ if keyword.contains('\0') => return Err("it holds a NUL character; remove it".to_owned()),
            _ if ["//", ";", "--", "/*"].iter().any(|start| keyword.starts_with(start)) => {
                return Err("a comment starts with `#`".to_owned());
            }
            _ if OTHERS.contains(&keyword) => {
                return Err(format!("`{keyword}` has the wrong number of values"));
            }
            _ => {
                let mut known = [&SETTINGS[..], &OTHERS].concat();
                if replay.setup().mode == Mode::Scenario {
                    known.retain(|known| !script::LOADOUT_KEYWORDS.contains(known));
                    known.extend(Script::keywords());
                }
                return Err(format!(
                    "`{keyword}` starts no kind of line; a line starts with a number of ticks, or with {}",
                    known.join(", ")
                ));
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Replay, String> {
        if let Some(missing) = ["seed", "mode"].into_iter().find(|&setting| !self.given.contains_key(setting))
        {
            return Err(format!("this replay has no `{missing}` line"));
        }
        // A recording's `version` follows its inputs, so with neither, some of the set-up may be missing.
        if !self.replay.is_finished() && self.replay.ticks() == 0 && !self.given.contains_key("version") {
            return Err("this replay is cut short, with no inputs and no `end`".to_owned());
        }
        // What the binary form could not hold would be lost in converting.
        self.replay.setup().check_shape().map_err(|error| error.to_string())?;
        let carried = self
            .replay
            .header
            .mod_files
            .iter()
            .map(|file| file.text.len())
            .chain(self.replay.extras.iter().map(|(_, payload)| payload.len()));
        if carried.sum::<usize>() > MAX_FILE_BYTES * 3 / 4 {
            return Err("its mod and chunks are past the limit of 12 MiB".to_owned());
        }
        Ok(self.replay)
    }
}

const EDITED: &str = "the inputs are not as long as they were recorded; if they were edited, delete the `check` lines and leave a bare `end`";
