//! Where to put players who come to one place, so that none stands inside another.

use super::{Space, Terrain, Through};
use crate::deck::Tile;
use crate::math::{Cell, Vec2};
use crate::sim::Id;

impl Terrain {
    /// The first seat has the tile itself, and the others those round it, as far as they go.
    pub fn landing_spot(&self, landing: Cell, seat: Id) -> Vec2 {
        let spots = std::iter::once(landing).chain(self.floor_round(landing));
        spots.map(Cell::centre).nth(seat.0 as usize).unwrap_or(landing.centre())
    }

    /// The clear tiles that are one step away. Any body fits in the middle of one.
    fn floor_round(&self, middle: Cell) -> impl Iterator<Item = Cell> + '_ {
        let is_clear = |cell| {
            let square = self.square(cell);
            square.tile == Tile::Floor && square.obstacle.is_none()
        };
        middle.ring().into_iter().filter(move |&cell| {
            is_clear(cell) && self.has_line(middle.centre(), cell.centre(), Through::Air)
        })
    }
}

impl Space {
    /// With no free tile round it, the middle of the tile of `pos` itself.
    pub fn spot_beside(&self, pos: Vec2) -> Vec2 {
        let free = self.terrain.floor_round(pos.cell()).find(|&cell| !self.crowd.occupies(cell));
        free.unwrap_or(pos.cell()).centre()
    }
}
