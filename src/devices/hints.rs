//! Names the key or button for each control, following the player's bindings, keyboard layout and device.

use std::borrow::Cow;

use super::{Bindings, Control, Key, KeyLabels, PadButton};

/// The device that the player last used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Pad,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    pub bindings: Bindings,
    pub labels: KeyLabels,
    pub device: Device,
}

impl Hints {
    /// What to press for `control`. If it has no pad button, this is the button of the menu that offers it.
    pub fn name(&self, control: Control) -> Cow<'static, str> {
        let key = self.bindings.key(control);
        let button = self.bindings.button(control);
        match (self.device, control) {
            (Device::Keyboard, Control::Fire) => "click".into(),
            (Device::Keyboard, Control::Actions) => "right click".into(),
            (Device::Keyboard, Control::LastCargo | Control::NextCargo) => "wheel".into(),
            (Device::Keyboard, Control::Note) => self.labels.of(Key::F8),
            (Device::Keyboard, _) => self.labels.of(key.unwrap_or(Key::Escape)),
            (Device::Pad, Control::Forward | Control::Back | Control::Left | Control::Right) => {
                "left stick".into()
            }
            (Device::Pad, Control::Creep) => "light tilt".into(),
            (Device::Pad, Control::Help | Control::Menu | Control::Note) => PadButton::Start.label().into(),
            (Device::Pad, _) if Control::CARDS.contains(&control) => self.name(Control::PlayCard),
            (Device::Pad, _) => {
                button.or(self.bindings.button(Control::Radial)).map_or("", PadButton::label).into()
            }
        }
    }

    /// A button's label, with the key that presses it for a player at the keyboard.
    pub fn shortcut(&self, label: &str, key: Key) -> String {
        match self.device {
            Device::Keyboard => format!("{label} [{}]", self.labels.of(key)),
            Device::Pad => label.to_owned(),
        }
    }

    /// What `{token}` stands for in a hint: one control's token, or a group such as `move`.
    fn token(&self, token: &str) -> Option<String> {
        let names =
            |controls: &[Control]| controls.iter().map(|&control| self.name(control)).collect::<Vec<_>>();
        let is_pad = self.device == Device::Pad;
        Some(match token {
            "move" if is_pad => self.name(Control::Forward).into_owned(),
            "move" => names(&[Control::Forward, Control::Left, Control::Back, Control::Right]).join(" "),
            "turn" => names(&[Control::TurnLeft, Control::TurnRight]).join(" "),
            "aim" => if is_pad { "right stick" } else { "mouse" }.to_owned(),
            "cargo" => self.name(Control::NextCargo).into_owned(),
            "cards" if is_pad => {
                format!(
                    "{} {}, {}",
                    self.name(Control::LastCard),
                    self.name(Control::NextCard),
                    self.name(Control::PlayCard)
                )
            }
            "cards" if names(&Control::CARDS) == ["1", "2", "3", "4", "5", "6"] => "1 to 6".to_owned(),
            "cards" => names(&Control::CARDS).join(" "),
            "card2" if is_pad => names(&[Control::NextCard, Control::PlayCard]).join(", "),
            _ => self.name(*Control::ALL.iter().find(|control| control.token() == token)?).into_owned(),
        })
    }

    /// Turns `{use}` into `[F]`. Use it only on the game's own text, never on text that a player wrote.
    pub fn spell(&self, hint: &str) -> String {
        let mut pieces = hint.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once('}').and_then(|(token, rest)| Some((self.token(token)?, rest))) {
                Some((name, rest)) => text += &format!("[{name}]{rest}"),
                None => text += &format!("{{{piece}"),
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_follows_the_layout_the_bindings_and_the_device() {
        let mut hints = Hints::default();
        let hint = "{move} walks, {use} hacks, {tech} fires, {no} stays";
        assert_eq!(hints.spell(hint), "[W A S D] walks, [F] hacks, [T] fires, {no} stays");
        hints.labels = KeyLabels::new(|key| {
            [(Key::W, 'z'), (Key::A, 'q'), (Key::Num2, 'é')]
                .into_iter()
                .find(|typed| typed.0 == key)
                .map(|typed| typed.1)
        });
        hints.bindings.bind_key(Control::Use, Key::Num2);
        assert_eq!(hints.spell(hint), "[Z Q S D] walks, [É] hacks, [T] fires, {no} stays");
        hints.device = Device::Pad;
        assert_eq!(hints.spell(hint), "[left stick] walks, [A] hacks, [R3] fires, {no} stays");
    }
}
