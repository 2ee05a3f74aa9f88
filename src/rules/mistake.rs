//! What is wrong with a set of rules, and how that is put to whoever wrote them.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::catalogue::RuleFiles;
use super::mod_file::ModFile;
use super::outline::{Outline, line_at, names_in};

/// A message quotes the file, which may be a stranger's.
const MAX_MESSAGE_CHARS: usize = 1000;

/// A mistake in a rule file. It starts with the file's name: `modules.ron:14: attack: expected…`.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(String);

impl RulesError {
    pub(super) fn new(message: impl Display) -> Self {
        let message = message.to_string();
        let glyphs = message.chars().map(|glyph| if glyph.is_control() { '\u{fffd}' } else { glyph });
        Self(glyphs.take(MAX_MESSAGE_CHARS).collect())
    }
}

#[derive(Debug)]
pub(super) struct Mistake {
    /// See [`super::outline`].
    pub path: String,
    pub problem: String,
    /// Where the parser met it. The rest are found by their path.
    pub offset: Option<usize>,
    /// The other files that may be the cause, likeliest first.
    rivals: Vec<&'static str>,
}

pub(super) type Checked = Result<(), Mistake>;

impl Mistake {
    pub fn new(path: impl Display, problem: impl Display) -> Self {
        Self { path: path.to_string(), problem: problem.to_string(), offset: None, rivals: Vec::new() }
    }

    /// A name that `file` should have, and has not.
    pub fn unknown(path: impl Display, id: &str, what: &str, file: &'static str) -> Self {
        Self::new(path, format_args!("`{id}` is not {what} in {file}")).against(&[file])
    }

    pub fn against(mut self, rivals: &[&'static str]) -> Self {
        self.rivals.extend(rivals);
        self
    }

    /// `files` are those that were read, `mod_files` among them.
    pub fn report(self, mut files: RuleFiles<'_>, mod_files: &[ModFile]) -> RulesError {
        let Self { path, problem, offset, rivals } = self;
        let stem = names_in(&path).next().unwrap_or_default();
        let named = files.by_name().into_iter().find(|(file, _)| file.strip_suffix(".ron") == Some(stem));
        let (file, &mut text) = named.expect("a path starts with its file");
        let line = line_at(text, offset.unwrap_or_else(|| Outline::new(file, text).find_value(&path)));
        let field = names_in(&path).skip(1).last().map(|field| format!("{field}: ")).unwrap_or_default();

        // A built-in file is right by itself, so the blame goes to the mod's file that made it wrong.
        let modded = || mod_files.iter().map(|file| &*file.name);
        let mut suspects = [file].into_iter().chain(rivals).chain(modded());
        match suspects.find(|&suspect| modded().any(|name| name == suspect)) {
            Some(cause) if cause != file => RulesError::new(format_args!(
                "{cause}: it does not suit the built-in {file} (line {line}: {field}{problem}); \
                 undo that change, or give the mod a {file} that suits it"
            )),
            _ => RulesError::new(format_args!("{file}:{line}: {field}{problem}")),
        }
    }
}

pub(super) fn require(holds: bool, path: impl Display, problem: impl Display) -> Checked {
    if holds { Ok(()) } else { Err(Mistake::new(path, problem)) }
}

/// No two rows of the list at `path` have the same id.
pub(super) fn unique_ids<'a>(path: &str, ids: impl Iterator<Item = &'a str>) -> Checked {
    let mut seen = BTreeSet::new();
    ids.enumerate().try_for_each(|(row, id)| {
        require(seen.insert(id), format_args!("{path}.{row}.id"), format_args!("`{id}` is used twice"))
    })
}
