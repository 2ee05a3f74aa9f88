//! Decks: the tile map, its text form, its validator and the generators.
//!
//! [`generate`] lays a deck out, and [`fitting_out`] makes it ready to play. Both hold it to the validator.

mod areas;
mod classes;
mod crew;
mod density;
mod diggers;
mod dressing;
mod fitting_out;
mod frontier;
mod furnish;
mod generate;
mod hazards;
mod legend;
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
mod walk;
mod windows;

pub use crate::rules::Generator;
pub use dressing::Dressing;
pub use fitting_out::{StationOrder, skirmish_deck};
#[cfg(test)]
use generate::generate;
pub use generate::{DeckError, DeckOrder};
pub use map::{Deck, Occupant, Tile, Zone};
pub use pieces::{HALL_DEPTH, PieceOrder};
pub use validate::Flaw;
