//! Players' commands are carried out, in the players' order.

use crate::sim::parts::{Lock, Loyalty, Mind, Pilot, Vote};
use crate::sim::reach::Reach;
use crate::sim::scene::Scene;
use crate::sim::space::Figure;
use crate::sim::{Command, Happening, Id, Item, Job, LockEnd, Parting, Refusal, Rig, Usable};

use super::refit;

pub fn obey(scene: &mut Scene<'_>) {
    if scene.inputs.0.iter().all(|input| input.command.is_none()) {
        return;
    }
    scene.take_attendance();
    scene.for_each_player(|scene, me| {
        if let Some(command) = scene.inputs.0[me.id.0 as usize].command
            && let Err(refusal) = scene.carry_out(me, command)
        {
            scene.tell(me, Happening::Refused(refusal));
        }
    });
}

impl Scene<'_> {
    pub(super) fn reach(&self, me: Figure) -> Reach<'_> {
        Reach {
            me,
            space: self.space,
            directory: self.things.directory,
            world: self.things.world,
            rules: self.rules,
        }
    }

    fn carry_out(&mut self, me: Figure, command: Command) -> Result<(), Refusal> {
        let rules = self.rules;
        let (_, rig, pilot) = self.things.player(me.id);
        if !matches!(command, Command::Ping(_) | Command::Depart | Command::Return) {
            pilot.chore = None;
        }
        let happening = match command {
            // Attendance has been taken, so these did not apply.
            Command::Depart | Command::Return => return Ok(()),
            Command::Ping(bearing) => {
                self.ping(me, bearing);
                return Ok(());
            }
            Command::Play(slot) => return self.play_card(me, slot),
            Command::Disconnect => return self.disconnect(me),
            Command::MoveIn => return self.move_in(me),
            Command::Recruit => return self.recruit(me),
            _ if pilot.duel.is_some() => return Err(Refusal::InDuel),
            Command::CancelAttack => {
                pilot.lock.take().ok_or(Refusal::NoTarget)?;
                Happening::LockEnded(LockEnd::Cancelled)
            }
            _ if rig.stun_ticks > 0 => return Err(Refusal::Stunned),
            Command::NextWeapon => refit::next_weapon(rig, rules)?,
            Command::Switch(slot) => refit::switch(rig, slot, rules)?,
            Command::Unequip(slot) => refit::unequip(rig, slot, &mut pilot.cargo, rules)?,
            Command::Equip(slot) if pilot.cargo.get(usize::from(slot)) == Some(&Item::Scrap) => {
                return self.weld(me, slot);
            }
            Command::Equip(slot) if pilot.cargo.get(usize::from(slot)) == Some(&Item::Injector) => {
                return self.reboot_nearest(me);
            }
            Command::Equip(slot) => refit::equip(rig, slot, pilot, rules)?,
            Command::Merge(slot) => return self.merge(me, slot),
            Command::Scrap(slot) => return self.scrap(me, slot),
            Command::Give(player, slot) => self.give(me, player, slot)?,
            Command::Reboot(player) => return self.reboot(me, player),
            Command::Tech => return self.fire_tech(me),
            Command::Warp(station, card) => return self.vote(me, Vote { station, card }),
            Command::Operate(thing) => {
                let usable =
                    self.reach(me).usables().into_iter().find(|usable| usable.thing() == Some(thing));
                return self.operate(me, usable.ok_or(Refusal::OutOfReach)?);
            }
            Command::Attack(target) => self.lock_on(me, target)?,
            Command::Use => {
                return self.operate(me, *self.reach(me).usables().first().ok_or(Refusal::NothingInReach)?);
            }
            Command::Drop(slot) => self.drop_item(me, slot)?,
            Command::Take(store, slot) => return self.take_one(me, store, slot),
            Command::Put(store, slot) => self.put_in(me, store, slot)?,
            Command::Hack(droid) => return self.hack(me, droid),
            Command::Leave => return self.leave_host(me, Parting::AtWill, None),
            Command::Order(recruit) => return self.order(me, recruit),
            Command::Deploy(slot, bearing) => return self.deploy(me, slot, bearing),
        };
        self.tell(me, happening);
        Ok(())
    }

    fn lock_on(&mut self, me: Figure, id: Id) -> Result<Happening, Refusal> {
        let output = self.things.get::<Rig>(me.id).output;
        output.weapon.ok_or(Refusal::NoWeapon)?;
        let pilot: &mut Pilot = self.things.get_mut(me.id);
        if pilot.coherence.phantom.take_if(|phantom| phantom.id == id).is_some() {
            return Ok(Happening::PhantomFaded);
        }
        let is_seen =
            |target: &Figure| self.space.sighting(target, me.pos, &output.senses, self.rules).is_some();
        let target = self
            .space
            .figure(id)
            .filter(|target| !id.is_player() && target.kind.can_be_hurt(self.rules) && is_seen(target));
        let target = target.ok_or(Refusal::NoTarget)?;
        pilot.lock = Some(Lock { target: id, unseen_ticks: 0 });
        Ok(Happening::Locked { target: target.kind })
    }

    fn operate(&mut self, me: Figure, usable: Usable) -> Result<(), Refusal> {
        match usable {
            Usable::Droid(droid) | Usable::Vacant(droid) => self.hack(me, droid),
            Usable::Door(cell) => {
                self.queues.door_calls.push(me.id, cell);
                Ok(())
            }
            Usable::Store(store) => self.take_all(me, store),
            Usable::Core(core) => self.drain_core(me, core),
            Usable::LockedDoor(_) | Usable::WeldedDoor(_) | Usable::LockedStore(_) => {
                self.begin_chore(me, Job::Force, usable)
            }
            Usable::Jammed(_) => self.begin_chore(me, Job::Pick, usable),
            Usable::Barrier(_) => self.begin_chore(me, Job::Clear, usable),
            Usable::Archive(_) => self.begin_chore(me, Job::Download, usable),
            Usable::Way(id) => self.way_for(me, id).and_then(|_| self.begin_chore(me, Job::Ride, usable)),
            Usable::Pad(_) if self.progress.is_tutorial() => self.graduate(),
            Usable::Pad(_) => self.warp_offers(me).and(Err(Refusal::NoDestination)),
            Usable::Fallen(player) => self.reboot(me, player),
            Usable::Terminal(_) => Err(Refusal::NeedsCard),
        }
    }

    fn order(&mut self, me: Figure, id: Id) -> Result<(), Refusal> {
        let recruit = self.space.crowd.get(id).ok_or(Refusal::NoTarget)?;
        let mind = self.things.find_mut::<Mind>(id).ok_or(Refusal::NoTarget)?;
        let Loyalty::Recruit { holds, .. } = mind.loyalty else { return Err(Refusal::NoTarget) };
        mind.loyalty =
            Loyalty::Recruit { master: me.id, holds: holds.is_none().then_some(recruit.pos.cell()) };
        self.tell(recruit, Happening::Ordered { holds: holds.is_none() });
        Ok(())
    }
}
