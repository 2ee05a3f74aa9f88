//! A replay being watched.

use std::time::Duration;

use glam::IVec2;

use super::dialog::{self, Reply};
use super::events::{Key, UiEvent};
use super::map::MapScreen;
use super::pace::Pace;
use super::play::AFTERMATH_MS;
use super::sheets::{self, Action};
use crate::render::{Frame, Overlay, Renderer, Sheet, Stage, Transport, palette};
use crate::replay::Playback;
use crate::rules::TICKS_PER_SECOND;
use crate::sim::{Heard, Outcome};

pub struct Watch {
    playback: Playback,
    pub(super) stage: Stage,
    pace: Pace,
    is_paused: bool,
    map: Option<MapScreen>,
    end: Option<Sheet<Action>>,
    /// Sounds that began since they were last taken.
    pub(super) fresh_sounds: Vec<Heard>,
}

impl Watch {
    /// Plays up to `tick` at once, as if its player had never paused.
    pub fn starting_at(playback: Playback, tick: u32) -> Self {
        let stage = Stage::new(playback.replay().setup(), playback.sim().view(0));
        let mut watch = Self {
            playback,
            stage,
            pace: Pace::new(),
            is_paused: false,
            map: None,
            end: None,
            fresh_sounds: Vec::new(),
        };
        while watch.playback.tick() < tick && watch.skip_a_tick() {}
        watch
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// Plays a tick in silence, with a tick's worth of real time; returns false at the end.
    pub fn skip_a_tick(&mut self) -> bool {
        let ms_at = |tick: u32| u64::from(tick) * 1000 / u64::from(TICKS_PER_SECOND);
        let tick = self.playback.tick();
        self.stage.advance((ms_at(tick + 1) - ms_at(tick)) as u32);
        let has_stepped = self.step();
        self.fresh_sounds.clear();
        has_stepped
    }

    fn step(&mut self) -> bool {
        let has_stepped = self.playback.step();
        if has_stepped {
            let view = self.playback.sim().view(0);
            self.fresh_sounds.extend(view.sounds.iter().filter(|heard| !heard.lasting).cloned());
            self.stage.observe(view);
        }
        has_stepped
    }

    pub(super) fn is_flowing(&self) -> bool {
        self.pace.is_flowing()
    }

    /// Returns an action that leads away from this screen.
    pub(super) fn handle(&mut self, event: UiEvent, pointer: IVec2, renderer: &Renderer) -> Option<Action> {
        if self.map.take_if(|map| !map.handle(event, pointer, &self.stage.view, renderer.size())).is_some() {
            return None;
        }
        match (event, &mut self.end) {
            (UiEvent::KeyDown(Key::Escape), _) => return Some(Action::ToTitle),
            (_, Some(sheet)) => match dialog::handle(sheet, event, pointer, renderer.size())? {
                Reply::Chosen(action) => return Some(action),
                Reply::Dismissed => {}
            },
            (UiEvent::KeyDown(Key::M), None) => {
                self.map = Some(MapScreen::new(&self.stage.view, renderer.size()))
            }
            (UiEvent::KeyDown(Key::Space), None) => self.is_paused = !self.is_paused,
            _ => {}
        }
        None
    }

    pub(super) fn update(&mut self, elapsed: Duration) {
        self.stage.advance(self.pace.pass(elapsed));
        while self.pace.is_tick_due() && !self.is_paused && self.step() {
            self.pace.ticked();
        }
        self.pace.settle();
        let has_played_out =
            self.stage.aftermath_ms >= AFTERMATH_MS || self.stage.view.outcome == Outcome::Playing;
        if self.playback.tick() == self.playback.replay().ticks() && has_played_out && self.end.is_none() {
            let mut sheet = sheets::result(&self.stage);
            match self.playback.desync() {
                Some(desync) => sheet.line(format!("This playback {desync}."), palette::YELLOW),
                None if self.playback.replay().ended_in_a_crash() => {
                    sheet.line("The recorded game crashed in this tick.", palette::YELLOW)
                }
                None if self.playback.replay().is_finished() => {
                    sheet.line("It played back exactly.", palette::GREEN)
                }
                None => sheet.line(
                    "The file is unfinished: it was cut short, or its game was killed.",
                    palette::YELLOW,
                ),
            };
            sheet.row().menu([
                ("Watch again", Action::WatchReplay),
                ("Title screen", Action::ToTitle),
                ("Quit", Action::Quit),
            ]);
            (self.end, self.map) = (Some(sheet), None);
        }
    }

    pub(super) fn overlay(&self) -> Option<Overlay<'_>> {
        self.end
            .as_ref()
            .map(|sheet| Overlay::Sheet(&sheet.face))
            .or(self.map.as_ref().map(|map| Overlay::Map(map.window)))
    }

    pub(super) fn draw(&self, renderer: &mut Renderer, pointer: IVec2, notice: Option<&str>) {
        let desync = self
            .playback
            .desync()
            .map(|desync| format!("Desync in second {}: not the recorded run", desync.second));
        let frame = Frame {
            blend: self.pace.blend(),
            pointer: Some(pointer),
            transport: Transport::Replay { ticks: self.playback.replay().ticks() },
            is_flowing: self.is_flowing(),
            warning: desync
                .as_deref()
                .or(self.is_paused.then_some("Paused: Space plays, Esc leaves"))
                .or(notice),
            overlay: self.overlay(),
            ..self.frame_as_played()
        };
        self.playback.sim().with_scenery(|scenery| renderer.draw(&frame, scenery));
    }

    /// The frame that the player saw at the end of this tick.
    pub fn draw_as_played(&self, renderer: &mut Renderer) {
        self.playback.sim().with_scenery(|scenery| renderer.draw(&self.frame_as_played(), scenery));
    }

    fn frame_as_played(&self) -> Frame<'_> {
        Frame { is_flowing: true, ..Frame::still(&self.stage) }
    }
}
