//! Decks: the tile map, its text form, its validator and the generators.
//!
//! [`generate`] returns only decks that pass the validator.

mod areas;
mod classes;
mod crew;
mod diggers;
mod dressing;
mod frontier;
mod furnish;
mod generate;
mod lair;
mod lifts;
mod map;
mod outfit;
mod pickups;
mod pieces;
mod prefab;
mod scatter;
#[cfg(test)]
mod tests;
mod text;
mod tutorial;
mod validate;
mod vaults;
mod windows;

pub use crate::rules::Generator;
pub use classes::secure;
pub use dressing::{Dressing, dress};
pub use generate::{DeckError, DeckOrder, generate, generate_or_fall_back};
pub use map::{Deck, Occupant, Tile, Zone};
pub use validate::Flaw;
