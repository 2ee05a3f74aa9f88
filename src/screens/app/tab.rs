//! What the browser's shell asks of the game, beyond what the desktop's does.

use super::{App, Screen};
use crate::render::{Overlay, SheetContent};

impl App {
    /// With a size, the screen is laid out for fingers.
    pub fn set_finger_px(&mut self, finger_px: Option<i32>) {
        self.finger_px = finger_px;
    }

    /// The tick of the run that is being played or watched.
    pub fn shown_tick(&self) -> Option<u32> {
        self.story().map(|story| story.view.tick)
    }

    pub fn screen_name(&self) -> &'static str {
        match self.screen {
            Screen::Title(_) => "title",
            Screen::Play(_) => "play",
            Screen::Theatre(_) => "theatre",
        }
    }

    /// At the title, with nothing open over it and nothing on its way.
    pub fn is_idle(&self) -> bool {
        matches!(self.screen, Screen::Title(_))
            && self.modal.is_none()
            && self.menu.is_none()
            && !self.is_waiting()
    }

    /// Writes the run in play now, and not in a later frame.
    pub fn save_run(&mut self) {
        if let Screen::Play(play) = &mut self.screen {
            // The next frame meets any error again, and shows it.
            _ = play.recording.flush();
        }
        self.sync_profile();
    }

    pub fn report_failed_copy(&mut self) {
        self.report_sharing(Err("The browser would not let it be copied.".to_owned()));
    }

    pub fn top_sheet(&self) -> Option<&SheetContent> {
        match self.overlay()? {
            Overlay::Sheet(content) | Overlay::Cover(content, _) => Some(content),
            Overlay::Radial(_) | Overlay::Map(_) => None,
        }
    }
}
