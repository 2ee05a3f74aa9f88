//! One frame: time passes for whichever screen is showing, and it is drawn.

use std::time::Duration;

use glam::IVec2;

use super::{App, Screen, top_content};
use crate::render::{Renderer, Size, Touch};
use crate::replay::catch_crash;
use crate::screens::input::aim;
use crate::screens::input::context::InputContext;

/// A lone run or a replay plays no more ticks in a frame once they have taken this long.
const TICKING_TIME: Duration = Duration::from_millis(25);

impl App {
    /// Lets `elapsed` pass, and draws a frame of `size`.
    pub fn frame(&mut self, elapsed: Duration, size: Size) -> &Renderer {
        if let Some(flick) = self.pad.repeat(elapsed.as_millis() as u32) {
            self.route(flick);
        }
        if let Some(story) = self.story().filter(|_| self.has_pad()) {
            self.pointer = aim::pointer(self.pad.right, &story.view, &self.renderer);
        }
        self.notice = self.notice.take().and_then(|(text, left)| Some((text, left.checked_sub(elapsed)?)));
        self.run_frame(elapsed, |app| {
            app.update(elapsed);
            app.draw(size);
        });
        &self.renderer
    }

    /// Lets `elapsed` pass with the window hidden. A replay waits, and a run is still saved and kept in step.
    pub fn pass_unseen(&mut self, elapsed: Duration) {
        self.run_frame(elapsed, |app| {
            if matches!(app.screen, Screen::Play(_)) {
                app.update(elapsed);
            }
        });
    }

    /// Does `work`, with all that must be done in every frame, drawn or not.
    fn run_frame(&mut self, elapsed: Duration, work: impl FnOnce(&mut Self)) {
        self.poll_offer();
        self.poll_lobby();
        self.poll_check();
        let worked = catch_crash(|| {
            self.poll_wait(elapsed);
            work(self);
        });
        if let Err(message) = worked {
            self.report_panic(&message);
        }
        self.report_audit_failure();
        self.report_party_ending();
        self.offer_unstored_run();
        self.offer_a_tip();
        self.sync_profile();
    }

    fn update(&mut self, elapsed: Duration) {
        let context = &InputContext {
            pointer: self.pointer,
            pad: self.pad,
            renderer: &self.renderer,
            settings: &self.settings,
        };
        let is_covered = self.wait.is_some() || self.modal.is_some() || self.menu.is_some();
        let uptime = self.launch.platform.uptime;
        let deadline = uptime() + TICKING_TIME;
        let has_time = &|| uptime() < deadline;
        match &mut self.screen {
            Screen::Title(title) => title.update(elapsed, &*self.launch.platform.jobs),
            Screen::Play(play) => play.update(elapsed, is_covered, has_time, context),
            Screen::Theatre(theatre) if !is_covered => theatre.update(elapsed, has_time, context),
            Screen::Theatre(_) => {}
        }
    }

    pub(super) fn draw(&mut self, size: Size) {
        let top = top_content(&self.wait, &self.modal, &self.menu);
        // The pointer is in the last frame's pixels, so it is scaled along with the frame.
        self.pointer = self.pointer * IVec2::new(size.width, size.height)
            / IVec2::new(self.renderer.size().width, self.renderer.size().height);
        let is_in_theatre = matches!(self.screen, Screen::Theatre(_));
        self.appearance.touch = self.finger_px.map(|finger_px| Touch { finger_px, is_in_theatre });
        self.renderer.adapt(size, &self.appearance);
        let notice = self.notice.as_ref().map(|(text, _)| text.as_str());
        match &self.screen {
            Screen::Title(title) => title.draw(&mut self.renderer, top),
            Screen::Play(play) => play.draw(&mut self.renderer, self.pointer, notice, top),
            Screen::Theatre(theatre) => theatre.draw(&mut self.renderer, self.pointer, notice, top),
        }
    }
}
