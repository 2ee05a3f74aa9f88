//! The lines about any droid's body, and about the minds of those that are no player.

use super::kinds::Staged;
use super::stage::{Crewman, body_of};
use super::values::{module, named, number, with_integrity};
use crate::math::Angle;
use crate::rules::{Rules, Slot, TICKS_PER_SECOND};
use crate::sim::crew::{Loyalty, Mind, Task};
use crate::sim::things::Thing;
use crate::sim::{Body, Giveaway, Id, Refusal, Rig, cargo};

/// Who is hunted, and whose recruits they are.
const FIRST_PLAYER: Id = Id(0);
/// Clockwise from the east, as `heading_deg` is.
const COMPASS: [&str; 8] =
    ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

pub fn facing(thing: &mut Thing, values: &[&str], _: &Rules) -> Staged {
    let degrees = if values[0].starts_with(char::is_alphabetic) {
        named(values[0], "a direction", COMPASS.into_iter().zip((0..).step_by(45)))?
    } else {
        number(values[0], 0..=359)?
    };
    let (body, heading) = (body_of(thing), Angle::from_degrees(degrees));
    *body = Body::at_rest(body.pos, heading);
    if let Thing::Crew(_, _, Mind { task: Task::Staying { facing, .. }, .. }) = thing {
        *facing = heading;
    }
    Ok(())
}

pub fn fit(rig: &mut Rig, values: &[&str], rules: &Rules) -> Staged {
    let chassis = &rules.build(rig.kind).chassis;
    for value in values {
        let module = module(value, rules)?;
        rig.fit(module, rules).map_err(|refusal| match refusal {
            Refusal::Outranked => format!("`{value}` needs a body of class {}", rules[module.kind].least_class),
            Refusal::TooHeavy => format!(
                "`{value}` weighs {} kg, and the chassis has {} of its {} kg in use; `remove` something first",
                rules[module.kind].mass_kg,
                rig.modules_mass_kg(rules),
                chassis.capacity_kg
            ),
            _ => format!("all {} slots are in use, with none for `{value}`; `remove` something first", chassis.slots),
        })?;
    }
    Ok(())
}

/// The slot of the first fitted module with this id.
fn slot_of(id: &str, rig: &Rig, rules: &Rules) -> Result<u8, String> {
    named(id, "one of its modules", rig.modules.iter().map(|module| &*rules[module.kind].id).zip(0..))
}

pub fn remove(rig: &mut Rig, values: &[&str], rules: &Rules) -> Staged {
    for id in values {
        let slot = slot_of(id, rig, rules)?;
        if rig.modules[usize::from(slot)].slot(rules) == Slot::Brain {
            return Err("a brain cannot be removed".to_owned());
        }
        rig.remove(slot, rules);
    }
    Ok(())
}

pub fn damaged(rig: &mut Rig, values: &[&str], rules: &Rules) -> Staged {
    for value in values {
        let (id, Some(points)) = with_integrity(value) else {
            return Err(format!("`{value}` needs the integrity that it has left, as in `{value}:5`"));
        };
        let slot = slot_of(id, rig, rules)?;
        let module = &mut rig.modules[usize::from(slot)];
        module.integrity = number(points, 0..=rules[module.kind].integrity)?;
    }
    rig.refresh(rules);
    Ok(())
}

pub fn chassis(rig: &mut Rig, values: &[&str], rules: &Rules) -> Staged {
    rig.chassis = number(values[0], 1..=rules.build(rig.kind).chassis.integrity)?;
    Ok(())
}

pub fn charge(rig: &mut Rig, values: &[&str], rules: &Rules) -> Staged {
    rig.charge = u32::from(number(values[0], 0..=rig.output.capacity_kj)?) * TICKS_PER_SECOND;
    rig.refresh(rules);
    Ok(())
}

pub fn variant(rig: &mut Rig, values: &[&str], rules: &Rules) -> Staged {
    if rules.tuning.variants.is_empty() {
        return Err("these rules have no variants".to_owned());
    }
    rig.variant =
        Some(named(values[0], "a variant", rules.variant_kinds().map(|kind| (&*rules[kind].id, kind)))?);
    rig.refresh(rules);
    Ok(())
}

pub fn clock(rig: &mut Rig, values: &[&str], rules: &Rules) -> Staged {
    let ticks = rig.stay_ticks_in_all(rules).filter(|_| rig.kind != rules.player_droid());
    let ticks = ticks.ok_or("it has no clock")?;
    let left_ticks = number(values[0], 1..=ticks / TICKS_PER_SECOND)? * TICKS_PER_SECOND;
    rig.worn_parts = (ticks - left_ticks) * Rig::WORN_PARTS_PER_TICK;
    Ok(())
}

pub fn recharging(rig: &mut Rig, values: &[&str], rules: &Rules) -> Staged {
    rig.action(rules).ok_or("it has no action")?;
    rig.exertion.recharge_ticks = number(values[0], 1..=2000)? * TICKS_PER_SECOND as u16;
    Ok(())
}

pub fn wrecked(thing: &mut Thing, _: &[&str], rules: &Rules) -> Staged {
    let Thing::Crew(body, rig, _) = thing else {
        return Err("`wrecked` is for a droid that is no player".to_owned());
    };
    *thing = cargo::wreck_of(body, rig, rules);
    Ok(())
}

pub fn still(droid: Crewman<'_>, _: &[&str], _: &Rules) -> Staged {
    let mind = droid.mind;
    mind.task = Task::Staying { ticks: u16::MAX, facing: droid.body.heading, machine: None };
    if let Loyalty::Recruit { holds, .. } = &mut mind.loyalty {
        *holds = Some(mind.post);
    }
    Ok(())
}

/// It forgets any intruder that an earlier line set it on.
fn change_sides(mind: &mut Mind, loyalty: Loyalty) {
    mind.loyalty = loyalty;
    mind.threats.clear();
    mind.target = None;
}

pub fn hostile(droid: Crewman<'_>, _: &[&str], _: &Rules) -> Staged {
    droid.mind.loyalty = Loyalty::Hostile;
    Ok(())
}

pub fn hunting(droid: Crewman<'_>, _: &[&str], rules: &Rules) -> Staged {
    let mind = droid.mind;
    change_sides(mind, Loyalty::Hostile);
    mind.convince(FIRST_PLAYER, droid.player_pos, Giveaway::Alarm, rules);
    mind.threats[0].chase_ticks = rules.tuning.threat.chase_ms.draw_ticks(&mut mind.rng);
    mind.target = Some(FIRST_PLAYER);
    mind.task = Task::Choosing;
    Ok(())
}

pub fn recruited(droid: Crewman<'_>, _: &[&str], _: &Rules) -> Staged {
    let holds = matches!(droid.mind.task, Task::Staying { .. }).then_some(droid.mind.post);
    change_sides(droid.mind, Loyalty::Recruit { master: FIRST_PLAYER, holds });
    Ok(())
}

pub fn vacant(droid: Crewman<'_>, _: &[&str], _: &Rules) -> Staged {
    change_sides(droid.mind, Loyalty::Vacant);
    Ok(())
}
