//! One mechanic to a file. `tick.rs` gives their order.

pub mod alarm;
pub mod behaviour;
pub mod changes;
pub mod charting;
pub mod clock;
pub mod controls;
pub mod damage;
pub mod doors;
mod duties;
pub mod mending;
pub mod movement;
pub mod muster;
pub mod objective;
pub mod perception;
pub mod power;
mod refit;
pub mod shots;
mod steering;
pub mod weapons;
