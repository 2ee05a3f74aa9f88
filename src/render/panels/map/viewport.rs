//! Maps positions on the deck to an area of the screen.

use std::f32::consts::FRAC_PI_2;

use glam::{IVec2, Vec2};

use crate::math::Cell;
use crate::render::paint::Rect;
use crate::render::panorama::camera::plane;

#[derive(Clone, Copy)]
pub struct Viewport {
    pub area: Rect,
    /// The position at the middle of the area, in pixels from the deck's corner.
    centre_px: Vec2,
    pub pixels_per_tile: i32,
    /// The direction of east, on the screen.
    pub east: Vec2,
}

impl Viewport {
    pub fn north_up(area: Rect, centre: Vec2, pixels_per_tile: i32) -> Self {
        // The corners of tiles then fall on whole pixels.
        let centre_px = (centre * pixels_per_tile as f32).round();
        Self { area, centre_px, pixels_per_tile, east: Vec2::X }
    }

    /// `heading` is in radians.
    pub fn heading_up(area: Rect, centre: Vec2, pixels_per_tile: i32, heading: f32) -> Self {
        let east = Vec2::from_angle(-heading - FRAC_PI_2);
        Self { area, centre_px: centre * pixels_per_tile as f32, pixels_per_tile, east }
    }

    pub fn tile_px(self) -> f32 {
        self.pixels_per_tile as f32
    }

    pub fn point(self, pos: Vec2) -> Vec2 {
        self.area.centre().as_vec2() + self.east.rotate(pos * self.tile_px() - self.centre_px)
    }

    /// As [`Self::point`], but what is off the map is pinned `margin` inside its edge, to show which way it lies.
    pub fn pinned(self, pos: Vec2, margin: i32) -> Vec2 {
        let middle = self.area.centre().as_vec2();
        let room = (IVec2::new(self.area.width, self.area.height) / 2 - margin).max(IVec2::ONE).as_vec2();
        let offset = self.point(pos) - middle;
        middle + offset / (offset.abs() / room).max_element().max(1.0)
    }

    /// Only for a viewport that has north up.
    pub fn tile(self, cell: Cell) -> Rect {
        let corner = self.point(plane(cell.corner())).as_ivec2();
        Rect::new(corner.x, corner.y, self.pixels_per_tile, self.pixels_per_tile)
    }

    /// Opposite corners of a rectangle of tiles that holds all that shows.
    pub fn corner_cells(self) -> [Cell; 2] {
        let half = Vec2::new(self.area.width as f32, self.area.height as f32) / 2.0 / self.tile_px();
        let reach = Vec2::new(half.dot(self.east.abs()), half.dot(self.east.perp().abs())) + 1.0;
        let centre = self.centre_px / self.tile_px();
        [centre - reach, centre + reach]
            .map(|corner| Cell::new(corner.x.floor() as i32, corner.y.floor() as i32))
    }
}
