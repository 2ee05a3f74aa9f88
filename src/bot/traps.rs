//! The ways in which the station could be turned on the crew just now, and what each would gain.

use super::explorer::utility_slot;
use super::gunner::is_hunting;
use super::havoc::{Havoc, is_rash};
use super::hazards::{Hazards, Machine};
use super::lines::{has_line, has_line_of_fire};
use super::travel::{is_escaping, must_be_defeated};
use super::victim::Victim;
use crate::math::{Cell, Fx, Vec2, ratio};
use crate::rules::{Delivery, DeviceWork, Effect, FixtureRole, Layer, Spill, Utility};
use crate::sim::{Allegiance, Bearing, Command, Contact, Id, Kind, View};

/// It thinks about machines this near.
const NEARBY: Fx = ratio(16, 1);
/// A machine that would take longer than this to break is no trap.
const LONGEST_BREAK_TICKS: u16 = 60;
/// For the gun to come round, and the shot to fly.
const AIM_TICKS: u16 = 8;
/// What destroying one of the crew is worth. A wound is worth half of its share of that.
pub const KILL: i32 = 100;
/// Armour and modules take some of every attack.
const ATTACK_PCT_TO_CHASSIS: u32 = 72;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spring {
    Shoot(Id),
    Actuate(Id),
    /// The victim sets it off, on a plate or a beam of this wire.
    Trip(Id),
    /// A command that shocks a pool at once.
    Shock(Command),
}

pub struct Trap {
    pub spring: Spring,
    pub pos: Vec2,
    pub havoc: Havoc,
    /// From the decision to the harm.
    delay_ticks: u16,
    /// A turret picks out one of the crew, and a Pulse spares whoever plays it.
    spares_me: bool,
}

/// How far its chosen weapon is sure to hit a fixture, if it is a gun.
pub fn gun_range(view: &View) -> Option<Fx> {
    let (_, weapon, _) = view.rig.weapon(&view.rules)?;
    matches!(weapon.delivery, Delivery::Shot { .. }).then(|| weapon.range_cm.tiles() - ratio(1, 4))
}

/// Unless it `is_planning`, only those that could be sprung on someone from where it stands.
pub fn traps(is_planning: bool, hazards: &Hazards, view: &View) -> Vec<Trap> {
    let is_at_hand = |machine: &Machine| {
        view.contact(machine.id).is_some()
            && view
                .contacts
                .iter()
                .any(|droid| droid.is_crew() && droid.body.pos.is_within(NEARBY / 2, machine.pos))
    };
    let near = hazards.machines().filter(|machine| machine.pos.is_within(NEARBY, view.body.pos));
    let near = near.filter(|machine| is_planning || is_at_hand(machine));
    let mut traps = Vec::from_iter(near.filter_map(|machine| to_shoot(machine, hazards, view)));
    traps.extend(to_actuate(hazards, view));
    if is_planning {
        traps.extend(to_trip(hazards, view));
    }
    traps.extend(to_shock(hazards, view));
    // The objective may be a fixture, and a core is what it lives on.
    let is_needed = |thing: &&Contact| matches!(thing.kind, Kind::Fixture(kind) if thing.is_prize || view.rules[kind].role == FixtureRole::Core && !thing.is_spent);
    let prize = view.waypoint.filter(|star| view.chart[star.cell()].is_some_and(|it| it.obstacle.is_some()));
    let needed =
        Vec::from_iter(view.contacts.iter().filter(is_needed).map(|thing| thing.body.pos).chain(prize));
    traps.retain(|trap| {
        !trap.havoc.is_empty() && !needed.iter().any(|&pos| trap.havoc.wrecks(pos, &view.rules))
    });
    traps
}

fn to_shoot(machine: Machine, hazards: &Hazards, view: &View) -> Option<Trap> {
    let (spec, (_, weapon, attack)) = (&view.rules[machine.kind], view.rig.weapon(&view.rules)?);
    gun_range(view)?;
    let shots = spec.integrity.div_ceil(attack.saturating_sub(spec.defence).max(1));
    let ticks = (shots - 1).saturating_mul(weapon.reload_ms.ticks());
    let primed = spec.spills.as_ref().and_then(|spill| to_prime(spill, machine.pos.cell(), hazards, view));
    (ticks <= LONGEST_BREAK_TICKS).then(|| Trap {
        spring: Spring::Shoot(machine.id),
        pos: machine.pos,
        havoc: primed.unwrap_or_else(|| Havoc::of_breaking(machine, hazards, view)),
        delay_ticks: ticks + AIM_TICKS,
        spares_me: false,
    })
}

/// A spill that does no harm is worth the shock that could follow it: from a junction box, a coil or a bolt.
fn to_prime(spill: &Spill, cell: Cell, hazards: &Hazards, view: &View) -> Option<Havoc> {
    let (rules, havoc) = (&view.rules, Havoc::of_shock_after(spill, cell, view)?);
    let boxes = hazards.machines().filter(|machine| {
        rules[machine.kind].arcs && gun_range(view).is_some() && view.contact(machine.id).is_some()
    });
    let coils = view.devices.iter().filter(|device| {
        rules[device.kind].device.as_ref().is_some_and(|spec| matches!(spec.work, DeviceWork::Arc))
    });
    let mut sparks = boxes.map(|machine| machine.pos).chain(coils.map(|coil| coil.pos));
    let has_a_spark = bolt_range(view).is_some() || sparks.any(|spark| havoc.is_wet_beside(spark.cell()));
    (has_a_spark && hazards.field(cell, Layer::Floor).is_none()).then_some(havoc)
}

fn bolt_range(view: &View) -> Option<Fx> {
    let action = view.rig.ready_action(&view.rules)?;
    matches!(action.effect, Effect::Bolt { .. }).then(|| action.range_cm.tiles())
}

fn to_actuate(hazards: &Hazards, view: &View) -> impl Iterator<Item = Trap> {
    let ready = view
        .devices
        .iter()
        .filter(|it| it.ready_in_ticks == 0 && it.pos.is_within(NEARBY + NEARBY / 2, view.body.pos));
    ready.filter_map(|device| {
        let spec = view.rules[device.kind].device.as_ref()?;
        let primed = match &spec.work {
            DeviceWork::Pour(spill) => to_prime(spill, device.pos.cell(), hazards, view),
            _ => None,
        };
        Some(Trap {
            spring: Spring::Actuate(device.id),
            pos: device.pos,
            havoc: primed.unwrap_or_else(|| Havoc::of_device(&spec.work, device.pos, hazards, view)),
            delay_ticks: spec.wind_up_ms.ticks(),
            spares_me: matches!(spec.work, DeviceWork::Shoot { .. }),
        })
    })
}

fn to_trip(hazards: &Hazards, view: &View) -> impl Iterator<Item = Trap> {
    view.wires.iter().filter(|wire| !wire.is_cut).filter_map(|wire| {
        view.rules[hazards.machine(wire.trigger)?.kind].trigger?;
        let device = hazards.machine(wire.device).filter(|it| it.pos.is_within(NEARBY, view.body.pos))?;
        let spec = view.rules[device.kind].device.as_ref()?;
        Some(Trap {
            spring: Spring::Trip(wire.id),
            pos: device.pos,
            havoc: Havoc::of_device(&spec.work, device.pos, hazards, view),
            delay_ticks: 0,
            spares_me: matches!(spec.work, DeviceWork::Shoot { .. }),
        })
    })
}

/// A bolt at a droid that is wet, and a Pulse beside a pool.
fn to_shock(hazards: &Hazards, view: &View) -> Vec<Trap> {
    let here = view.body.pos;
    let shock = |command, pos: Vec2, spares_me| Trap {
        spring: Spring::Shock(command),
        pos,
        havoc: Havoc::of_shock(pos.cell(), hazards, &view.rules),
        delay_ticks: 0,
        spares_me,
    };
    let is_a_mark = |droid: &&Contact| {
        let pos = droid.body.pos;
        droid.is_crew()
            && hazards.field(pos.cell(), Layer::Floor).is_some()
            && bolt_range(view).is_some_and(|range| here.is_within(range, pos))
            && has_line_of_fire(&view.chart, here, pos)
    };
    let bolts = view.contacts.iter().filter(is_a_mark).map(|droid| {
        shock(Command::Act(Bearing::nearest(view.body.bearing_of(droid.body.pos))), droid.body.pos, false)
    });
    let pulse =
        utility_slot(view, |utility| matches!(utility, Utility::Pulse { .. })).filter(|_| view.is_hunted);
    bolts.chain(pulse.map(|slot| shock(Command::Deploy(slot, Bearing::default()), here, true))).collect()
}

impl Trap {
    /// Whether it could be sprung from there, with no harm to the player.
    pub fn suits_stance(&self, pos: Vec2, view: &View) -> bool {
        let can_spring = match self.spring {
            Spring::Shoot(_) => {
                gun_range(view).is_some_and(|range| pos.is_within(range, self.pos))
                    && has_line_of_fire(&view.chart, pos, self.pos)
            }
            Spring::Actuate(_) | Spring::Trip(_) => true,
            Spring::Shock(_) => false,
        };
        can_spring && (self.spares_me || self.havoc.harm_to(&Victim::player(view).at(pos), view) == 0)
    }

    /// What springs it from where the player stands. `None` unless they can, and would not be hurt.
    pub fn command(&self, view: &View) -> Option<Command> {
        let command = match self.spring {
            Spring::Shoot(id) => {
                let (here, range) = (view.body.pos, gun_range(view)?);
                view.contact(id)?;
                let has_shot = match view.lock.filter(|lock| lock.target == id) {
                    Some(lock) => lock.has_shot,
                    None => here.is_within(range, self.pos) && has_line_of_fire(&view.chart, here, self.pos),
                };
                has_shot.then_some(Command::Attack(id))?
            }
            Spring::Actuate(id) => Command::Actuate(id),
            Spring::Shock(command) => command,
            Spring::Trip(_) => return None,
        };
        (self.spares_me || !is_rash(&self.havoc, view)).then_some(command)
    }

    /// What it would be worth to catch this droid at `pos`.
    pub fn worth_on(&self, droid: &Contact, pos: Vec2, view: &View) -> i32 {
        let Some(victim) = Victim::of(droid, &view.rules) else { return 0 };
        let damage = u32::from(self.havoc.harm_to(&victim.at(pos), view)) * ATTACK_PCT_TO_CHASSIS / 100;
        let left = droid.integrity.map_or(view.rules.build(victim.kind).chassis.integrity, |(left, _)| left);
        let share = (damage * KILL as u32 / u32::from(left.max(1))) as i32;
        let is_a_threat = is_hunting(droid) || must_be_defeated(droid, view);
        // Nobody is blamed for a device, but a shot blows the player's cover, and a wound rouses its victim.
        let is_traceless = matches!(self.spring, Spring::Actuate(_) | Spring::Trip(_));
        match share.min(KILL) {
            share if is_a_threat => share,
            // A civilian does no harm, and may be the next body.
            _ if droid.allegiance == Some(Allegiance::Neutral) => 0,
            share if is_traceless => share,
            _ if is_escaping(view) => 0,
            KILL => KILL,
            _ => 0,
        }
    }

    /// What springing it now would be worth. `spared` is a body that the player wants whole.
    pub fn worth(&self, spared: Option<Id>, view: &View) -> i32 {
        self.worth_after(self.delay_ticks, spared, view)
    }

    /// Whether the crew are still coming further into its reach.
    pub fn is_ripening(&self, spared: Option<Id>, view: &View) -> bool {
        let worth = self.worth(spared, view);
        worth < KILL && self.worth_after(self.delay_ticks.saturating_add(AIM_TICKS / 2), spared, view) > worth
    }

    fn would_rouse(&self, droid: &Contact, view: &View) -> bool {
        !matches!(self.spring, Spring::Actuate(_)) && !view.is_hunted && !must_be_defeated(droid, view)
    }

    fn worth_after(&self, ticks: u16, spared: Option<Id>, view: &View) -> i32 {
        let of = |droid: &Contact| {
            let later = droid.body.pos + droid.body.velocity() * Fx::from_num(ticks.min(LONGEST_BREAK_TICKS));
            // One that walks towards a wall will stop short of it.
            let is_on_course = has_line(&view.chart, droid.body.pos, later);
            let worth = self.worth_on(droid, if is_on_course { later } else { droid.body.pos }, view);
            let is_a_turret = self.spares_me && matches!(self.spring, Spring::Actuate(_));
            match droid.allegiance {
                _ if Some(droid.id) == spared => -2 * worth,
                Some(Allegiance::Allied) if is_a_turret => 0,
                Some(Allegiance::Allied) if droid.id.is_player() => -10 * worth,
                Some(Allegiance::Allied) => -worth / 4,
                // It would see the shot, and live to answer it.
                Some(Allegiance::Hostile) if worth == 0 && self.would_rouse(droid, view) => -KILL,
                _ => worth,
            }
        };
        view.contacts.iter().filter(|droid| droid.allegiance.is_some()).map(of).sum()
    }
}
