//! Players' sticks become intents, intents move bodies, and doors slide for them.

mod bodies;
mod controls;
mod doors;
#[cfg(test)]
mod tests;

pub use bodies::run_bodies;
pub use controls::steer_players;
pub use doors::slide_doors;
