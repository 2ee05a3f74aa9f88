//! Which key and which pad button works each control. No two controls share one, and no control is left without
//! a key. A pad has too few buttons, so some controls may have none, and are then in its radial menu.

use std::collections::BTreeMap;
use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use super::{Key, PadButton};

macro_rules! controls {
    ($($name:ident $token:literal $purpose:literal $(key $key:ident)? $(pad $button:ident)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Control { $($name),* }

        impl Control {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its name in a hint, where it is stored between braces.
            pub(super) fn token(self) -> &'static str {
                match self { $(Self::$name => $token),* }
            }

            /// What the options call it.
            pub fn purpose(self) -> &'static str {
                match self { $(Self::$name => $purpose),* }
            }
        }

        impl Default for Bindings {
            fn default() -> Self {
                Self {
                    keys: BTreeMap::from([$($((Control::$name, Key::$key),)?)*]),
                    pad: BTreeMap::from([$($((Control::$name, PadButton::$button),)?)*]),
                }
            }
        }
    };
}

// Settings files store these names. `Deck` opens the player's card stack.
controls! {
    Forward "forward" "Forward" key W;
    Back "back" "Back" key S;
    Left "left" "Left" key A;
    Right "right" "Right" key D;
    TurnLeft "turn_left" "Turn left" key Q pad LeftBumper;
    TurnRight "turn_right" "Turn right" key E pad RightBumper;
    Creep "creep" "Creep" key Ctrl;
    Sprint "sprint" "Sprint" key Shift pad LeftStick;
    Wait "wait" "Wait" key Space pad B;
    Fire "fire" "Fire" pad RightTrigger;
    Actions "actions" "Menu of a thing" pad Y;
    Act "act" "Body's action" key Z pad LeftTrigger;
    Use "use" "Use, open, hack" key F pad A;
    NextWeapon "weapon" "Next weapon" key R;
    Tech "tech" "Fire Tech module" key T;
    Devices "devices" "Hacked machines" key H;
    Leave "leave" "Leave host or duel" key X;
    Ping "ping" "Point, in co-op" key V;
    Card1 "card1" "Card 1" key Num1;
    Card2 "card2" "Card 2" key Num2;
    Card3 "card3" "Card 3" key Num3;
    Card4 "card4" "Card 4" key Num4;
    Card5 "card5" "Card 5" key Num5;
    Card6 "card6" "Card 6" key Num6;
    LastCard "last_card" "Previous card" pad Left;
    NextCard "next_card" "Next card" pad Right;
    PlayCard "play_card" "Play the card" pad X;
    Deck "deck" "Your deck" key K;
    LastCargo "last_cargo" "Previous cargo";
    NextCargo "next_cargo" "Next cargo" pad Down;
    UseCargo "cargo_use" "Use cargo" key C;
    DropCargo "cargo_drop" "Drop cargo" key G;
    Radial "radial" "Radial menu" pad RightStick;
    Modules "modules" "Modules and cargo" key Tab;
    Map "map" "Map" key M pad Back;
    StarMap "star_map" "Star map" key N;
    Magnify "magnify" "Magnify" key B pad Up;
    Help "help" "Help" key F1;
    Menu "menu" "Menu";
    Note "note" "Note for a bug report";
}

impl Control {
    pub const CARDS: [Self; 6] =
        [Self::Card1, Self::Card2, Self::Card3, Self::Card4, Self::Card5, Self::Card6];

    /// Those that may have a pad button or do without. The first is the first to give its button up.
    const SPARABLE: [Self; 7] =
        [Self::LastCargo, Self::Modules, Self::Magnify, Self::NextCargo, Self::Map, Self::Actions, Self::Act];

    /// Whether it can be bound to a pad button.
    pub fn takes_a_button(self) -> bool {
        Self::SPARABLE.contains(&self) || Bindings::default().pad.contains_key(&self)
    }
}

/// These work too, unless the player has bound the key to something else.
const SPARE_KEYS: [(Control, Key); 12] = [
    (Control::Menu, Key::Escape),
    (Control::Note, Key::F8),
    (Control::Forward, Key::Up),
    (Control::Back, Key::Down),
    (Control::TurnLeft, Key::Left),
    (Control::TurnRight, Key::Right),
    (Control::Card1, Key::Keypad1),
    (Control::Card2, Key::Keypad2),
    (Control::Card3, Key::Keypad3),
    (Control::Card4, Key::Keypad4),
    (Control::Card5, Key::Keypad5),
    (Control::Card6, Key::Keypad6),
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "StoredBindings")]
pub struct Bindings {
    keys: BTreeMap<Control, Key>,
    pad: BTreeMap<Control, PadButton>,
}

/// The bindings in a settings file. It may leave controls out, as a file from before a control was added does.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StoredBindings {
    keys: BTreeMap<Control, Key>,
    pad: BTreeMap<Control, PadButton>,
}

impl TryFrom<StoredBindings> for Bindings {
    type Error = String;

    fn try_from(StoredBindings { keys, pad }: StoredBindings) -> Result<Self, String> {
        let mut bindings = Self::default();
        bindings.bind_all(&keys, Self::bind_key)?;
        bindings.bind_all(&pad, Self::swap_button)?;
        bindings.find_needed_buttons(|control| pad.contains_key(&control))?;
        Ok(bindings)
    }
}

fn control_of<T: PartialEq>(table: &BTreeMap<Control, T>, wanted: T) -> Option<Control> {
    table.iter().find(|(_, bound)| **bound == wanted).map(|(&control, _)| control)
}

/// Binds `control` to `new`. A control that had `new` gets the old binding in exchange, if there was one.
fn bind_or_swap<T: PartialEq + Copy>(table: &mut BTreeMap<Control, T>, control: Control, new: T) {
    let other = control_of(table, new).filter(|&other| other != control);
    match (other, table.insert(control, new)) {
        (Some(other), Some(old)) => _ = table.insert(other, old),
        (Some(other), None) => _ = table.remove(&other),
        (None, _) => {}
    }
}

impl Bindings {
    fn bind_all<T: PartialEq + Copy + Debug>(
        &mut self,
        stored: &BTreeMap<Control, T>,
        bind: fn(&mut Self, Control, T) -> bool,
    ) -> Result<(), String> {
        for (&control, &input) in stored {
            if let Some(first) = control_of(stored, input).filter(|&first| first != control) {
                return Err(format!("{input:?} is given to both {first:?} and {control:?}"));
            }
            if !bind(self, control, input) {
                return Err(format!("{control:?} cannot be bound to {input:?}"));
            }
        }
        Ok(())
    }

    pub fn for_key(&self, key: Key) -> Option<Control> {
        control_of(&self.keys, key)
            .or_else(|| SPARE_KEYS.iter().find(|spare| spare.1 == key).map(|spare| spare.0))
    }

    pub fn for_button(&self, button: PadButton) -> Option<Control> {
        match button {
            PadButton::Start => Some(Control::Menu),
            _ => control_of(&self.pad, button),
        }
    }

    /// `None` for a control that cannot be bound to a key.
    pub fn key(&self, control: Control) -> Option<Key> {
        self.keys.get(&control).copied()
    }

    /// `None` for a control that has no button.
    pub fn button(&self, control: Control) -> Option<PadButton> {
        self.pad.get(&control).copied()
    }

    /// Returns false, and changes nothing, if the key is reserved or the control takes no key.
    pub fn bind_key(&mut self, control: Control, key: Key) -> bool {
        let is_allowed = !key.is_reserved() && self.keys.contains_key(&control);
        if is_allowed {
            bind_or_swap(&mut self.keys, control, key);
        }
        is_allowed
    }

    /// Returns false, and changes nothing, if the button is reserved or the control takes no button.
    pub fn bind_button(&mut self, control: Control, button: PadButton) -> bool {
        self.swap_button(control, button) && self.find_needed_buttons(|other| other == control).is_ok()
    }

    /// As [`Self::bind_button`], but the control that had the button may be left with none.
    fn swap_button(&mut self, control: Control, button: PadButton) -> bool {
        let is_allowed = button != PadButton::Start && control.takes_a_button();
        if is_allowed {
            bind_or_swap(&mut self.pad, control, button);
        }
        is_allowed
    }

    /// Each control that needs a button and has none takes that of one which can spare it, and is not `is_chosen`.
    fn find_needed_buttons(&mut self, is_chosen: impl Fn(Control) -> bool) -> Result<(), String> {
        for control in Self::default().pad.into_keys().filter(|control| !Control::SPARABLE.contains(control))
        {
            if !self.pad.contains_key(&control) {
                let mut givers = Control::SPARABLE.into_iter().filter(|&giver| !is_chosen(giver));
                let button = givers.find_map(|giver| self.pad.remove(&giver));
                self.pad.insert(control, button.ok_or_else(|| format!("no button is left for {control:?}"))?);
            }
        }
        Ok(())
    }

    /// Takes each binding that differs between `before` and `after`.
    pub fn adopt_changes(&mut self, before: &Self, after: &Self) {
        for (&control, &key) in &after.keys {
            if before.key(control) != Some(key) {
                self.bind_key(control, key);
            }
        }
        for (&control, &button) in &after.pad {
            if before.button(control) != Some(button) {
                self.swap_button(control, button);
            }
        }
        self.find_needed_buttons(|_| false).expect("a pad has a button for each control that needs one");
    }

    /// For a browser, where Ctrl with W closes the tab. What Ctrl works changes keys with Ping, which is for co-op.
    pub fn free_ctrl(&mut self) {
        self.bind_key(Control::Ping, Key::Ctrl);
    }

    pub fn reset_keys(&mut self) {
        self.keys = Self::default().keys;
    }

    pub fn reset_pad(&mut self) {
        self.pad = Self::default().pad;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taking_another_controls_key_gives_it_ours() {
        let mut bindings = Bindings::default();
        assert!(bindings.bind_key(Control::Use, Key::E) && bindings.bind_key(Control::Wait, Key::Up));
        assert_eq!(
            [Key::E, Key::F, Key::Up, Key::Space].map(|key| bindings.for_key(key)),
            [Some(Control::Use), Some(Control::TurnRight), Some(Control::Wait), None]
        );
        assert!(
            !bindings.bind_key(Control::Use, Key::Escape)
                && !bindings.bind_button(Control::Use, PadButton::Start)
        );
    }

    #[test]
    fn a_stored_binding_wins_over_a_new_default_which_takes_a_free_key_or_goes_to_the_radial_menu() {
        let read = |text: &str| ron::from_str::<Bindings>(text).unwrap();
        let bindings = read("(keys: {Use: Z, Map: B}, pad: {Actions: LeftTrigger, Modules: Y})");
        let keys =
            [Control::Use, Control::Map, Control::Act, Control::Magnify].map(|control| bindings.key(control));
        assert_eq!(keys, [Key::Z, Key::B, Key::F, Key::M].map(Some));
        let buttons =
            [Control::Actions, Control::Modules, Control::Act].map(|control| bindings.button(control));
        assert_eq!(buttons, [Some(PadButton::LeftTrigger), Some(PadButton::Y), None]);
        assert_eq!(read(&ron::to_string(&bindings).unwrap()), bindings);
    }

    #[test]
    fn a_file_from_before_the_machines_key_keeps_its_own_use_of_it() {
        let mut stored = Bindings::default();
        stored.keys.remove(&Control::Devices);
        stored.keys.extend([(Control::Use, Key::H), (Control::Map, Key::F)]);
        let bindings: Bindings = ron::from_str(&ron::to_string(&stored).unwrap()).unwrap();
        let keys = [Control::Use, Control::Map, Control::Devices].map(|control| bindings.key(control));
        assert_eq!(keys, [Key::H, Key::F, Key::M].map(Some));
    }

    #[test]
    fn a_control_that_needs_a_button_always_has_one() {
        let mut chosen = Bindings::default();
        assert!(chosen.bind_button(Control::Modules, PadButton::A));
        assert_eq!(
            [Control::Use, Control::Magnify].map(|control| chosen.button(control)),
            [Some(PadButton::Up), None]
        );
        assert_eq!(ron::from_str::<Bindings>("(pad: {Modules: A})").unwrap(), chosen);
        let mut reset = chosen.clone();
        reset.adopt_changes(&chosen, &Bindings::default());
        assert_eq!(reset, Bindings::default());
    }

    #[test]
    fn a_file_may_leave_controls_out_but_not_give_two_one_key() {
        let read = |text| ron::from_str::<Bindings>(text).map_err(|error| error.code.to_string());
        let bindings = read("(keys: {Forward: S, Back: D})").unwrap();
        assert_eq!(
            [Control::Forward, Control::Back, Control::Right].map(|control| bindings.key(control).unwrap()),
            [Key::S, Key::D, Key::W]
        );
        assert_eq!(read("(keys: {Use: J, Map: J})"), Err("J is given to both Use and Map".to_owned()));
        assert_eq!(read("(pad: {Use: Start})"), Err("Use cannot be bound to Start".to_owned()));
    }
}
