//! The browser's keys as ours.

use web_sys::KeyboardEvent;

use crate::devices::Key;

/// `None` for a press that is the browser's: any with Ctrl, which cannot be kept from closing the tab, and the keys
/// that reload, fill the screen or open its tools.
pub fn pressed(event: &KeyboardEvent) -> Option<Key> {
    // Windows reports AltGr as Ctrl with Alt.
    let is_chord = event.meta_key() || event.ctrl_key() && !event.alt_key();
    key(&event.code()).filter(|key| !is_chord && !matches!(key, Key::F5 | Key::F11 | Key::F12))
}

/// From the UI Events name of its position.
pub fn key(code: &str) -> Option<Key> {
    let name = match code {
        "ShiftLeft" | "ShiftRight" => "Shift",
        "AltLeft" | "AltRight" => "Alt",
        "NumpadEnter" => "Enter",
        "NumpadSubtract" => "KeypadMinus",
        "NumpadAdd" => "KeypadPlus",
        "NumpadDecimal" => "KeypadPeriod",
        "Equal" => "Equals",
        "BracketLeft" => "LeftBracket",
        "BracketRight" => "RightBracket",
        "Quote" => "Apostrophe",
        "Backquote" => "Grave",
        "IntlBackslash" => "IsoBackslash",
        "ContextMenu" => "Menu",
        other => other,
    };
    let prefixes =
        [("Key", ""), ("Digit", "Num"), ("Numpad", "Keypad"), ("Arrow", ""), ("Intl", ""), ("", "")];
    let name = prefixes
        .into_iter()
        .find_map(|(theirs, ours)| Some(format!("{ours}{}", name.strip_prefix(theirs)?)))?;
    ron::from_str(&name).ok()
}

/// The character that the press types, if it types one.
pub fn character(event: &KeyboardEvent) -> Option<char> {
    event.key().parse().ok()
}
