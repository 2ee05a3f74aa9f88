//! A replay with all that one of its players saw and heard. It needs no window and no clock.

use crate::audio::{Mood, Soundscape};
use crate::render::{Frame, Memory, Renderer, Stage};
use crate::replay::{Keyframe, Playback};
use crate::rules::TICKS_PER_SECOND;
use crate::sim::{Input, MAX_PLAYERS};

pub struct Reel {
    pub playback: Playback,
    pub stage: Stage,
}

impl Reel {
    /// Plays up to `tick` at once, as if its player had never paused.
    pub fn starting_at(playback: Playback, tick: u32) -> Self {
        Self::of_seat(playback, 0, tick)
    }

    /// As [`Self::starting_at`], through the eyes of any of the replay's players.
    pub fn of_seat(playback: Playback, seat: u8, tick: u32) -> Self {
        let mut reel =
            Self { stage: Stage::new(playback.replay().setup(), playback.sim().view(seat)), playback };
        while reel.tick() < tick && reel.skip_a_tick() {}
        // What was printed on the way is not to be heard.
        reel.stage.take_chatter();
        reel
    }

    pub fn seat(&self) -> u8 {
        self.stage.owner.0 as u8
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
    pub fn skip_a_tick(&mut self) -> bool {
        let ms_at = |tick: u32| u64::from(tick) * 1000 / u64::from(TICKS_PER_SECOND);
        self.stage.advance((ms_at(self.tick() + 1) - ms_at(self.tick())) as u32);
        self.step()
    }

    /// Plays a tick in no real time; returns false at the end.
    pub(super) fn step(&mut self) -> bool {
        self.playback.step() && (self.stage.observe(self.playback.sim().view(self.seat())), true).1
    }

    /// All that was heard in the last tick.
    pub fn soundscape(&mut self) -> Soundscape {
        let (typed, view) = (self.stage.take_chatter(), &self.stage.view);
        Soundscape { sounds: view.sounds.clone(), mood: Mood::of(view), typed, ..Soundscape::default() }
    }

    pub fn still(&self) -> (Keyframe, Memory) {
        (self.playback.keyframe(), self.stage.memory())
    }

    pub fn restore(&mut self, (keyframe, memory): (Keyframe, Memory)) {
        self.playback.restore(&keyframe);
        self.stage =
            Stage::recalled(self.playback.replay().setup(), self.playback.sim().view(self.seat()), memory);
    }

    /// The frame that the player saw at the end of this tick.
    pub fn draw_as_played(&self, renderer: &mut Renderer) {
        self.playback.sim().with_scenery(|scenery| {
            renderer.draw(
                &Frame { is_flowing: true, acting: self.acting(), ..Frame::still(&self.stage) },
                scenery,
            )
        });
    }
}
