//! What a rig's modules add up to, kept so that a tick need not work it out.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::module::scaled;
use super::{Module, Rig};
use crate::math::Fx;
use crate::rules::{Drive, Footing, ModuleKind, Part, Quirk, Rules, Sense};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Output {
    pub class: u8,
    pub supply_kw: u16,
    pub draw_kw: u16,
    pub capacity_kj: u16,
    pub defence: u16,
    pub firewall: u8,
    pub radius: Fx,
    /// The modules and the chassis together.
    pub mass_kg: u16,
    pub handling: Handling,
    /// `None` while it crawls.
    pub drive: Option<ModuleKind>,
    /// The slot of the weapon that fires.
    pub weapon: Option<u8>,
    pub senses: Senses,
    /// The integrity of the best spoofer that works, as a percentage.
    pub spoofer: Option<u8>,
    /// Ticks for each point that self-repair mends, if it is on.
    pub repair_interval: Option<u16>,
}

/// Top speeds in tiles a tick, and the turn in angle units a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handling {
    pub forward: Fx,
    pub reverse: Fx,
    pub sideways: Fx,
    pub turn: i32,
    pub turns_only_on_the_move: bool,
    pub footing: Option<Footing>,
}

/// The best working sensor of each sense.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Senses {
    acuities: [Acuity; Sense::COUNT],
    /// The body is one that every field that blinds spares.
    pub pierce_smoke: bool,
}

/// Both figures are zero for a sense that the body lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Acuity {
    /// Damage shortens it.
    pub range: Fx,
    pub integrity_pct: u8,
}

impl Index<Sense> for Senses {
    type Output = Acuity;

    fn index(&self, sense: Sense) -> &Acuity {
        &self.acuities[sense as usize]
    }
}

impl Senses {
    pub fn has(&self, sense: Sense) -> bool {
        self[sense].range > 0
    }

    /// How far bare shapes show: by LIDAR, or else by touch.
    pub fn shape_range(&self, rules: &Rules) -> Fx {
        self[Sense::Lidar].range.max(rules.tuning.player.touch_cm.tiles())
    }

    /// How far optics see what is lit, or what is not.
    pub fn optical_range(&self, is_lit: bool, rules: &Rules) -> Fx {
        let range = self[Sense::Optics].range;
        if is_lit { range } else { range.min(rules.tuning.player.dark_sight_cm.tiles()) }
    }

    /// How far anything can be seen.
    pub fn sight(&self, rules: &Rules) -> Fx {
        self.shape_range(rules).max(self[Sense::Optics].range)
    }
}

impl Handling {
    fn of(drive: &Drive, efficiency: Fx) -> Self {
        Self {
            forward: drive.forward_cm_s.tiles_per_tick() * efficiency,
            reverse: drive.reverse_cm_s.tiles_per_tick() * efficiency,
            sideways: drive.sideways_cm_s.tiles_per_tick() * efficiency,
            turn: scaled(drive.turn_deg_s.units_per_tick() as u16, efficiency).into(),
            turns_only_on_the_move: drive.turns_only_on_the_move,
            footing: drive.footing,
        }
    }

    pub fn hovers(self) -> bool {
        self.footing == Some(Footing::Hover)
    }
}

impl Output {
    /// It keeps the rig's chosen weapon, if that still works.
    pub fn of(rig: &Rig, rules: &Rules) -> Self {
        let (chassis, armed) = (&rules.build(rig.kind).chassis, rig.output.weapon);
        let mut output = Self {
            class: rules[rig.kind].class,
            capacity_kj: rules.tuning.charge.capacity_kj,
            defence: chassis.defence,
            firewall: 1,
            radius: chassis.radius_cm.tiles(),
            mass_kg: chassis.mass_kg,
            handling: Handling::of(&rules.tuning.modules.crawl, Fx::ONE),
            ..Self::default()
        };
        for (module, slot) in rig.modules.iter().zip(0..) {
            output.mass_kg = output.mass_kg.saturating_add(rules[module.kind].mass_kg);
            output.repair_interval =
                output.repair_interval.into_iter().chain(repair_interval(module, rules)).min();
            if module.is_working() {
                output.add(module, slot, armed, rules);
            }
        }
        match rig.quirk(rules) {
            Some(Quirk::Defence(more)) => output.defence = output.defence.saturating_add(more),
            Some(Quirk::Firewall(more)) => output.firewall = output.firewall.saturating_add(more),
            Some(Quirk::SpeedPct(share)) => {
                let Handling { forward, reverse, sideways, .. } = &mut output.handling;
                for speed in [forward, reverse, sideways] {
                    *speed *= share.fraction();
                }
            }
            _ => {}
        }
        let mut blinding = rules.fields.kinds.iter().filter(|field| field.blinds);
        output.senses.pierce_smoke = blinding.all(|field| field.spares.contains(&rules[rig.kind].id));
        output
    }

    fn add(&mut self, module: &Module, slot: u8, armed: Option<u8>, rules: &Rules) {
        let (spec, efficiency) = (&rules[module.kind], module.efficiency(rules));
        let grow = |total: &mut u16, figure| *total = total.saturating_add(scaled(figure, efficiency));
        self.draw_kw = self.draw_kw.saturating_add(spec.draw_kw);
        match spec.part {
            Part::Generator { supply_kw } => grow(&mut self.supply_kw, supply_kw),
            Part::Battery { capacity_kj } => grow(&mut self.capacity_kj, capacity_kj),
            Part::Armour { defence } => grow(&mut self.defence, defence),
            Part::Brain { firewall } => {
                self.firewall = scaled(firewall, efficiency).clamp(1, u8::MAX.into()) as u8
            }
            Part::Drive(ref drive) => {
                let handling = Handling::of(drive, efficiency);
                if handling.forward > self.handling.forward {
                    (self.drive, self.handling) = (Some(module.kind), handling);
                }
            }
            Part::Weapon(_) if self.weapon.is_none() || armed == Some(slot) => self.weapon = Some(slot),
            Part::Sensor { sense, range_cm } => {
                let acuity = Acuity {
                    range: range_cm.tiles() * efficiency,
                    integrity_pct: module.integrity_pct(rules),
                };
                self.senses.acuities[sense as usize] = self.senses[sense].max(acuity);
            }
            Part::Spoofer => self.spoofer = self.spoofer.max(Some(module.integrity_pct(rules))),
            Part::Weapon(_) | Part::SelfRepair { .. } | Part::Tech { .. } => {}
        }
    }
}

/// Self-repair that is switched on never stops altogether, so no droid is stranded.
fn repair_interval(module: &Module, rules: &Rules) -> Option<u16> {
    let Part::SelfRepair { point_ms, unpowered_point_ms } = rules[module.kind].part else { return None };
    let at_its_efficiency = Fx::from_num(point_ms.ticks()).checked_div(module.efficiency(rules));
    module.on.then(|| at_its_efficiency.map_or(unpowered_point_ms.ticks(), Fx::to_num))
}
