//! The browser's gamepads, which have to be polled. All act as one pad.

use glam::IVec2;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton};

use super::dom;
use crate::devices::PadButton;
use crate::screens::{Stick, UiEvent};

/// In the order of the standard mapping.
const BUTTONS: [PadButton; 16] = {
    use PadButton::*;
    [
        A,
        B,
        X,
        Y,
        LeftBumper,
        RightBumper,
        LeftTrigger,
        RightTrigger,
        Back,
        Start,
        LeftStick,
        RightStick,
        Up,
        Down,
        Left,
        Right,
    ]
};

#[derive(Default)]
pub struct Pads {
    count: usize,
    are_down: [bool; BUTTONS.len()],
    tilts: [IVec2; 2],
}

impl Pads {
    fn read() -> Self {
        // A frame that is not allowed pads gets an error.
        let slots = dom::window().navigator().get_gamepads().unwrap_or_default();
        let mut pads = Self::default();
        for pad in slots.iter().filter(|slot| slot.is_object()).map(JsCast::unchecked_into::<Gamepad>) {
            pads.count += 1;
            for (is_down, button) in pads.are_down.iter_mut().zip(pad.buttons().iter()) {
                *is_down |= button.unchecked_into::<GamepadButton>().pressed();
            }
            let axes = pad.axes();
            let axis = |place: u32| (axes.get(place).as_f64().unwrap_or(0.0) * f64::from(i16::MAX)) as i32;
            for (tilt, first) in pads.tilts.iter_mut().zip([0, 2]) {
                let own = IVec2::new(axis(first), axis(first + 1));
                *tilt = std::cmp::max_by_key(*tilt, own, |tilt| tilt.abs().max_element());
            }
        }
        pads
    }

    /// What has changed since the last call.
    pub fn poll(&mut self) -> Vec<UiEvent> {
        let before = std::mem::replace(self, Self::read());
        let mut events = Vec::from_iter((self.count > before.count).then_some(UiEvent::PadPlugged));
        for (place, button) in BUTTONS.into_iter().enumerate() {
            match (before.are_down[place], self.are_down[place]) {
                (false, true) => events.push(UiEvent::PadDown(button)),
                (true, false) => events.push(UiEvent::PadUp(button)),
                _ => {}
            }
        }
        for (place, stick) in [Stick::Left, Stick::Right].into_iter().enumerate() {
            if self.tilts[place] != before.tilts[place] {
                events.push(UiEvent::Tilted(stick, self.tilts[place]));
            }
        }
        events.extend((self.count < before.count).then_some(UiEvent::PadUnplugged));
        events
    }
}
