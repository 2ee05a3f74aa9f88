//! Charge as food: with none the chassis wastes, and with plenty the bare core heals. Cores refill it.

use crate::rules::TICKS_PER_SECOND;
use crate::sim::parts::{Mind, Pilot};
use crate::sim::scene::Scene;
use crate::sim::space::Figure;
use crate::sim::{Concern, Giveaway, Happening, Id, Kind, Refusal, Rig};

pub fn feed_chassis(scene: &mut Scene<'_>) {
    let (rules, tuning, tick) = (scene.rules, &scene.rules.tuning.charge, scene.progress.tick);
    let [wastes, heals] =
        [tuning.waste_point_ms, tuning.heal_point_ms].map(|ms| tick.is_multiple_of(ms.ticks().into()));
    if !wastes && !heals {
        return;
    }
    scene.for_each_player(|scene, me| {
        let is_bare = scene.things.get::<Pilot>(me.id).core.is_none();
        let rig: &mut Rig = scene.things.get_mut(me.id);
        let is_hurt = rig.chassis < rules.build(rig.kind).chassis.integrity;
        if wastes && rig.charge == 0 {
            rig.chassis -= 1;
            scene.events.push(me, Happening::Wasted);
            if rig.is_destroyed() {
                scene.destroy_droid(me, Id::NOBODY, None);
            }
        } else if heals
            && is_bare
            && is_hurt
            && rig.charge_kj() > u32::from(tuning.heal_above_kj) + u32::from(tuning.heal_point_kj)
        {
            rig.chassis += 1;
            rig.charge -= u32::from(tuning.heal_point_kj) * TICKS_PER_SECOND;
        }
    });
}

impl Scene<'_> {
    pub(super) fn drain_core(&mut self, me: Figure, id: Id) -> Result<(), Refusal> {
        let (rules, tuning) = (self.rules, &self.rules.tuning);
        let core = self.space.furniture.get(id).ok_or(Refusal::OutOfReach)?;
        let is_guard = |droid: &Figure| {
            droid.kind == Kind::Droid(rules.finale_guard())
                && self.things.find::<Mind>(droid.id).is_some_and(|mind| mind.loyalty.is_crew())
        };
        if core.kind == Kind::Fixture(rules.finale_core()) && self.space.crowd.all().iter().any(is_guard) {
            return Err(Refusal::Guarded);
        }
        let rig: &mut Rig = self.things.get_mut(me.id);
        let kj = rig.recharge(tuning.charge.core_kj, rules);
        rig.give_away(Giveaway::Hacking, tuning.cover.firing_ms.ticks());
        self.spend(id);
        self.space.terrain.kill_lamps(core.pos, tuning.charge.core_feeds_cm.tiles());
        self.progress.alert.raise(tuning.alert.drained_core, Concern::DrainedCore, rules);
        self.tell(core, Happening::Drained);
        self.tell(me, Happening::Charged { kj });
        if core.kind != Kind::Fixture(rules.finale_core()) {
            self.begin_escape();
        }
        Ok(())
    }
}
