//! What is kept from one run to the next: the wins that unlock choices, and the runs that can be continued.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::replay::{Overwrite, write_whole};

const FORMAT: u32 = 1;
/// An older run drops off the list, and its recording stays.
const MOST_SUSPENDED: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    format: u32,
    /// Of campaigns, without mods or branches.
    #[serde(default)]
    pub wins: u32,
    /// The most stations of an endless run, without mods or branches.
    #[serde(default)]
    pub deepest: u32,
    /// Recordings of runs that are not over, the latest last.
    #[serde(default)]
    suspended: Vec<PathBuf>,
}

/// What a win can unlock. Each is the number of wins that it takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unlock {
    FirstTrait = 1,
    AllTraits = 2,
    Skills = 3,
    Equipment = 4,
}

impl Unlock {
    pub const ALL: [Self; 4] = [Self::FirstTrait, Self::AllTraits, Self::Skills, Self::Equipment];

    pub fn choice(self) -> &'static str {
        match self {
            Self::FirstTrait => "one trait",
            Self::AllTraits => "all of your traits",
            Self::Skills => "your skill levels",
            Self::Equipment => "your starting equipment",
        }
    }
}

impl Default for Profile {
    fn default() -> Self {
        Self { format: FORMAT, wins: 0, deepest: 0, suspended: Vec::new() }
    }
}

impl Profile {
    /// A missing file is a new profile. A damaged one is set aside, and the error says where.
    pub fn read(path: &Path) -> Result<Self, String> {
        let bytes = match std::fs::read(path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(Self::default());
            }
            read => read.map_err(|error| format!("{} cannot be read ({})", path.display(), error.kind()))?,
        };
        let parsed = ron::de::from_bytes::<Self>(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes));
        let why = match parsed {
            Ok(profile) if profile.format == FORMAT => return Ok(profile),
            Ok(_) => "is from a later version".to_owned(),
            Err(error) => format!("is damaged at line {}", error.span.start.line),
        };
        let aside = (1..)
            .map(|number| path.with_extension(format!("ron.old-{number}")))
            .find(|aside| !aside.exists())
            .expect("a free name");
        match std::fs::rename(path, &aside) {
            Ok(()) => Err(format!("Your profile {why}. It is kept as {}", aside.display())),
            Err(error) => {
                Err(format!("{} {why}, and cannot be set aside ({})", path.display(), error.kind()))
            }
        }
    }

    /// Changes the file as it now is, so that two games at once lose none of each other's wins.
    pub fn update(path: &Path, change: impl FnOnce(&mut Self)) -> Result<Self, String> {
        let mut profile = match Self::read(path) {
            Err(trouble) if path.exists() => return Err(trouble),
            read => read.unwrap_or_default(),
        };
        change(&mut profile);
        profile.write(path).map_err(|error| format!("Your profile cannot be saved ({})", error.kind()))?;
        Ok(profile)
    }

    fn write(&self, path: &Path) -> io::Result<()> {
        path.parent().iter().try_for_each(std::fs::create_dir_all)?;
        let text = ron::ser::to_string_pretty(self, Default::default()).map_err(io::Error::other)?;
        write_whole(path, (text + "\n").as_bytes(), Overwrite::Allowed).map(drop)
    }

    pub fn has(&self, unlock: Unlock) -> bool {
        self.wins >= unlock as u32
    }

    /// What is new, in words.
    pub fn gain_since(&self, before: &Self) -> Option<String> {
        let unlock = Unlock::ALL.into_iter().find(|&unlock| self.has(unlock) && !before.has(unlock));
        let record =
            (self.deepest > before.deepest).then(|| format!("Station {} is your deepest yet.", self.deepest));
        unlock.map(|unlock| format!("From now on you can choose {}.", unlock.choice())).or(record)
    }

    /// The latest whose recording is still there.
    pub fn suspended(&self) -> Option<&Path> {
        self.suspended.iter().map(PathBuf::as_path).rfind(|path| path.is_file())
    }

    pub fn suspend(&mut self, recording: &Path) {
        self.forget(recording);
        self.suspended.push(absolute(recording));
        self.suspended.drain(..self.suspended.len().saturating_sub(MOST_SUSPENDED));
    }

    pub fn forget(&mut self, recording: &Path) {
        self.suspended.retain(|path| *path != absolute(recording));
    }
}

/// The game may next be started from another folder.
fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
