//! What a player is told: the words for things, and what is remembered from one tick to the next,
//! such as the log, fading effects and captions.
//!
//! A [`Story`] is fed views and told how much real time has passed. Nothing here draws, and nothing
//! here reaches the simulation.

pub mod action_words;
mod advice;
mod body_lines;
pub mod body_words;
pub mod card_words;
pub mod climax_words;
mod coach;
mod company_lines;
mod decals;
mod device_reach;
mod discoveries;
pub mod duel_words;
mod effects;
mod firmware_lines;
pub mod firmware_words;
mod harm;
pub mod item_words;
mod lines;
pub mod naming;
mod narrator;
mod recap;
mod refusals;
mod route_lines;
pub mod route_words;
pub mod score_words;
mod state;
mod station_lines;
pub mod station_words;
mod summary;
pub mod tale;
pub mod target_words;
mod teletype;
#[cfg(test)]
pub mod tests;
mod tips;
pub mod trade;
mod units;
mod voyage_lines;
pub mod voyage_words;
mod watching;
mod way;

pub use advice::advice_after_a_loss;
pub use coach::{Lesson, LessonPlace};
pub use decals::{BulletHole, Scorch};
pub use device_reach::DeviceReach;
pub use discoveries::Discovery;
pub use effects::{Effect, EffectKind, HitFlash, LightSource, Transition, WaveCause};
pub use harm::Harm;
pub use narrator::Narrator;
pub use recap::Recap;
pub use refusals::refusal_words;
pub use state::{Caption, Story, StorySnapshot, TRANSITION_MS};
pub use teletype::{Keystrokes, Tone};
pub use tips::Tip;
pub use way::{Way, Wayfinder};
