//! Looking after one's own modules, Charge and cargo.

use super::teamwork;
use crate::rules::{Delivery, Part, Slot};
use crate::sim::{Command, Item, Module, Usable, View};

/// A module with less than this left is worth merging a spare into.
const WORN_PCT: u8 = 70;

/// A command that would revive a mate or improve the rig, if there is one.
pub fn next_command(view: &View, in_danger: bool) -> Option<Command> {
    teamwork::reboot(view)
        .or_else(|| switch_self_repair(view, in_danger))
        .or_else(|| use_charge_cell(view))
        .or_else(|| refit(view))
        .or_else(|| loot(view).filter(|_| !in_danger))
}

fn use_charge_cell(view: &View) -> Option<Command> {
    let has_room = view.rig.charge_kj() + u32::from(view.rules.tuning.charge.cell_kj)
        <= u32::from(view.rig.output.capacity_kj);
    view.cargo.iter().position(|&item| has_room && item == Item::Cell).map(|slot| Command::Equip(slot as u8))
}

/// Takes cards, cells, injectors, and any module that it would fit or is a spare gun.
fn loot(view: &View) -> Option<Command> {
    let tuning = &view.rules.tuning;
    let has_room = view.cargo.len() < usize::from(tuning.player.cargo_slots);
    let has_spare_gun =
        view.cargo.iter().any(|item| matches!(item, Item::Module(module) if is_gun(module, view)));
    let is_wanted = |item: &Item| match item {
        Item::Card(_) => view.cards.0.len() < usize::from(tuning.hacking.most_cards),
        Item::Cell | Item::Injector => has_room,
        Item::Scrap => false,
        Item::Module(module) => {
            has_room
                && (would_fit(module, view)
                    || would_mend(module, view)
                    || !has_spare_gun && is_gun(module, view))
        }
    };
    view.usables.iter().find_map(|&usable| {
        let Usable::Store(store) = usable else { return None };
        Some(Command::Take(store, view.contact(store)?.contents.as_ref()?.iter().position(is_wanted)? as u8))
    })
}

/// Self-repair draws much power, so it runs only while there is work for it and power to spare.
fn switch_self_repair(view: &View, in_danger: bool) -> Option<Command> {
    let (rules, rig) = (&view.rules, &view.rig);
    let (slot, repair) =
        (0..).zip(&rig.modules).find(|(_, module)| module.slot(rules) == Slot::SelfRepair)?;
    let limit = rules.tuning.modules.repair_limit_pct;
    let has_work =
        rig.modules.iter().any(|module| u32::from(module.integrity) < limit.of(rules[module.kind].integrity));
    let wanted = has_work && (!in_danger || rig.output.weapon.is_none());
    (repair.on != wanted).then_some(Command::Switch(slot))
}

fn refit(view: &View) -> Option<Command> {
    (0..).zip(&view.cargo).find_map(|(slot, item)| match item {
        Item::Module(module) if would_mend(module, view) => Some(Command::Merge(slot)),
        Item::Module(module) if would_fit(module, view) => Some(Command::Equip(slot)),
        // The bot has no use for welding, and needs the room.
        Item::Scrap => Some(Command::Drop(slot)),
        _ => None,
    })
}

fn would_mend(module: &Module, view: &View) -> bool {
    view.rig
        .modules
        .iter()
        .any(|fitted| module.can_mend(fitted, &view.rules) && fitted.integrity_pct(&view.rules) < WORN_PCT)
}

fn is_gun(module: &Module, view: &View) -> bool {
    matches!(&view.rules[module.kind].part, Part::Weapon(weapon) if module.integrity > 0 && matches!(weapon.delivery, Delivery::Shot { .. }))
}

/// Whether there is room for it, and it is armour, a battery, or a gun, a sense or Tech that the body lacks.
fn would_fit(module: &Module, view: &View) -> bool {
    let (rules, rig, spec) = (&view.rules, &view.rig, &view.rules[module.kind]);
    // A body that will not last is not worth draining Charge for.
    let has_power = view.stay.is_none() || rig.output.draw_kw + spec.draw_kw <= rig.output.supply_kw;
    let is_useful = match spec.part {
        Part::Armour { .. } | Part::Battery { .. } => true,
        Part::Tech { .. } => rig.tech(rules).is_none(),
        Part::Weapon(_) => is_gun(module, view) && !rig.modules.iter().any(|fitted| is_gun(fitted, view)),
        Part::Sensor { sense, .. } => {
            rig.output.draw_kw + spec.draw_kw <= rig.output.supply_kw.max(rig.output.draw_kw)
                && !view.has(sense)
        }
        _ => false,
    };
    rig.check_fit(*module, rules).is_ok() && has_power && is_useful && module.on && module.integrity > 0
}
