//! Keeping the settings, the hints and the look in step with the player.

use super::App;
use crate::devices::{Device, KeyLabels};
use crate::screens::home::ron_file::RonFile;
use crate::screens::home::settings::Settings;
use crate::screens::input::events::UiEvent;

impl App {
    /// The settings take effect even if they cannot be saved.
    pub(super) fn change_settings(&mut self, settings: Settings) {
        self.settings = settings;
        if self.launch.platform.tab().is_some() {
            self.settings.bindings.free_ctrl();
        }
        self.refresh_appearance();
        let updated =
            Settings::update(&*self.launch.platform.storage, &self.launch.home.settings(), |saved| {
                saved.adopt_changes(&self.saved_settings, &self.settings);
            });
        if updated.saved.is_some() {
            self.saved_settings = self.settings.clone();
        }
        if let Some(message) = updated.message {
            self.tell_once(message);
        }
    }

    pub(super) fn toggle_full_screen(&mut self) {
        let mut settings = self.settings.clone();
        settings.is_full_screen = !settings.is_full_screen;
        self.change_settings(settings);
    }

    pub fn wants_full_screen(&self) -> bool {
        self.settings.is_full_screen
    }

    pub fn relabel_keys(&mut self, labels: KeyLabels) {
        self.appearance.hints.labels = labels;
        self.refresh_appearance();
    }

    /// Whether a pad is what the player last touched.
    pub fn has_pad(&self) -> bool {
        self.appearance.hints.device == Device::Pad
    }

    pub(super) fn note_device(&mut self, event: UiEvent) {
        let device = match event {
            UiEvent::PadDown(_) => Device::Pad,
            UiEvent::Tilted(..) if self.pad.is_tilted() => Device::Pad,
            UiEvent::KeyDown(_) | UiEvent::PointerMoved(_) | UiEvent::ButtonDown(_) => Device::Keyboard,
            UiEvent::PadPlugged if self.story().is_some() => return self.tell("A pad is plugged in"),
            UiEvent::PadUnplugged => {
                if self.story().is_some() {
                    self.tell("The pad is unplugged");
                }
                Device::Keyboard
            }
            _ => return,
        };
        if self.appearance.hints.device != device {
            self.appearance.hints.device = device;
            self.refresh_appearance();
        }
    }

    /// Steps the text size without going through the options, which would cover what a test is looking at.
    #[cfg(test)]
    pub(in crate::screens) fn resize_text(&mut self, steps: i32) -> u8 {
        self.settings.text_pct.step(steps);
        self.refresh_appearance();
        self.settings.text_pct.get()
    }

    fn refresh_appearance(&mut self) {
        self.appearance = self.settings.appearance(std::mem::take(&mut self.appearance.hints));
        if let Some(menu) = &mut self.menu {
            menu.refresh(&self.settings, &self.appearance.hints);
        }
    }
}
