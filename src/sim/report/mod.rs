//! The world and its events as JSON. Scripts rely on these keys, and conditions read them.

mod event_names;
mod events;
mod reading;
mod shape;
#[cfg(test)]
pub mod tests;
mod world;

pub use self::event_names::EventName;
pub use self::reading::Reading;
pub use self::shape::Shape;
use crate::math::Fx;

pub fn centimetres(tiles: Fx) -> i64 {
    (i64::from(tiles.to_bits()) * 100 + (1 << 15)) >> Fx::FRAC_NBITS
}
