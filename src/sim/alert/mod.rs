//! The station's alert falls in quiet, creeps up with time, and at each level brings a new measure.

mod reinforcements;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::reinforcements::nearest_clear_lift;
use super::{Events, Happening, LiveDeck, Outcome, Progress, Rig, Sink, WorldPart};
use crate::math::{Fx, ratio};
use crate::rules::{AlertLevel, Rules};

/// How worried the station is.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Alert {
    pub points: u16,
    /// From zero.
    pub level: u8,
    /// What last changed it.
    pub cause: AlertCause,
    pub quiet_ticks: u32,
    /// How long it has waited for the next reinforcement.
    pub waited_ticks: u16,
    pub reinforcements: u8,
    /// The time spent on the station.
    pub ticks_aboard: u32,
    /// The level cannot rise again for this long.
    pub steady_ticks: u16,
    pub has_sent_pursuer: bool,
    /// Nothing takes it lower. An omen of the route sets it, and is hashed there.
    pub least_points: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AlertCause {
    #[default]
    Quiet,
    Alarm,
    Wreck,
    Gunfire,
    DrainedCore,
    Dawdling,
    ForcedLock,
}

impl Alert {
    pub fn raise(&mut self, points: u16, cause: AlertCause, rules: &Rules) {
        self.points = self.points.saturating_add(points).min(rules.tuning.alert.most);
        self.cause = cause;
        self.quiet_ticks = 0;
    }

    pub fn lower(&mut self, points: u16) {
        self.points = self.points.saturating_sub(points).max(self.least_points);
        self.cause = AlertCause::Quiet;
    }

    /// `level` counts from zero.
    pub fn keep_at_least(&mut self, level: u8, rules: &Rules) {
        self.level = self.level.max(level);
        self.least_points = self.measures(rules).from;
        self.raise(self.least_points.saturating_sub(self.points), AlertCause::Alarm, rules);
    }

    /// The time aboard that is left before the pursuer is sent. `None` if it will not be.
    pub fn pursuer_ticks(&self, rules: &Rules) -> Option<u32> {
        let pursuer = rules.tuning.alert.pursuer.as_ref().filter(|_| !self.has_sent_pursuer)?;
        Some(pursuer.after_s.ticks().saturating_sub(self.ticks_aboard))
    }

    /// How near a droid must be to see through this rig's spoofer.
    pub fn checked_within(&self, rig: &Rig, is_in_the_cordon: bool, rules: &Rules) -> Fx {
        let damage = ratio(100 - i32::from(rig.output.spoofer.unwrap_or(0)), 100);
        let cordon = rules.tuning.cover.cordon.as_ref().filter(|_| is_in_the_cordon);
        let usual = self.measures(rules).check_cm;
        cordon.map_or(usual, |cordon| cordon.check_cm.max(usual)).tiles()
            + rules.tuning.cover.wrecked_spoofer_cm.tiles() * damage
    }

    pub fn measures<'r>(&self, rules: &'r Rules) -> &'r AlertLevel {
        &rules.tuning.alert.levels[usize::from(self.level)]
    }

    /// Keeps the points that its level stands on.
    fn hold(&mut self, rules: &Rules) {
        self.points = self.points.max(self.measures(rules).from);
    }

    /// Call once a tick. It is the level that the points have earned, unless that would be too sudden a rise.
    fn next_level(&mut self, rules: &Rules) -> u8 {
        let tuning = &rules.tuning.alert;
        let earned = tuning.levels.iter().skip(1).take_while(|level| level.from <= self.points).count() as u8;
        self.steady_ticks = self.steady_ticks.saturating_sub(1);
        match tuning.rise_gap_ms {
            Some(_) if earned > self.level && self.steady_ticks > 0 => self.level,
            Some(gap_ms) if earned > self.level => {
                self.steady_ticks = gap_ms.ticks();
                self.level + 1
            }
            _ => earned,
        }
    }

    /// Moves a point towards a floor that rises with the time spent aboard.
    fn drift(&mut self, holds: bool, rules: &Rules) {
        let tuning = &rules.tuning.alert;
        let dawdled = self.ticks_aboard / u32::from(tuning.dawdle_point_ms.ticks());
        let floor = (dawdled.min(tuning.dawdle_most.into()) as u16).max(self.least_points);
        if self.points < floor {
            self.points += 1;
            self.cause = AlertCause::Dawdling;
        } else if !holds && self.points > floor && self.quiet_ticks >= u32::from(tuning.quiet_ms.ticks()) {
            self.lower(1);
        }
    }
}

pub(super) fn update(deck: &mut LiveDeck, progress: &mut Progress, events: &mut Events, rules: &Rules) {
    // With none of the crew left there is nobody to worry, and nobody to call for help.
    if deck.state.crew_left == 0 || progress.outcome != Outcome::Playing {
        return;
    }
    let is_tutorial = progress.is_tutorial();
    let is_melting = progress.status().is_some_and(|status| status.escape_ticks.is_some());
    let (tuning, alert) = (&rules.tuning.alert, &mut progress.alert);
    let holds = is_melting && tuning.holds_in_a_meltdown;
    alert.quiet_ticks = if deck.space.sides.hunters.is_empty() { alert.quiet_ticks + 1 } else { 0 };
    if is_tutorial {
        alert.points = alert.points.min(rules.tutorial.most_alert);
    } else {
        alert.ticks_aboard += 1;
    }
    if progress.tick.is_multiple_of(tuning.fall_point_ms.ticks().into()) {
        alert.drift(holds, rules);
    }

    if holds {
        alert.hold(rules);
    }
    let level = alert.next_level(rules);
    if level != alert.level {
        events.announce(Happening::AlertChanged { level, cause: alert.cause, rose: level > alert.level });
        alert.level = level;
    }
    let (measures, terrain) = (alert.measures(rules), &mut deck.space.terrain);
    terrain.is_locked_down = measures.locks_doors && !terrain.is_overridden;
    alert.waited_ticks = if measures.reinforces { alert.waited_ticks + 1 } else { 0 };
    if alert.waited_ticks >= tuning.reinforce_ms.ticks() {
        alert.waited_ticks = 0;
        reinforcements::send_next(alert, deck, events, rules);
    }
    reinforcements::send_pursuer(alert, deck, events, rules);
}

pub(super) fn project(alert: &Alert, sink: &mut impl Sink) {
    sink.put("points", alert.points).put("reinforcements", alert.reinforcements).file(
        WorldPart::Minds,
        "alert",
        0,
    );
    if alert.steady_ticks > 0 || alert.has_sent_pursuer {
        sink.put("level", alert.level).put("steady_ticks", alert.steady_ticks);
        sink.put("pursuer", alert.has_sent_pursuer).file(WorldPart::Minds, "escalation", 0);
    }
}
