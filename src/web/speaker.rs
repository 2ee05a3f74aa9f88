//! Sound. There is no thread to pull samples, so each frame mixes a little ahead and queues it.

use web_sys::{AudioContext, AudioContextOptions, AudioContextState};

use crate::audio::{Mixer, SAMPLES_PER_SECOND, Soundscape, prepare_voices};
use crate::jobs::{JobHandle, Runner};

/// Long enough to outlast a slow frame, and short enough to feel prompt.
const AHEAD_SAMPLES: u64 = SAMPLES_PER_SECOND as u64 / 10;
/// A queue that has run dry starts again this far on, since a start in the past would be cut.
const RESTART_SAMPLES: u64 = SAMPLES_PER_SECOND as u64 / 50;
const RATE: f64 = SAMPLES_PER_SECOND as f64;

#[derive(Default)]
pub struct Speaker {
    /// `None` until the first gesture, before which a browser allows no sound.
    context: Option<AudioContext>,
    voices: Option<JobHandle<()>>,
    mixer: Option<Mixer>,
    /// On the context's clock.
    queued_to_sample: u64,
}

impl Speaker {
    /// Call it within a gesture.
    pub fn wake(&mut self) {
        if self.context.is_none() {
            let options = AudioContextOptions::new();
            options.set_sample_rate(RATE as f32);
            self.context = AudioContext::new_with_context_options(&options).ok();
        }
        if let Some(context) =
            self.context.as_ref().filter(|context| context.state() != AudioContextState::Running)
        {
            _ = context.resume();
        }
    }

    pub fn is_playing(&self) -> bool {
        self.queued_to_sample > 0
    }

    pub fn play(&mut self, soundscape: &Soundscape, jobs: &(dyn Runner + 'static)) {
        let Some(context) = &self.context else { return };
        let is_ready = self.voices.get_or_insert_with(|| jobs.start(prepare_voices)).has_result();
        if !is_ready || context.state() != AudioContextState::Running {
            return;
        }
        let mixer = self.mixer.get_or_insert_with(Mixer::new);
        mixer.hear(soundscape);
        let now = (context.current_time() * RATE) as u64;
        let start = if self.queued_to_sample > now { self.queued_to_sample } else { now + RESTART_SAMPLES };
        let mut samples = vec![0; 2 * (now + AHEAD_SAMPLES).saturating_sub(start) as usize];
        mixer.mix(&mut samples);
        if !samples.is_empty() && queue(context, &samples, start).is_ok() {
            self.queued_to_sample = start + samples.len() as u64 / 2;
        }
    }
}

fn queue(context: &AudioContext, samples: &[i16], start_sample: u64) -> Result<(), wasm_bindgen::JsValue> {
    let buffer = context.create_buffer(2, samples.len() as u32 / 2, RATE as f32)?;
    for ear in 0..2 {
        let levels = samples[ear..].iter().step_by(2).map(|&sample| f32::from(sample) / 32_768.0);
        buffer.copy_to_channel(&Vec::from_iter(levels), ear as i32)?;
    }
    let source = context.create_buffer_source()?;
    source.set_buffer(Some(&buffer));
    source.connect_with_audio_node(&context.destination())?;
    source.start_with_when(start_sample as f64 / RATE)
}
