//! What a person can do to the window.

use glam::IVec2;

use crate::devices::{Key, PadButton};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UiEvent {
    KeyDown(Key),
    KeyUp(Key),
    /// Typed, while a note or a field takes text.
    Text(char),
    /// In the frame's pixels.
    PointerMoved(IVec2),
    ButtonDown(Button),
    ButtonUp(Button),
    /// Notches, positive towards the player.
    Wheel(i32),
    PadDown(PadButton),
    PadUp(PadButton),
    /// Right and down are positive, to `i16::MAX`.
    Tilted(Stick, IVec2),
    /// A step through a menu, from a stick or from a D-pad that is held.
    Flick(IVec2),
    PadPlugged,
    PadUnplugged,
    FocusLost,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stick {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// What the game asks of its front end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Copy(String),
    /// The answer is a call of `App::paste`.
    Paste,
    /// Only in a browser.
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    /// A message for standard error.
    Complain(String),
}
