//! When a droid with a mind of its own uses its body's action. What the action does is the same as for a player.

use super::steering::Crewman;
use super::{Loyalty, Task, Threat};
use crate::math::{Fx, Vec2, ratio};
use crate::rules::{Action, Effect, TICKS_PER_SECOND, Tactic};
use crate::sim::rigs::{Deed, Mark, WindUp};
use crate::sim::space::Through;
use crate::sim::{Figure, Kind};

/// A droid acts on what is within this share of its action's range, so that a small step does not spoil it.
const SURE_RANGE: Fx = ratio(9, 10);

/// What a mind asks of its body. It is carried out later in the tick, in `Id` order.
#[derive(Clone, Copy)]
pub enum ActionStep {
    WindUp(Mark),
    Release,
}

impl Crewman<'_> {
    /// It stands, faces its mark, and lets its action go once that is wound up.
    pub fn see_it_through(&mut self) {
        let Some(WindUp { deed, mark, ticks_left, .. }) = self.rig.exertion.wind_up else { return };
        // A turn for every blow would take a hauler out of its lane.
        if deed == Deed::Action || self.tactic() != Tactic::Crush {
            self.face(mark.direction);
        }
        if deed == Deed::Action && ticks_left == 0 {
            self.queues.action_steps.push(self.me.id, ActionStep::Release);
        }
    }

    pub fn wind_up_at(&mut self, point: Vec2) {
        self.queues.action_steps.push(self.me.id, ActionStep::WindUp(Mark::between(self.me.pos, point)));
    }

    /// Returns whether it does, in which case it does nothing else in this tick.
    pub fn begins_action(&mut self, target: Option<&Threat>) -> bool {
        let Some(action) = self.rig.ready_action(self.rules) else { return false };
        let point = match target.filter(|threat| threat.chase_ticks > 0) {
            Some(threat) => self.suits_a_fight(action, threat).then_some(threat.last_known),
            None if self.mind.loyalty.is_crew() => self.peaceful_use(action),
            None => None,
        };
        point.inspect(|&point| self.wind_up_at(point)).is_some()
    }

    fn suits_a_fight(&self, action: &Action, threat: &Threat) -> bool {
        let is_within = |distance: Fx| self.me.pos.is_within(distance, threat.last_known);
        let is_in_range = is_within(action.range_cm.tiles() * SURE_RANGE);
        let sees = threat.exposure.is_some();
        let has_a_shot = sees && threat.in_line_of_fire;
        let (is_crew, is_player) = (self.mind.loyalty == Loyalty::Hostile, threat.intruder.is_player());
        let suits = match action.effect {
            Effect::Charge { .. } => is_in_range,
            Effect::Bolt { .. } | Effect::Swap => sees && is_in_range,
            Effect::Link => sees && is_in_range && is_player && self.mind.relink_ticks == 0,
            Effect::Shock { .. } | Effect::Pour { .. } | Effect::Pounce { .. } | Effect::Leap { .. } => {
                has_a_shot && is_in_range
            }
            Effect::Pull { most_kg, .. } => {
                let is_light =
                    self.space.crowd.get(threat.intruder).is_some_and(|droid| droid.mass_kg <= most_kg);
                has_a_shot && is_in_range && is_light
            }
            Effect::Lob { radius_cm, .. } | Effect::Fog { radius_cm, .. } => {
                has_a_shot && is_in_range && !is_within(radius_cm.tiles())
            }
            Effect::Denounce { .. } => has_a_shot && is_in_range && is_crew,
            Effect::DigIn { .. } | Effect::Reflect { .. } => has_a_shot,
            Effect::Report { .. } | Effect::Command => sees && is_crew,
            Effect::Seal => sees && is_crew && is_in_range,
            Effect::Douse => self.is_lit(),
            Effect::Raise { .. } => {
                is_crew && self.errand(action).is_some_and(|wreck| self.can_reach(action, wreck))
            }
            Effect::Swallow { .. } | Effect::Tend { .. } | Effect::Track { .. } => false,
        };
        let is_held = action.effect.is_attack() && self.holds_fire_for_a_player(threat);
        suits && self.mind.reaction_ticks == 0 && !is_held
    }

    /// It thinks of this once a second. If there is work in sight but out of range, it sets off for that.
    fn peaceful_use(&mut self, action: &Action) -> Option<Vec2> {
        if !(self.tick + self.me.id.0).is_multiple_of(TICKS_PER_SECOND) {
            return None;
        }
        match action.effect {
            Effect::Douse => self.is_lit().then_some(self.me.pos),
            Effect::Track { .. } => Some(self.me.pos),
            _ => {
                let work = self.errand(action)?;
                if self.mind.target.is_none()
                    && !matches!(self.mind.task, Task::Sent { .. } | Task::Mopping { .. })
                {
                    self.mind.task = Task::Going { site: work.pos.cell() };
                }
                self.can_reach(action, work).then_some(work.pos)
            }
        }
    }

    fn is_lit(&self) -> bool {
        self.space.terrain.square(self.me.pos.cell()).is_lit()
    }

    fn can_reach(&self, action: &Action, work: Figure) -> bool {
        self.me.pos.is_within(action.range_cm.tiles() * SURE_RANGE, work.pos)
    }

    /// The nearest thing in sight that its action is for.
    fn errand(&self, action: &Action) -> Option<Figure> {
        let (space, sight) = (self.space, self.rules.tuning.threat.sight_cm.tiles());
        let things = match action.effect {
            Effect::Tend { .. } => &space.sides.hurt,
            Effect::Swallow { .. } | Effect::Raise { .. } | Effect::Pull { .. } => space.furniture.all(),
            _ => return None,
        };
        let is_work = |thing: &&Figure| match (action.effect, thing.kind) {
            (Effect::Tend { .. }, _) => thing.id != self.me.id,
            (Effect::Swallow { .. }, Kind::Wreck(Some(_))) => true,
            (Effect::Raise { .. }, Kind::Wreck(Some(_))) => !space.furniture.spent.contains(&thing.id),
            (Effect::Pull { .. }, Kind::Wreck(None)) => {
                self.mind.hoard.len() < usize::from(self.rules.tuning.player.cargo_slots)
            }
            _ => false,
        };
        let in_sight = things
            .iter()
            .filter(is_work)
            .filter(|thing| space.shows(thing, self.me.pos, sight, Through::Air));
        in_sight.min_by_key(|thing| (thing.pos - self.me.pos).length_squared()).copied()
    }
}
