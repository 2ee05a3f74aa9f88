//! Fighting one droid.

use super::navigator::{Goal, Navigator, has_clear_run, steer};
use super::voyager::is_in_the_way;
use crate::math::{Angle, Fx, Vec2, ratio};
use crate::rules::Mount;
use crate::sim::{Activity, Command, Contact, Id, Input, View};

/// It backs away inside the first distance, and closes in beyond the second.
const COMFORT: (Fx, Fx) = (ratio(5, 2), ratio(6, 1));
const TICKS_PER_SIDESTEP: u32 = 36;
/// After this long with no shot at a droid, it gets on with the run for the second time.
const PATIENCE_TICKS: (u32, u32) = (150, 450);

pub struct Gunner {
    /// Which way it is sidestepping.
    side: Angle,
    /// The droid that it has been after with no shot, and for how many ticks.
    fruitless: (Option<Id>, u32),
    /// A droid that it has given up on, and until which tick.
    ignored: Option<(Id, u32)>,
}

pub fn is_hunting(contact: &Contact) -> bool {
    matches!(contact.activity, Some(Activity::Hunting | Activity::RaisingAlarm))
}

impl Gunner {
    pub fn new() -> Self {
        Self { side: Angle::QUARTER, fruitless: (None, 0), ignored: None }
    }

    pub fn has_given_up_on(&self, droid: &Contact, view: &View) -> bool {
        self.ignored.is_some_and(|(id, until)| id == droid.id && view.tick < until)
            && !is_in_the_way(droid, view)
    }

    pub fn fight(&mut self, target: &Contact, navigator: &mut Navigator, view: &View) -> Input {
        let (pos, distance) = (view.body.pos, view.distance_to(target.body.pos));
        let (towards, weapon) =
            ((target.body.pos - pos).angle(), view.rig.weapon(&view.rules).map(|(_, weapon, _)| weapon));
        let is_open =
            |direction| has_clear_run(&view.chart, pos, pos + Vec2::unit(direction), view.rig.output.radius);
        if view.tick.is_multiple_of(TICKS_PER_SIDESTEP) || !is_open(towards + self.side) {
            self.side = self.side + Angle::HALF;
        }
        let sidestep = Some(towards + self.side)
            .filter(|&direction| is_open(direction) && view.rig.output.handling.sideways > 0);
        let (range, has_shot) = (
            weapon.map_or(Fx::ZERO, |weapon| weapon.range_cm.tiles()),
            view.lock.is_some_and(|lock| lock.has_shot),
        );
        self.fruitless = (
            Some(target.id),
            if has_shot || self.fruitless.0 != Some(target.id) { 0 } else { self.fruitless.1 + 1 },
        );
        if self.fruitless.1 > PATIENCE_TICKS.0 {
            (self.ignored, self.fruitless) = (Some((target.id, view.tick + PATIENCE_TICKS.1)), (None, 0));
        }
        let travel = if weapon.is_none() || has_shot && distance < COMFORT.0.min(range / 2) {
            Some(towards + Angle::HALF).filter(|&direction| is_open(direction)).or(sidestep)
        } else if distance > COMFORT.1 || !has_shot {
            navigator.direction_to(Goal::Near(target.body.pos.cell()), view).or(Some(towards))
        } else {
            sidestep.filter(|_| target.suspicion.is_some())
        };
        let must_face = has_shot && weapon.is_some_and(|weapon| matches!(weapon.mount, Mount::Hull { .. }));
        let facing = if must_face || view.rig.output.handling.sideways == view.rig.output.handling.forward {
            Some(towards)
        } else {
            travel.or(Some(towards))
        };
        let needs_lock = weapon.is_some() && view.lock.is_none_or(|lock| lock.target != target.id);
        Input { command: needs_lock.then_some(Command::Attack(target.id)), ..steer(view, travel, facing) }
    }
}
