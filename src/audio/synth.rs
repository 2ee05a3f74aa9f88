//! Renders each voice's recipe to samples.

use std::collections::HashMap;
use std::f32::consts::TAU;
use std::sync::LazyLock;

use serde::Deserialize;

use super::SAMPLES_PER_SECOND;
use crate::assets;
use crate::math::Rng;

const RATE: f32 = SAMPLES_PER_SECOND as f32;
/// No layer starts faster than this, or it would click.
const SHORTEST_ATTACK_MS: f32 = 3.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recipe {
    #[serde(default)]
    loop_ms: Option<f32>,
    layers: Vec<Layer>,
}

#[derive(Clone, Copy, Deserialize)]
enum Wave {
    Sine,
    Square,
    Saw,
    Noise,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layer {
    wave: Wave,
    hz: (f32, f32),
    gain: f32,
    #[serde(default)]
    ms: f32,
    #[serde(default)]
    delay_ms: f32,
    #[serde(default)]
    attack_ms: f32,
    #[serde(default)]
    tremolo_hz: f32,
    /// It lasts the whole loop, so its pitch and tremolo must fit that a whole number of times.
    #[serde(default)]
    steady: bool,
}

pub static VOICES: LazyLock<HashMap<String, Vec<f32>>> = LazyLock::new(|| {
    let recipes: HashMap<String, Recipe> =
        assets::parse("voices.ron", include_str!("../../assets/voices.ron"));
    recipes.into_iter().map(|(name, recipe)| (name, recipe.render())).collect()
});

fn samples_in(ms: f32) -> usize {
    (ms / 1000.0 * RATE) as usize
}

impl Recipe {
    fn render(&self) -> Vec<f32> {
        let longest_ms = self.layers.iter().map(|layer| layer.delay_ms + layer.ms).fold(0.0, f32::max);
        let mut samples = vec![0.0; samples_in(self.loop_ms.unwrap_or(longest_ms))];
        for layer in &self.layers {
            let rest = &mut samples[samples_in(layer.delay_ms)..];
            let length = if layer.steady { rest.len() } else { samples_in(layer.ms).min(rest.len()) };
            // A loop's filter starts where it will end, so that the seam is smooth.
            let filtered = if layer.steady { layer.add_to(&mut vec![0.0; length], 0.0) } else { 0.0 };
            layer.add_to(&mut rest[..length], filtered);
        }
        samples
    }
}

impl Layer {
    /// Takes and returns the state of the noise filter.
    fn add_to(&self, samples: &mut [f32], mut filtered: f32) -> f32 {
        let (length, attack) =
            (samples.len() as f32, samples_in(self.attack_ms.max(SHORTEST_ATTACK_MS)) as f32);
        let (mut turns, mut rng) = (0.0_f32, Rng::stream(0, "noise"));
        for (index, sample) in samples.iter_mut().enumerate() {
            let time = index as f32;
            let hz = self.hz.0 * (self.hz.1 / self.hz.0).powf(time / length);
            turns = (turns + hz / RATE).fract();
            // A few harmonics only, so that high notes do not alias.
            let harmonics = |numbers: &[f32]| {
                numbers.iter().map(|number| (turns * number * TAU).sin() / number).sum::<f32>()
            };
            let wave = match self.wave {
                Wave::Sine => harmonics(&[1.0]),
                Wave::Square => harmonics(&[1.0, 3.0, 5.0, 7.0]),
                Wave::Saw => 0.6 * harmonics(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]),
                Wave::Noise => {
                    let share = 1.0 - (-TAU * hz / RATE).exp();
                    filtered += (rng.range(-1000..=1000) as f32 / 1000.0 - filtered) * share;
                    // A lower filter lets less through, which this makes up for.
                    0.6 * filtered / share.sqrt()
                }
            };
            let swell = (time / attack).min(((length - time) / (length - attack)).powi(2));
            let tremolo = 0.65 + 0.35 * (time / RATE * self.tremolo_hz * TAU).cos();
            *sample += wave * self.gain * tremolo * if self.steady { 1.0 } else { swell };
        }
        filtered
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::rules::Rules;

    fn voices_in(value: &Value) -> Vec<String> {
        match value {
            Value::Object(fields) if fields.contains_key("voice") => {
                vec![fields["voice"].as_str().unwrap().to_owned()]
            }
            Value::Object(fields) => fields.values().flat_map(voices_in).collect(),
            Value::Array(items) => items.iter().flat_map(voices_in).collect(),
            _ => Vec::new(),
        }
    }

    #[test]
    fn every_sound_in_the_rules_is_audible() {
        let named = voices_in(&serde_json::to_value(&*Rules::current()).unwrap());
        assert!(named.len() >= 20);
        for name in named {
            let peak =
                VOICES.get(&name).into_iter().flatten().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!(peak > 0.05, "`{name}` peaks at {peak}");
        }
    }

    #[test]
    fn no_voice_clicks_at_its_ends() {
        for (name, samples) in &*VOICES {
            let steepest = samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
            let seam = (samples[0] - samples[samples.len() - 1]).abs();
            assert!(seam <= steepest, "`{name}` jumps by {seam}");
        }
    }
}
