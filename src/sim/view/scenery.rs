//! The deck's surfaces and lights, for drawing.
//!
//! The renderer casts its own rays, so it needs more than has been seen. That is why this is no
//! part of a `View`, and why bots never get it.

use crate::math::{Cell, Grid};
use crate::rules::{FixtureKind, Rules};
use crate::sim::space::Space;
use crate::sim::{Kind, Sim, Square};

pub struct Scenery<'a> {
    space: &'a Space,
    rules: &'a Rules,
}

impl Sim {
    pub(crate) fn with_scenery<T>(&self, draw: impl FnOnce(&Scenery<'_>) -> T) -> T {
        draw(&Scenery { space: &self.resource::<Space>(), rules: &self.rules })
    }
}

impl Scenery<'_> {
    pub fn rules(&self) -> &Rules {
        self.rules
    }

    pub fn squares(&self) -> &Grid<Square> {
        self.space.terrain.squares()
    }

    pub fn square(&self, cell: Cell) -> Square {
        self.space.terrain.square(cell)
    }

    /// Rises whenever a wall, a door or a fixture goes.
    pub fn revision(&self) -> u32 {
        self.space.terrain.layout_revision
    }

    pub fn fixtures(&self) -> impl Iterator<Item = (Cell, FixtureKind)> {
        self.space.furniture.all().iter().filter_map(|figure| match figure.kind {
            Kind::Fixture(kind) => Some((figure.pos.cell(), kind)),
            _ => None,
        })
    }

    /// Each tile that has been hit, with the share of it that is left: none, once it is rubble.
    pub fn damaged_tiles(&self) -> impl Iterator<Item = (Cell, u8)> {
        let terrain = &self.space.terrain;
        terrain.damage.iter().map(|(&cell, &damage)| {
            let left = |full: u16| (u32::from(full - damage) * 100).div_ceil(full.into()) as u8;
            (cell, terrain.toughness(cell, self.rules).map_or(0, |toughness| left(toughness.integrity)))
        })
    }
}
