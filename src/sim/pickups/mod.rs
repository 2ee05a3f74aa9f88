//! Pickups act as soon as a player is on their tile, and wear off.

#[cfg(test)]
mod tests;

use super::{Events, Happening, Kind, LiveDeck, Rig, Stats};
use crate::rules::{Boon, Rules};

pub(super) fn collect(deck: &mut LiveDeck, stats: &mut Stats, events: &mut Events, rules: &Rules) {
    for me in deck.standing_players() {
        if let Some(pickup) = deck.space.furniture.fixture_at(me.pos.cell())
            && let Kind::Fixture(kind) = pickup.kind
            && let Some(boon) = rules[kind].boon
            && grant(boon, deck.things.get_mut(me.id), rules)
        {
            deck.remove(pickup.id);
            stats.pickups += 1;
            events.push(me, Happening::PickedUp(kind));
        }
    }
}

/// Returns false for a repair with nothing to mend, which is left for later.
fn grant(boon: Boon, rig: &mut Rig, rules: &Rules) -> bool {
    let before = rig.clone();
    match boon {
        Boon::Plating { hits, damage_pct } => rig.boons.plating.renew(hits.into(), damage_pct),
        Boon::Rapid { for_s, reload_pct } => rig.boons.rapid.renew(for_s.ticks(), reload_pct),
        Boon::Haste { for_s, speed_pct } => rig.boons.haste.renew(for_s.ticks(), speed_pct),
        Boon::Repair { points } => rig.mend(points, rules),
        Boon::FullRepair => rig.overhaul(rules),
    }
    *rig != before
}
