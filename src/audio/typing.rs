//! The sound of the log being typed. Strikes are spaced out, or quick printing would be a buzz.

use std::ops::RangeInclusive;

use super::channel::Channel;
use super::synth::{Voice, voices};
use super::{Stereo, samples_in};
use crate::math::Rng;
use crate::story::Keystrokes;

/// The pause between strikes varies, to sound mechanical. The shortest is longer than either voice.
const REST_MS: RangeInclusive<i32> = 42..=60;
const FORCE_PCT: RangeInclusive<i32> = 60..=100;

pub struct TypingSound {
    clean_voice: &'static Voice,
    garbled_voice: &'static Voice,
    /// The voice of the next strike, which stands for all that was printed since the last one.
    due: Option<&'static Voice>,
    strike: Option<Channel>,
    rest_samples: usize,
    rng: Rng,
}

impl TypingSound {
    pub fn new() -> Self {
        Self {
            clean_voice: &voices()["interface/type"],
            garbled_voice: &voices()["interface/garble"],
            due: None,
            strike: None,
            rest_samples: 0,
            rng: Rng::stream(0, "hammer"),
        }
    }

    pub fn hear(&mut self, Keystrokes { clean, garbled }: Keystrokes) {
        if garbled > 0 {
            self.due = Some(self.garbled_voice);
        } else if clean > 0 {
            self.due.get_or_insert(self.clean_voice);
        }
    }

    pub fn next(&mut self) -> Stereo {
        if self.rest_samples > 0 {
            self.rest_samples -= 1;
        } else if let Some(voice) = self.due.take() {
            self.strike = Some(Channel::centred(voice, self.rng.range(FORCE_PCT) as f32 / 100.0));
            self.rest_samples = samples_in(self.rng.range(REST_MS) as f32);
        }
        self.strike.as_mut().map_or([0.0; 2], Channel::next)
    }
}
