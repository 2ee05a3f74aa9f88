//! The full map's controls: drag or keys to pan, and the wheel to zoom.

use glam::{IVec2, Vec2};

use super::events::{Button, Key, UiEvent};
use crate::render::{MapWindow, Size};
use crate::sim::View;

/// A key pans by this share of the window's height.
const KEY_PAN: f32 = 0.2;

pub struct MapScreen {
    pub window: MapWindow,
    /// Where the cursor last was, while it drags.
    drag: Option<IVec2>,
}

impl MapScreen {
    pub fn new(view: &View, size: Size) -> Self {
        Self { window: MapWindow::of_charted(view, size), drag: None }
    }

    /// Returns whether the map stays open.
    pub fn handle(&mut self, event: UiEvent, pointer: IVec2, view: &View, size: Size) -> bool {
        let mut pan = |pixels: Vec2| self.window.pan(pixels, view, size);
        let step = size.height as f32 * KEY_PAN;
        match event {
            UiEvent::KeyDown(Key::M | Key::Escape) | UiEvent::ButtonDown(Button::Right) => return false,
            UiEvent::KeyDown(Key::W | Key::Up) => pan(Vec2::NEG_Y * step),
            UiEvent::KeyDown(Key::S | Key::Down) => pan(Vec2::Y * step),
            UiEvent::KeyDown(Key::A | Key::Left) => pan(Vec2::NEG_X * step),
            UiEvent::KeyDown(Key::D | Key::Right) => pan(Vec2::X * step),
            UiEvent::PointerMoved(to) => {
                if let Some(from) = &mut self.drag {
                    pan((std::mem::replace(from, to) - to).as_vec2());
                }
            }
            UiEvent::KeyDown(Key::E) => self.window.zoom(1),
            UiEvent::KeyDown(Key::Q) => self.window.zoom(-1),
            UiEvent::Wheel(notches) => self.window.zoom(-notches),
            UiEvent::ButtonDown(Button::Left) => self.drag = Some(pointer),
            UiEvent::ButtonUp(Button::Left) | UiEvent::FocusLost => self.drag = None,
            _ => {}
        }
        true
    }
}
