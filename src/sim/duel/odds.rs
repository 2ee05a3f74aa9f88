//! What a hack would meet. The duel and all that the screen says of it come from here, so they agree.

use crate::rules::Rules;
use crate::sim::crew::Mind;
use crate::sim::{Firmware, Id, Rig};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Odds {
    /// The firewall that the duel would start with.
    pub firewall: u8,
    /// What that would be if the droid were on its guard.
    pub aware_firewall: u8,
    /// The part of both that comes of its standing too high on the ladder.
    pub penalty: u8,
    /// What it would be if the droid were unaware, with no penalty.
    pub unaware_firewall: u8,
    pub is_unaware: bool,
    /// It would fall with no duel.
    pub falls: bool,
}

impl Odds {
    /// For the player `hacker`, who counts as of `class`, against the droid of this rig and mind.
    pub fn of(hacker: Id, class: u8, rig: &Rig, mind: &Mind, rules: &Rules) -> Self {
        let (ladder, theirs) = (rules.tuning.ladder.as_ref(), rig.output.class);
        let is_unaware = rig.stun_ticks > 0 || !mind.is_aware_of(hacker, rules);
        let rungs_skipped = theirs.saturating_sub(class + 1);
        let penalty = ladder.map_or(0, |ladder| ladder.firewall_per_class.saturating_mul(rungs_skipped));
        let unaware_firewall = firewall_when_unaware(rig, rules);
        Self {
            firewall: if is_unaware { unaware_firewall } else { rig.output.firewall }.saturating_add(penalty),
            unaware_firewall,
            aware_firewall: rig.output.firewall.saturating_add(penalty),
            penalty,
            is_unaware,
            falls: is_unaware && ladder.is_some_and(|ladder| theirs + ladder.falls_classes_below <= class),
        }
    }

    /// For a hack that the player with this firmware begins.
    pub fn with_firmware(self, firmware: &Firmware, class: u8, rig: &Rig, rules: &Rules) -> Self {
        Self { falls: self.falls || firmware.pries_open(class, rig, rules), ..self }
    }
}

fn firewall_when_unaware(rig: &Rig, rules: &Rules) -> u8 {
    match rules.open_duels() {
        Some(open) => open.unaware_pct.of(rig.output.firewall).max(1) as u8,
        None => rig.output.firewall.div_ceil(2),
    }
}
