//! Lines of sight, of fire and of throw.

use super::{Figure, Space, Through};
use crate::math::{Angle, Cell, Fx, Ray, Vec2, ratio};
use crate::rules::{Delivery, FixtureRole, Rules, Weapon};
use crate::sim::things::Trigger;
use crate::sim::{Id, Senses};
use crate::work::{self, Task};

/// Smart aim tries this many lines to each side of a target's centre.
const AIM_LINES_PER_SIDE: i32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Victim {
    Tile(Cell),
    Thing(Id),
}

/// How well a player makes something out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sighting {
    Shape,
    Whole,
}

impl Space {
    /// The first thing that a shot along `ray` would hit, and how far along.
    /// A thing that blocks nothing is hit only if it is `aimed_at`, and a player's shot passes through other players.
    pub fn first_hit(&self, ray: &Ray, shooter: Id, aimed_at: Option<Id>) -> Option<(Fx, Victim)> {
        work::count(Task::Hit, 1);
        let mut first = ray.cells().find_map(|(cell, entry)| {
            let obstacle = self.terrain.square(cell).obstacle.and_then(|_| self.furniture.fixture_at(cell));
            let on_tile = || Some((self.terrain.stops(ray, cell, entry)?, Victim::Tile(cell)));
            obstacle.and_then(|fixture| meets(ray, &fixture)).or_else(on_tile)
        });
        let half = first.map_or(ray.length, |(distance, _)| distance) / 2;
        let mut consider = |figure: &Figure| {
            if figure.id != shooter && !(shooter.is_player() && figure.id.is_player()) {
                first = first.into_iter().chain(meets(ray, figure)).min();
            }
        };
        if let Some(target) = aimed_at.and_then(|id| self.furniture.get(id)) {
            consider(&target);
        }
        self.crowd.for_each_near(ray.at(half), half, consider);
        first
    }

    /// Whether any of `figure` shows from `eye`.
    pub fn shows(&self, figure: &Figure, eye: Vec2, range: Fx, through: Through) -> bool {
        if !eye.is_within(range, figure.pos) {
            return false;
        }
        let has_sight = |point| self.terrain.has_line(eye, point, through);
        has_sight(figure.pos) || {
            let edge = (figure.pos - eye).right().with_length(figure.radius * ratio(9, 10));
            has_sight(figure.pos + edge) || has_sight(figure.pos - edge)
        }
    }

    /// Whether smoke, or another field that blinds, keeps `point` from these senses.
    pub fn is_hidden_from(&self, senses: &Senses, eye: Vec2, point: Vec2) -> bool {
        !senses.pierce_smoke && self.terrain.is_obscured(eye, point)
    }

    /// What a player's senses make of `figure`.
    pub fn sighting(&self, figure: &Figure, eye: Vec2, senses: &Senses, rules: &Rules) -> Option<Sighting> {
        let glows = figure.role(rules).is_some_and(FixtureRole::glows);
        let range = senses.optical_range(glows || self.terrain.square(figure.pos.cell()).is_lit(), rules);
        // No line passes through air alone that does not pass through glass too, so one look settles it.
        let sighting = if range > 0 && eye.is_within(range, figure.pos) {
            self.shows(figure, eye, range, Through::Glass).then_some(Sighting::Whole)
        } else {
            self.shows(figure, eye, senses.shape_range(rules), Through::Air).then_some(Sighting::Shape)
        };
        // Smoke is asked about last, since that line stops at no wall and no range.
        sighting.filter(|_| !self.is_hidden_from(senses, eye, figure.pos))
    }

    /// The direction of the middle of the widest unbroken exposed part of `target`, if any is in range.
    pub fn smart_aim(&self, shooter: &Figure, weapon: &Weapon, target: &Figure) -> Option<Angle> {
        let offset = target.pos - shooter.pos;
        let length = shooter.reach(weapon);
        if !shooter.pos.is_within(length + target.radius, target.pos) {
            return None;
        }
        let spacing = offset.right().with_length(target.radius / (AIM_LINES_PER_SIDE + 1));
        let is_exposed = |line: i32| {
            let direction = (offset + spacing * Fx::from_num(line)).with_length(Fx::ONE);
            let hit =
                self.first_hit(&Ray { origin: shooter.pos, direction, length }, shooter.id, Some(target.id));
            hit.is_some_and(|(_, victim)| victim == Victim::Thing(target.id))
        };
        let (mut widest, mut start) = (None::<(i32, i32)>, -AIM_LINES_PER_SIDE);
        for line in -AIM_LINES_PER_SIDE..=AIM_LINES_PER_SIDE {
            if !is_exposed(line) {
                start = line + 1;
            } else if widest.is_none_or(|(first, last)| line - start > last - first) {
                widest = Some((start, line));
            }
        }
        widest.map(|(first, last)| (offset + spacing * ratio(first + last, 2)).angle())
    }

    /// The way that a weapon at `pos` must point, near enough, for this trigger.
    pub fn direction_of(&self, trigger: Trigger, pos: Vec2) -> Option<Angle> {
        match trigger {
            Trigger::Towards(direction) => Some(direction),
            Trigger::At(target) => Some((self.figure(target)?.pos - pos).angle()),
        }
    }

    /// Where something that `thrower` throws comes to rest: just short of whatever it meets.
    pub fn landing(&self, thrower: &Figure, direction: Angle, range: Fx) -> Vec2 {
        let ray = Ray { origin: thrower.pos, direction: Vec2::unit(direction), length: range };
        ray.at(self
            .first_hit(&ray, thrower.id, None)
            .map_or(range, |(distance, _)| (distance - ratio(1, 10)).max(Fx::ZERO)))
    }
}

impl Figure {
    /// How far from this droid's centre a weapon strikes.
    pub fn reach(&self, weapon: &Weapon) -> Fx {
        match weapon.delivery {
            Delivery::Shot { .. } => weapon.range_cm.tiles(),
            Delivery::Contact { .. } => weapon.range_cm.tiles() + self.radius,
        }
    }
}

fn meets(ray: &Ray, figure: &Figure) -> Option<(Fx, Victim)> {
    Some((ray.enters_circle(figure.pos, figure.radius)?, Victim::Thing(figure.id)))
}
