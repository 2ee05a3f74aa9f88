//! Weapons fire: shots stray by their accuracy, and contact attacks roll to hit.

use legion::world::SubWorld;
use legion::{Query, system};

use super::shots::fly;
use crate::math::{Angle, Fx, Ray, Vec2};
use crate::rules::{Delivery, ModuleKind, Mount, Part, Rules};
use crate::sim::parts::{Intent, Shot, Trigger};
use crate::sim::progress::{Progress, Streams};
use crate::sim::queues::{Change, Events, News, Noise, Queue, Queues, Strike};
use crate::sim::space::{Figure, Space, Victim};
use crate::sim::{Body, Giveaway, Happening, Id, Rig};

/// Smart aim is dear, so a droid that holds fire tries again only after this long.
const HOLD_TICKS: u16 = 3;
/// A turret fires once it is this near.
const ON_TARGET: Angle = Angle::from_degrees(4);

/// A trigger that was pulled, before the dice are thrown.
pub struct Discharge {
    shooter: Figure,
    weapon: ModuleKind,
    attack: u16,
    direction: Angle,
    aimed_at: Option<Id>,
    brain_pct: u8,
}

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub fn fire_weapons(
    world: &mut SubWorld,
    droids: &mut Query<(&Id, &Body, &mut Rig, &Intent)>,
    #[state] discharges: &mut Queue<Discharge>,
    #[resource] rules: &Rules,
    #[resource] space: &Space,
    #[resource] progress: &mut Progress,
    #[resource] streams: &mut Streams,
    #[resource] queues: &mut Queues,
    #[resource] events: &mut Events,
) {
    droids.for_each_mut(world, |(&id, body, rig, intent)| {
        if let Some(trigger) = intent.trigger
            && let Some(direction) = space.direction_of(trigger, body.pos)
            && bring_to_bear(direction - body.heading, rig, rules)
            && rig.reload_ticks == 0
            && let Some(discharge) = pull(trigger, Figure::droid(id, body, rig), rig, space, rules)
        {
            discharges.push(id, discharge);
        }
    });
    for (id, Discharge { shooter, weapon: kind, attack, direction, aimed_at, brain_pct }) in
        discharges.drain()
    {
        let Part::Weapon(weapon) = &rules[kind].part else { continue };
        progress.stats.shots_fired += u32::from(id.is_player());
        events.push(shooter, Happening::Fired { weapon: kind, direction });
        if space.roll.presence(id).is_some() {
            let (range, threat) = (weapon.sound.range_cm.tiles(), rules.tuning.threat.gunfire);
            queues.news.push(
                id,
                News::Noise(Noise { at: shooter.pos, intruder: id, range, threat, is_gunfire: true }),
            );
        }
        match weapon.delivery {
            Delivery::Shot { stray_deg, pellets, .. } => {
                let shaking = i32::from(rules.tuning.combat.wrecked_brain_stray_deg.angle().0)
                    * i32::from(100 - brain_pct);
                let half = (i32::from(stray_deg.angle().0) + shaking / 100) / 2;
                for _ in 0..pellets {
                    // The sum of two draws, so that most shots fly near the middle.
                    let stray = streams.aim.range(-half..=half) + streams.aim.range(-half..=half);
                    let mut shot = Shot {
                        owner: id,
                        owner_kind: shooter.kind,
                        weapon: kind,
                        attack,
                        origin: shooter.pos,
                        direction: Vec2::unit(direction.turned(stray)),
                        flown: Fx::ZERO,
                        aimed_at,
                    };
                    match fly(&mut shot, space, rules) {
                        Some(landing) => landing.report(queues, events),
                        None => queues.changes.push(id, Change::Launch(shot)),
                    }
                }
            }
            Delivery::Contact { hit_pct } => {
                let ray = Ray {
                    origin: shooter.pos,
                    direction: Vec2::unit(direction),
                    length: shooter.reach(weapon),
                };
                match space.first_hit(&ray, id, aimed_at) {
                    Some((_, victim)) if streams.aim.chance(hit_pct.0) => {
                        let (towards, stun_ticks) =
                            (direction + Angle::HALF, weapon.stun_ms.map_or(0, |ms| ms.ticks()));
                        queues.strikes.push(
                            id,
                            Strike { victim, attack, stun_ticks, by: id, by_kind: shooter.kind, towards },
                        );
                    }
                    Some((_, Victim::Thing(victim))) => events.push(shooter, Happening::Missed { victim }),
                    _ => {}
                }
            }
        }
    }
}

/// Slews a turret for one tick; returns whether the weapon can now fire at this bearing.
fn bring_to_bear(bearing: Angle, rig: &mut Rig, rules: &Rules) -> bool {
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
    let reload_ticks = weapon.reload_ms.ticks();
    rig.reload_ticks = rig
        .boons
        .rapid
        .share()
        .map_or(reload_ticks, |share| share.of(reload_ticks).clamp(1, reload_ticks.into()) as u16);
    rig.give_away(Giveaway::Firing, rules.tuning.cover.firing_ms.ticks());
    Some(Discharge { shooter, weapon: kind, attack, direction, aimed_at, brain_pct: rig.brain_pct(rules) })
}
