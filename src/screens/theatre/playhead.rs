//! Moves a viewer through time: forwards and backwards, at any speed, and straight to any tick.

use std::sync::Arc;
use std::time::Duration;

use super::survey::Survey;
use super::tick_ahead::TickAhead;
use crate::jobs::Runner;
use crate::replay::{Playback, catch_crash_quietly};
use crate::screens::pace::{LONGEST_FRAME, TICK};
use crate::sim::{Happening, Heard};
use crate::story::Story;
use crate::viewer::ReplayViewer;

/// Powers of two: from a quarter of the speed of play to 64 times it.
const SPEEDS: std::ops::RangeInclusive<i32> = -2..=6;
/// Above this, there is no sound and no hold on a duel's cards.
const WATCHABLE_SPEED: i32 = 1;
const CARD_HOLD: Duration = Duration::from_millis(900);
/// A seek plays at most this much in a frame. It leaves anything further off to the survey.
const MOST_TICKS_A_FRAME: u32 = 600;

pub struct Playhead {
    pub viewer: ReplayViewer,
    pub survey: Survey,
    jobs: Arc<dyn Runner>,
    tick_ahead: Option<TickAhead>,
    keyframe_budget_bytes: usize,
    pub is_playing: bool,
    pub is_reversed: bool,
    /// It pauses when it has played up to here.
    pub stop_tick: Option<u32>,
    /// One of [`SPEEDS`].
    speed: i32,
    /// The share of a tick that has passed since the last.
    tick_share: f32,
    /// How much longer it pauses on a duel's cards.
    hold: Duration,
    /// Where it is seeking to.
    target: Option<u32>,
    /// The tick that panics, and its message, once this viewer has met it.
    crash: Option<(u32, String)>,
    /// Sounds that began since they were last taken.
    pub fresh_sounds: Vec<Heard>,
}

impl Playhead {
    pub fn new(playback: Playback, keyframe_budget_bytes: usize, jobs: Arc<dyn Runner>) -> Self {
        let viewer = ReplayViewer::starting_at(playback, 0);
        let survey = Survey::start(&viewer, keyframe_budget_bytes, &*jobs);
        Self {
            viewer,
            survey,
            jobs,
            tick_ahead: None,
            keyframe_budget_bytes,
            is_playing: true,
            is_reversed: false,
            stop_tick: None,
            speed: 0,
            tick_share: 1.0,
            hold: Duration::ZERO,
            target: None,
            crash: None,
            fresh_sounds: Vec::new(),
        }
    }

    /// Changes whose view is shown. Each keyframe holds one seat's log, so the survey starts again.
    pub fn look_through(&mut self, seat: u8) {
        let (tick, crash, playback) = (self.tick(), self.crash(), &mut self.viewer.playback);
        playback.restore(&self.survey.keyframe_before(0).0);
        self.viewer.story = Story::new(playback.replay().setup(), playback.sim().view(seat));
        self.survey = Survey::start(&self.viewer, self.keyframe_budget_bytes, &*self.jobs);
        self.survey.results().crash = crash;
        self.seek(tick);
    }

    pub fn crash(&self) -> Option<(u32, String)> {
        self.crash.clone().or_else(|| self.survey.results().crash.clone())
    }

    /// Neither the viewer nor the survey plays a tick that is known to crash.
    pub fn stop_before(&mut self, crash: &(u32, String)) {
        self.survey.results().crash.get_or_insert_with(|| crash.clone());
    }

    /// The last tick that can be shown.
    pub fn last_tick(&self) -> u32 {
        self.crash().map_or(self.viewer.playback.replay().ticks(), |(tick, _)| tick.saturating_sub(1))
    }

    /// Where it is, or is seeking to.
    pub fn tick(&self) -> u32 {
        self.target.unwrap_or(self.viewer.tick())
    }

    pub fn is_seeking(&self) -> bool {
        self.target.is_some()
    }

    pub fn is_flowing(&self) -> bool {
        self.is_playing && self.hold.is_zero() && !self.is_seeking()
    }

    pub fn is_audible(&self) -> bool {
        self.is_flowing() && !self.is_reversed && self.speed <= WATCHABLE_SPEED
    }

    /// As a multiple of the speed of play.
    pub fn speed(&self) -> f32 {
        2.0_f32.powi(self.speed)
    }

    pub fn change_speed(&mut self, doublings: i32) {
        self.speed = (self.speed + doublings).clamp(*SPEEDS.start(), *SPEEDS.end());
    }

    /// How far through the last tick to draw.
    pub fn blend(&self) -> f32 {
        let is_moving = self.is_flowing() && !self.is_reversed && self.tick_ahead.is_none();
        if is_moving { self.tick_share.min(1.0) } else { 1.0 }
    }

    pub fn seek(&mut self, tick: u32) {
        self.target = Some(tick);
        self.hold = Duration::ZERO;
        self.tick_share = 1.0;
    }

    /// Stays where the viewer is.
    pub fn cancel_seek(&mut self) {
        self.target = None;
        self.is_playing = false;
    }

    /// Lets a frame's time pass, and returns how many ticks that took to simulate.
    /// It plays no more once `has_time` says no, so a heavy replay runs slower and the window still answers.
    pub fn update(&mut self, elapsed: Duration, has_time: &dyn Fn() -> bool) -> u32 {
        let elapsed = elapsed.min(LONGEST_FRAME);
        self.viewer
            .story
            .advance(elapsed.mul_f32(if self.is_flowing() { self.speed() } else { 1.0 }).as_millis() as u32);
        let mut ticks_due = 0;
        if self.is_flowing() {
            self.tick_share += elapsed.div_duration_f32(TICK) * self.speed();
            ticks_due = self.tick_share as u32;
            self.tick_share = self.tick_share.fract();
        }
        self.hold = self.hold.saturating_sub(elapsed);
        if self.is_reversed && ticks_due > 0 {
            self.target = Some(self.viewer.tick().saturating_sub(ticks_due));
            self.is_playing = self.target != Some(0);
        }
        let played = catch_crash_quietly(|| match self.target {
            Some(target) => self.approach(target.min(self.last_tick()), has_time),
            None => self.play(ticks_due, has_time),
        });
        played.unwrap_or_else(|message| {
            // The world is half way through a tick, so it is built again up to the one before.
            self.crash = Some((self.viewer.tick(), message));
            self.viewer.restore(self.survey.keyframe_before(self.last_tick()));
            self.seek(self.last_tick());
            0
        })
    }

    /// Returns whether the viewer's next step will be quick. If it might not be, a job plays that tick first.
    fn prepare_tick(&mut self) -> bool {
        let playback = &mut self.viewer.playback;
        let tick = playback.tick();
        match self.tick_ahead.take().filter(|ahead| ahead.from_tick == tick) {
            Some(ahead) if ahead.is_done() => ahead.hand_to(playback),
            _ if playback.replay().is_stock(playback.sim().rules()) || self.survey.is_quick(tick + 1) => {}
            Some(ahead) => self.tick_ahead = Some(ahead),
            None => self.tick_ahead = TickAhead::start(playback, &*self.jobs),
        }
        self.tick_ahead.is_none()
    }

    fn play(&mut self, ticks: u32, has_time: &dyn Fn() -> bool) -> u32 {
        let start = self.viewer.tick();
        let last_tick = self.stop_tick.filter(|&stop| stop > start).unwrap_or(u32::MAX).min(self.last_tick());
        while self.viewer.tick() < last_tick.min(start + ticks)
            && self.hold.is_zero()
            && self.prepare_tick()
            && self.viewer.step()
        {
            let view = &self.viewer.story.view;
            if self.speed <= WATCHABLE_SPEED {
                self.fresh_sounds.extend(view.sounds.iter().filter(|heard| !heard.lasting).cloned());
                if view.events.iter().any(|event| {
                    event.subject == view.id
                        && matches!(event.what, Happening::LinkOpened { .. } | Happening::CardsMet(_))
                }) {
                    self.hold = CARD_HOLD;
                    self.tick_share = 1.0;
                }
            }
            if !has_time() {
                break;
            }
        }
        if self.viewer.tick() >= last_tick && !self.is_reversed {
            self.is_playing = false;
        }
        self.viewer.tick() - start
    }

    /// Goes towards `target` from the nearest keyframe, and returns how many ticks it played.
    fn approach(&mut self, target: u32, has_time: &dyn Fn() -> bool) -> u32 {
        let keyframe = self.survey.keyframe_before(target);
        let is_on_the_way = (keyframe.0.tick()..=target).contains(&self.viewer.tick());
        let start = if is_on_the_way { self.viewer.tick() } else { keyframe.0.tick() };
        // The viewer stays where it is meanwhile, or the stations on the way would flash past.
        if target - start > MOST_TICKS_A_FRAME && self.survey.has_yet_to_reach(target) {
            return 0;
        }
        if !is_on_the_way {
            self.viewer.restore(keyframe);
        }
        while self.viewer.tick() < target.min(start + MOST_TICKS_A_FRAME)
            && self.prepare_tick()
            && self.viewer.play_tick()
            && has_time()
        {}
        self.target = Some(target).filter(|&target| target != self.viewer.tick());
        self.viewer.tick() - start
    }
}
