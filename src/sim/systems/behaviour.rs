//! A mind becomes an intent: raise the alarm, fight, search, or else work.

use legion::system;

use super::steering::{Crewman, Headway};
use crate::math::{Angle, Fx, Vec2, ratio};
use crate::rules::{FixtureRole, Rules};
use crate::sim::parts::{Intent, Mind, Task, Threat, Trigger};
use crate::sim::progress::Progress;
use crate::sim::queues::{Events, Queues};
use crate::sim::space::{Figure, Routes, Space};
use crate::sim::{Body, Happening, Id, Rig};

/// Nearer than this, with nothing in the way, a droid goes straight for its target.
const CHARGING_DISTANCE: Fx = ratio(3, 2);
/// A droid that holds its distance sidesteps, and changes side this often.
const TICKS_PER_SIDESTEP: u32 = 50;

#[system(for_each)]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub fn behave(
    id: &Id,
    body: &Body,
    rig: &Rig,
    mind: &mut Mind,
    intent: &mut Intent,
    #[resource] rules: &Rules,
    #[resource] progress: &Progress,
    #[resource] space: &Space,
    #[resource] routes: &mut Routes,
    #[resource] queues: &mut Queues,
    #[resource] events: &mut Events,
) {
    *intent = Intent::default();
    mind.reaction_ticks = mind.reaction_ticks.saturating_sub(1);
    let (me, threat) = (Figure::droid(*id, body, rig), mind.target_threat().copied());
    mind.bears_alarm &= threat.is_some();
    let mut droid =
        Crewman { me, body, rig, mind, intent, rules, space, routes, queues, events, tick: progress.tick };
    match threat {
        Some(threat) if droid.mind.bears_alarm => droid.carry_alarm(&threat),
        Some(threat) if threat.chase_ticks > 0 => droid.fight(&threat),
        Some(threat) => droid.search(&threat),
        None => droid.work(),
    }
}

impl Crewman<'_> {
    fn fight(&mut self, threat: &Threat) {
        let roused = self.rules[self.rig.kind].roused;
        let offset = threat.last_known - self.me.pos;
        let is_within = |distance| self.me.pos.is_within(distance, threat.last_known);
        if threat.in_line_of_fire && is_within(roused.standoff_cm.tiles()) {
            let side = if (self.tick / TICKS_PER_SIDESTEP + self.me.id.0).is_multiple_of(2) { 1 } else { -1 };
            self.intent.travel = offset.right().with_length(ratio(side, 2));
        } else if threat.in_line_of_fire && is_within(CHARGING_DISTANCE) {
            self.head_for(threat.last_known, Fx::ONE);
        } else {
            self.walk_to(threat.last_known.cell(), Fx::ONE);
        }
        self.keep_to_leash();
        self.fire_at(threat);
    }

    /// Faces the target and fires, unless that would stop it getting where it is going.
    fn fire_at(&mut self, threat: &Threat) {
        let (direction, travel) = ((threat.last_known - self.me.pos).angle(), self.intent.travel);
        let can_face = self.rig.output.handling.sideways > 0
            || self.intent.turn == 0
            || travel.angle().is_within(Angle::from_degrees(30), direction);
        if threat.in_line_of_fire && can_face || travel == Vec2::ZERO {
            self.face(direction);
        }
        let arc = self.rules.tuning.combat.crew_firing_arc_deg.angle();
        if threat.exposure_pct > 0
            && self.mind.reaction_ticks == 0
            && self.body.heading.is_within(arc, direction)
        {
            self.intent.trigger = Some(Trigger::At(threat.intruder));
        }
    }

    /// Returns whether the leash held it back.
    fn keep_to_leash(&mut self) -> bool {
        let Some(leash) = self.rules[self.rig.kind].roused.leash_cm else { return false };
        let from_post = self.me.pos - self.mind.post.centre();
        let is_taut =
            !Vec2::ZERO.is_within(leash.tiles(), from_post) && from_post.dot(self.intent.travel) > 0;
        if is_taut {
            *self.intent = Intent::default();
            self.mind.route.anchored_ticks = 0;
        }
        is_taut
    }

    /// Goes to the last known position, looks about, and gives up.
    fn search(&mut self, threat: &Threat) {
        if let Task::Staying { .. } = self.mind.task {
            if self.stay() {
                self.mind.target = None;
            }
        } else if self.walk_to(threat.last_known.cell(), Fx::ONE) != Headway::Under || self.keep_to_leash() {
            self.pause(self.body.heading + Angle::HALF, None);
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
            Headway::Under => return self.fire_at(threat),
            Headway::Arrived => {
                self.queues.alarms.push(self.me.id, (threat.last_known, threat.intruder));
                self.events.push(self.me, Happening::RaisedAlarm);
            }
            Headway::NoPath => {}
        }
        (self.mind.bears_alarm, self.mind.task) = (false, Task::Choosing);
    }
}
