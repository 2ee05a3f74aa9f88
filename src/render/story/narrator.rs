//! Puts what a player perceives into lines for the log.

use std::fmt::Display;

use super::teletype::{Line, Tone};
use crate::math::Angle;
use crate::render::naming::{TEXT, name_of, station_name};
use crate::rules::Slot;
use crate::sim::{Event, Happening, Kind, LockEnd, Module, Outcome, Refusal, Setup, View};

/// The log mentions a module once it has less than this left.
const WORRYING_PCT: u8 = 60;

pub struct Narrator {
    seed: u64,
    pub station: String,
    lines_sent: u32,
}

/// A line of `assets/text.ron`, with each `{name}` filled in.
macro_rules! say {
    ($tone:ident, $key:expr $(, $name:ident = $value:expr)*) => {
        (Tone::$tone, fill($key, &[$((stringify!($name), &$value)),*]))
    };
}

fn fill(key: &str, values: &[(&str, &dyn Display)]) -> String {
    let template = TEXT.lines.get(key).map_or(key, String::as_str).to_owned();
    values
        .iter()
        .fold(template, |text, (name, value)| text.replace(&format!("{{{name}}}"), &value.to_string()))
}

impl Narrator {
    pub fn new(setup: &Setup) -> Self {
        Self { seed: setup.seed_value(), station: station_name(setup), lines_sent: 0 }
    }

    /// Call once for each tick's view, from tick zero on.
    pub fn narrate(&mut self, view: &View) -> Vec<Line> {
        let mut said = Vec::new();
        if view.tick == 0 {
            let key = if view.crew_at_start > 0 { "arrival" } else { "arrival_empty" };
            said.extend([
                say!(Plain, key, station = self.station, count = view.crew_at_start),
                say!(Plain, "arrival_hint"),
            ]);
        }
        for event in &view.events {
            said.extend(if event.subject == view.id {
                of_oneself(event, view)
            } else {
                of_others(event, view)
            });
            said.extend(needs_repair_hint(event, view).then(|| say!(Warning, "repair_hint")));
        }
        let brain = view.rig.brain_pct(&view.rules);
        let number = |(tone, text)| {
            self.lines_sent += 1;
            Line::new(text, tone, view.tick, brain, (self.seed, self.lines_sent))
        };
        said.into_iter().map(number).collect()
    }
}

fn needs_repair_hint(event: &Event, view: &View) -> bool {
    let is_idle_repairer = |module: &Module| module.slot(&view.rules) == Slot::SelfRepair && !module.on;
    event.subject == view.id
        && matches!(event.what, Happening::ModuleDamaged { integrity_pct: 0, .. })
        && !view.rig.is_destroyed()
        && view.rig.modules.iter().any(is_idle_repairer)
}

fn of_oneself(event: &Event, view: &View) -> Option<(Tone, String)> {
    let rules = &view.rules;
    Some(match event.what {
        Happening::Hit { by_kind, towards, damage, .. } => {
            let side =
                &TEXT.sides[usize::from((towards - view.body.heading + Angle::from_degrees(45)).0 >> 14)];
            say!(Danger, "hit", side = side, name = name_of(by_kind, rules), damage = damage)
        }
        Happening::ModuleDamaged { module, integrity_pct: 0 } => {
            say!(Danger, "module_dead", name = rules[module].name)
        }
        Happening::ModuleDamaged { module, integrity_pct } if integrity_pct < WORRYING_PCT => {
            say!(Warning, "module_low", name = rules[module].name, percent = integrity_pct)
        }
        Happening::Locked { target } => say!(Plain, "locked", name = name_of(target, rules)),
        Happening::LockEnded(LockEnd::Lost) => say!(Plain, "lock_lost"),
        Happening::LockEnded(LockEnd::Cancelled) => say!(Plain, "lock_cancelled"),
        Happening::LockEnded(LockEnd::Unarmed) => say!(Warning, "lock_unarmed"),
        Happening::Switched { module, on: true } => say!(Plain, "switched_on", name = rules[module].name),
        Happening::Switched { module, on: false } => say!(Plain, "switched_off", name = rules[module].name),
        Happening::Armed { weapon } => say!(Plain, "armed", name = rules[weapon].name),
        Happening::Unequipped { module } => say!(Plain, "unequipped", name = rules[module].name),
        Happening::Equipped { module } => say!(Good, "equipped", name = rules[module].name),
        Happening::Dropped { module } => say!(Plain, "dropped", name = rules[module].name),
        Happening::Salvaged { module } => say!(Good, "salvaged", name = rules[module].name),
        Happening::Repaired { module } => say!(Good, "repaired", name = rules[module].name),
        Happening::ChargeSpent => say!(Warning, "charge_spent"),
        Happening::Refused(refusal) => say!(Warning, excuse(refusal)),
        _ => return None,
    })
}

fn excuse(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::EmptySlot => "empty_slot",
        Refusal::OwnBrain => "own_brain",
        Refusal::NoFreeSlot => "no_free_slot",
        Refusal::TooHeavy => "too_heavy",
        Refusal::CargoFull => "cargo_full",
        Refusal::NoWeapon => "no_weapon",
        Refusal::NoTarget => "no_target",
        Refusal::NothingInReach => "nothing_in_reach",
    }
}

fn of_others(event: &Event, view: &View) -> Option<(Tone, String)> {
    let name = name_of(event.kind, &view.rules);
    let explodes = matches!(event.kind, Kind::Fixture(kind) if view.rules[kind].blast.is_some());
    Some(match event.what {
        Happening::GaveChase { intruder } if intruder == view.id => say!(Warning, "gave_chase", name = name),
        Happening::LostTrack { intruder } if intruder == view.id => say!(Plain, "lost_track", name = name),
        Happening::Missed { victim } if victim == view.id => say!(Warning, "missed", name = name),
        Happening::TurnedHostile => say!(Warning, "turned_hostile", name = name),
        Happening::RaisedAlarm => say!(Danger, "alarm", name = name),
        Happening::ModuleDamaged { module, integrity_pct: 0 } => {
            say!(Good, "enemy_module_dead", owner = name, name = view.rules[module].name.to_lowercase())
        }
        Happening::Destroyed if matches!(event.kind, Kind::Droid(_)) => {
            say!(Good, "droid_destroyed", name = name, count = view.crew_left)
        }
        Happening::Destroyed if !explodes => say!(Plain, "thing_destroyed", name = name),
        Happening::Exploded { .. } => say!(Warning, "exploded", name = name),
        Happening::LastFewRevealed => say!(Good, "last_few", count = view.crew_left),
        Happening::Ended(Outcome::Won) => say!(Good, "won"),
        Happening::Ended(Outcome::Lost) => say!(Danger, "lost"),
        _ => return None,
    })
}
