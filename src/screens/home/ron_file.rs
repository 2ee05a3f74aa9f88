//! The small RON files that last between launches. A damaged one is set aside with a message, and never lost.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use ron::error::SpannedError;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::storage::{Hold, Overwrite, Storage, cause};

/// Another game holds such a file only for as long as it takes to write it.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(serde::Deserialize)]
struct Header {
    format: u32,
}

/// Why a file gave no value.
#[derive(Debug)]
pub struct LoadError {
    /// For the player.
    pub message: String,
    /// Whether the file has been moved, so that a new one can be written without losing it.
    is_set_aside: bool,
}

pub struct Updated<T> {
    /// What the file now holds, if it could be written.
    pub saved: Option<T>,
    /// For the player.
    pub message: Option<String>,
}

/// A type that is stored as one file. Its first field is `format`.
pub trait RonFile: Default + Serialize + DeserializeOwned {
    /// What messages call the file.
    const NAME: &str;
    const FORMAT: u32;

    /// Brings what was read from a file in `folder` up to the newest format.
    fn migrate(&mut self, _storage: &dyn Storage, _folder: &Path) {}

    /// A missing file gives the default.
    fn read(storage: &dyn Storage, path: &Path) -> Result<Self, LoadError> {
        let left_in_place = |message| LoadError { message, is_set_aside: false };
        let bytes = match storage.read(path, usize::MAX) {
            Ok(bytes) => bytes,
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(Self::default());
            }
            Err(error) => {
                return Err(left_in_place(format!("{} cannot be read ({})", path.display(), error.kind())));
            }
        };
        let mut value = Self::parse(&bytes).map_err(|why| match set_aside(storage, path) {
            Ok(aside) => LoadError {
                message: format!("Your {} {why}. It is kept as {}", Self::NAME, aside.display()),
                is_set_aside: true,
            },
            Err(error) => left_in_place(format!(
                "{} {why}, and cannot be set aside ({})",
                path.display(),
                cause(&error)
            )),
        })?;
        value.migrate(storage, path.parent().unwrap_or(path));
        Ok(value)
    }

    /// Reads every earlier format too, so a field that is added needs a default.
    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        if text.trim().is_empty() {
            return Err("is empty".to_owned());
        }
        if ron::from_str::<Header>(&text).is_ok_and(|header| header.format > Self::FORMAT) {
            return Err("is from a later version".to_owned());
        }
        ron::from_str(&text).map_err(|error| damage(&text, &error))
    }

    /// Holds the file and reads it again before changing it, so that another game's changes are kept.
    fn update(storage: &dyn Storage, path: &Path, change: impl FnOnce(&mut Self)) -> Updated<Self> {
        let unsaved = |error: io::Error| Updated {
            saved: None,
            message: Some(format!("Your {} cannot be saved ({})", Self::NAME, cause(&error))),
        };
        let hold = match make_folder_and_hold(storage, path) {
            Ok(hold) => hold,
            Err(error) => return unsaved(error),
        };
        let (mut value, message) = match Self::read(storage, path) {
            Ok(value) => (value, None),
            Err(error) if error.is_set_aside => (Self::default(), Some(error.message)),
            Err(error) => return Updated { saved: None, message: Some(error.message) },
        };
        change(&mut value);
        match write(storage, &hold, &value) {
            Ok(()) => Updated { saved: Some(value), message },
            Err(error) => unsaved(error),
        }
    }
}

/// The parser's own complaint about another language's comment does not name it.
fn damage(text: &str, error: &SpannedError) -> String {
    let has_foreign_comment = |line: &str| {
        let code = line.split("//").next().unwrap_or_default();
        code.contains('#') && !code.contains('"')
    };
    match text.lines().take(error.span.end.line).position(has_foreign_comment) {
        Some(row) => format!("is damaged at line {} (a comment starts with `//`, not `#`)", row + 1),
        None => format!("is damaged at line {} ({})", error.span.start.line, error.code),
    }
}

/// Renames the file to the first free `.ron.old-N`.
fn set_aside(storage: &dyn Storage, path: &Path) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let aside = path.with_extension(format!("ron.old-{number}"));
        match storage.rename(path, &aside) {
            Ok(()) => return Ok(aside),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error),
        }
    }
}

fn make_folder_and_hold(storage: &dyn Storage, path: &Path) -> io::Result<Hold> {
    if let Some(folder) = path.parent() {
        storage.create_folder(folder)?;
    }
    Ok(storage.hold_within(path, PATIENCE)?)
}

fn write(storage: &dyn Storage, hold: &Hold, value: &impl Serialize) -> io::Result<()> {
    let text = ron::ser::to_string_pretty(value, Default::default()).map_err(io::Error::other)?;
    storage.write_held(hold, (text + "\n").as_bytes(), Overwrite::Allowed).map(drop)
}
