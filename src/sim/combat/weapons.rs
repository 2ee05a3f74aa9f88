//! Weapons fire: shots stray by their accuracy, and contact attacks roll to hit.

use super::{Shot, ShotChange, Strike, volleys};
use crate::math::{Angle, Fx, Ray, Rng, Vec2};
use crate::rules::{Delivery, ModuleKind, Mount, Part, Rules, Weapon};
use crate::sim::crew::{News, Noise};
use crate::sim::space::Victim;
use crate::sim::things::{Stride, Trigger};
use crate::sim::{Blame, Figure, Giveaway, Happening, Id, LiveDeck, Outbox, Rig, Side, Space, Stats};

/// Smart aim is dear, so a droid that holds fire tries again only after this long.
pub(super) const HOLD_TICKS: u16 = 3;
/// A turret fires once it is this near.
const ON_TARGET: Angle = Angle::from_degrees(4);

/// A trigger that was pulled. It waits in a queue, because its aim draws from a shared stream.
pub struct Discharge {
    pub(super) shooter: Figure,
    pub(super) weapon: ModuleKind,
    pub(super) attack: u16,
    pub(super) direction: Angle,
    pub(super) aimed_at: Option<Id>,
    pub(super) brain_pct: u8,
}

pub fn fire_weapons(tick: u32, deck: &mut LiveDeck, stats: &mut Stats, outbox: &mut Outbox, rules: &Rules) {
    let LiveDeck { things, space, streams, .. } = deck;
    // The queue is taken out so that its items can add to the others, and put back to keep its memory.
    let mut discharges = std::mem::take(&mut outbox.queues.discharges);
    let crew_wind_up = rules.tuning.combat.least_wind_up_ms.is_some();
    things.for_each_droid(|id, body, rig, intent| {
        if intent.stride == Stride::Rest {
            return;
        }
        if rig.exertion.wind_up.is_some() {
            if let Some(discharge) = volleys::next_shot(Figure::droid(id, body, rig), rig, rules) {
                discharges.push(id, discharge);
            }
        } else if crew_wind_up && !id.is_player() {
            if let Some(trigger) = intent.trigger {
                let me = Figure::droid(id, body, rig);
                volleys::wind_up(tick + id.0, trigger, (me, body), rig, space, &mut outbox.events, rules);
            }
        } else if let Some(trigger) = intent.trigger
            && let Some(direction) = space.direction_of(trigger, body.pos)
            && bring_to_bear(direction - body.heading, rig, rules)
            && rig.reload_ticks == 0
            && let Some(discharge) = pull(trigger, Figure::droid(id, body, rig), rig, space, rules)
        {
            discharges.push(id, discharge);
        }
    });
    for (id, discharge) in discharges.drain() {
        stats.shots_fired += u32::from(id.is_player());
        discharge.fire(space, &mut streams.aim, outbox, rules);
    }
    outbox.queues.discharges = discharges;
}

/// Slews a turret for one tick; returns whether the weapon can now fire at this bearing.
pub(super) fn bring_to_bear(bearing: Angle, rig: &mut Rig, rules: &Rules) -> bool {
    match rig.weapon(rules).map(|(_, weapon, _)| weapon.mount) {
        Some(Mount::Turret { slew_deg_s }) => {
            let most = slew_deg_s.units_per_tick();
            rig.turret = rig.turret.turned((bearing - rig.turret).signed().clamp(-most, most));
            rig.turret.is_within(ON_TARGET, bearing)
        }
        Some(Mount::Hull { .. }) => !rig.must_turn_for(bearing, rules),
        None => false,
    }
}

fn pull(trigger: Trigger, shooter: Figure, rig: &mut Rig, space: &Space, rules: &Rules) -> Option<Discharge> {
    let (kind, weapon, attack) = rig.weapon(rules)?;
    rig.reload_ticks = HOLD_TICKS;
    let (direction, aimed_at) = match trigger {
        Trigger::Towards(direction) => (direction, None),
        Trigger::At(target) => (space.smart_aim(&shooter, weapon, &space.figure(target)?)?, Some(target)),
    };
    rig.reload_ticks = volleys::hastened(weapon.reload_ms.ticks(), rig, rules);
    rig.give_away(Giveaway::Firing, rules.tuning.cover.firing_ms.ticks());
    Some(Discharge { shooter, weapon: kind, attack, direction, aimed_at, brain_pct: rig.brain_pct(rules) })
}

impl Discharge {
    fn fire(&self, space: &Space, rng: &mut Rng, outbox: &mut Outbox, rules: &Rules) {
        let Part::Weapon(weapon) = &rules[self.weapon].part else { unreachable!("only a weapon is fired") };
        let Figure { id, pos, .. } = self.shooter;
        outbox.events.push(self.shooter, Happening::Fired { weapon: self.weapon, direction: self.direction });
        let side = match space.sides.intruder(id) {
            _ if id.is_player() => Side::Player,
            Some(presence) => presence.side,
            None => Side::Crew,
        };
        if side != Side::Crew {
            let (range, threat) = (weapon.sound.range_cm.tiles(), rules.tuning.threat.gunfire);
            outbox
                .queues
                .news
                .push(id, News::Noise(Noise { at: pos, intruder: id, range, threat, is_gunfire: true }));
        }
        match weapon.delivery {
            Delivery::Shot { stray_deg, pellets, .. } => {
                for _ in 0..pellets {
                    let mut shot = self.aim_a_shot(side, stray_deg.angle(), rng, rules);
                    match shot.fly(space, rules) {
                        Some(landing) => landing.report(&mut outbox.queues.strikes, &mut outbox.events),
                        None => outbox.queues.shot_changes.push(id, ShotChange::Launch(shot)),
                    }
                }
            }
            Delivery::Contact { hit_pct } => {
                self.strike_by_contact(side, weapon, hit_pct.0, space, rng, outbox)
            }
        }
    }

    /// A damaged brain adds to the weapon's own stray.
    fn aim_a_shot(&self, side: Side, weapon_stray: Angle, rng: &mut Rng, rules: &Rules) -> Shot {
        let wrecked_stray = i32::from(rules.tuning.combat.wrecked_brain_stray_deg.angle().0);
        let half = (i32::from(weapon_stray.0) + wrecked_stray * i32::from(100 - self.brain_pct) / 100) / 2;
        // The sum of two draws, so that most shots fly near the middle.
        let stray = rng.range(-half..=half) + rng.range(-half..=half);
        Shot {
            owner: self.shooter.id,
            owner_kind: self.shooter.kind,
            owner_side: side,
            weapon: self.weapon,
            attack: self.attack,
            origin: self.shooter.pos,
            direction: Vec2::unit(self.direction.turned(stray)),
            flown: Fx::ZERO,
            aimed_at: self.aimed_at,
        }
    }

    fn strike_by_contact(
        &self,
        side: Side,
        weapon: &Weapon,
        hit_pct: u16,
        space: &Space,
        rng: &mut Rng,
        outbox: &mut Outbox,
    ) {
        let Self { shooter, attack, direction, .. } = *self;
        let ray =
            Ray { origin: shooter.pos, direction: Vec2::unit(direction), length: shooter.reach(weapon) };
        let Some((_, victim)) = space.first_hit(&ray, shooter.id, self.aimed_at) else { return };
        if rng.chance(hit_pct) {
            let (towards, stun_ticks) = (direction + Angle::HALF, weapon.stun_ms.map_or(0, |ms| ms.ticks()));
            let blame =
                Blame { instigator: shooter.id, side, cause: shooter.kind, weapon: Some(self.weapon) };
            outbox.queues.strikes.push(shooter.id, Strike { victim, attack, stun_ticks, blame, towards });
        } else if let Victim::Thing(victim) = victim {
            outbox.events.push(shooter, Happening::Missed { victim });
        }
    }
}
