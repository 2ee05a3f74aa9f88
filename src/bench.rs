//! What `benches/` needs from inside the crate. It is no part of the public interface.

use crate::render::{Renderer, Size};
use crate::replay::{PlayOptions, Playback, Replay};
use crate::screens::Reel;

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
        Self(Reel::starting_at(Ticks::new(replay).0, 0), Renderer::new(Size { width, height }))
    }

    /// Returns false at the end.
    pub fn step(&mut self) -> bool {
        let has_stepped = self.0.skip_a_tick();
        self.0.draw_as_played(&mut self.1);
        has_stepped
    }
}
