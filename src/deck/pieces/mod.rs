//! Puts set pieces on decks: which ones, where, and the drawing of each.

mod deal;
mod siting;
mod stamp;
#[cfg(test)]
mod tests;

pub use self::deal::PieceOrder;
pub(super) use self::siting::{Ground, keep_room_at_the_rim, site_pieces};
pub use self::stamp::{HALL_DEPTH, Placement};
