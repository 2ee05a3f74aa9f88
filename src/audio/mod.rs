//! From what a player hears to stereo samples. All of it is synthesised, from `assets/voices.ron` and
//! `assets/music.ron`.

mod channel;
mod fader;
mod mixer;
mod music;
mod soundscape;
mod synth;
#[cfg(test)]
mod tests;
mod typing;
mod wave;

pub use mixer::Mixer;
pub use soundscape::{Blip, Mood, Soundscape, Volumes};
#[cfg(feature = "web")]
pub use synth::prepare_voices;
pub use synth::voice_names;

pub const SAMPLES_PER_SECOND: u32 = 44_100;
const RATE: f32 = SAMPLES_PER_SECOND as f32;

/// A sample for the left ear and one for the right.
type Stereo = [f32; 2];

const fn samples_in(ms: f32) -> usize {
    (ms / 1000.0 * RATE) as usize
}

fn add(one: Stereo, other: Stereo) -> Stereo {
    [one[0] + other[0], one[1] + other[1]]
}

/// Each ear's gain for a sound whose `side` is from -1 (left) to 1 (right). The total power is constant.
fn pan(side: f32) -> Stereo {
    let (right, left) = ((1.0 + side) * std::f32::consts::FRAC_PI_4).sin_cos();
    [left, right]
}
