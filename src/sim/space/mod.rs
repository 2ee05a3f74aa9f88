//! Where everything is: the terrain, and indices of the things on it.
//!
//! Steps read other entities through here, not through the world, so what they see is the same
//! whatever order they run in. The indices are rebuilt from the components after a restore.

mod acoustics;
mod crowd;
mod footprint;
mod furniture;
mod lighting;
mod lines;
mod patches;
mod routes;
mod sides;
mod spots;
mod terrain;

pub use crowd::Crowd;
pub use footprint::Footprint;
pub use furniture::Furniture;
pub use lighting::LampState;
pub use lines::{Sighting, Victim};
pub use patches::Patch;
pub use routes::Routes;
pub use sides::{Presence, Sides};
pub use terrain::{Square, Terrain, Through};

use super::{Body, Id, Kind, Rig};
use crate::deck::Tile;
use crate::math::{Cell, Fx, Vec2};

pub struct Space {
    pub terrain: Terrain,
    pub crowd: Crowd,
    pub furniture: Furniture,
    pub sides: Sides,
}

/// A copy of what others need to know of a thing: who it is, where, and how large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    pub id: Id,
    pub kind: Kind,
    pub pos: Vec2,
    pub radius: Fx,
    pub mass_kg: u16,
}

impl Figure {
    pub fn droid(id: Id, body: &Body, rig: &Rig) -> Self {
        Self {
            id,
            kind: rig.as_kind(),
            pos: body.pos,
            radius: rig.output.radius,
            mass_kg: rig.output.mass_kg,
        }
    }

    /// Something that does not move.
    pub fn fixed(id: Id, kind: Kind, pos: Vec2, radius: Fx) -> Self {
        Self { id, kind, pos, radius, mass_kg: 0 }
    }
}

impl Space {
    pub fn new(terrain: Terrain) -> Self {
        Self {
            crowd: Crowd::new(terrain.squares()),
            furniture: Furniture::default(),
            sides: Sides::default(),
            terrain,
        }
    }

    pub fn figure(&self, id: Id) -> Option<Figure> {
        self.crowd.get(id).or_else(|| self.furniture.get(id))
    }

    /// Whether it is floor with no lift and no fixture, not even overhead.
    pub fn is_bare(&self, cell: Cell) -> bool {
        let square = self.terrain.square(cell);
        square.tile == Tile::Floor && !square.is_lift && self.furniture.fixture_at(cell).is_none()
    }

    /// A tile, as the subject of an event.
    pub fn structure(&self, cell: Cell) -> Figure {
        Figure::fixed(Id::NOBODY, Kind::Structure(self.terrain.square(cell).tile), cell.centre(), Fx::ZERO)
    }
}
