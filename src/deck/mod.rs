//! Decks: the tile map, its text form, its validator and the generators.
//!
//! [`generate`] returns only decks that pass the validator.

mod areas;
mod crew;
mod diggers;
mod frontier;
mod furnish;
mod generate;
mod lifts;
mod map;
mod outfit;
mod prefab;
mod scatter;
#[cfg(test)]
mod tests;
mod text;
mod validate;
mod vaults;
mod windows;

pub use generate::{DeckError, DeckOrder, Generator, generate};
pub use map::{Deck, Mark, Tile, Zone};
