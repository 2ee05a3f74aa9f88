//! Decks: the tile map, its text form, its validator and the generators.
//!
//! [`generate`] returns only decks that pass the validator.

mod areas;
mod crew;
mod diggers;
mod furnish;
mod generate;
mod map;
mod scatter;
mod text;
mod validate;
mod vaults;
mod windows;

pub use generate::{DeckError, DeckOrder, Generator, generate};
pub use map::{Deck, Mark, Tile, Zone};
