//! The pieces that `benches/game.rs` times.

use crate::audio::{Mixer, SAMPLES_PER_SECOND, Soundscape};
use crate::deck::Tile;
use crate::render::{Renderer, Size};
use crate::replay::{Keyframe, PlayOptions, Playback, Replay};
use crate::rules::{Rules, TICKS_PER_SECOND};
use crate::sim::Setup;
use crate::story::StorySnapshot;
use crate::viewer::ReplayViewer;

const FLOOR_PER_FIRE: usize = 300;

/// Generates a skirmish's deck, and returns how many things are on it.
pub fn generate(setup: &Setup) -> usize {
    setup.deck(&Rules::newest()).expect("the set-up is sound").occupied().count()
}

/// A scenario of seven seconds on a skirmish's deck. If it is to burn, fires are lit all over it, and grow to the cap.
pub fn restaged(setup: &Setup, is_burning: bool) -> Replay {
    let rules = Rules::newest();
    let deck = setup.deck(&rules).expect("the set-up is sound");
    let mut text = format!("stowaway replay 1\nedition {}\nseed 1\nmode scenario\n", rules.edition());
    text.extend(deck.to_text(&rules).lines().map(|row| format!("row \"{row}\"\n")));
    let floor =
        deck.tiles.iter().filter(|&(cell, tile)| tile == Tile::Floor && deck.occupants[cell].is_none());
    let hearths = floor.step_by(FLOOR_PER_FIRE).filter(|_| is_burning);
    text.extend(hearths.map(|(cell, _)| format!("spill fire {},{} 6\n", cell.x, cell.y)));
    Replay::from_bytes(format!("{text}210 wait\nend\n").as_bytes()).expect("it is well formed")
}

fn viewer(replay: &Replay, tick: u32) -> ReplayViewer {
    ReplayViewer::starting_at(Ticks::new(replay).0, tick)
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
pub struct Frames(ReplayViewer, Renderer);

impl Frames {
    pub fn new(replay: &Replay, width: i32, height: i32) -> Self {
        Self(viewer(replay, 0), Renderer::new(Size { width, height }))
    }

    /// Returns false at the end.
    pub fn step(&mut self) -> bool {
        let has_stepped = self.0.play_tick();
        self.0.draw_as_played(&mut self.1);
        has_stepped
    }

    /// As [`Self::step`], with the marks that frozen time adds to the floor.
    pub fn step_frozen(&mut self) -> bool {
        let has_stepped = self.0.play_tick();
        self.0.draw_frozen(&mut self.1);
        has_stepped
    }
}

/// Seeks from one keyframe, as the theatre does.
pub struct Seeks(ReplayViewer, (Keyframe, StorySnapshot));

impl Seeks {
    pub fn new(replay: &Replay, keyframe_tick: u32) -> Self {
        let viewer = viewer(replay, keyframe_tick);
        let still = viewer.keyframe();
        Self(viewer, still)
    }

    pub fn seek(&mut self, ticks_past_the_keyframe: u32) {
        self.0.restore(self.1.clone());
        for _ in 0..ticks_past_the_keyframe {
            self.0.play_tick();
        }
    }
}

/// All that was heard in a replay, and a mixer for it.
pub struct Sounds(Vec<Soundscape>, Mixer);

impl Sounds {
    pub fn new(replay: &Replay) -> Self {
        let mut viewer = viewer(replay, 0);
        Self(std::iter::from_fn(|| viewer.play_tick().then(|| viewer.soundscape())).collect(), Mixer::new())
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
