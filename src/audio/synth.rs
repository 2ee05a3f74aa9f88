//! Renders each voice's recipe to samples.

use std::collections::{BTreeMap, HashMap};
use std::f32::consts::TAU;
use std::sync::OnceLock;

use serde::Deserialize;

use super::wave::{Phase, SAW, SINE, SQUARE, envelope};
use super::{RATE, samples_in};
use crate::assets;
use crate::jobs::{Progress, run_to_end};
use crate::math::Rng;

/// No layer starts faster than this, or it would click.
const SHORTEST_ATTACK_MS: f32 = 3.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recipe {
    #[serde(default)]
    loop_ms: Option<f32>,
    #[serde(default)]
    hushes_music: bool,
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

pub struct Voice {
    pub samples: Vec<f32>,
    /// Whether the music is turned down while anyone but the player makes this sound.
    pub hushes_music: bool,
}

static VOICES: OnceLock<HashMap<String, Voice>> = OnceLock::new();

pub fn voices() -> &'static HashMap<String, Voice> {
    VOICES.get_or_init(|| run_to_end(render_all))
}

/// Renders the voices as a job, after which a mixer is quick to make.
#[cfg(feature = "web")]
pub async fn prepare_voices(progress: Progress) {
    let rendered = render_all(progress).await;
    VOICES.get_or_init(|| rendered);
}

async fn render_all(progress: Progress) -> HashMap<String, Voice> {
    let (recipes, mut rendered) = (recipes(), HashMap::new());
    let total = recipes.len() as u32;
    for (name, recipe) in recipes {
        progress.report(rendered.len() as u32, total).await;
        rendered.insert(name, recipe.render());
    }
    rendered
}

fn recipes() -> BTreeMap<String, Recipe> {
    assets::parse("voices.ron", include_str!("../../assets/voices.ron"))
}

/// In order. It renders none of them.
pub fn voice_names() -> Vec<String> {
    recipes().into_keys().collect()
}

impl Recipe {
    fn render(&self) -> Voice {
        let longest_ms = self.layers.iter().map(|layer| layer.delay_ms + layer.ms).fold(0.0, f32::max);
        let mut samples = vec![0.0; samples_in(self.loop_ms.unwrap_or(longest_ms))];
        for layer in &self.layers {
            let rest = &mut samples[samples_in(layer.delay_ms)..];
            let length = if layer.steady { rest.len() } else { samples_in(layer.ms).min(rest.len()) };
            // A steady layer is rendered twice, so that its filter starts in the state it ends in and the loop is smooth.
            let filtered = if layer.steady { layer.add_to(&mut vec![0.0; length], 0.0) } else { 0.0 };
            layer.add_to(&mut rest[..length], filtered);
        }
        Voice { samples, hushes_music: self.hushes_music }
    }
}

impl Layer {
    /// Adds this layer to `samples`. Takes and returns the state of the noise filter.
    fn add_to(&self, samples: &mut [f32], mut filtered: f32) -> f32 {
        let length = samples.len() as f32;
        let attack = samples_in(self.attack_ms.max(SHORTEST_ATTACK_MS)) as f32;
        let mut hz = f64::from(self.hz.0);
        let glide = f64::from(self.hz.1 / self.hz.0).powf(f64::from(length).recip());
        let mut phase = Phase::default();
        let mut tremolo_phase = Phase::CREST;
        let mut rng = Rng::stream(0, "noise");
        for (age, sample) in samples.iter_mut().enumerate() {
            let wave = match self.wave {
                Wave::Sine => phase.next(&SINE, hz as f32),
                Wave::Square => phase.next(&SQUARE, hz as f32),
                Wave::Saw => phase.next(&SAW, hz as f32),
                Wave::Noise => {
                    let share = 1.0 - (-TAU * hz as f32 / RATE).exp();
                    filtered += (rng.range(-1000..=1000) as f32 / 1000.0 - filtered) * share;
                    // A lower filter lets less through, which this makes up for.
                    0.6 * filtered / share.sqrt()
                }
            };
            hz *= glide;
            let tremolo = 0.65 + 0.35 * tremolo_phase.next(&SINE, self.tremolo_hz);
            let level = if self.steady { 1.0 } else { envelope(age as f32, attack, length) };
            *sample += wave * self.gain * tremolo * level;
        }
        filtered
    }
}
