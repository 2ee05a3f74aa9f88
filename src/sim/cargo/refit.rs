//! Modules move between a player's cargo and their body, and cells are used.

use super::transfers::stow;
use crate::rules::Rules;
use crate::sim::{Events, Figure, Happening, Item, Module, Pilot, Refusal, Rig, Things, rigs};

pub fn unequip(
    me: Figure,
    slot: u8,
    rig: &mut Rig,
    pilot: &mut Pilot,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let module = Module { browned_out: false, ..*rigs::removable_module(rig, slot, rules)? };
    stow(Item::Module(module), &mut pilot.cargo, rules)?;
    rig.remove(slot, rules);
    events.push(me, Happening::Unequipped { module: module.kind });
    Ok(())
}

/// `module` is the one in this cargo slot.
pub fn fit(
    me: Figure,
    slot: u8,
    module: Module,
    things: &mut Things,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let (_, rig, pilot) = things.player_mut(me.id);
    rig.fit(module, rules)?;
    pilot.cargo.remove(slot.into());
    events.push(me, Happening::Equipped { module: module.kind });
    Ok(())
}

pub fn use_cell(
    me: Figure,
    slot: u8,
    rig: &mut Rig,
    pilot: &mut Pilot,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let kj = rig.recharge(pilot.firmware.tinkered(rules.tuning.charge.cell_kj, rules), rules);
    if kj == 0 {
        return Err(Refusal::ChargeFull);
    }
    pilot.cargo.remove(slot.into());
    events.push(me, Happening::Charged { kj });
    Ok(())
}
