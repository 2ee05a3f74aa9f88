//! Players' inputs become intents, and their commands are carried out.

use legion::system;
use legion::world::SubWorld;

use super::refit;
use crate::math::{Angle, Fx, Vec2};
use crate::rules::Rules;
use crate::sim::parts::{Intent, Lock, Pilot, Trigger, Wreck};
use crate::sim::queues::{Change, Events, Queues};
use crate::sim::space::{Figure, Space, Usable};
use crate::sim::things::{Directory, Thing};
use crate::sim::{Axis, Body, Command, Happening, Id, Input, LockEnd, MAX_PLAYERS, Refusal, Rig};

#[derive(Default)]
pub struct Inputs(pub [Input; MAX_PLAYERS as usize]);

type Players<'a> = (&'a Body, &'a mut Rig, &'a mut Pilot, &'a mut Intent);

/// Players go in turn, because two of them may reach for one wreck.
#[system]
#[write_component(Wreck)]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub fn obey_inputs(
    world: &mut SubWorld,
    players: &mut legion::Query<(&Body, &mut Rig, &mut Pilot, &mut Intent)>,
    #[resource] inputs: &Inputs,
    #[resource] rules: &Rules,
    #[resource] directory: &Directory,
    #[resource] space: &mut Space,
    #[resource] queues: &mut Queues,
    #[resource] events: &mut Events,
) {
    let (mut wrecks, mut world) = world.split::<&mut Wreck>();
    for (id, input) in (0..).map(Id).zip(inputs.0) {
        let Some(entity) = directory.entity(id) else { break };
        let (body, rig, pilot, intent): Players<'_> = players.get_mut(&mut world, entity).expect("a player");
        *intent = Intent::default();
        if rig.is_destroyed() {
            continue;
        }
        let me = Figure::droid(id, body, rig);
        if let Some(command) = input.command {
            let mut turn =
                Turn { me, rig, pilot, rules, directory, space, queues, events, wrecks: &mut wrecks };
            if let Err(refusal) = turn.obey(command) {
                events.push(me, Happening::Refused(refusal));
            }
        }
        if let Some(end) = pilot.lock.as_mut().and_then(|lock| follow(lock, &me, rig, space, rules)) {
            pilot.lock = None;
            events.push(me, Happening::LockEnded(end));
        }
        *intent = intend(input, body, rig, pilot);
    }
}

fn intend(input: Input, body: &Body, rig: &Rig, pilot: &Pilot) -> Intent {
    let front = Vec2::unit(body.heading);
    let by_hand = input.fire.map(|bearing| Trigger::Towards(body.heading + bearing.angle()));
    Intent {
        travel: (front * input.forward.fraction() + front.right() * input.strafe.fraction()).capped(Fx::ONE),
        turn: rig.output.handling.turn * i32::from(input.turn.steps()) / i32::from(Axis::STEPS),
        trigger: by_hand.or(pilot.lock.map(|lock| Trigger::At(lock.target))),
    }
}

/// Keeps a lock up to date, and says if it has ended.
fn follow(lock: &mut Lock, me: &Figure, rig: &Rig, space: &Space, rules: &Rules) -> Option<LockEnd> {
    let tuning = &rules.tuning.player;
    let Some(target) = space.figure(lock.target) else { return Some(LockEnd::Destroyed) };
    if rig.output.weapon.is_none() {
        return Some(LockEnd::Unarmed);
    }
    let is_seen = space.shows(&target, me.pos, tuning.sight_cm.tiles());
    lock.unseen_ticks = if is_seen { 0 } else { lock.unseen_ticks + 1 };
    (lock.unseen_ticks >= tuning.lock_lost_ms.ticks()).then_some(LockEnd::Lost)
}

/// One player's turn to give a command.
struct Turn<'a, 'w> {
    me: Figure,
    rig: &'a mut Rig,
    pilot: &'a mut Pilot,
    rules: &'a Rules,
    directory: &'a Directory,
    space: &'a mut Space,
    queues: &'a mut Queues,
    events: &'a mut Events,
    wrecks: &'a mut SubWorld<'w>,
}

impl Turn<'_, '_> {
    fn obey(&mut self, command: Command) -> Result<(), Refusal> {
        let (rig, cargo, rules) = (&mut *self.rig, &mut self.pilot.cargo, self.rules);
        let happening = match command {
            Command::Attack(target) => self.lock_on(target)?,
            Command::CancelAttack => {
                self.pilot.lock.take().ok_or(Refusal::NoTarget)?;
                Happening::LockEnded(LockEnd::Cancelled)
            }
            Command::Use => return self.use_nearest(),
            Command::NextWeapon => refit::next_weapon(rig, rules)?,
            Command::Switch(slot) => refit::switch(rig, slot, rules)?,
            Command::Unequip(slot) => refit::unequip(rig, slot, cargo, rules)?,
            Command::Equip(slot) => refit::equip(rig, slot, cargo, rules)?,
            Command::Drop(slot) => self.drop(slot.into())?,
        };
        self.events.push(self.me, happening);
        Ok(())
    }

    fn lock_on(&mut self, id: Id) -> Result<Happening, Refusal> {
        self.rig.output.weapon.ok_or(Refusal::NoWeapon)?;
        let sight = self.rules.tuning.player.sight_cm.tiles();
        let target = self.space.figure(id).filter(|target| {
            id != self.me.id && target.kind.can_be_hurt() && self.space.shows(target, self.me.pos, sight)
        });
        let target = target.ok_or(Refusal::NoTarget)?;
        self.pilot.lock = Some(Lock { target: id, unseen_ticks: 0 });
        Ok(Happening::Locked { target: target.kind })
    }

    fn drop(&mut self, slot: usize) -> Result<Happening, Refusal> {
        let module = *self.pilot.cargo.get(slot).ok_or(Refusal::EmptySlot)?;
        self.pilot.cargo.remove(slot);
        let heap =
            Thing::Wreck(Body::at_rest(self.me.pos, Angle(0)), Wreck { kind: None, salvage: vec![module] });
        self.queues.changes.push(self.me.id, Change::Spawn(heap));
        Ok(Happening::Dropped { module: module.kind })
    }

    fn use_nearest(&mut self) -> Result<(), Refusal> {
        match self.space.usable_from(self.me.pos, self.rules).ok_or(Refusal::NothingInReach)? {
            Usable::Door(cell) => self.queues.door_calls.push(self.me.id, cell),
            Usable::Wreck(id) => {
                let wreck: &mut Wreck = self.directory.get_mut(id, self.wrecks).expect("a stocked wreck");
                while let Some(&module) = wreck.salvage.last() {
                    refit::stow(module, &mut self.pilot.cargo, self.rules)?;
                    wreck.salvage.pop();
                    self.events.push(self.me, Happening::Salvaged { module: module.kind });
                }
                self.space.furniture.stocked.remove(&id);
                if wreck.kind.is_none() {
                    self.queues.changes.push(id, Change::Remove(id));
                }
            }
        }
        Ok(())
    }
}
