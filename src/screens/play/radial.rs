//! The radial menu, which has the controls that a pad has no buttons for.

use crate::devices::{Bindings, Control};
use crate::render::Radial;
use crate::rules::ModuleKind;
use crate::screens::input::context::{InputContext, MenuStep};
use crate::screens::input::events::UiEvent;
use crate::screens::widgets::dialog::Reply;
use crate::sim::{Bearing, View};
use crate::story::naming::{counted, item_name};

/// Clockwise from the top. Those that have a button are left out, and so are the last two while they would do nothing.
const CONTROLS: [Control; 15] = [
    Control::Act,
    Control::NextWeapon,
    Control::UseCargo,
    Control::DropCargo,
    Control::LastCargo,
    Control::NextCargo,
    Control::Leave,
    Control::Deck,
    Control::Modules,
    Control::Tech,
    Control::Actions,
    Control::Map,
    Control::Magnify,
    Control::Devices,
    Control::Ping,
];

pub struct RadialMenu {
    pub ring: Radial,
    controls: Vec<Control>,
    /// Where the player aimed as it opened, since the stick that aims also chooses.
    pub aim: Bearing,
}

/// A control's name, and a line of detail.
fn words(control: Control, view: &View, chosen_cargo: usize) -> (&'static str, String) {
    let (rules, none) = (&view.rules, || "none".to_owned());
    let item = || view.cargo.get(chosen_cargo).map_or_else(none, |&item| item_name(item, rules));
    let module = |kind: ModuleKind| rules[kind].name.to_string();
    match control {
        Control::Act => ("Action", view.action().map_or_else(none, |action| action.name.to_string())),
        Control::NextWeapon => {
            ("Next weapon", view.rig.weapon(rules).map_or_else(none, |(kind, ..)| module(kind)))
        }
        Control::UseCargo | Control::DropCargo => (control.purpose(), item()),
        Control::Leave if view.duel.is_some() => ("Pull out", String::new()),
        Control::Leave => {
            ("Leave host", if view.is_in_a_host() { rules[view.rig.kind].name.to_string() } else { none() })
        }
        Control::Deck => ("Your deck", counted(view.cards.0.len(), "card")),
        Control::Modules => ("Modules", "and cargo".to_owned()),
        Control::Tech => ("Tech", view.rig.tech(rules).map_or_else(none, |(kind, ..)| module(kind))),
        Control::Magnify => ("Magnify", "on or off".to_owned()),
        Control::Devices => ("Machines", format!("{} hacked", view.devices.len())),
        Control::Ping => ("Point", "where you aim".to_owned()),
        _ => (control.purpose(), String::new()),
    }
}

impl RadialMenu {
    pub fn new(view: &View, chosen_cargo: usize, aim: Bearing, bindings: &Bindings) -> Self {
        let is_offered = |&control: &Control| {
            let has_a_use = match control {
                Control::Devices => !view.devices.is_empty(),
                Control::Ping => !view.company.is_empty(),
                _ => true,
            };
            has_a_use && bindings.button(control).is_none()
        };
        let controls: Vec<_> = CONTROLS.into_iter().filter(is_offered).collect();
        let choices = controls.iter().map(|&control| words(control, view, chosen_cargo));
        let ring =
            Radial { choices: choices.map(|(name, detail)| [name.to_owned(), detail]).collect(), chosen: 0 };
        Self { ring, controls, aim }
    }

    /// Either stick points at a choice, and the D-pad goes round them.
    pub fn handle(&mut self, event: UiEvent, context: &InputContext<'_>) -> Option<Reply<Control>> {
        const POINTING_TILT: f32 = 0.5;
        let ring = &mut self.ring;
        match (event, context.menu_step(event)) {
            (UiEvent::Tilted(..), _) => {
                let stick = [context.pad.right, context.pad.left]
                    .into_iter()
                    .find(|stick| stick.length() > POINTING_TILT)?;
                ring.chosen = ring.towards(stick);
            }
            (UiEvent::Flick(_), _) => {}
            (_, Some(MenuStep::Move(way))) => {
                ring.chosen =
                    (ring.chosen as i32 + way.x + way.y).rem_euclid(ring.choices.len() as i32) as usize
            }
            (_, Some(MenuStep::Choose)) => return Some(Reply::Chosen(self.controls[ring.chosen])),
            (_, Some(MenuStep::Back)) | (UiEvent::ButtonDown(_), _) => return Some(Reply::Dismissed),
            _ => return (context.pressed(event) == Some(Control::Radial)).then_some(Reply::Dismissed),
        }
        None
    }
}
