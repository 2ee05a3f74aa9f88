//! What sets one body apart from another: its action, its variant and its clock.

use super::Rig;
use crate::math::{Angle, Fx};
use crate::rules::{Action, Effect, Quirk, Rules, Sense, TICKS_PER_SECOND};

/// Armour and shields on a body's front cover this much to either side.
pub const FRONT_ARC: Angle = Angle::from_degrees(60);

impl Rig {
    /// A pace in percent wears this many parts in each tick at 100.
    pub const WORN_PARTS_PER_TICK: u32 = 100;

    pub fn action<'r>(&self, rules: &'r Rules) -> Option<&'r Action> {
        rules[self.acts_as(rules)].action.as_ref()
    }

    /// Its action, if that could begin now.
    pub fn ready_action<'r>(&self, rules: &'r Rules) -> Option<&'r Action> {
        self.action(rules).filter(|_| self.exertion.recharge_ticks == 0 && !self.exertion.is_committed())
    }

    pub fn recharge_ticks_in_all(&self, action: &Action, rules: &Rules) -> u16 {
        match self.quirk(rules) {
            Some(Quirk::RechargePct(share)) => share.of(action.recharge_ms.ticks()) as u16,
            _ => action.recharge_ms.ticks(),
        }
    }

    /// The effect of its action, while that lasts.
    pub fn stance(&self, rules: &Rules) -> Option<Effect> {
        if self.exertion.stance_ticks == 0 { None } else { Some(self.action(rules)?.effect) }
    }

    pub fn is_dug_in(&self, rules: &Rules) -> bool {
        matches!(self.stance(rules), Some(Effect::DigIn { .. }))
    }

    /// Against a blow from this bearing, clockwise from its front.
    pub fn defence_at(&self, bearing: Angle, rules: &Rules) -> u16 {
        if !Angle(0).is_within(FRONT_ARC, bearing) {
            return self.output.defence;
        }
        let shield = if let Some(Effect::DigIn { defence, .. }) = self.stance(rules) { defence } else { 0 };
        self.output
            .defence
            .saturating_add(rules.build(self.kind).chassis.front_defence)
            .saturating_add(shield)
    }

    pub fn quirk(&self, rules: &Rules) -> Option<Quirk> {
        self.variant.map(|variant| rules[variant].quirk)
    }

    pub fn keeps_a_map(&self, rules: &Rules) -> bool {
        rules.tuning.player.maps_in_any_body || self.output.senses.has(Sense::Mapper)
    }

    pub fn hack_range(&self, rules: &Rules) -> Fx {
        rules[self.kind].hack_range_cm.unwrap_or(rules.tuning.hacking.range_cm).tiles()
    }

    /// Whether it is out of all sight. Anything that it does shows it.
    pub fn is_lurking(&self, is_moving: bool, is_lit: bool, rules: &Rules) -> bool {
        rules[self.kind].lurks && self.lies_low(is_moving, is_lit)
    }

    pub fn lies_low(&self, is_moving: bool, is_lit: bool) -> bool {
        !is_moving && !is_lit && self.slip.is_none() && !self.exertion.is_committed()
    }

    /// How long it can be worn or kept as a recruit, from new. `None` in rules with no ladder.
    pub fn stay_ticks_in_all(&self, rules: &Rules) -> Option<u32> {
        let stays_s = rules.tuning.ladder.as_ref()?.stay_s;
        let ticks = u32::from(stays_s[usize::from(self.output.class.max(1)) - 1]) * TICKS_PER_SECOND;
        Some(if let Some(Quirk::StayPct(share)) = self.quirk(rules) { share.of(ticks) } else { ticks })
    }

    /// What is left of that, at the usual pace.
    pub fn stay_ticks(&self, rules: &Rules) -> Option<u32> {
        Some(self.stay_ticks_in_all(rules)?.saturating_sub(self.worn_parts / Self::WORN_PARTS_PER_TICK))
    }

    pub fn is_worn_out(&self, rules: &Rules) -> bool {
        self.stay_ticks(rules) == Some(0)
    }
}
