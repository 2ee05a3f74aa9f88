//! A player's commands to their own modules.

use crate::rules::{Rules, Slot};
use crate::sim::parts::Pilot;
use crate::sim::{Happening, Item, Module, Refusal, Rig};

/// The module in `slot`, unless it is the brain, which is the player.
fn spare_part<'a>(rig: &'a mut Rig, slot: u8, rules: &Rules) -> Result<&'a mut Module, Refusal> {
    let module = rig.modules.get_mut(usize::from(slot)).ok_or(Refusal::EmptySlot)?;
    if module.slot(rules) == Slot::Brain { Err(Refusal::OwnBrain) } else { Ok(module) }
}

pub fn switch(rig: &mut Rig, slot: u8, rules: &Rules) -> Result<Happening, Refusal> {
    let module = spare_part(rig, slot, rules)?;
    module.on = !module.on;
    let switched = Happening::Switched { module: module.kind, on: module.on };
    rig.refresh(rules);
    Ok(switched)
}

pub fn next_weapon(rig: &mut Rig, rules: &Rules) -> Result<Happening, Refusal> {
    let later = rig.weapon_slots(rules).find(|&slot| Some(slot) > rig.output.weapon);
    let slot = later.or_else(|| rig.weapon_slots(rules).next()).ok_or(Refusal::NoWeapon)?;
    rig.output.weapon = Some(slot);
    Ok(Happening::Armed { weapon: rig.modules[usize::from(slot)].kind })
}

pub fn stow(item: Item, cargo: &mut Vec<Item>, rules: &Rules) -> Result<(), Refusal> {
    if cargo.len() >= usize::from(rules.tuning.player.cargo_slots) {
        return Err(Refusal::CargoFull);
    }
    cargo.push(item);
    Ok(())
}

pub fn unequip(rig: &mut Rig, slot: u8, cargo: &mut Vec<Item>, rules: &Rules) -> Result<Happening, Refusal> {
    stow(Item::Module(Module { browned_out: false, ..*spare_part(rig, slot, rules)? }), cargo, rules)?;
    let module = rig.modules.remove(slot.into());
    // The modules after it have moved up, and the chosen weapon with them.
    rig.output.weapon = rig.output.weapon.map(|weapon| weapon - u8::from(weapon > slot));
    rig.refresh(rules);
    Ok(Happening::Unequipped { module: module.kind })
}

/// For any item but scrap and an injector.
pub fn equip(rig: &mut Rig, slot: u8, pilot: &mut Pilot, rules: &Rules) -> Result<Happening, Refusal> {
    let Pilot { cargo, firmware, .. } = pilot;
    let happening = match *cargo.get(usize::from(slot)).ok_or(Refusal::EmptySlot)? {
        Item::Module(module) => fit(module, rig, rules)?,
        Item::Cell => match rig.recharge(firmware.tinkered(rules.tuning.charge.cell_kj, rules), rules) {
            0 => return Err(Refusal::ChargeFull),
            kj => Happening::Charged { kj },
        },
        Item::Card(_) | Item::Scrap | Item::Injector => unreachable!("it is not used on oneself"),
    };
    cargo.remove(slot.into());
    Ok(happening)
}

fn fit(module: Module, rig: &mut Rig, rules: &Rules) -> Result<Happening, Refusal> {
    let chassis = &rules.build(rig.kind).chassis;
    if rig.modules.len() >= usize::from(chassis.slots) {
        return Err(Refusal::NoFreeSlot);
    }
    if rig.modules_mass_kg(rules).saturating_add(rules[module.kind].mass_kg) > chassis.capacity_kg {
        return Err(Refusal::TooHeavy);
    }
    if module.slot(rules) == Slot::Weapon {
        rig.output.weapon = Some(rig.modules.len() as u8);
    }
    rig.modules.push(module);
    rig.refresh(rules);
    Ok(Happening::Equipped { module: module.kind })
}
