//! Jobs that take time: forcing, picking, clearing, downloading and riding. Moving or firing breaks one off.

use crate::rules::{FixtureRole, Skill, TICKS_PER_SECOND};
use crate::sim::parts::{Contents, Fixture, Pilot};
use crate::sim::queues::{News, Noise};
use crate::sim::scene::Scene;
use crate::sim::space::Figure;
use crate::sim::{Chore, Concern, Happening, Id, Input, Item, Job, Refusal, Rig, Usable};

pub fn work(scene: &mut Scene<'_>) {
    scene.for_each_player(|scene, me| {
        let pilot: &mut Pilot = scene.things.get_mut(me.id);
        let Some(mut chore) = pilot.chore.take() else { return };
        let Input { forward, strafe, fire, .. } = scene.inputs.0[me.id.0 as usize];
        let has_stirred = chore.ticks_done > 0 && (forward, strafe, fire) != Default::default();
        if has_stirred || pilot.duel.is_some() || scene.things.get::<Rig>(me.id).stun_ticks > 0 {
            return scene.tell(me, Happening::ChoreBroken);
        }
        if u32::from(chore.ticks_done).is_multiple_of(TICKS_PER_SECOND) {
            scene.tell(me, Happening::Toiled { job: chore.job, has_just_begun: chore.ticks_done == 0 });
            if chore.job == Job::Force {
                scene.clang(me);
            }
        }
        chore.ticks_done += 1;
        if chore.ticks_done < chore.ticks {
            scene.things.get_mut::<Pilot>(me.id).chore = Some(chore);
        } else if scene.reach(me).usables().contains(&chore.target) {
            scene.finish(me, chore);
        } else {
            scene.tell(me, Happening::ChoreBroken);
        }
    });
}

impl Scene<'_> {
    pub(super) fn begin_chore(&mut self, me: Figure, job: Job, target: Usable) -> Result<(), Refusal> {
        let (tuning, pilot) = (&self.rules.tuning.chores, self.things.get_mut::<Pilot>(me.id));
        let ms = match job {
            Job::Force => tuning.force_ms,
            Job::Clear => tuning.clear_ms,
            Job::Pick => tuning.pin_ms,
            Job::Download => tuning.download_ms,
            Job::Ride => tuning.ride_ms,
        };
        let pace_pct = if job == Job::Ride { 100 } else { pilot.firmware.tinkered(100, self.rules) };
        let ticks = (u32::from(ms.ticks()) * 100 / u32::from(pace_pct)) as u16;
        pilot.chore = Some(Chore { job, target, ticks_done: 0, ticks });
        Ok(())
    }

    fn finish(&mut self, me: Figure, chore: Chore) {
        match chore.target {
            Usable::Way(id) => return self.ride(me, id),
            Usable::Jammed(id) => self.try_a_pin(me, id),
            Usable::Barrier(id) => self.clear_barrier(id),
            Usable::Archive(id) => self.spend(id),
            lock => {
                self.unlock(me, lock);
                self.progress.stats.locks_forced += 1;
                self.progress.alert.raise(
                    self.rules.tuning.chores.force_alert,
                    Concern::ForcedLock,
                    self.rules,
                );
            }
        }
        self.practise(me, Skill::Tinkering);
    }

    fn try_a_pin(&mut self, me: Figure, id: Id) {
        let odds =
            self.things.get::<Pilot>(me.id).firmware.tinkered(self.rules.tuning.chores.pin_pct.0, self.rules);
        if !self.streams.luck.chance(odds) {
            self.clang(me);
            return self.tell(me, Happening::PinSlipped);
        }
        let pins = &mut self.things.get_mut::<Fixture>(id).pins;
        *pins -= 1;
        match *pins {
            0 => self.unlock(me, Usable::LockedStore(id)),
            pins_left => self.tell(me, Happening::PinSet { pins_left }),
        }
    }

    /// A barricade that is taken down gives its scrap back.
    fn clear_barrier(&mut self, id: Id) {
        let barrier = self.space.furniture.get(id).expect("it is in reach");
        let Contents(mut items) = std::mem::take(self.things.get_mut(id));
        items.extend((barrier.role(self.rules) == Some(FixtureRole::Barricade)).then_some(Item::Scrap));
        self.remove(id);
        self.space.terrain.clear(barrier.pos.cell());
        self.tell(barrier, Happening::Cleared);
        self.heap(barrier.pos, items);
    }

    fn clang(&mut self, me: Figure) {
        let tuning = &self.rules.tuning;
        let (range, threat) = (tuning.sounds.force.range_cm.tiles(), tuning.chores.force_threat);
        self.queues.news.push(
            me.id,
            News::Noise(Noise { at: me.pos, intruder: me.id, range, threat, is_gunfire: false }),
        );
    }
}
