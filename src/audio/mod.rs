//! From what a player hears to stereo samples. All of it is synthesised, from `assets/voices.ron`.

mod mixer;
mod synth;

pub use mixer::{Mixer, Soundscape};

pub const SAMPLES_PER_SECOND: u32 = 44_100;
