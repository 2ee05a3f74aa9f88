//! What the screen remembers between ticks: the log, fading effects and captions.
//!
//! It is fed views and told how much real time has passed, and nothing in it reaches the simulation.

mod effects;
mod narrator;
mod stage;
mod teletype;

pub use effects::{Burst, Effect, Flash};
pub use narrator::Narrator;
pub use stage::{JOLT_MS, Stage};
pub use teletype::Tone;
