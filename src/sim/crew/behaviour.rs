//! A mind becomes an intent: raise the alarm, fight, search, follow, or else work.

use super::steering::{Crewman, Headway};
use super::{Loyalty, News, Task, Threat};
use crate::math::{Angle, Cell, Fx, Vec2, ratio};
use crate::rules::{FixtureRole, Rules, Tactic};
use crate::sim::alert::Alert;
use crate::sim::things::Intent;
use crate::sim::{Figure, Happening, Id, LiveDeck, Outbox};

/// A droid that comes to check stops this far short.
const CLOSE_LOOK: Fx = ratio(6, 5);

pub fn behave(tick: u32, deck: &mut LiveDeck, alert: &Alert, outbox: &mut Outbox, rules: &Rules) {
    let LiveDeck { things, space, routes, .. } = deck;
    let (alert, Outbox { queues, events }) = (alert.measures(rules), outbox);
    things.for_each_mind(|id, body, rig, mind, intent| {
        *intent = Intent::default();
        mind.reaction_ticks = mind.reaction_ticks.saturating_sub(1);
        mind.relink_ticks = mind.relink_ticks.saturating_sub(1);
        if mind.is_linked || rig.stun_ticks > 0 {
            return;
        }
        let (me, threat) = (Figure::droid(id, body, rig), mind.target_threat().copied());
        mind.bears_alarm &= threat.is_some();
        let mut droid =
            Crewman { me, body, rig, mind, intent, rules, space, routes, queues, events, tick, alert };
        if rig.exertion.is_committed() {
            return droid.see_it_through();
        }
        if droid.mind.loyalty != Loyalty::Vacant && droid.flees() || droid.begins_action(threat.as_ref()) {
            return;
        }
        match (droid.mind.loyalty, threat) {
            (Loyalty::Vacant, _) => {}
            (_, Some(threat)) if droid.mind.bears_alarm => droid.carry_alarm(&threat),
            (_, Some(threat)) if threat.chase_ticks > 0 => droid.fight(&threat),
            (Loyalty::Recruit { master, holds }, _) => droid.follow_or_hold(master, holds),
            (_, Some(threat)) => droid.search(&threat),
            (_, None) => droid.work(),
        }
        droid.keep_out_of_harm();
        if rig.is_dug_in(rules) {
            droid.intent.travel = Vec2::ZERO;
        }
    });
}

impl Crewman<'_> {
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
