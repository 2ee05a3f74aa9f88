//! What modules and other items do, in words that are made from the rules.

use super::card_words::short_description;
use crate::rules::{Delivery, Mount, Part, Rules, Sense, Tech};
use crate::sim::Item;

pub fn item_figures(item: Item, rules: &Rules) -> String {
    match item {
        Item::Module(module) => {
            match (figures(&rules[module.kind].part, rules), rules[module.kind].least_class) {
                (figures, 0) => figures,
                // The row has no room for both the class and that word.
                (figures, class) => format!("class {class}+: {}", figures.replace(" damage", "")),
            }
        }
        Item::Cell => format!("gives {} Charge", rules.tuning.charge.cell_kj),
        Item::Scrap => "a torch welds a door or a barricade".to_owned(),
        Item::Injector => "revives a fallen player in reach".to_owned(),
        Item::Card(card) => short_description(card, rules),
    }
}

pub fn figures(part: &Part, rules: &Rules) -> String {
    let metres = |centimetres: u16| f32::from(centimetres) / 100.0;
    match part {
        Part::Generator { supply_kw } => format!("gives {supply_kw} kW"),
        Part::Battery { capacity_kj } => format!("holds {capacity_kj} more Charge"),
        Part::Armour { defence } => format!("{defence} off each hit"),
        Part::Brain { firewall } => format!("firewall {firewall}"),
        Part::Drive(drive) => {
            let habit = match drive.sideways_cm_s.0 {
                _ if drive.turns_only_on_the_move => "turns on the move",
                0 => "turns in place",
                speed if speed < drive.forward_cm_s.0 => "slow sideways",
                _ => "any direction",
            };
            format!("{:.1} m/s, {habit}", metres(drive.forward_cm_s.0))
        }
        Part::Weapon(weapon) => {
            let how = match (weapon.delivery, weapon.mount) {
                (Delivery::Contact { .. }, _) if weapon.stun_ms.is_some() => "stuns",
                (Delivery::Contact { .. }, _) => "contact",
                (_, Mount::Hull { .. }) => "fixed",
                (_, Mount::Turret { .. }) => "turret",
            };
            let pellets = match weapon.delivery {
                Delivery::Shot { pellets: pellets @ 2.., .. } => format!("{pellets}×"),
                _ => String::new(),
            };
            format!(
                "{pellets}{} damage in {:.1} s, {how}",
                weapon.attack,
                f32::from(weapon.reload_ms.0) / 1000.0
            )
        }
        Part::Sensor { sense, range_cm } => {
            let shows = match sense {
                Sense::Lidar => "shapes in the dark",
                Sense::Optics => "surfaces and light",
                Sense::Iff => "allegiance",
                Sense::Scanner => "insides, next card",
                Sense::Mapper => "maps unseen walls",
                Sense::Radar => "droids through walls",
            };
            format!("{shows}, {} m", metres(range_cm.0))
        }
        Part::Tech { effect, cost_kj } => {
            let does = match effect {
                Tech::Recall => "to the hangar",
                Tech::SmartBomb { .. } => "hits all hostiles",
                Tech::Freeze { .. } => "stuns the crew",
                Tech::Survey => "maps the deck",
            };
            format!("{does}, {cost_kj} kJ")
        }
        Part::Spoofer => "passes a host as crew".to_owned(),
        Part::SelfRepair { .. } => format!("mends modules to {}%", rules.tuning.modules.repair_limit_pct.0),
    }
}
