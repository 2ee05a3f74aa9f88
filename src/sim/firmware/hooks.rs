//! What other features ask of a core's firmware before they apply a rule of their own.

use super::{Firmware, Routine};
use crate::math::Fx;
use crate::rules::{Perk, Rules};
use crate::sim::{Gait, Rig};

impl Firmware {
    /// The first routine that is ready and whose perk `pick` makes something of.
    pub fn find<'r, T>(
        &self,
        rules: &'r Rules,
        pick: impl Fn(&'r Perk) -> Option<T>,
    ) -> Option<(Routine, T)> {
        self.ready(rules).find_map(|(routine, perk)| Some((routine, pick(perk)?)))
    }

    fn has(&self, rules: &Rules, is_wanted: impl Fn(&Perk) -> bool) -> bool {
        self.ready(rules).any(|(_, perk)| is_wanted(perk))
    }

    pub fn duels_keep_cover(&self, rules: &Rules) -> bool {
        self.has(rules, |perk| matches!(perk, Perk::DuelsKeepCover))
    }

    pub fn excuses_trespass(&self, rig: &Rig, rules: &Rules) -> bool {
        rig.gait == Gait::Creep && self.has(rules, |perk| matches!(perk, Perk::CreepsAnywhere))
    }

    pub fn core_lurks(&self, rules: &Rules) -> bool {
        self.has(rules, |perk| matches!(perk, Perk::CoreLurks))
    }

    pub fn forces_quietly(&self, rules: &Rules) -> bool {
        self.has(rules, |perk| matches!(perk, Perk::ForcesQuietly))
    }

    pub fn turns_sensors(&self, rules: &Rules) -> bool {
        self.has(rules, |perk| matches!(perk, Perk::SensorsChangeSides))
    }

    pub fn mutes_the_unaware(&self, rules: &Rules) -> bool {
        self.has(rules, |perk| matches!(perk, Perk::UnawareLoseTheirRule))
    }

    /// How far off a stunned droid can be hacked, if firmware adds to that.
    pub fn range_to_the_stunned(&self, rules: &Rules) -> Option<Fx> {
        let range = |perk: &Perk| match perk {
            Perk::HacksTheStunned { range_cm } => Some(range_cm.tiles()),
            _ => None,
        };
        Some(self.find(rules, range)?.1)
    }

    /// Whether this droid is so damaged that it falls to a hack from `class` with no duel.
    pub fn pries_open(&self, class: u8, droid: &Rig, rules: &Rules) -> bool {
        let whole = rules.build(droid.kind).chassis.integrity;
        let is_enough = |perk: &Perk| match perk {
            Perk::DamagedFall { chassis_pct } => u32::from(droid.chassis) <= chassis_pct.of(whole),
            _ => false,
        };
        droid.output.class <= class + 1 && self.has(rules, is_enough)
    }

    /// The ticks of this host's clock for which its action can be used now, though it is recharging.
    pub fn price_of_haste(&self, rig: &Rig, rules: &Rules) -> Option<(Routine, u32)> {
        let price = |perk: &Perk| match perk {
            Perk::ActsOnTheClock { cost_pct } => Some(cost_pct.of(rig.exertion.recharge_ticks)),
            _ => None,
        };
        self.find(rules, price).filter(|&(_, ticks)| {
            ticks > 0
                && !rig.exertion.is_committed()
                && rig.kind != rules.player_droid()
                && rig.stay_ticks(rules).is_some_and(|left| left > ticks)
        })
    }
}
