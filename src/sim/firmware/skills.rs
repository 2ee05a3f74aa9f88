//! A core's traits, and the skills that they start it with.

use serde::{Deserialize, Serialize};

use super::routines::Countdown;
use crate::rules::{FirmwareKind, Percent, Rules, Skill, TraitKind};
use crate::sim::Sink;

/// With no traits, as in a skirmish, nothing is ever learnt.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Firmware {
    pub traits: Vec<TraitKind>,
    /// In the order of [`Skill::ALL`].
    pub levels: [u8; 4],
    /// Practice towards each skill's next level.
    pub points: [u32; 4],
    /// The pieces that it has found, in that order.
    pub installed: Vec<FirmwareKind>,
    pub(super) resting: Vec<Countdown>,
    /// Only events depend on it.
    pub(super) lately_told: Vec<Countdown>,
}

impl Firmware {
    pub fn level(&self, skill: Skill) -> u8 {
        self.levels[skill as usize]
    }

    /// What a skill adds, at so much a level.
    pub fn bonus(&self, skill: Skill, per_level: Percent) -> Percent {
        Percent(per_level.0.saturating_mul(self.level(skill).into()))
    }

    /// `amount`, with tinkering's bonus.
    pub fn tinkered(&self, amount: u16, rules: &Rules) -> u16 {
        self.bonus(Skill::Tinkering, rules.firmware.tinkering_pct).more_than(amount)
    }

    pub fn favours(&self, skill: Skill, rules: &Rules) -> u32 {
        self.traits.iter().filter(|&&kind| rules[kind].favours == skill).count() as u32
    }

    /// Returns the skill's new level, if it has risen.
    pub fn practise(&mut self, skill: Skill, rules: &Rules) -> Option<u8> {
        let (tuning, index) = (&rules.firmware, skill as usize);
        if self.traits.is_empty() || self.levels[index] >= tuning.most_level {
            return None;
        }
        let earned = u32::from(tuning.practice[index]);
        self.points[index] += earned + tuning.favoured_pct.of(earned * self.favours(skill, rules));
        self.points[index] = self.points[index].checked_sub(tuning.points_per_level.into())?;
        self.levels[index] += 1;
        Some(self.levels[index])
    }

    pub(in crate::sim) fn project(&self, sink: &mut impl Sink) {
        for (level, points) in self.levels.into_iter().zip(self.points) {
            sink.put("skill_level", level).put("skill_points", points);
        }
    }
}
