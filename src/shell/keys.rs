//! SDL's keys and buttons as ours.

use sdl2::keyboard::{Keycode, Scancode};
use sdl2::mouse::MouseButton;

use crate::devices::{Key, KeyLabels};
use crate::screens::Button;

pub fn key(scancode: Scancode) -> Option<Key> {
    let twin = match scancode {
        Scancode::RCtrl => Scancode::LCtrl,
        Scancode::RShift => Scancode::LShift,
        Scancode::RAlt => Scancode::LAlt,
        Scancode::KpEnter => Scancode::Return,
        other => other,
    };
    Key::ALL.iter().copied().find(|&key| key as i32 == twin as i32)
}

/// Of the layout that is in use now.
pub fn labels() -> KeyLabels {
    // A key that types nothing has a code past the last character.
    KeyLabels::new(|key| {
        char::from_u32(Keycode::from_scancode(Scancode::from_i32(key as i32)?)?.into_i32() as u32)
    })
}

pub fn button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Middle => Some(Button::Middle),
        MouseButton::Right => Some(Button::Right),
        _ => None,
    }
}
