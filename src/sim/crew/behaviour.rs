//! A mind becomes an intent: raise the alarm, fight, search, follow, or else work.

use super::steering::{Crewman, Headway};
use super::{Loyalty, News, Task, Threat};
use crate::math::{Angle, Cell, Fx, Vec2, ratio};
use crate::rules::{FixtureRole, Tactic};
use crate::sim::{Happening, Id};

/// A droid that comes to check stops this far short.
const CLOSE_LOOK: Fx = ratio(6, 5);

impl Crewman<'_> {
    #[inline]
    pub fn behave(&mut self) {
        self.mind.reaction_ticks = self.mind.reaction_ticks.saturating_sub(1);
        self.mind.relink_ticks = self.mind.relink_ticks.saturating_sub(1);
        if self.mind.is_linked || self.rig.stun_ticks > 0 {
            return;
        }
        let threat = self.mind.target_threat().copied();
        self.mind.bears_alarm &= threat.is_some();
        if self.rig.exertion.is_committed() {
            return self.see_it_through();
        }
        if self.mind.loyalty != Loyalty::Vacant && self.flees() || self.begins_action(threat.as_ref()) {
            return;
        }
        match (self.mind.loyalty, threat) {
            (Loyalty::Vacant, _) => {}
            (_, Some(threat)) if self.mind.bears_alarm => self.carry_alarm(&threat),
            (_, Some(threat)) if threat.chase_ticks > 0 => self.fight(&threat),
            (Loyalty::Recruit { master, holds }, _) => self.follow_or_hold(master, holds),
            (_, Some(threat)) => self.search(&threat),
            (_, None) => self.work(),
        }
        self.keep_out_of_harm();
        if self.rig.is_dug_in(self.rules) {
            self.intent.travel = Vec2::ZERO;
        }
    }

    /// Keeps to its spot, or else near its master and out of the way.
    fn follow_or_hold(&mut self, master: Id, holds: Option<Cell>) {
        let near = self.rules.tuning.hacking.follow_cm.tiles();
        match (holds, self.space.crowd.get(master)) {
            (Some(spot), _) => _ = self.walk_to(spot, Fx::ONE),
            (None, Some(master)) if !self.me.pos.is_within(near, master.pos) => {
                _ = self.walk_to(master.pos.cell(), Fx::ONE)
            }
            (None, Some(master)) if self.me.pos.is_within(near / 3, master.pos) => {
                self.intent.travel = (self.me.pos - master.pos).with_length(Fx::ONE)
            }
            (None, _) => self.mind.route.anchored_ticks = 0,
        }
    }

    /// Goes to the last known position, looks about, and gives up.
    fn search(&mut self, threat: &Threat) {
        let is_staying = matches!(self.mind.task, Task::Staying { .. });
        let is_close = self.me.pos.is_within(CLOSE_LOOK, threat.last_known);
        if matches!(self.tactic(), Tactic::Crush | Tactic::Lash) {
            self.mind.target = None;
        } else if threat.is_doubt && threat.exposure.is_some() && (is_staying || is_close) {
            // It has what it came to check in view, so it keeps looking.
            self.face((threat.last_known - self.me.pos).angle());
        } else if is_staying {
            if self.stay() {
                self.mind.target = None;
            }
        } else if self.make_for(threat) != Headway::OnTheWay || self.keep_to_leash() {
            let is_short_of_it = threat.is_doubt && !is_close;
            let spot = (threat.last_known - self.me.pos).angle();
            self.pause(if is_short_of_it { spot } else { self.body.heading + Angle::HALF }, None);
        } else if threat.is_doubt {
            self.intent.travel = self.intent.travel * self.rules.tuning.work.pace_pct.fraction();
        }
    }

    /// Runs for the nearest terminal, firing as it goes. With none to reach, it stands and fights.
    fn carry_alarm(&mut self, threat: &Threat) {
        let range = self.rules.tuning.threat.alarm_range_cm.tiles();
        let chosen = match self.mind.task {
            Task::Going { site } => self.space.furniture.fixture_at(site),
            _ => None,
        };
        let terminal =
            chosen.filter(|site| site.role(self.rules) == Some(FixtureRole::Terminal)).or_else(|| {
                let terminals = self.space.furniture.within(range, self.me.pos);
                let terminals =
                    terminals.filter(|figure| figure.role(self.rules) == Some(FixtureRole::Terminal));
                terminals.min_by_key(|terminal| (terminal.pos - self.me.pos).length_squared())
            });
        let Some(site) = terminal.map(|terminal| terminal.pos.cell()) else {
            self.mind.bears_alarm = false;
            return;
        };
        self.mind.task = Task::Going { site };
        match self.walk_to(site, Fx::ONE) {
            Headway::OnTheWay => return self.fire_at(threat),
            Headway::Arrived => {
                self.queues
                    .news
                    .push(self.me.id, News::Alarm { place: threat.last_known, intruder: threat.intruder });
                self.events.push(self.me, Happening::RaisedAlarm);
            }
            Headway::NoPath => {}
        }
        self.mind.bears_alarm = false;
        self.mind.task = Task::Choosing;
    }
}
