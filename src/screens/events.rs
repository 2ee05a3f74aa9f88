//! What a person can do to the window.

use glam::IVec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UiEvent {
    KeyDown(Key),
    KeyUp(Key),
    /// Typed, while a note is being taken.
    Text(char),
    /// In the frame's pixels.
    PointerMoved(IVec2),
    ButtonDown(Button),
    ButtonUp(Button),
    /// Notches, positive towards the player.
    Wheel(i32),
    FocusLost,
    Quit,
}

/// A key by its position, named as on a US keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    W,
    A,
    S,
    D,
    Q,
    E,
    R,
    T,
    F,
    C,
    G,
    M,
    K,
    X,
    /// From 1 up.
    Digit(u8),
    Ctrl,
    Shift,
    Up,
    Down,
    Left,
    Right,
    Space,
    Tab,
    Enter,
    Escape,
    F1,
    F8,
    V,
    I,
    Comma,
    Period,
    Backspace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
}

/// What the game asks of the desktop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Copy(String),
    /// The answer is a call of `App::open_bytes`.
    Paste,
    /// For standard error.
    Complain(String),
}
