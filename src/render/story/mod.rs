//! What the screen remembers between ticks: the log, fading effects and captions.
//!
//! It is fed views and told how much real time has passed, and nothing in it reaches the simulation.

mod chronicle;
mod coach;
mod company_lines;
mod effects;
mod excuses;
mod lines;
mod narrator;
mod scars;
mod stage;
mod teletype;
mod voyage_lines;
mod watching;

pub use coach::Lesson;
pub use effects::{Burst, Effect, Flash, Jolt};
pub use excuses::refusal_words;
pub use narrator::Narrator;
pub use scars::{Burn, Pock};
pub use stage::{JOLT_MS, Memory, Stage};
pub use teletype::Tone;
