//! The keyboard. A key is a position, so W A S D stay together on any layout; its label is what is printed on it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

macro_rules! keys {
    ($($name:ident = $usage:literal $($label:literal)?),* $(,)?) => {
        /// Named as on a US keyboard. Its number is its USB usage, which is also SDL's scancode.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Key {
            $($name,)*
            /// Any that has no name here, by its number.
            Other(u16),
        }

        impl Key {
            /// Those that have names.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn from_number(number: u16) -> Self {
                match number { $($usage => Self::$name,)* _ => Self::Other(number) }
            }

            pub fn number(self) -> u16 {
                match self { $(Self::$name => $usage,)* Self::Other(number) => number }
            }

            fn us_label(self) -> Cow<'static, str> {
                match self {
                    // The label if one is given, and otherwise the variant's name.
                    $(Self::$name => [$($label,)? stringify!($name)][0].into(),)*
                    Self::Other(number) => format!("Key {number}").into(),
                }
            }
        }
    };
}

keys! {
    A = 4, B = 5, C = 6, D = 7, E = 8, F = 9, G = 10, H = 11, I = 12, J = 13, K = 14, L = 15, M = 16,
    N = 17, O = 18, P = 19, Q = 20, R = 21, S = 22, T = 23, U = 24, V = 25, W = 26, X = 27, Y = 28, Z = 29,
    Num1 = 30 "1", Num2 = 31 "2", Num3 = 32 "3", Num4 = 33 "4", Num5 = 34 "5",
    Num6 = 35 "6", Num7 = 36 "7", Num8 = 37 "8", Num9 = 38 "9", Num0 = 39 "0",
    Enter = 40, Escape = 41 "Esc", Backspace = 42, Tab = 43, Space = 44,
    Minus = 45 "-", Equals = 46 "=", LeftBracket = 47 "[", RightBracket = 48 "]", Backslash = 49 "\\",
    Semicolon = 51 ";", Apostrophe = 52 "'", Grave = 53 "`", Comma = 54 ",", Period = 55 ".", Slash = 56 "/",
    CapsLock = 57 "Caps", F1 = 58, F2 = 59, F3 = 60, F4 = 61, F5 = 62, F6 = 63,
    F7 = 64, F8 = 65, F9 = 66, F10 = 67, F11 = 68, F12 = 69,
    Insert = 73, Home = 74, PageUp = 75 "PgUp", Delete = 76 "Del", End = 77, PageDown = 78 "PgDn",
    Right = 79 "→", Left = 80 "←", Down = 81 "↓", Up = 82 "↑",
    Keypad1 = 89 "Num 1", Keypad2 = 90 "Num 2", Keypad3 = 91 "Num 3", Keypad4 = 92 "Num 4", Keypad5 = 93 "Num 5",
    Keypad6 = 94 "Num 6", Keypad7 = 95 "Num 7", Keypad8 = 96 "Num 8", Keypad9 = 97 "Num 9", Keypad0 = 98 "Num 0",
    IsoBackslash = 100 "<", Ctrl = 224, Shift = 225, Alt = 226,
    IsoHash = 50 "#", PrintScreen = 70 "PrtSc", ScrollLock = 71 "ScrLk", Pause = 72, Menu = 101,
    NumLock = 83 "NumLk", KeypadDivide = 84 "Num /", KeypadMultiply = 85 "Num *", KeypadMinus = 86 "Num -",
    KeypadPlus = 87 "Num +", KeypadPeriod = 99 "Num .", KeypadEquals = 103 "Num =", KeypadComma = 133 "Num ,",
    F13 = 104, F14 = 105, F15 = 106, F16 = 107, F17 = 108, F18 = 109,
    F19 = 110, F20 = 111, F21 = 112, F22 = 113, F23 = 114, F24 = 115,
    Ro = 135, Kana = 136, Yen = 137 "¥", Henkan = 138, Muhenkan = 139, Hangul = 144, Hanja = 145,
}

impl Key {
    /// Whether holding it presses it again and again.
    pub fn repeats(self) -> bool {
        matches!(
            self,
            Self::Backspace | Self::Comma | Self::Period | Self::Up | Self::Down | Self::Left | Self::Right
        )
    }

    /// Whether it has a fixed job, or is never pressed under this name, so that no control can be bound to it.
    pub fn is_reserved(self) -> bool {
        matches!(self, Self::Escape | Self::F8 | Self::F11) || self != Self::from_number(self.number())
    }
}

/// What the player's layout prints on its keys. By default, what a US one does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyLabels(BTreeMap<Key, char>);

impl KeyLabels {
    /// From the character that each key types, if it types one. A keyboard for another script also has the US
    /// labels printed on it, and those are used: the font may lack its letters, or they may pass for Latin ones.
    pub fn new(types: impl Fn(Key) -> Option<char>) -> Self {
        let typed = || Key::ALL.iter().filter_map(|&key| Some((key, types(key)?)));
        let is_letter_key = |key: Key| (Key::A..=Key::Z).contains(&key);
        if typed()
            .any(|(key, character)| is_letter_key(key) && character.is_alphabetic() && !is_latin(character))
        {
            return Self::default();
        }
        let is_turkish = typed().any(|(_, character)| character == 'ı');
        let label = |character: char| match Vec::from_iter(character.to_uppercase())[..] {
            _ if is_turkish && character == 'i' => 'İ',
            [capital] if is_latin(capital) => capital,
            // The capital of ß is two letters, and that of µ looks like M.
            _ => character,
        };
        let is_legible =
            |character: char| is_latin(character) && !character.is_control() && !character.is_whitespace();
        Self(
            typed()
                .filter(|&(_, character)| is_legible(character))
                .map(|(key, character)| (key, label(character)))
                .collect(),
        )
    }

    pub fn of(&self, key: Key) -> Cow<'static, str> {
        self.0.get(&key).map_or_else(|| key.us_label(), |label| label.to_string().into())
    }
}

/// Whether it is in one of Unicode's blocks for the Latin script and its punctuation.
fn is_latin(character: char) -> bool {
    matches!(character, '\0'..='\u{2af}' | '\u{1e00}'..='\u{1eff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(typed: [char; 3]) -> [Cow<'static, str>; 3] {
        let keys = [Key::Q, Key::W, Key::I];
        let labels = KeyLabels::new(|key| Some(typed[keys.iter().position(|&known| known == key)?]));
        keys.map(|key| labels.of(key))
    }

    #[test]
    fn a_latin_layout_gives_its_own_labels_and_any_other_the_us_ones() {
        assert_eq!(labels(['a', 'ß', 'µ']), ["A", "ß", "µ"]);
        assert_eq!(labels(['i', 'é', 'ı']), ["İ", "É", "I"]);
        // Thai, Hebrew, Greek and Russian.
        for typed in [['ๆ', 'ไ', 'ร'], ['/', '\'', 'ן'], [';', 'ς', 'ι'], ['й', 'ц', 'ш']] {
            assert_eq!(labels(typed), ["Q", "W", "I"]);
        }
    }

    #[test]
    fn every_key_has_a_label_of_its_own_and_is_stored() {
        let mut labels = std::collections::BTreeSet::new();
        for key in (4..512).map(Key::from_number) {
            assert!(labels.insert(KeyLabels::default().of(key)), "{key:?}");
            assert_eq!(ron::from_str::<Key>(&ron::to_string(&key).unwrap()).unwrap(), key);
        }
        assert!(!Key::Other(258).is_reserved() && Key::Other(Key::A.number()).is_reserved());
    }
}
