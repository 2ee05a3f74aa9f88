//! The floor that an attack or an action covers. What is announced and what is struck are the same footprint.

use serde::{Deserialize, Serialize};

use super::{Figure, Space, Terrain, Through};
use crate::deck::Tile;
use crate::math::{Angle, Fx, Ray, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Footprint {
    Lane {
        from: Vec2,
        to: Vec2,
        half_width: Fx,
    },
    /// Walls cut it short.
    Fan {
        from: Vec2,
        direction: Angle,
        half_angle: Angle,
        length: Fx,
    },
    /// Walls cut it short.
    Disc {
        centre: Vec2,
        radius: Fx,
    },
}

impl Footprint {
    /// The point that it spreads from.
    pub fn origin(self) -> Vec2 {
        match self {
            Self::Lane { from, .. } | Self::Fan { from, .. } | Self::Disc { centre: from, .. } => from,
        }
    }

    /// Whether any part of a body there would be over it, walls aside.
    pub fn covers(self, pos: Vec2, body_radius: Fx) -> bool {
        match self {
            Self::Lane { from, to, half_width } => {
                is_near(Ray::between(from, to), half_width + body_radius, pos)
            }
            Self::Fan { from, direction, half_angle, length } => {
                let edge = |angle| Ray { origin: from, direction: Vec2::unit(angle), length };
                from.is_within(length + body_radius, pos)
                    && direction.is_within(half_angle, (pos - from).angle())
                    || is_near(edge(direction + half_angle), body_radius, pos)
                    || is_near(edge(direction - half_angle), body_radius, pos)
            }
            Self::Disc { centre, radius } => centre.is_within(radius + body_radius, pos),
        }
    }
}

/// Nothing behind the ray's origin is near it.
fn is_near(ray: Ray, distance: Fx, pos: Vec2) -> bool {
    let along = Fx::saturating_from_num((pos - ray.origin).dot(ray.direction));
    along >= 0 && ray.at(along.min(ray.length)).is_within(distance, pos)
}

impl Terrain {
    /// How far along `ray` nothing of the deck itself is in the way.
    pub fn clear_length(&self, ray: &Ray, through: Through) -> Fx {
        let lets_by = |cell| through == Through::Glass && self.square(cell).tile == Tile::Window;
        let mut cells = ray.cells().filter(|&(cell, _)| !lets_by(cell));
        cells.find_map(|(cell, entry)| self.stops(ray, cell, entry)).unwrap_or(ray.length)
    }

    /// How far along `ray` there is nothing that cannot be broken.
    pub fn length_to_hull(&self, ray: &Ray) -> Fx {
        let hull = ray.cells().find(|&(cell, _)| matches!(self.square(cell).tile, Tile::Hull | Tile::Void));
        hull.map_or(ray.length, |(_, entry)| entry)
    }
}

impl Space {
    /// Whether `figure` is over the footprint, and not sheltered from its origin.
    pub fn is_under(&self, footprint: Footprint, figure: &Figure, through: Through) -> bool {
        footprint.covers(figure.pos, figure.radius)
            && self.shows(figure, footprint.origin(), Fx::MAX, through)
    }

    /// In `Id` order, and without `actor`.
    pub fn droids_under(&self, footprint: Footprint, actor: &Figure, through: Through) -> Vec<Figure> {
        let others = self.crowd.all().iter().filter(|droid| droid.id != actor.id);
        others.filter(|droid| self.is_under(footprint, droid, through)).copied().collect()
    }

    /// Fixtures and wrecks, in `Id` order.
    pub fn furniture_under(&self, footprint: Footprint) -> impl Iterator<Item = Figure> {
        self.furniture
            .all()
            .iter()
            .copied()
            .filter(move |thing| self.is_under(footprint, thing, Through::Air))
    }
}
