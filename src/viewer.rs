//! Plays a replay with all that one of its players saw and heard. It needs no window and no clock.

use crate::audio::{Mood, Soundscape};
use crate::render::{Frame, Renderer};
use crate::replay::{Keyframe, Playback};
use crate::rules::TICKS_PER_SECOND;
use crate::sim::{Input, MAX_PLAYERS};
use crate::story::{Story, StorySnapshot};

pub struct ReplayViewer {
    pub playback: Playback,
    pub story: Story,
}

impl ReplayViewer {
    /// Plays up to `tick` at once, as if its player had never paused.
    pub fn starting_at(playback: Playback, tick: u32) -> Self {
        Self::of_seat(playback, 0, tick)
    }

    /// As [`Self::starting_at`], through the eyes of any of the replay's players.
    pub fn of_seat(playback: Playback, seat: u8, tick: u32) -> Self {
        let story = Story::new(playback.replay().setup(), playback.sim().view(seat));
        let mut viewer = Self { playback, story };
        while viewer.tick() < tick && viewer.play_tick() {}
        // Discard the sound of the lines that the log printed on the way.
        viewer.story.take_keystrokes();
        viewer
    }

    pub fn seat(&self) -> u8 {
        self.story.owner.0 as u8
    }

    /// By seat: who did anything in the last tick.
    pub fn acting(&self) -> [bool; MAX_PLAYERS as usize] {
        std::array::from_fn(|seat| {
            self.playback.inputs().get(seat).is_some_and(|&input| input != Input::default())
        })
    }

    pub fn tick(&self) -> u32 {
        self.playback.tick()
    }

    /// Plays a tick with a tick's worth of real time; returns false at the end.
    pub fn play_tick(&mut self) -> bool {
        let ms_at = |tick: u32| u64::from(tick) * 1000 / u64::from(TICKS_PER_SECOND);
        self.story.advance((ms_at(self.tick() + 1) - ms_at(self.tick())) as u32);
        self.step()
    }

    /// Plays a tick in no real time; returns false at the end.
    pub fn step(&mut self) -> bool {
        let has_stepped = self.playback.step();
        if has_stepped {
            let seat = self.seat();
            self.playback.budget().spend(|| self.story.observe(self.playback.sim().view(seat)));
        }
        has_stepped
    }

    /// All that was heard in the last tick.
    pub fn soundscape(&mut self) -> Soundscape {
        let typed = self.story.take_keystrokes();
        let view = &self.story.view;
        Soundscape { sounds: view.sounds.clone(), mood: Mood::of(view), typed, ..Soundscape::default() }
    }

    /// What [`Self::restore`] needs to come back to this tick.
    pub fn keyframe(&self) -> (Keyframe, StorySnapshot) {
        (self.playback.keyframe(), self.story.snapshot())
    }

    pub fn restore(&mut self, (keyframe, snapshot): (Keyframe, StorySnapshot)) {
        self.playback.restore(&keyframe);
        self.story =
            Story::restored(self.playback.replay().setup(), self.playback.sim().view(self.seat()), snapshot);
    }

    /// The frame that the player would have seen, had they stopped at the end of this tick.
    pub fn draw_frozen(&self, renderer: &mut Renderer) {
        let frame = Frame { acting: self.acting(), ..Frame::still(&self.story) };
        self.playback.sim().with_scenery(|scenery| renderer.draw(&frame, scenery));
    }

    /// The frame that the player saw at the end of this tick.
    pub fn draw_as_played(&self, renderer: &mut Renderer) {
        self.playback.sim().with_scenery(|scenery| {
            renderer.draw(
                &Frame {
                    is_flowing: true,
                    planning: 0.0,
                    acting: self.acting(),
                    ..Frame::still(&self.story)
                },
                scenery,
            )
        });
    }
}
