//! The actions that make something of what lies about: swallowing a wreck, raising one, and pulling in loot.

use std::mem;

use super::plan::Plan;
use crate::rules::{FixtureRole, Percent, Rules, Slot};
use crate::sim::cargo::{self, Contents};
use crate::sim::crew::{self, Loyalty, Mind};
use crate::sim::fixtures::Fixture;
use crate::sim::{Body, Events, Figure, Happening, Item, Kind, LiveDeck, Rig, Side, Stats};

pub(super) fn swallow(
    me: Figure,
    wreck: Figure,
    mends: u16,
    charge_kj: u16,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) {
    deck.remove(wreck.id);
    let rig: &mut Rig = deck.things.get_mut(me.id);
    rig.mend(mends, rules);
    // Only a player has a use for Charge.
    if me.id.is_player() {
        events.push(me, Happening::Charged { kj: rig.recharge(charge_kj, rules) });
    }
}

pub fn raise(
    me: Figure,
    wreck: Figure,
    chassis_pct: Percent,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    events: &mut Events,
    rules: &Rules,
) {
    let Kind::Wreck(Some(kind)) = wreck.kind else { unreachable!("a heap is no subject for it") };
    let Contents(mut items) = mem::take(deck.things.get_mut(wreck.id));
    let heading = deck.things.get::<Body>(wreck.id).heading;
    deck.remove(wreck.id);
    let mut rig = Rig { is_raised: true, ..Rig::new(kind, 0, rules) };
    rig.chassis = chassis_pct.of(rig.chassis).max(1) as u16;
    rig.modules.retain(|module| module.slot(rules) == Slot::Brain);
    rig.refresh(rules);
    items.retain(|&item| !matches!(item, Item::Module(module) if rig.fit(module, rules).is_ok()));
    cargo::leave_heap(wreck.pos, items, deck, rules);
    // A door may have shut on the wreck.
    let has_room = deck.space.terrain.has_room(wreck.pos, rig.output.radius);
    let body = Body::at_rest(if has_room { wreck.pos } else { deck.space.spot_beside(me.pos) }, heading);
    if deck.things.is_crew(me.id) {
        crew::spawn_crew(body, rig, Loyalty::of_crew(kind, rules), deck, rules);
    } else {
        let raised = crew::spawn_droid(body, rig, Loyalty::Vacant, deck, rules);
        crew::enlist(me, raised, deck, stats, events, rules);
    }
}

/// Empties the heaps and the open containers under the footprint. A player's surplus lands at their feet.
pub(super) fn pull_loot(plan: &Plan<'_>, deck: &mut LiveDeck, events: &mut Events, rules: &Rules) {
    let me = plan.me;
    let is_open = |thing: &Figure| {
        thing.kind == Kind::Wreck(None)
            || thing.role(rules).is_some_and(FixtureRole::is_container)
                && !deck.things.get::<Fixture>(thing.id).is_locked
    };
    let stores: Vec<_> = deck.space.furniture_under(plan.footprint).filter(is_open).collect();
    let mut surplus = Vec::new();
    for store in stores {
        let Contents(mut items) = mem::take(deck.things.get_mut(store.id));
        if me.id.is_player() {
            surplus.extend(
                items
                    .drain(..)
                    .filter(|&item| cargo::receive(me, item, &mut deck.things, events, rules).is_err()),
            );
        } else if plan.side == Side::Crew {
            let hoard = &mut deck.things.get_mut::<Mind>(me.id).hoard;
            let room = usize::from(rules.tuning.player.cargo_slots).saturating_sub(hoard.len());
            hoard.extend(items.drain(..room.min(items.len())));
        }
        if items.is_empty() && store.kind == Kind::Wreck(None) {
            deck.remove(store.id);
        } else {
            *deck.things.get_mut(store.id) = Contents(items);
        }
    }
    cargo::leave_heap(me.pos, surplus, deck, rules);
}
