//! Fixed-point geometry and random streams.
//!
//! Everything here is integer arithmetic, so it gives the same bits on every machine.
//! Lengths are in tiles, and a tile is a metre. X runs east and y south.

mod angle;
mod grid;
mod ray;
mod rng;
mod vec;

pub use angle::Angle;
pub use grid::{Cell, Grid, path_through};
pub use ray::{Ray, bresenham, cells_between};
pub use rng::Rng;
pub use vec::Vec2;

/// The simulation's scalar. It overflows at 182², so squares are [`FxProduct`]s.
pub type Fx = fixed::types::I16F16;

/// The exact product of two [`Fx`].
pub type FxProduct = fixed::types::I32F32;

/// `numerator / denominator`, rounded towards zero.
pub const fn ratio(numerator: i32, denominator: i32) -> Fx {
    Fx::from_bits((((numerator as i64) << Fx::FRAC_NBITS) / denominator as i64) as i32)
}

/// `length²`, which cannot overflow.
pub fn square(length: Fx) -> FxProduct {
    length.wide_mul(length)
}

/// The square root, rounded down.
pub fn root(product: FxProduct) -> Fx {
    Fx::from_bits(product.to_bits().isqrt() as i32)
}
