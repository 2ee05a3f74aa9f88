//! The typed, validated catalogue from `assets/rules`, in numbered editions.
//!
//! A [`Rules`] value has passed validation: every reference in it resolves, so looking up a kind
//! cannot fail.

mod campaign;
mod card;
mod catalogue;
mod check;
mod check_campaign;
mod check_decks;
mod check_limits;
mod check_tutorial;
mod decks;
mod droid;
mod edition;
mod firmware;
mod fixture;
mod hash;
mod limits;
mod mistake;
#[cfg(test)]
mod mistake_tests;
mod mod_file;
mod module;
#[cfg(test)]
mod mutant_tests;
pub mod mutants;
mod outline;
mod rooms;
mod syntax;
mod tables;
mod tuning;
mod tutorial;
mod units;

pub use campaign::{Aim, Encounter};
pub use card::{Exploit, Face, Suit, TerminalOrder, Twist, Utility};
#[cfg(test)]
pub use catalogue::Written;
pub use catalogue::{CardKind, DroidKind, FixtureKind, ModuleKind, RuleFiles, Rules, StationKind, TraitKind};
pub use decks::{Diggers, Frontier, Furnishing, Generator, Outfit, Prefab, Scatter, Theme};
pub use droid::{Area, Duty, Tactic};
pub use edition::{CURRENT_EDITION, UNNAMED_EDITION};
pub use firmware::Skill;
pub use fixture::{Blast, Boon, Find, FixtureRole, Stock};
pub use mistake::RulesError;
pub use mod_file::ModFile;
pub use module::{Delivery, Drive, Mount, Part, Sense, Slot, Tech, Weapon};
pub use rooms::{Look, PASSAGE_WIDTH, Plan, Purpose, RoomTemplate, SPAWN_GLYPH};
pub use tuning::{AlertLevel, Handicap, Pace, Toughness};
pub use tutorial::{Exercise, Stop};
#[cfg(test)]
pub use units::Span;
pub use units::{Centimetres, Name, Percent, Sound, TICKS_PER_SECOND};

/// The longest edge of a deck, in tiles.
pub const MAX_DECK_EDGE: u16 = 256;
/// The most droids on one deck.
pub const MAX_DROIDS: u16 = 2000;
/// The most modules in one chassis.
pub const MAX_SLOTS: u8 = 12;
/// The furthest that a lamp shines, in tiles.
pub const MAX_LAMP_REACH: u8 = 5;

/// The most decks of one station: the hangar's, one above it and one below.
pub const MAX_DECKS: u16 = 3;

/// What the rules and the command line call a Charge cell.
pub const CELL_ID: &str = "cell";
