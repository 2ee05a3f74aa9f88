//! Strikes land: things are hurt, destroyed, and blow up in their turn.

use std::collections::VecDeque;

use legion::system;
use legion::world::SubWorld;

use super::perception::give_chase;
use crate::math::{Cell, Fx, Ray, Vec2};
use crate::rules::{Blast, FixtureKind, Rules, Slot};
use crate::sim::parts::{Fixture, Mind, Wreck};
use crate::sim::progress::{Progress, Streams};
use crate::sim::queues::{Change, Events, Queues, Strike};
use crate::sim::space::{Figure, Space, Victim};
use crate::sim::things::{Directory, Thing};
use crate::sim::{Body, Happening, Id, Kind, Rig};

#[system]
#[read_component(Body)]
#[write_component(Rig)]
#[write_component(Mind)]
#[write_component(Fixture)]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub fn deal_damage(
    world: &mut SubWorld,
    #[state] pending: &mut VecDeque<Strike>,
    #[resource] rules: &Rules,
    #[resource] directory: &Directory,
    #[resource] space: &mut Space,
    #[resource] progress: &mut Progress,
    #[resource] streams: &mut Streams,
    #[resource] queues: &mut Queues,
    #[resource] events: &mut Events,
) {
    pending.extend(queues.strikes.drain().map(|(_, strike)| strike));
    let mut scene = Scene { world, pending, rules, directory, space, progress, streams, queues, events };
    // A thing blows up only once, so a chain of blasts ends.
    while let Some(strike) = scene.pending.pop_front() {
        match strike.victim {
            Victim::Tile(cell) => scene.strike_tile(cell, strike),
            Victim::Thing(id) => match scene.space.figure(id) {
                Some(victim @ Figure { kind: Kind::Droid(_), .. }) => scene.strike_droid(victim, strike),
                Some(victim @ Figure { kind: Kind::Fixture(kind), .. }) => {
                    scene.strike_fixture(victim, kind, strike)
                }
                _ => {}
            },
        }
    }
}

struct Scene<'a, 'w> {
    world: &'a mut SubWorld<'w>,
    pending: &'a mut VecDeque<Strike>,
    rules: &'a Rules,
    directory: &'a Directory,
    space: &'a mut Space,
    progress: &'a mut Progress,
    streams: &'a mut Streams,
    queues: &'a mut Queues,
    events: &'a mut Events,
}

impl Scene<'_, '_> {
    /// Attack minus defence, never less than the rules' least.
    fn hit(&mut self, victim: Figure, strike: Strike, defence: u16) -> u16 {
        let mut damage = strike.attack.saturating_sub(defence);
        if victim.id.is_player() {
            damage = self.progress.handicap.damage_taken_pct.of(damage).try_into().unwrap_or(u16::MAX);
        }
        let damage = damage.max(self.rules.tuning.combat.least_damage);
        self.events.push(
            victim,
            Happening::Hit { by: strike.by, by_kind: strike.by_kind, towards: strike.towards, damage },
        );
        damage
    }

    fn strike_tile(&mut self, cell: Cell, strike: Strike) {
        let Some(toughness) = self.space.terrain.toughness(cell, self.rules) else { return };
        let victim = self.space.structure(cell);
        let damage = self.hit(victim, strike, toughness.defence);
        let total = self.space.terrain.damage.entry(cell).or_default();
        *total = total.saturating_add(damage);
        if *total >= toughness.integrity {
            self.space.terrain.clear(cell);
            self.progress.stats.walls_broken += u32::from(strike.by.is_player());
            self.events.push(victim, Happening::Destroyed);
        }
    }

    fn strike_fixture(&mut self, victim: Figure, kind: FixtureKind, strike: Strike) {
        let spec = &self.rules[kind];
        let damage = self.hit(victim, strike, spec.defence);
        let fixture: &mut Fixture = self.directory.get_mut(victim.id, self.world).expect("a fixture");
        fixture.integrity = fixture.integrity.saturating_sub(damage);
        if fixture.integrity > 0 {
            self.space.furniture.damaged.insert(victim.id);
            return;
        }
        self.space.furniture.remove(victim.id);
        self.space.terrain.clear(victim.pos.cell());
        self.queues.changes.push(victim.id, Change::Remove(victim.id));
        self.progress.stats.fixtures_destroyed += u32::from(strike.by.is_player());
        self.events.push(victim, Happening::Destroyed);
        if let Some(blast) = spec.blast {
            self.explode(victim, blast, strike.by);
        }
    }

    fn strike_droid(&mut self, victim: Figure, strike: Strike) {
        let rules = self.rules;
        let Kind::Droid(kind) = victim.kind else { return };
        let damage = self.hit(victim, strike, rules.build(kind).chassis.defence);
        self.progress.stats.damage_taken += if victim.id.is_player() { damage.into() } else { 0 };

        let rig: &mut Rig = self.directory.get_mut(victim.id, self.world).expect("a droid");
        let living = (0..).zip(&rig.modules).filter(|(_, module)| module.integrity > 0);
        let slot = self
            .streams
            .damage
            .pick_weighted(living.map(|(slot, module)| (slot, rules[module.kind].mass_kg.into())));
        let mut to_chassis = damage;
        if let Some(module) = slot.map(|slot: usize| &mut rig.modules[slot]) {
            let share = (rules.tuning.combat.module_share_pct.of(damage) as u16).min(module.integrity);
            module.integrity -= share;
            to_chassis -= share;
            if share > 0 {
                let integrity_pct = module.integrity_pct(rules);
                self.events.push(victim, Happening::ModuleDamaged { module: module.kind, integrity_pct });
            }
        }
        rig.chassis = rig.chassis.saturating_sub(to_chassis);
        rig.refresh(rules);
        if rig.is_destroyed() {
            self.destroy_droid(victim, strike.by);
        } else {
            self.provoke(victim, strike.by);
        }
    }

    /// A player's body stays in the world, so that they still have somewhere to see from.
    fn destroy_droid(&mut self, victim: Figure, by: Id) {
        self.space.crowd.edit(|figures| figures.retain(|figure| figure.id != victim.id));
        self.events.push(victim, Happening::Destroyed);
        if victim.id.is_player() {
            return;
        }
        self.progress.crew_left -= 1;
        self.progress.stats.kills += u32::from(by.is_player());
        let rig: &Rig = self.directory.get(victim.id, self.world).expect("a droid");
        let body: &Body = self.directory.get(victim.id, self.world).expect("a droid");
        let salvage = rig
            .modules
            .iter()
            .filter(|module| module.integrity > 0 && module.slot(self.rules) != Slot::Brain);
        let wreck = Wreck { kind: Some(rig.kind), salvage: salvage.copied().collect() };
        self.queues.changes.push(victim.id, Change::Remove(victim.id));
        self.queues
            .changes
            .push(victim.id, Change::Spawn(Thing::Wreck(Body::at_rest(body.pos, body.heading), wreck)));
    }

    /// The crew forgive each other's stray shots, but not a player's.
    fn provoke(&mut self, victim: Figure, by: Id) {
        let Some(attacker) = self.space.crowd.get(by).filter(|_| by.is_player()) else { return };
        let (Some(mind), Kind::Droid(kind)) =
            (self.directory.get_mut::<Mind>(victim.id, self.world), victim.kind)
        else {
            return;
        };
        if !mind.hostile {
            mind.hostile = true;
            mind.bears_alarm = self.rules[kind].roused.raises_alarm;
            self.events.push(victim, Happening::TurnedHostile);
        }
        mind.convince(by, attacker.pos, self.rules);
        give_chase(victim, mind, by, self.rules, self.events);
    }

    /// Strikes all that the blast can reach in a straight line, so a wall shelters what is behind it.
    fn explode(&mut self, source: Figure, blast: Blast, by: Id) {
        let radius = blast.radius_cm.tiles();
        self.events.push(source, Happening::Exploded { radius });
        let terrain = &self.space.terrain;
        let things = self.space.crowd.all().iter().chain(self.space.furniture.all());
        let tiles =
            source.pos.cell().around(radius.ceil().to_num()).map(|cell| (cell.centre(), Victim::Tile(cell)));
        let in_range = |(pos, _): &(Vec2, Victim)| pos.is_within(radius, source.pos);
        for (pos, victim) in
            things.map(|thing| (thing.pos, Victim::Thing(thing.id))).chain(tiles).filter(in_range)
        {
            let ray = Ray::between(source.pos, pos);
            if ray.cells().all(|(cell, entry)| {
                victim == Victim::Tile(cell) || terrain.stops(&ray, cell, entry).is_none()
            }) {
                let strength = (Fx::ONE - ray.length / radius).to_bits() as u32;
                let attack = ((u32::from(blast.attack) * strength) >> Fx::FRAC_NBITS) as u16;
                let towards = (source.pos - pos).angle();
                self.pending.push_back(Strike { victim, attack, by, by_kind: source.kind, towards });
            }
        }
    }
}
