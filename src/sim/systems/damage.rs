//! Strikes land: things are hurt, destroyed, and blow up in their turn.

use super::perception::give_chase;
use crate::math::{Angle, Cell};
use crate::rules::{FixtureKind, FixtureRole, Skill, Slot};
use crate::sim::parts::{Contents, Fixture, Loyalty, Mind, Pilot, Wreck};
use crate::sim::queues::Strike;
use crate::sim::scene::Scene;
use crate::sim::space::{Figure, Victim};
use crate::sim::things::Thing;
use crate::sim::{Body, Giveaway, Happening, Id, Item, Kind, Module, Parting, Rig, Verdict};

pub fn deal(scene: &mut Scene<'_>) {
    scene.queues.blows.extend(scene.queues.strikes.drain().map(|(_, strike)| strike));
    // A thing blows up only once, so a chain of blasts ends.
    while let Some(strike) = scene.queues.blows.pop_front() {
        match strike.victim {
            Victim::Tile(cell) => scene.strike_tile(cell, strike),
            Victim::Thing(id) => match scene.space.figure(id) {
                Some(victim @ Figure { kind: Kind::Droid(_), .. }) => scene.strike_droid(victim, strike),
                Some(victim @ Figure { kind: Kind::Fixture(kind), .. })
                    if scene.rules[kind].role.can_be_hurt() =>
                {
                    scene.strike_fixture(victim, kind, strike)
                }
                _ => {}
            },
        }
    }
}

impl Scene<'_> {
    /// Attack minus defence, never less than the rules' least.
    fn hit(&mut self, victim: Figure, strike: Strike, defence: u16) -> u16 {
        let mut damage = strike.attack.saturating_sub(defence);
        if victim.id.is_player() {
            damage = self.progress.handicap.damage_taken_pct.of(damage).try_into().unwrap_or(u16::MAX);
            let plating = &mut self.things.get_mut::<Rig>(victim.id).boons.plating;
            damage = plating.share().map_or(damage, |share| share.of(damage).min(damage.into()) as u16);
            plating.wear();
        }
        let damage = damage.max(self.rules.tuning.combat.least_damage);
        self.tell(
            victim,
            Happening::Hit { by: strike.by, by_kind: strike.by_kind, towards: strike.towards, damage },
        );
        damage
    }

    fn strike_tile(&mut self, cell: Cell, strike: Strike) {
        let Some(toughness) = self.space.terrain.toughness(cell, self.rules) else { return };
        let damage = self.hit(self.space.structure(cell), strike, toughness.defence);
        let total = self.space.terrain.damage.entry(cell).or_default();
        *total = total.saturating_add(damage);
        if *total >= toughness.integrity {
            self.break_tile(cell, strike.by);
        }
    }

    pub(super) fn break_tile(&mut self, cell: Cell, by: Id) {
        self.tell(self.space.structure(cell), Happening::Destroyed);
        self.space.terrain.clear(cell);
        self.progress.stats.walls_broken += u32::from(by.is_player());
    }

    fn strike_fixture(&mut self, victim: Figure, kind: FixtureKind, strike: Strike) {
        let spec = &self.rules[kind];
        let damage = self.hit(victim, strike, spec.defence);
        let fixture: &mut Fixture = self.things.get_mut(victim.id);
        fixture.integrity = fixture.integrity.saturating_sub(damage);
        if fixture.integrity > 0 {
            self.space.furniture.damaged.insert(victim.id);
            return;
        }
        let (is_spent, Contents(items)) = (fixture.is_spent, std::mem::take(self.things.get_mut(victim.id)));
        self.remove(victim.id);
        self.space.terrain.clear(victim.pos.cell());
        self.progress.stats.fixtures_destroyed += u32::from(strike.by.is_player());
        self.tell(victim, Happening::Destroyed);
        match spec.role {
            FixtureRole::Terminal => {}
            FixtureRole::Growth => self.lose_nanites(victim),
            _ => self.heap(victim.pos, items),
        }
        if let Some(blast) = spec.blast.filter(|_| !is_spent) {
            self.explode(victim, blast, strike.by);
        }
    }

    fn strike_droid(&mut self, victim: Figure, mut strike: Strike) {
        let rules = self.rules;
        if let Some(gunner) =
            self.space.crowd.get(strike.by).filter(|by| by.id.is_player() && by.kind == strike.by_kind)
        {
            let bonus =
                self.things.get::<Pilot>(gunner.id).firmware.bonus(Skill::Gunnery, rules.firmware.attack_pct);
            strike.attack = bonus.more_than(strike.attack);
            if self.things.find::<Mind>(victim.id).is_some_and(|mind| mind.loyalty.is_crew()) {
                self.practise(gunner, Skill::Gunnery);
            }
        }
        let damage = self.hit(victim, strike, self.things.get::<Rig>(victim.id).output.defence);
        self.progress.stats.damage_taken += if victim.id.is_player() { damage.into() } else { 0 };

        let rig: &mut Rig = self.things.get_mut(victim.id);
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
        let is_spared = victim.id.is_player() && self.progress.is_tutorial();
        rig.chassis = rig.chassis.saturating_sub(to_chassis).max(is_spared.into());
        rig.refresh(rules);
        if rig.is_destroyed() {
            return self.destroy_droid(victim, strike.by, Some(strike.towards + Angle::HALF));
        }
        if strike.stun_ticks > rig.stun_ticks {
            rig.stun_ticks = strike.stun_ticks;
            self.tell(victim, Happening::Stunned);
        }
        // The crew forgive each other's stray shots.
        if strike.by.is_player()
            || self.things.find::<Mind>(strike.by).is_some_and(|mind| mind.loyalty.is_recruit())
        {
            self.rouse(victim, strike.by, Giveaway::Hurt);
        }
    }

    /// A core is thrown clear of a host, in `direction` if it has one.
    pub(super) fn destroy_droid(&mut self, victim: Figure, by: Id, direction: Option<Angle>) {
        if victim.id.is_player() {
            return self.destroy_player(victim, direction);
        }
        if self.things.get::<Mind>(victim.id).loyalty.is_crew() {
            self.progress.deck.crew_left -= 1;
            self.progress.stats.kills += u32::from(by.is_player());
        }
        self.tell(victim, Happening::Destroyed);
        let (body, rig) = (*self.things.get::<Body>(victim.id), self.things.get::<Rig>(victim.id).clone());
        self.remove(victim.id);
        self.leave_wreck(&body, &rig);
    }

    fn destroy_player(&mut self, me: Figure, direction: Option<Angle>) {
        self.end_duel(me, Verdict::Broken);
        if let Some(core) = &mut self.things.get_mut::<Pilot>(me.id).core {
            core.chassis = core.chassis.saturating_sub(self.rules.tuning.combat.thrown_damage).max(1);
            // The rest of the volley was for the host.
            self.queues.blows.retain(|strike| strike.victim != Victim::Thing(me.id));
            self.leave_host(me, Parting::ThrownClear, direction).expect("the player is in a host");
        } else {
            // The body stays in the world, so that the player still has somewhere to see from.
            self.withdraw(me.id);
            self.tell(me, Happening::Destroyed);
        }
    }

    pub(super) fn leave_wreck(&mut self, body: &Body, rig: &Rig) {
        let salvage = rig
            .modules
            .iter()
            .filter(|module| module.integrity > 0 && module.slot(self.rules) != Slot::Brain);
        let contents =
            Contents(salvage.map(|&module| Item::Module(Module { browned_out: false, ..module })).collect());
        self.spawn(Thing::Wreck(
            Body::at_rest(body.pos, body.heading),
            Wreck { kind: Some(rig.kind), is_unfound: true },
            contents,
        ));
    }

    /// Sets one of the crew on an intruder. It does nothing to any other droid.
    pub(super) fn rouse(&mut self, droid: Figure, intruder: Id, why: Giveaway) {
        let (Some(intruder), Kind::Droid(kind)) = (self.space.crowd.get(intruder), droid.kind) else {
            return;
        };
        let Some(mind) = self.things.find_mut::<Mind>(droid.id).filter(|mind| mind.loyalty.is_crew()) else {
            return;
        };
        if mind.loyalty == Loyalty::Neutral {
            (mind.loyalty, mind.bears_alarm) = (Loyalty::Hostile, self.rules[kind].roused.raises_alarm);
            self.events.push(droid, Happening::TurnedHostile);
        }
        mind.convince(intruder.id, intruder.pos, why, self.rules);
        give_chase(droid, mind, intruder.id, self.rules, self.events);
    }
}
