//! The pieces that `benches/game.rs` times.

use crate::audio::{Mixer, SAMPLES_PER_SECOND, Soundscape};
use crate::render::{Memory, Renderer, Size};
use crate::replay::{Keyframe, PlayOptions, Playback, Replay};
use crate::rules::{Rules, TICKS_PER_SECOND};
use crate::screens::Reel;
use crate::sim::Setup;

/// Generates a skirmish's deck, and returns how many things are on it.
pub fn generate(setup: &Setup) -> usize {
    setup.deck(&Rules::current()).expect("the set-up is sound").marked().count()
}

fn reel(replay: &Replay, tick: u32) -> Reel {
    Reel::starting_at(Ticks::new(replay).0, tick)
}

/// Plays a replay a tick at a time.
pub struct Ticks(Playback);

impl Ticks {
    pub fn new(replay: &Replay) -> Self {
        Self(Playback::new(replay.clone(), PlayOptions::default()).expect("a playable replay"))
    }

    /// Returns false at the end.
    pub fn step(&mut self) -> bool {
        self.0.step()
    }
}

/// Draws a replay a frame at a time.
pub struct Frames(Reel, Renderer);

impl Frames {
    pub fn new(replay: &Replay, width: i32, height: i32) -> Self {
        Self(reel(replay, 0), Renderer::new(Size { width, height }))
    }

    /// Returns false at the end.
    pub fn step(&mut self) -> bool {
        let has_stepped = self.0.skip_a_tick();
        self.0.draw_as_played(&mut self.1);
        has_stepped
    }
}

/// Seeks from one keyframe, as the theatre does.
pub struct Seeks(Reel, (Keyframe, Memory));

impl Seeks {
    pub fn new(replay: &Replay, keyframe_tick: u32) -> Self {
        let reel = reel(replay, keyframe_tick);
        let still = reel.still();
        Self(reel, still)
    }

    pub fn seek(&mut self, ticks_past_the_keyframe: u32) {
        self.0.restore(self.1.clone());
        (0..ticks_past_the_keyframe).for_each(|_| _ = self.0.skip_a_tick());
    }
}

/// All that was heard in a replay, and a mixer for it.
pub struct Sounds(Vec<Soundscape>, Mixer);

impl Sounds {
    pub fn new(replay: &Replay) -> Self {
        let mut reel = reel(replay, 0);
        Self(std::iter::from_fn(|| reel.skip_a_tick().then(|| reel.soundscape())).collect(), Mixer::new())
    }

    /// Returns the last sample.
    pub fn mix(&mut self) -> i16 {
        let mut samples = [0; 2 * (SAMPLES_PER_SECOND / TICKS_PER_SECOND) as usize];
        for soundscape in &self.0 {
            self.1.hear(soundscape);
            self.1.mix(&mut samples);
        }
        samples[samples.len() - 1]
    }
}
