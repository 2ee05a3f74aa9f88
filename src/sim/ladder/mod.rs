//! No body lasts, and no core is stranded: each droid's clock, the last chance, and the relief.
//!
//! Classes also open doors, in `movement`, and weigh on a duel, in `duel/odds.rs`.

mod clock;
mod relief;
#[cfg(test)]
mod tests;

pub use self::clock::{pace_pct, run_clocks};
pub use self::relief::send_relief;
