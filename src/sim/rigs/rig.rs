//! A droid's chassis and modules, and the state that they are in.

use serde::{Deserialize, Serialize};

use super::module::scaled;
use super::{Boons, Exertion, Habits, Module, Output};
use crate::math::{Angle, Fx};
use crate::rules::{
    Drive, DroidKind, ModuleKind, Mount, Part, Rules, Slot, TICKS_PER_SECOND, Tech, VariantKind, Weapon,
};
use crate::sim::{Gait, Giveaway, Kind, Refusal, SeatState};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rig {
    pub kind: DroidKind,
    pub variant: Option<VariantKind>,
    pub chassis: u16,
    pub modules: Vec<Module>,
    /// The Charge reserve, in kilowatt-ticks.
    pub charge: u32,
    pub reload_ticks: u16,
    pub repair_ticks: u16,
    pub stun_ticks: u16,
    /// Clockwise from the body's front.
    pub turret: Angle,
    /// How it last moved. A body at rest is as quiet as one that creeps.
    pub gait: Gait,
    /// Something that it has done which no crew would, and the ticks for which that still shows.
    pub slip: Option<(Giveaway, u16)>,
    pub boons: Boons,
    pub habits: Habits,
    pub exertion: Exertion,
    /// How much of its clock has run: see [`Rig::WORN_PARTS_PER_TICK`].
    pub worn_parts: u32,
    /// It was a wreck, and cannot be worn.
    pub is_raised: bool,
    /// Its player has left the run, and it waits unchanged for their return.
    pub is_departed: bool,
    /// Call [`Rig::refresh`] after any change to the modules, or when the Charge runs out or comes back.
    pub output: Output,
}

impl Rig {
    pub fn new(kind: DroidKind, charge_kj: u16, rules: &Rules) -> Self {
        let build = rules.build(kind);
        let mut rig = Self {
            kind,
            variant: None,
            chassis: build.chassis.integrity,
            modules: build.modules.iter().map(|&module| Module::new(module, rules)).collect(),
            charge: u32::from(charge_kj) * TICKS_PER_SECOND,
            reload_ticks: 0,
            repair_ticks: 0,
            stun_ticks: 0,
            turret: Angle(0),
            gait: Gait::Walk,
            slip: None,
            boons: Boons::default(),
            habits: Habits::default(),
            exertion: Exertion::default(),
            worn_parts: 0,
            is_raised: false,
            is_departed: false,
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

    /// Whether it takes part in the world. Only a player's rig is kept when it does not.
    pub fn stands(&self) -> bool {
        !self.is_destroyed() && !self.is_departed
    }

    pub fn seat_state(&self) -> SeatState {
        match (self.is_departed, self.is_destroyed()) {
            (true, _) => SeatState::Departed,
            (false, true) => SeatState::Fallen,
            (false, false) => SeatState::Standing,
        }
    }

    pub fn charge_kj(&self) -> u32 {
        self.charge.div_ceil(TICKS_PER_SECOND)
    }

    pub fn modules_mass_kg(&self, rules: &Rules) -> u16 {
        self.modules.iter().map(|module| rules[module.kind].mass_kg).fold(0, u16::saturating_add)
    }

    pub fn check_fit(&self, module: Module, rules: &Rules) -> Result<(), Refusal> {
        let chassis = &rules.build(self.kind).chassis;
        if rules[module.kind].least_class > self.output.class {
            return Err(Refusal::Outranked);
        }
        if self.modules.len() >= usize::from(chassis.slots) {
            return Err(Refusal::NoFreeSlot);
        }
        if self.modules_mass_kg(rules).saturating_add(rules[module.kind].mass_kg) > chassis.capacity_kg {
            return Err(Refusal::TooHeavy);
        }
        Ok(())
    }

    /// Adds a module, if the chassis can take it. A weapon becomes the chosen one.
    pub fn fit(&mut self, module: Module, rules: &Rules) -> Result<(), Refusal> {
        self.check_fit(module, rules)?;
        if module.slot(rules) == Slot::Weapon {
            self.output.weapon = Some(self.modules.len() as u8);
        }
        self.modules.push(module);
        self.refresh(rules);
        Ok(())
    }

    pub fn remove(&mut self, slot: u8, rules: &Rules) {
        self.modules.remove(slot.into());
        // The modules after it have moved up, and the chosen weapon with them.
        self.output.weapon = self.output.weapon.map(|weapon| weapon - u8::from(weapon > slot));
        self.refresh(rules);
    }

    /// Adds what it has room for, and returns that, in kilojoules.
    pub fn recharge(&mut self, offered_kj: u16, rules: &Rules) -> u16 {
        let taken_kj =
            u32::from(self.output.capacity_kj).saturating_sub(self.charge_kj()).min(offered_kj.into());
        self.charge += taken_kj * TICKS_PER_SECOND;
        self.refresh(rules);
        taken_kj as u16
    }

    pub fn mend(&mut self, points: u16, rules: &Rules) {
        self.chassis = self.chassis.saturating_add(points).min(rules.build(self.kind).chassis.integrity);
    }

    /// Mends the chassis and every module.
    pub fn overhaul(&mut self, rules: &Rules) {
        self.chassis = rules.build(self.kind).chassis.integrity;
        for module in &mut self.modules {
            module.integrity = rules[module.kind].integrity;
        }
        self.refresh(rules);
    }

    pub fn is_hurt(&self, rules: &Rules) -> bool {
        self.chassis < rules.build(self.kind).chassis.integrity
    }

    pub fn brain_mut(&mut self, rules: &Rules) -> &mut Module {
        self.modules
            .iter_mut()
            .find(|module| module.slot(rules) == Slot::Brain)
            .expect("every droid has a brain")
    }

    /// Of two slips, the one that shows for longer counts.
    pub fn give_away(&mut self, giveaway: Giveaway, ticks: u16) {
        if self.slip.is_none_or(|(_, left)| left <= ticks) {
            self.slip = Some((giveaway, ticks));
        }
    }

    /// The drive that it moves on, or else how it crawls.
    pub fn drive<'r>(&self, rules: &'r Rules) -> &'r Drive {
        match self.output.drive.map(|kind| &rules[kind].part) {
            Some(Part::Drive(drive)) => drive,
            _ => &rules.tuning.modules.crawl,
        }
    }

    /// How far its drive is heard.
    pub fn earshot(&self, rules: &Rules) -> Fx {
        self.earshot_at(self.gait, rules)
    }

    pub fn earshot_at(&self, gait: Gait, rules: &Rules) -> Fx {
        self.drive(rules).sound.range_cm.tiles() * gait.pace(rules).loudness_pct.fraction()
    }

    /// Whether its weapon is fixed to the hull, and cannot fire at this bearing until the body turns.
    pub fn must_turn_for(&self, bearing: Angle, rules: &Rules) -> bool {
        match self.weapon(rules).map(|(_, weapon, _)| weapon.mount) {
            Some(Mount::Hull { arc_deg }) => !Angle(0).is_within(arc_deg.angle(), bearing),
            Some(Mount::Turret { .. }) | None => false,
        }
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

    /// The Tech module that fires, which is the first that works, with its cost.
    pub fn tech(&self, rules: &Rules) -> Option<(ModuleKind, Tech, u16)> {
        self.modules.iter().filter(|module| module.is_working()).find_map(|module| {
            match rules[module.kind].part {
                Part::Tech { effect, cost_kj } => Some((module.kind, effect, cost_kj)),
                _ => None,
            }
        })
    }

    pub fn has_torch(&self, rules: &Rules) -> bool {
        self.modules.iter().any(|module| {
            module.is_working() && matches!(&rules[module.kind].part, Part::Weapon(weapon) if weapon.welds)
        })
    }

    pub fn fits_a_duct(&self, rules: &Rules) -> bool {
        self.output.radius <= rules.campaign.travel.duct_radius_cm.tiles()
    }

    /// The chassis that a warp would take, for the Charge that is lacking.
    pub fn warp_toll(&self, cost_kj: u16, rules: &Rules) -> u16 {
        let lacking = u32::from(cost_kj).saturating_sub(self.charge_kj());
        (lacking.div_ceil(rules.campaign.warp.kj_per_chassis.max(1).into()) as u16)
            .min(self.chassis.saturating_sub(1))
    }

    /// Takes this much Charge, or all that there is.
    pub fn pay(&mut self, cost_kj: u16, rules: &Rules) {
        self.charge = self.charge.saturating_sub(u32::from(cost_kj) * TICKS_PER_SECOND);
        self.refresh(rules);
    }

    pub fn refresh(&mut self, rules: &Rules) {
        self.brown_out(rules);
        self.output = Output::of(self, rules);
    }

    /// With no Charge to cover a shortfall, cuts modules in the rules' order until the rest are supplied.
    fn brown_out(&mut self, rules: &Rules) {
        for module in &mut self.modules {
            module.browned_out = false;
        }
        if self.charge > 0 {
            return;
        }
        let mut spare_kw: i32 = self.modules.iter().map(|module| module.net_kw(rules)).sum();
        for &slot in &rules.tuning.modules.brownout_order {
            for module in self.modules.iter_mut().rev() {
                if spare_kw < 0 && module.net_kw(rules) < 0 && module.slot(rules) == slot {
                    spare_kw -= module.net_kw(rules);
                    module.browned_out = true;
                }
            }
        }
    }
}
