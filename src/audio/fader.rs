//! A gain that never jumps.

use super::samples_in;

/// It moves in a straight line, so it reaches true silence.
#[derive(Clone, Copy)]
pub struct Fader {
    gain: f32,
    goal: f32,
    step: f32,
}

impl Fader {
    pub fn at(gain: f32) -> Self {
        Self { gain, goal: gain, step: 0.0 }
    }

    /// `sweep_ms` is how long it would take to go all the way from 0 to 1.
    pub fn aim(&mut self, goal: f32, sweep_ms: f32) {
        (self.goal, self.step) = (goal, 1.0 / samples_in(sweep_ms) as f32);
    }

    pub fn next(&mut self) -> f32 {
        self.gain = self.goal.clamp(self.gain - self.step, self.gain + self.step);
        self.gain
    }

    pub fn is_shut(self) -> bool {
        self.gain == 0.0 && self.goal == 0.0
    }
}
