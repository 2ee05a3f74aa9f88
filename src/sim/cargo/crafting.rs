//! Merging modules, scrapping them, and welding with the scrap.

use super::Contents;
use crate::deck::Tile;
use crate::math::{Cell, Fx, Vec2, ratio};
use crate::rules::{FixtureRole, Rules, Skill};
use crate::sim::fixtures::Fixture;
use crate::sim::reach::Reach;
use crate::sim::things::Thing;
use crate::sim::{
    Body, Events, Figure, Happening, Item, LiveDeck, Module, Pilot, Refusal, Rig, Things, firmware,
};

/// A barricade goes on the tile this far ahead.
const ARMS_LENGTH: Fx = ratio(7, 5);

fn module_in(cargo: &[Item], slot: u8) -> Result<Module, Refusal> {
    match cargo.get(usize::from(slot)).ok_or(Refusal::EmptySlot)? {
        Item::Module(module) => Ok(*module),
        _ => Err(Refusal::NotAModule),
    }
}

/// The module in this cargo slot, and the one that it would mend.
pub fn donor_and_twin<'a>(
    slot: u8,
    fitted: &'a mut [Module],
    cargo: &'a mut [Item],
    rules: &Rules,
) -> Result<(Module, &'a mut Module), Refusal> {
    let donor = module_in(cargo, slot)?;
    let spares = (0..).zip(cargo).filter_map(|(other, item)| match item {
        Item::Module(module) if other != slot => Some(module),
        _ => None,
    });
    let twin = fitted.iter_mut().chain(spares).find(|twin| donor.can_mend(twin, rules));
    Ok((donor, twin.ok_or(Refusal::NoTwin)?))
}

pub fn merge(
    me: Figure,
    slot: u8,
    things: &mut Things,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let (_, rig, pilot) = things.player_mut(me.id);
    let (donor, twin) = donor_and_twin(slot, &mut rig.modules, &mut pilot.cargo, rules)?;
    let share = rules.tuning.crafting.merge_pct.of(donor.integrity).clamp(1, u16::MAX.into()) as u16;
    let mended = twin.integrity.saturating_add(pilot.firmware.tinkered(share, rules));
    twin.integrity = mended.min(rules[twin.kind].integrity);
    events.push(me, Happening::Merged { module: twin.kind });
    pilot.cargo[usize::from(slot)] = Item::Scrap;
    rig.refresh(rules);
    firmware::practise(me, Skill::Tinkering, things, events, rules);
    Ok(())
}

pub fn scrap(me: Figure, slot: u8, pilot: &mut Pilot, events: &mut Events) -> Result<(), Refusal> {
    let module = module_in(&pilot.cargo, slot)?.kind;
    pilot.cargo[usize::from(slot)] = Item::Scrap;
    events.push(me, Happening::Scrapped { module });
    Ok(())
}

/// Welds the nearest door in reach, or with none builds a barricade ahead.
pub fn weld(
    me: Figure,
    slot: u8,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let welded = match weld_site(me, deck, rules)? {
        WeldSite::Door(door) => {
            deck.space.terrain.weld(door);
            deck.space.structure(door)
        }
        WeldSite::Floor(cell) => build_barricade(me, cell, deck, rules),
    };
    deck.things.get_mut::<Pilot>(me.id).cargo.remove(slot.into());
    events.push(welded, Happening::Welded);
    Ok(())
}

pub enum WeldSite {
    Door(Cell),
    Floor(Cell),
}

pub fn weld_site(me: Figure, deck: &LiveDeck, rules: &Rules) -> Result<WeldSite, Refusal> {
    if !deck.things.get::<Rig>(me.id).has_torch(rules) {
        return Err(Refusal::NoTorch);
    }
    let space = &deck.space;
    if let Some(door) = door_in_reach(me, deck, rules) {
        return if space.crowd.occupies(door) { Err(Refusal::NoRoom) } else { Ok(WeldSite::Door(door)) };
    }
    let cell = (me.pos + Vec2::unit(deck.things.get::<Body>(me.id).heading) * ARMS_LENGTH).cell();
    if !space.is_bare(cell) || space.crowd.occupies(cell) || !space.terrain.has_sight(me.pos, cell.centre()) {
        return Err(Refusal::NoRoom);
    }
    Ok(WeldSite::Floor(cell))
}

/// The nearest that is neither locked nor welded.
pub fn door_in_reach(me: Figure, deck: &LiveDeck, rules: &Rules) -> Option<Cell> {
    let reach = Reach::of(me, deck, rules);
    let near = me.pos.cell().around(rules.tuning.player.reach_cm.tiles().ceil().to_num());
    let doors = near
        .filter(|&cell| deck.space.terrain.square(cell).tile == Tile::Door && reach.can_touch(cell.centre()));
    doors.min_by_key(|door| (door.centre() - me.pos).length_squared())
}

fn build_barricade(me: Figure, cell: Cell, deck: &mut LiveDeck, rules: &Rules) -> Figure {
    let kind = rules.fixture_for(FixtureRole::Barricade);
    deck.space.terrain.barricade(cell, kind);
    let body = Body::at_rest(cell.centre(), deck.things.get::<Body>(me.id).heading);
    let id = deck.spawn(Thing::Fixture(body, Fixture::new(kind, rules), Contents::default()), rules);
    deck.space.furniture.get(id).expect("it has just been spawned")
}
