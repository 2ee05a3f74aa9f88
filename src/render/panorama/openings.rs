//! The outer windows, airlocks, breaches and shutters that the hull shows.

use super::materials::Upright;
use crate::deck::Tile;
use crate::math::Cell;
use crate::render::fittings::{Fitting, Seat};
use crate::sim::Scenery;

#[derive(Clone, Copy)]
struct Opening {
    /// The floor in front of it, and the step from there into the hull.
    front: Cell,
    side: Cell,
    material: Upright,
}

#[derive(Default)]
pub struct Openings {
    /// Those of fixtures while they are shut, each with its material when it is open.
    fitted: Vec<(Opening, Upright)>,
    /// Of two in one place, the first shows.
    showing: Vec<Opening>,
}

impl Opening {
    fn at(front: Cell, material: Upright, scenery: &Scenery<'_>) -> Option<Self> {
        let side = Cell::SIDES.into_iter().find(|&side| scenery.square(front + side).tile == Tile::Hull)?;
        Some(Self { front, side, material })
    }
}

impl Openings {
    pub fn find_fixtures(&mut self, scenery: &Scenery<'_>) {
        let fitted = |(cell, kind, _)| match Fitting::of(kind, scenery.rules())?.seat {
            Seat::InHull { shut, open } => Some((Opening::at(cell, shut, scenery)?, open)),
            _ => None,
        };
        self.fitted = scenery.fixtures().filter_map(fitted).collect();
    }

    /// Brings them up to date for a frame. `breached` are the tiles that air has been known to rush out from.
    pub fn update(&mut self, scenery: &Scenery<'_>, breached: impl Iterator<Item = Cell>) {
        let dragging = scenery.fields().filter(|(_, patch)| scenery.rules()[patch.kind].drags.is_some());
        let outlets: Vec<Cell> =
            dragging.map(|(cell, _)| cell).filter(|&cell| scenery.drag(cell).is_none()).collect();
        self.showing.clear();
        self.showing.extend(self.fitted.iter().map(|&(shut, open)| {
            if outlets.contains(&shut.front) { Opening { material: open, ..shut } } else { shut }
        }));
        self.showing.extend(outlets.iter().filter_map(|&cell| Opening::at(cell, Upright::Breach, scenery)));
        self.showing.extend(breached.filter_map(|cell| Opening::at(cell, Upright::Shutter, scenery)));
    }

    /// The material of the side of the `hull` that is seen from `front`, if that is an opening.
    pub fn material(&self, hull: Cell, front: Cell) -> Option<Upright> {
        let is_there = |opening: &&Opening| opening.front == front && front + opening.side == hull;
        self.showing.iter().find(is_there).map(|opening| opening.material)
    }

    /// The step from `front` into its opening.
    pub fn side_of(&self, front: Cell) -> Option<Cell> {
        self.showing.iter().find(|opening| opening.front == front).map(|opening| opening.side)
    }
}
