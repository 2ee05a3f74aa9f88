//! Pickups act as soon as a player is on their tile, and wear off.

use crate::rules::{Boon, Rules};
use crate::sim::scene::Scene;
use crate::sim::{Happening, Kind, Rig};

pub fn collect(scene: &mut Scene<'_>) {
    scene.for_each_player(|scene, me| {
        if let Some(pickup) = scene.space.furniture.fixture_at(me.pos.cell())
            && let Kind::Fixture(kind) = pickup.kind
            && let Some(boon) = scene.rules[kind].boon
            && grant(boon, scene.things.get_mut(me.id), scene.rules)
        {
            scene.remove(pickup.id);
            scene.progress.stats.pickups += 1;
            scene.tell(me, Happening::PickedUp(kind));
        }
    });
}

/// Returns false for a repair with nothing to mend, which is left for later.
fn grant(boon: Boon, rig: &mut Rig, rules: &Rules) -> bool {
    let (whole, before) = (rules.build(rig.kind).chassis.integrity, rig.clone());
    match boon {
        Boon::Plating { hits, damage_pct } => rig.boons.plating.renew(hits.into(), damage_pct),
        Boon::Rapid { for_s, reload_pct } => rig.boons.rapid.renew(for_s.ticks(), reload_pct),
        Boon::Haste { for_s, speed_pct } => rig.boons.haste.renew(for_s.ticks(), speed_pct),
        Boon::Repair { points } => rig.chassis = rig.chassis.saturating_add(points).min(whole),
        Boon::FullRepair => {
            rig.chassis = whole;
            rig.modules.iter_mut().for_each(|module| module.integrity = rules[module.kind].integrity);
            rig.refresh(rules);
        }
    }
    *rig != before
}
