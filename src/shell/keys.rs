//! SDL's keys and buttons as ours. Keys go by position, so W A S D stay together on any layout.

use sdl2::keyboard::Scancode;
use sdl2::mouse::MouseButton;

use crate::screens::{Button, Key};

pub fn key(scancode: Scancode) -> Option<Key> {
    Some(match scancode {
        Scancode::W => Key::W,
        Scancode::A => Key::A,
        Scancode::S => Key::S,
        Scancode::D => Key::D,
        Scancode::Q => Key::Q,
        Scancode::E => Key::E,
        Scancode::R => Key::R,
        Scancode::T => Key::T,
        Scancode::F => Key::F,
        Scancode::C => Key::C,
        Scancode::G => Key::G,
        Scancode::M => Key::M,
        Scancode::K => Key::K,
        Scancode::X => Key::X,
        Scancode::Num1 | Scancode::Kp1 => Key::Digit(1),
        Scancode::Num2 | Scancode::Kp2 => Key::Digit(2),
        Scancode::Num3 | Scancode::Kp3 => Key::Digit(3),
        Scancode::Num4 | Scancode::Kp4 => Key::Digit(4),
        Scancode::Num5 | Scancode::Kp5 => Key::Digit(5),
        Scancode::Num6 | Scancode::Kp6 => Key::Digit(6),
        Scancode::LCtrl | Scancode::RCtrl => Key::Ctrl,
        Scancode::LShift | Scancode::RShift => Key::Shift,
        Scancode::Up => Key::Up,
        Scancode::Down => Key::Down,
        Scancode::Left => Key::Left,
        Scancode::Right => Key::Right,
        Scancode::Space => Key::Space,
        Scancode::Tab => Key::Tab,
        Scancode::Return | Scancode::KpEnter => Key::Enter,
        Scancode::Escape => Key::Escape,
        Scancode::F1 => Key::F1,
        Scancode::F8 => Key::F8,
        Scancode::V => Key::V,
        Scancode::I => Key::I,
        Scancode::Comma => Key::Comma,
        Scancode::Period => Key::Period,
        Scancode::Backspace => Key::Backspace,
        _ => return None,
    })
}

pub fn button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Right => Some(Button::Right),
        _ => None,
    }
}
