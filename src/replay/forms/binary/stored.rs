//! The types that a `.stow` file holds, apart from the simulation's own so that those can change.
//!
//! Postcard goes by position: never reorder or remove a field or a variant. Variants may be appended.

use std::fmt;
use std::io::Read;

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::script::STAND_IN_SIZE;
use crate::deck::Generator;
use crate::replay::limits::MAX_SETUP_ENTRIES;
use crate::replay::model;
use crate::rules::ModFile;
use crate::sim::{self, Checkpoint, Setup};

/// Declares a stored enum of plain variants, with its conversions.
macro_rules! mirror {
    ($stored:ident = $live:ty { $($variant:ident),* }) => {
        #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
        enum $stored { $($variant),* }

        impl From<$live> for $stored {
            fn from(live: $live) -> Self {
                match live { $(<$live>::$variant => Self::$variant),* }
            }
        }

        impl From<$stored> for $live {
            fn from(stored: $stored) -> Self {
                match stored { $($stored::$variant => Self::$variant),* }
            }
        }
    };
}

mirror!(Layout = Generator { Diggers, Scatter, Frontier, Prefab });
mirror!(Difficulty = sim::Difficulty { Easy, Normal, Hard });
mirror!(Outcome = sim::Outcome { Playing, Won, Lost });

/// A short list. An empty entry is a byte in a file and dozens in memory, so a long one is refused as it is read.
fn bounded_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    struct BoundedList<T>(Vec<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for BoundedList<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "up to {MAX_SETUP_ENTRIES} entries")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut entries: A) -> Result<Vec<T>, A::Error> {
            while let Some(entry) = entries.next_element()? {
                if self.0.len() == MAX_SETUP_ENTRIES {
                    return Err(Error::invalid_length(MAX_SETUP_ENTRIES + 1, &self));
                }
                self.0.push(entry);
            }
            Ok(self.0)
        }
    }

    deserializer.deserialize_seq(BoundedList(Vec::new()))
}

/// The start of every set-up chunk in every format, so that any build can say which version a file needs.
#[derive(Serialize, Deserialize)]
pub struct Origin {
    pub game_version: String,
    pub edition: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    origin: Origin,
    rules: Rules,
    seed: String,
    mode: Mode,
    difficulty: Difficulty,
    players: u8,
    title: String,
    branch_tick: Option<u32>,
}

#[derive(Serialize, Deserialize)]
enum Rules {
    Edition {
        hash: Option<[u8; 8]>,
    },
    /// Each file that replaces one of the edition's, as its name and its text.
    Modded {
        hash: Option<[u8; 8]>,
        #[serde(deserialize_with = "bounded_list")]
        files: Vec<(String, String)>,
    },
}

#[derive(Serialize, Deserialize)]
enum Mode {
    Skirmish {
        layout: Layout,
        size: Option<u16>,
        droids: Option<u16>,
    },
    Campaign {
        #[serde(deserialize_with = "bounded_list")]
        loadouts: Vec<Loadout>,
    },
    Endless {
        #[serde(deserialize_with = "bounded_list")]
        loadouts: Vec<Loadout>,
    },
    Tutorial,
}

#[derive(Serialize, Deserialize)]
struct Loadout {
    #[serde(deserialize_with = "bounded_list")]
    traits: Vec<String>,
    skills: Option<[u8; 4]>,
    item: Option<String>,
}

impl From<sim::Loadout> for Loadout {
    fn from(sim::Loadout { traits, skills, item }: sim::Loadout) -> Self {
        Self { traits, skills, item }
    }
}

impl From<Loadout> for sim::Loadout {
    fn from(Loadout { traits, skills, item }: Loadout) -> Self {
        Self { traits, skills, item }
    }
}

impl From<&model::Header> for Header {
    fn from(header: &model::Header) -> Self {
        let Setup { ref seed, mode, difficulty, players, generator, size, droids, ref loadouts, script: _ } =
            header.setup;
        let files: Vec<_> =
            header.mod_files.iter().map(|file| (file.name.clone(), file.text.clone())).collect();
        let hash = header.rules_hash.map(u64::to_le_bytes);
        let loadouts = loadouts.iter().cloned().map(Loadout::from).collect();
        Self {
            origin: Origin { game_version: header.game_version.clone(), edition: header.edition },
            rules: if files.is_empty() { Rules::Edition { hash } } else { Rules::Modded { hash, files } },
            seed: seed.clone(),
            mode: match mode {
                sim::Mode::Skirmish => Mode::Skirmish { layout: generator.into(), size, droids },
                sim::Mode::Campaign => Mode::Campaign { loadouts },
                sim::Mode::Endless => Mode::Endless { loadouts },
                sim::Mode::Tutorial => Mode::Tutorial,
                sim::Mode::Scenario => {
                    Mode::Skirmish { layout: generator.into(), size: STAND_IN_SIZE, droids }
                }
            },
            difficulty: difficulty.into(),
            players,
            title: header.title.clone(),
            branch_tick: header.branch_tick,
        }
    }
}

impl From<Header> for model::Header {
    fn from(header: Header) -> Self {
        let Header { origin, rules, seed, mode, difficulty, players, title, branch_tick } = header;
        let (hash, files) = match rules {
            Rules::Edition { hash } => (hash, Vec::new()),
            Rules::Modded { hash, files } => (hash, files),
        };
        let plain = Setup { difficulty: difficulty.into(), players, ..Setup::new(seed) };
        let live = |loadouts: Vec<Loadout>| loadouts.into_iter().map(sim::Loadout::from).collect();
        let setup = match mode {
            Mode::Skirmish { layout, size, droids } => {
                Setup { generator: layout.into(), size, droids, ..plain }
            }
            Mode::Campaign { loadouts } => {
                Setup { mode: sim::Mode::Campaign, loadouts: live(loadouts), ..plain }
            }
            Mode::Endless { loadouts } => {
                Setup { mode: sim::Mode::Endless, loadouts: live(loadouts), ..plain }
            }
            Mode::Tutorial => Setup { mode: sim::Mode::Tutorial, ..plain },
        };
        Self {
            edition: origin.edition,
            rules_hash: hash.map(u64::from_le_bytes),
            branch_tick,
            mod_files: files.into_iter().map(|(name, text)| ModFile { name, text }).collect(),
            game_version: origin.game_version,
            title,
            setup,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct End {
    pub ticks: u32,
    how: Ending,
}

#[derive(Serialize, Deserialize)]
enum Ending {
    Closed { outcome: Outcome, hash: [u8; 8], checkpoint: [u8; 6] },
    Crashed,
    Unchecked,
}

impl End {
    pub fn new(ticks: u32, end: model::End) -> Self {
        let how = match end {
            model::End::Closed { outcome, hash, checkpoint } => {
                Ending::Closed { outcome: outcome.into(), hash: hash.to_le_bytes(), checkpoint: checkpoint.0 }
            }
            model::End::Crashed => Ending::Crashed,
            model::End::Unchecked => Ending::Unchecked,
        };
        Self { ticks, how }
    }
}

impl From<End> for model::End {
    fn from(end: End) -> Self {
        match end.how {
            Ending::Closed { outcome, hash, checkpoint } => Self::Closed {
                outcome: outcome.into(),
                hash: u64::from_le_bytes(hash),
                checkpoint: Checkpoint(checkpoint),
            },
            Ending::Crashed => Self::Crashed,
            Ending::Unchecked => Self::Unchecked,
        }
    }
}

/// Some ticks, in the code of `input_code.rs`, and the checkpoints of the seconds that end in them.
#[derive(Serialize, Deserialize)]
pub struct Ticks {
    steps: Steps,
    pub checkpoints: Vec<[u8; 6]>,
}

#[derive(Serialize, Deserialize)]
enum Steps {
    Plain(Vec<u8>),
    Deflated(Vec<u8>),
}

impl Ticks {
    /// Code that would shrink more than this is left plain, so that no file unpacks to more than so many times its size.
    const MOST_INFLATION: usize = 4;

    pub fn new(code: Vec<u8>, checkpoints: Vec<[u8; 6]>) -> Self {
        let mut packed = Vec::new();
        DeflateEncoder::new(&code[..], Compression::best())
            .read_to_end(&mut packed)
            .expect("memory takes any write");
        let is_worth_it = (packed.len() + 1..=packed.len() * Self::MOST_INFLATION).contains(&code.len());
        Self { steps: if is_worth_it { Steps::Deflated(packed) } else { Steps::Plain(code) }, checkpoints }
    }

    pub fn code(&self) -> Option<Vec<u8>> {
        let packed = match &self.steps {
            Steps::Plain(code) => return Some(code.clone()),
            Steps::Deflated(packed) => packed,
        };
        let (most, mut code) = (packed.len() * Self::MOST_INFLATION, Vec::new());
        DeflateDecoder::new(&packed[..]).take(most as u64 + 1).read_to_end(&mut code).ok()?;
        Some(code).filter(|code| code.len() <= most)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Bookmark {
    tick: u32,
    note: String,
    is_opening: bool,
}

impl From<model::Bookmark> for Bookmark {
    fn from(model::Bookmark { tick, note, is_opening }: model::Bookmark) -> Self {
        Self { tick, note, is_opening }
    }
}

impl From<Bookmark> for model::Bookmark {
    fn from(Bookmark { tick, note, is_opening }: Bookmark) -> Self {
        Self { tick, note, is_opening }
    }
}
