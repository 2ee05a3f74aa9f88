//! Items move between cargoes, containers, wrecks and the floor. One that is refused stays where it was.

use super::Contents;
use crate::math::{Angle, Vec2};
use crate::rules::{Rules, Slot};
use crate::sim::crew::Mind;
use crate::sim::fixtures::Wreck;
use crate::sim::reach::Reach;
use crate::sim::things::Thing;
use crate::sim::{
    Body, Events, Figure, Happening, Id, Item, LiveDeck, Module, Pilot, Refusal, Rig, Things, Usable,
};

pub(super) fn stow(item: Item, cargo: &mut Vec<Item>, rules: &Rules) -> Result<(), Refusal> {
    if cargo.len() >= usize::from(rules.tuning.player.cargo_slots) {
        return Err(Refusal::CargoFull);
    }
    cargo.push(item);
    Ok(())
}

pub fn receive(
    me: Figure,
    item: Item,
    things: &mut Things,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    pocket(item, things.get_mut(me.id), rules)?;
    events.push(me, Happening::Took(item));
    Ok(())
}

/// A card goes to the bottom of the player's stack, and anything else to the cargo.
pub fn pocket(item: Item, pilot: &mut Pilot, rules: &Rules) -> Result<(), Refusal> {
    match item {
        Item::Card(_) if !pilot.has_room_for_a_card(rules) => {
            return Err(Refusal::TooManyCards);
        }
        Item::Card(card) => pilot.cards.0.push(card),
        _ => stow(item, &mut pilot.cargo, rules)?,
    }
    Ok(())
}

pub fn take_one(
    me: Figure,
    store: Id,
    slot: u8,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    check_open(me, store, deck, rules)?;
    take(me, store, slot.into(), deck, events, rules)
}

/// Takes all that there is room for, and says why if that is not everything.
pub fn take_all(
    me: Figure,
    store: Id,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let count = deck.things.get::<Contents>(store).0.len();
    if count == 0 {
        return Err(Refusal::EmptySlot);
    }
    let (mut left_behind, mut result) = (0, Ok(()));
    for _ in 0..count {
        if let Err(refusal) = take(me, store, left_behind, deck, events, rules) {
            left_behind += 1;
            result = Err(refusal);
        }
    }
    result
}

fn take(
    me: Figure,
    store: Id,
    slot: usize,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let item = *deck.things.get::<Contents>(store).0.get(slot).ok_or(Refusal::EmptySlot)?;
    receive(me, item, &mut deck.things, events, rules)?;
    let Contents(items) = deck.things.get_mut(store);
    items.remove(slot);
    if items.is_empty() && deck.things.find::<Wreck>(store).is_some_and(Wreck::is_heap) {
        deck.remove(store);
    }
    Ok(())
}

pub fn put_in(
    me: Figure,
    store: Id,
    slot: u8,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    check_room_in(me, store, deck, rules)?;
    let item = unload(me, slot, &mut deck.things)?;
    deck.things.get_mut::<Contents>(store).0.push(item);
    events.push(me, Happening::Stored(item));
    Ok(())
}

pub fn give(
    me: Figure,
    to: Id,
    slot: u8,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let other =
        deck.space.crowd.get(to).filter(|_| to.is_player() && to != me.id).ok_or(Refusal::NoTarget)?;
    if !Reach::of(me, deck, rules).can_touch(other.pos) {
        return Err(Refusal::OutOfReach);
    }
    let things = &mut deck.things;
    let item = *things.get::<Pilot>(me.id).cargo.get(usize::from(slot)).ok_or(Refusal::EmptySlot)?;
    stow(item, &mut things.get_mut::<Pilot>(to).cargo, rules).or(Err(Refusal::TheirCargoFull))?;
    unload(me, slot, things)?;
    events.push(me, Happening::Gave { to, item });
    Ok(())
}

pub fn drop_item(
    me: Figure,
    slot: u8,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let item = unload(me, slot, &mut deck.things)?;
    leave_heap(me.pos, vec![item], deck, rules);
    events.push(me, Happening::Dropped(item));
    Ok(())
}

pub fn leave_heap(pos: Vec2, items: Vec<Item>, deck: &mut LiveDeck, rules: &Rules) {
    if !items.is_empty() {
        deck.spawn(Thing::Wreck(Body::at_rest(pos, Angle(0)), Wreck::HEAP, Contents(items)), rules);
    }
}

pub fn leave_wreck(body: &Body, rig: &Rig, deck: &mut LiveDeck, rules: &Rules) {
    deck.spawn(wreck_of(body, rig, rules), rules);
}

/// A wreck holds every module that has any integrity left, but the brain.
pub fn wreck_of(body: &Body, rig: &Rig, rules: &Rules) -> Thing {
    let salvage =
        rig.modules.iter().filter(|module| module.integrity > 0 && module.slot(rules) != Slot::Brain);
    let contents =
        Contents(salvage.map(|&module| Item::Module(Module { browned_out: false, ..module })).collect());
    let wreck =
        Wreck { kind: Some(rig.kind), is_unfound: true, is_spent: rig.is_raised || rig.is_worn_out(rules) };
    Thing::Wreck(Body::at_rest(body.pos, body.heading), wreck, contents)
}

fn unload(me: Figure, slot: u8, things: &mut Things) -> Result<Item, Refusal> {
    let cargo = &mut things.get_mut::<Pilot>(me.id).cargo;
    if usize::from(slot) < cargo.len() { Ok(cargo.remove(slot.into())) } else { Err(Refusal::EmptySlot) }
}

pub fn check_room_in(me: Figure, store: Id, deck: &LiveDeck, rules: &Rules) -> Result<(), Refusal> {
    check_open(me, store, deck, rules)?;
    if deck.things.get::<Contents>(store).0.len() >= usize::from(rules.tuning.player.cargo_slots) {
        return Err(Refusal::ContainerFull);
    }
    Ok(())
}

pub fn check_open(me: Figure, store: Id, deck: &LiveDeck, rules: &Rules) -> Result<(), Refusal> {
    let usables = Reach::of(me, deck, rules).usables();
    if usables.contains(&Usable::Store(store)) {
        Ok(())
    } else if usables.contains(&Usable::LockedStore(store)) {
        Err(Refusal::Locked)
    } else {
        Err(Refusal::OutOfReach)
    }
}

/// A droid that leaves the crew, in any way, drops what it has collected.
pub fn spill_hoard(droid: Figure, deck: &mut LiveDeck, rules: &Rules) {
    if let Some(mind) = deck.things.find_mut::<Mind>(droid.id) {
        leave_heap(droid.pos, std::mem::take(&mut mind.hoard), deck, rules);
    }
}
