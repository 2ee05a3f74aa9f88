//! Lines of sight, of fire and of reach.

use super::{Figure, Space};
use crate::deck::Tile;
use crate::math::{Angle, Cell, Fx, Ray, Vec2, ratio};
use crate::rules::{Delivery, Rules, Weapon};
use crate::sim::Id;

/// Smart aim tries this many lines to each side of a target's centre.
const AIM_LINES_PER_SIDE: i32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Victim {
    Tile(Cell),
    Thing(Id),
}

/// What the Use command would act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Usable {
    Door(Cell),
    Wreck(Id),
}

impl Space {
    /// The first thing that a shot along `ray` would hit, and how far along.
    /// A thing that blocks nothing is hit only if it is `aimed_at`.
    pub fn first_hit(&self, ray: &Ray, shooter: Id, aimed_at: Option<Id>) -> Option<(Fx, Victim)> {
        let mut first = ray.cells().find_map(|(cell, entry)| {
            let obstacle = self.terrain.square(cell).obstacle.and_then(|_| self.furniture.fixture_at(cell));
            let on_tile = || Some((self.terrain.stops(ray, cell, entry)?, Victim::Tile(cell)));
            obstacle.and_then(|fixture| meets(ray, &fixture)).or_else(on_tile)
        });
        let half = first.map_or(ray.length, |(distance, _)| distance) / 2;
        let mut consider = |figure: &Figure| {
            if figure.id != shooter {
                first = first.into_iter().chain(meets(ray, figure)).min();
            }
        };
        aimed_at.and_then(|id| self.furniture.get(id)).iter().for_each(&mut consider);
        self.crowd.for_each_near(ray.at(half), half, consider);
        first
    }

    /// Whether any of `figure` shows from `eye`.
    pub fn shows(&self, figure: &Figure, eye: Vec2, range: Fx) -> bool {
        if !eye.is_within(range, figure.pos) {
            return false;
        }
        let edge = || (figure.pos - eye).right().with_length(figure.radius * ratio(9, 10));
        let has_sight = |point| self.terrain.has_sight(eye, point);
        has_sight(figure.pos) || has_sight(figure.pos + edge()) || has_sight(figure.pos - edge())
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

    /// The nearest shut door or stocked wreck that is in reach of `pos`.
    pub fn usable_from(&self, pos: Vec2, rules: &Rules) -> Option<Usable> {
        let reach = rules.tuning.player.reach_cm.tiles();
        let is_shut_door = |cell: &Cell| {
            let square = self.terrain.square(*cell);
            square.tile == Tile::Door && square.open == 0
        };
        let doors = pos.cell().around(reach.ceil().to_num()).filter(is_shut_door);
        let wrecks = self.furniture.stocked.iter().filter_map(|&id| self.furniture.get(id));
        let is_in_reach = |at: Vec2| {
            let unobstructed = |(cell, _)| cell == at.cell() || !self.terrain.square(cell).is_solid();
            pos.is_within(reach, at) && Ray::between(pos, at).cells().all(unobstructed)
        };
        doors
            .map(|cell| (cell.centre(), Usable::Door(cell)))
            .chain(wrecks.map(|wreck| (wreck.pos, Usable::Wreck(wreck.id))))
            .filter(|&(at, _)| is_in_reach(at))
            .min_by_key(|&(at, usable)| ((at - pos).length_squared(), usable))
            .map(|(_, usable)| usable)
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
