//! The typed, validated catalogue from `assets/rules`, in numbered editions.
//!
//! A [`Rules`] value has passed validation: every reference in it resolves, so looking up a kind
//! cannot fail.
//!
//! Text goes through [`source`], which parses it into the types of the rule files. [`validate`] then holds each
//! value to its [`bounds`] and checks the values against one another, and [`catalogue`] turns ids into indices.

mod bounds;
mod catalogue;
mod edition;
mod hash;
mod idle;
pub mod mutants;
mod source;
#[cfg(test)]
mod tests;
mod validate;

// The types of the rule files. Comments in released editions point to these files, so they stay where they are.
mod action;
mod campaign;
mod card;
mod collapse;
mod decks;
mod droid;
mod duel;
mod field;
mod firmware;
mod fitting_out;
mod fixture;
mod guardian;
mod ladder;
mod machine;
mod module;
mod perk;
mod piece;
mod rooms;
mod score;
mod tuning;
mod tutorial;
mod units;

pub use action::{Action, Effect};
pub use campaign::{Aim, Encounter};
pub use card::{CardEffect, Exploit, Suit, TerminalOrder, Twist, Utility};
pub use catalogue::GuardianKind;
#[cfg(test)]
pub use catalogue::RuleValues;
pub use catalogue::{
    CardKind, DroidKind, FirmwareKind, FixtureKind, ModuleKind, PieceKind, Rules, StationKind, TraitKind,
    VariantKind,
};
pub use collapse::Collapse;
pub use decks::{Diggers, Frontier, Furnishing, Generator, Outfit, Prefab, Theme};
pub use droid::{Area, Duty, Tactic};
pub use duel::{Amount, CardDeed, Clause, DuelRule, OpenDuels, SideEffect, When};
pub use edition::{NEWEST_EDITION, UNNAMED_EDITION, UnknownEdition, known_edition};
pub use field::{Caution, Drag, FieldKind, FieldSpec, Footing, Layer, Spill};
pub use firmware::Skill;
pub use fitting_out::{Density, Hazard, Hazards, PieceSiting, Watch};
pub use fixture::{Blast, Boon, Find, FixtureRole, Stock};
pub use guardian::{GuardianSpec, LONGEST_ROOM_EDGE, PhaseSpec};
pub use ladder::{Ladder, Quirk, Security};
pub use machine::{Device, DeviceWork, Sensor};
pub use module::{Delivery, Drive, Mount, Part, Sense, Slot, Tech, Volley, Weapon};
pub use perk::Perk;
pub use piece::{ClassDoor, Facing, LARGEST_PIECE, Pool};
pub use rooms::{Look, PASSAGE_WIDTH, Plan, Purpose, RoomTemplate, SPAWN_GLYPH};
pub use score::Scoring;
pub use source::{ModFile, RuleFiles, RulesError};
pub use tuning::{AlertLevel, Handicap, Pace, Toughness};
pub use tutorial::{Exercise, Stop};
#[cfg(test)]
pub use units::Span;
pub use units::{Centimetres, Milliseconds, Name, Percent, Sound, TICKS_PER_SECOND};

/// The longest edge of a deck, in tiles.
pub const MAX_DECK_EDGE: u16 = 256;
/// The most droids on one deck.
pub const MAX_DROIDS: u16 = 2000;
/// The highest class of droid.
pub const MAX_CLASS: u8 = 5;
/// The most modules in one chassis.
pub const MAX_SLOTS: u8 = 12;
/// The furthest that a lamp shines, in tiles.
pub const MAX_LAMP_REACH: u8 = 5;

/// The most decks of one station: the hangar's, one above it and one below.
pub const MAX_DECKS: u16 = 3;

/// What the rules and the command line call a Charge cell.
pub const CELL_ID: &str = "cell";
