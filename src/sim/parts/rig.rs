//! A droid's chassis and modules, and what they add up to.

use serde::{Deserialize, Serialize};

use super::Kind;
use crate::math::{Fx, ratio};
use crate::rules::{Drive, DroidKind, ModuleKind, Part, Rules, Slot, TICKS_PER_SECOND, Weapon};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Module {
    pub kind: ModuleKind,
    pub integrity: u16,
    pub on: bool,
    /// Switched on, but without power.
    pub browned_out: bool,
}

impl Module {
    fn new(kind: ModuleKind, rules: &Rules) -> Self {
        let spec = &rules[kind];
        Self { kind, integrity: spec.integrity, on: spec.part.slot() != Slot::SelfRepair, browned_out: false }
    }

    pub fn slot(&self, rules: &Rules) -> Slot {
        rules[self.kind].part.slot()
    }

    pub fn is_working(&self) -> bool {
        self.on && self.integrity > 0 && !self.browned_out
    }

    /// Rounded up, so that only a dead module reads zero.
    pub fn integrity_pct(&self, rules: &Rules) -> u8 {
        (u32::from(self.integrity) * 100).div_ceil(rules[self.kind].integrity.into()) as u8
    }

    /// The share of its rated figures that it delivers.
    pub fn efficiency(&self, rules: &Rules) -> Fx {
        if !self.is_working() {
            return Fx::ZERO;
        }
        let soundness = ratio(self.integrity.into(), rules[self.kind].integrity.into());
        soundness.lerp(rules.tuning.modules.worst_efficiency_pct.fraction(), Fx::ONE)
    }

    /// Its effect on the power balance: positive for a generator.
    pub fn net_kw(&self, rules: &Rules) -> i32 {
        match rules[self.kind].part {
            Part::Generator { supply_kw } => scaled(supply_kw, self.efficiency(rules)).into(),
            _ if self.is_working() => -i32::from(rules[self.kind].draw_kw),
            _ => 0,
        }
    }
}

/// `figure × share`, to the nearest whole.
fn scaled(figure: u16, share: Fx) -> u16 {
    ((u64::from(figure) * share.to_bits() as u64 + (1 << 15)) >> 16) as u16
}

/// Top speeds in tiles a tick, and the turn in angle units a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handling {
    pub forward: Fx,
    pub reverse: Fx,
    pub sideways: Fx,
    pub turn: i32,
}

impl Handling {
    fn of(drive: &Drive, efficiency: Fx) -> Self {
        Self {
            forward: drive.forward_cm_s.tiles_per_tick() * efficiency,
            reverse: drive.reverse_cm_s.tiles_per_tick() * efficiency,
            sideways: drive.sideways_cm_s.tiles_per_tick() * efficiency,
            turn: scaled(drive.turn_deg_s.units_per_tick() as u16, efficiency).into(),
        }
    }
}

/// What the modules add up to, kept so that a tick need not work it out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Output {
    pub supply_kw: u16,
    pub draw_kw: u16,
    pub radius: Fx,
    /// With the chassis.
    pub mass_kg: u16,
    pub handling: Handling,
    /// `None` while it crawls.
    pub drive: Option<ModuleKind>,
    /// The slot of the weapon that fires.
    pub weapon: Option<u8>,
    /// Ticks for each point that self-repair mends, if it is on.
    pub repair_interval: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rig {
    pub kind: DroidKind,
    pub chassis: u16,
    pub modules: Vec<Module>,
    /// The Charge reserve, in kilowatt-ticks.
    pub charge: u32,
    pub reload_ticks: u16,
    pub repair_ticks: u16,
    /// Call [`Rig::refresh`] after any change to the modules, or when the Charge runs out.
    pub output: Output,
}

impl Rig {
    pub fn new(kind: DroidKind, charge_kj: u16, rules: &Rules) -> Self {
        let build = rules.build(kind);
        let mut rig = Self {
            kind,
            chassis: build.chassis.integrity,
            modules: build.modules.iter().map(|&module| Module::new(module, rules)).collect(),
            charge: u32::from(charge_kj) * TICKS_PER_SECOND,
            reload_ticks: 0,
            repair_ticks: 0,
            output: Output::default(),
        };
        rig.refresh(rules);
        rig
    }

    pub fn as_kind(&self) -> Kind {
        Kind::Droid(self.kind)
    }

    pub fn is_destroyed(&self) -> bool {
        self.chassis == 0
    }

    pub fn charge_kj(&self) -> u32 {
        self.charge.div_ceil(TICKS_PER_SECOND)
    }

    pub fn modules_mass_kg(&self, rules: &Rules) -> u16 {
        self.modules.iter().map(|module| rules[module.kind].mass_kg).fold(0, u16::saturating_add)
    }

    pub fn brain_pct(&self, rules: &Rules) -> u8 {
        let brain = self.modules.iter().find(|module| module.slot(rules) == Slot::Brain);
        brain.map_or(0, |brain| brain.integrity_pct(rules))
    }

    /// The weapon that fires, with the attack that its damage leaves it.
    pub fn weapon<'r>(&self, rules: &'r Rules) -> Option<(ModuleKind, &'r Weapon, u16)> {
        let module = self.modules[usize::from(self.output.weapon?)];
        let Part::Weapon(weapon) = &rules[module.kind].part else { return None };
        Some((module.kind, weapon, scaled(weapon.attack, module.efficiency(rules))))
    }

    /// The slots of the weapons that could fire.
    pub fn weapon_slots(&self, rules: &Rules) -> impl Iterator<Item = u8> + Clone {
        let slots = (0..).zip(&self.modules);
        slots
            .filter(|(_, module)| module.is_working() && module.slot(rules) == Slot::Weapon)
            .map(|(slot, _)| slot)
    }

    pub fn refresh(&mut self, rules: &Rules) {
        self.brown_out(rules);
        let balances = self.modules.iter().map(|module| module.net_kw(rules));
        let total = |sign: i32| balances.clone().map(|kw| (kw * sign).max(0)).sum::<i32>().min(9999) as u16;
        let chassis = &rules.build(self.kind).chassis;
        let (drive, handling) = self.best_drive(rules);
        let mut weapons = self.weapon_slots(rules);
        let chosen =
            weapons.clone().find(|&slot| Some(slot) == self.output.weapon).or_else(|| weapons.next());
        drop(weapons);
        self.output = Output {
            supply_kw: total(1),
            draw_kw: total(-1),
            radius: chassis.radius_cm.tiles(),
            mass_kg: chassis.mass_kg.saturating_add(self.modules_mass_kg(rules)),
            handling,
            drive,
            weapon: chosen,
            repair_interval: self.modules.iter().filter_map(|module| repair_interval(module, rules)).min(),
        };
    }

    /// With no Charge to cover a shortfall, cuts modules in the rules' order until the rest are supplied.
    fn brown_out(&mut self, rules: &Rules) {
        self.modules.iter_mut().for_each(|module| module.browned_out = false);
        if self.charge > 0 {
            return;
        }
        let mut spare_kw: i32 = self.modules.iter().map(|module| module.net_kw(rules)).sum();
        for &slot in &rules.tuning.modules.brownout_order {
            for module in self.modules.iter_mut().rev() {
                if spare_kw < 0 && module.is_working() && module.slot(rules) == slot {
                    spare_kw -= module.net_kw(rules);
                    module.browned_out = true;
                }
            }
        }
    }

    fn best_drive(&self, rules: &Rules) -> (Option<ModuleKind>, Handling) {
        let drives = self.modules.iter().filter_map(|module| match &rules[module.kind].part {
            Part::Drive(drive) => Some((Some(module.kind), Handling::of(drive, module.efficiency(rules)))),
            _ => None,
        });
        let crawl = (None, Handling::of(&rules.tuning.modules.crawl, Fx::ONE));
        drives.fold(crawl, |best, drive| if drive.1.forward > best.1.forward { drive } else { best })
    }
}

/// Self-repair that is switched on never stops altogether, so no droid is stranded.
fn repair_interval(module: &Module, rules: &Rules) -> Option<u16> {
    let Part::SelfRepair { point_ms, unpowered_point_ms } = rules[module.kind].part else { return None };
    let at_its_efficiency = Fx::from_num(point_ms.ticks()).checked_div(module.efficiency(rules));
    module.on.then(|| at_its_efficiency.map_or(unpowered_point_ms.ticks(), Fx::to_num))
}
