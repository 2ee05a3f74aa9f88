//! In rules where attacks wind up, a droid that is no player shows its line, and then fires along it whatever is there.

use super::weapons::{Discharge, HOLD_TICKS, bring_to_bear};
use crate::math::{Angle, Fx, Ray, Vec2, ratio};
use crate::rules::{Delivery, Effect, Rules, Volley, Weapon};
use crate::sim::rigs::{Deed, Mark, WindUp};
use crate::sim::space::{Terrain, Through};
use crate::sim::things::Trigger;
use crate::sim::{Body, Events, Figure, Footprint, Giveaway, Happening, Rig, Space};

/// How wide a single line of fire is shown.
const LINE_HALF_WIDTH: Fx = ratio(1, 10);
/// A volley is aimed no further than this from where its target is.
const LONGEST_LEAD: Angle = Angle::from_degrees(30);

/// `None` in rules where nothing winds up. A weapon with no volley of its own fires once.
fn volley_of(weapon: &Weapon, rules: &Rules) -> Option<Volley> {
    let least_ms = rules.tuning.combat.least_wind_up_ms?;
    let plain =
        Volley { wind_up_ms: least_ms, shots: 1, sweep_deg: Default::default(), rest_ms: weapon.reload_ms };
    let volley = weapon.volley.unwrap_or(plain);
    Some(Volley { wind_up_ms: volley.wind_up_ms.max(least_ms), ..volley })
}

/// Begins a wind-up if the weapon is ready and bears on something. `turn` varies how far it leads its target.
pub(super) fn wind_up(
    turn: u32,
    trigger: Trigger,
    (me, body): (Figure, &Body),
    rig: &mut Rig,
    space: &Space,
    events: &mut Events,
    rules: &Rules,
) -> Option<()> {
    let bears = bring_to_bear(space.direction_of(trigger, me.pos)? - body.heading, rig, rules);
    let (kind, weapon, _) = rig.weapon(rules).filter(|_| bears && rig.reload_ticks == 0)?;
    let volley = volley_of(weapon, rules)?;
    rig.reload_ticks = HOLD_TICKS;
    let direction = match trigger {
        Trigger::Towards(direction) => direction,
        Trigger::At(id) => {
            let target = space.figure(id)?;
            // Two volleys in three lead, by half or in full, so no one way of moving dodges them all.
            let lead = lead(me, &target, weapon, volley, space) * (turn % 3) as i32 / 2;
            space.smart_aim(&me, weapon, &target)?.turned(lead)
        }
    };
    let (mark, ticks) = (Mark { direction, distance: me.reach(weapon) }, volley.wind_up_ms.ticks());
    rig.exertion.wind_up = Some(WindUp::new(Deed::Volley { shots_fired: 0 }, mark, ticks));
    events.push(me, Happening::WoundUp { weapon: Some(kind), ticks });
    Some(())
}

/// In the units of [`Angle`]: from where the target is to where it will be when the first shot comes.
fn lead(me: Figure, target: &Figure, weapon: &Weapon, volley: Volley, space: &Space) -> i32 {
    let (Delivery::Shot { speed_cm_s, .. }, Some(presence)) =
        (weapon.delivery, space.sides.intruder(target.id))
    else {
        return 0;
    };
    let offset = target.pos - me.pos;
    let ticks = offset.length() / speed_cm_s.tiles_per_tick() + Fx::from_num(volley.wind_up_ms.ticks());
    let most = i32::from(LONGEST_LEAD.0);
    ((offset + presence.velocity * ticks).angle() - offset.angle()).signed().clamp(-most, most)
}

/// The next shot of a volley that is wound up, if one is due.
pub(super) fn next_shot(me: Figure, rig: &mut Rig, rules: &Rules) -> Option<Discharge> {
    let wind_up @ WindUp { deed: Deed::Volley { shots_fired }, mark, ticks_left: 0, .. } =
        rig.exertion.wind_up?
    else {
        return None;
    };
    let Some((kind, weapon, attack)) = rig.weapon(rules) else {
        rig.exertion.wind_up = None;
        return None;
    };
    let volley = volley_of(weapon, rules).filter(|_| rig.reload_ticks == 0)?;
    let is_last = shots_fired + 1 >= volley.shots;
    rig.exertion.wind_up =
        (!is_last).then_some(WindUp { deed: Deed::Volley { shots_fired: shots_fired + 1 }, ..wind_up });
    rig.reload_ticks = hastened(if is_last { volley.rest_ms } else { weapon.reload_ms }.ticks(), rig, rules);
    rig.give_away(Giveaway::Firing, rules.tuning.cover.firing_ms.ticks());
    let (sweep, gaps) = (i32::from(volley.sweep_deg.angle().0), i32::from(volley.shots) - 1);
    let swept = if gaps == 0 { 0 } else { sweep * i32::from(shots_fired).min(gaps) / gaps - sweep / 2 };
    // A damaged brain adds no stray, since that would take shots off the floor that was shown.
    Some(Discharge {
        shooter: me,
        weapon: kind,
        attack,
        direction: mark.direction.turned(swept),
        aimed_at: None,
        brain_pct: 100,
    })
}

/// A reload, shortened by a pickup or by digging in.
pub(super) fn hastened(ticks: u16, rig: &Rig, rules: &Rules) -> u16 {
    let dug_in =
        if let Some(Effect::DigIn { reload_pct, .. }) = rig.stance(rules) { Some(reload_pct) } else { None };
    let shares = rig.boons.rapid.share().into_iter().chain(dug_in);
    shares.fold(ticks, |ticks, share| share.of(ticks).clamp(1, ticks.into()) as u16)
}

/// All that a volley on this mark can reach.
pub fn volley_footprint(
    pos: Vec2,
    mark: Mark,
    rig: &Rig,
    terrain: &Terrain,
    rules: &Rules,
) -> Option<Footprint> {
    let (_, weapon, _) = rig.weapon(rules)?;
    let stray_deg = if let Delivery::Shot { stray_deg, .. } = weapon.delivery { stray_deg.0 } else { 0 };
    let half_deg = (stray_deg + volley_of(weapon, rules)?.sweep_deg.0.div_ceil(2)).min(179);
    let Mark { direction, distance: length } = mark;
    Some(if half_deg == 0 {
        let ray = Ray { origin: pos, direction: Vec2::unit(direction), length };
        Footprint::Lane {
            from: pos,
            to: ray.at(terrain.clear_length(&ray, Through::Air)),
            half_width: LINE_HALF_WIDTH,
        }
    } else {
        Footprint::Fan { from: pos, direction, half_angle: Angle::from_degrees(half_deg.into()), length }
    })
}
