//! The fighter explores the deck and attacks every droid that it finds.

use super::navigator::{Goal, Navigator, has_clear_run, steer};
use super::{Bot, upkeep};
use crate::math::{Angle, Cell, Fx, Rng, Vec2, ratio};
use crate::sim::{Activity, Allegiance, Command, Contact, Input, Usable, View};

/// It backs away inside the first distance, and closes in beyond the second.
const COMFORT: (Fx, Fx) = (ratio(5, 2), ratio(6, 1));
const TICKS_PER_SIDESTEP: u32 = 36;

pub struct Fighter {
    navigator: Navigator,
    /// Where it last saw a droid, or else a place that it has chosen to look at again.
    lead: Option<Cell>,
    /// Which way it is sidestepping.
    side: Angle,
}

impl Bot for Fighter {
    fn act(&mut self, view: &View) -> Input {
        let target = choose_target(view);
        let in_danger = target.is_some_and(|target| target.allegiance == Some(Allegiance::Hostile));
        let input = match target {
            Some(target) => self.fight(target, view),
            None => self.hunt(view),
        };
        let attack = target.filter(|target| view.lock.is_none_or(|lock| lock.target != target.id));
        let attack =
            attack.filter(|_| view.rig.output.weapon.is_some()).map(|target| Command::Attack(target.id));
        let has_room = view.cargo.len() < usize::from(view.rules.tuning.player.cargo_slots);
        let strip = (has_room && matches!(view.usable, Some(Usable::Wreck(_)))).then_some(Command::Use);
        Input { command: upkeep::tend(view, in_danger).or(attack).or(strip), ..input }
    }
}

/// Hunters first, then other hostiles, then the rest; among equals the one already locked, or the nearest.
fn choose_target(view: &View) -> Option<&Contact> {
    let crew = view.contacts.iter().filter(|contact| contact.activity.is_some());
    crew.min_by_key(|contact| {
        let is_locked = view.lock.is_some_and(|lock| lock.target == contact.id);
        let is_roused = matches!(contact.activity, Some(Activity::Hunting | Activity::RaisingAlarm));
        (
            !is_roused,
            contact.allegiance != Some(Allegiance::Hostile),
            !is_locked,
            view.distance_to(contact.body.pos),
        )
    })
}

impl Fighter {
    pub fn new(rng: Rng) -> Self {
        Self { navigator: Navigator::new(rng), lead: None, side: Angle::QUARTER }
    }

    fn fight(&mut self, target: &Contact, view: &View) -> Input {
        let (pos, distance) = (view.body.pos, view.distance_to(target.body.pos));
        let towards = (target.body.pos - pos).angle();
        let is_open =
            |direction| has_clear_run(&view.chart, pos, pos + Vec2::unit(direction), view.rig.output.radius);
        self.lead = Some(target.body.pos.cell());
        if view.tick.is_multiple_of(TICKS_PER_SIDESTEP) || !is_open(towards + self.side) {
            self.side = self.side + Angle::HALF;
        }
        let sidestep = Some(towards + self.side).filter(|&direction| is_open(direction));
        let travel = if view.rig.output.weapon.is_none()
            || distance < COMFORT.0 && view.lock.is_some_and(|lock| lock.has_shot)
        {
            Some(towards + Angle::HALF).filter(|&direction| is_open(direction)).or(sidestep)
        } else if distance > COMFORT.1 || view.lock.is_none_or(|lock| !lock.has_shot) {
            self.navigator.direction_to(Goal::Near(target.body.pos.cell()), view).or(Some(towards))
        } else {
            sidestep.filter(|_| target.allegiance == Some(Allegiance::Hostile))
        };
        steer(view, travel, Some(towards))
    }

    fn hunt(&mut self, view: &View) -> Input {
        // It keeps to one lead until it gets there, or it would dither between two droids.
        let revealed = view.revealed.iter().min_by_key(|&&pos| view.distance_to(pos));
        self.lead = self.lead.or(revealed.map(|pos| pos.cell()));
        let travel = self.lead.and_then(|cell| self.navigator.direction_to(Goal::Near(cell), view));
        let travel = travel.or_else(|| {
            self.lead = None;
            self.navigator.direction_to(Goal::Unexplored, view)
        });
        if travel.is_none() && revealed.is_none() {
            self.lead = Some(self.navigator.anywhere(&view.chart));
        }
        steer(view, travel, travel)
    }
}
