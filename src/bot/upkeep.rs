//! Looking after one's own modules.

use crate::rules::{Delivery, Part, Slot};
use crate::sim::{Command, Module, View};

/// A command that would improve the rig, if there is one.
pub fn tend(view: &View, in_danger: bool) -> Option<Command> {
    mind_self_repair(view, in_danger).or_else(|| rearm(view))
}

/// Self-repair is hungry, so it runs only while there is work for it and power to spare.
fn mind_self_repair(view: &View, in_danger: bool) -> Option<Command> {
    let (rules, rig) = (&view.rules, &view.rig);
    let (slot, repair) =
        (0..).zip(&rig.modules).find(|(_, module)| module.slot(rules) == Slot::SelfRepair)?;
    let limit = rules.tuning.modules.repair_limit_pct;
    let has_work =
        rig.modules.iter().any(|module| u32::from(module.integrity) < limit.of(rules[module.kind].integrity));
    let wanted = has_work && (!in_danger || rig.output.weapon.is_none());
    (repair.on != wanted).then_some(Command::Switch(slot))
}

/// Fits a gun from the cargo when every fitted one is dead.
fn rearm(view: &View) -> Option<Command> {
    let (rules, rig) = (&view.rules, &view.rig);
    let is_gun = |module: &Module| match &rules[module.kind].part {
        Part::Weapon(weapon) => module.integrity > 0 && matches!(weapon.delivery, Delivery::Shot { .. }),
        _ => false,
    };
    let chassis = &rules.build(rig.kind).chassis;
    let spare_kg = chassis.capacity_kg.saturating_sub(rig.modules_mass_kg(rules));
    let needs_one = !rig.modules.iter().any(is_gun) && rig.modules.len() < usize::from(chassis.slots);
    let spare = view.cargo.iter().position(|module| is_gun(module) && rules[module.kind].mass_kg <= spare_kg);
    spare.filter(|_| needs_one).map(|slot| Command::Equip(slot as u8))
}
