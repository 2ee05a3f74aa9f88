//! A player's stack of cards, and the utility cards that are played against the station.

mod stack;
#[cfg(test)]
mod tests;
mod utilities;
mod workshop;

pub use stack::{Cards, Hand};
pub use utilities::{deploy, target_for};
pub use workshop::{Job, duel_deck, job_price, rework};
