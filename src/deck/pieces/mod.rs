//! Puts set pieces on decks.

mod stamp;

pub use self::stamp::Placement;
