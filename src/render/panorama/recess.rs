//! Panels and alcoves that are sunk into a wall. They exist only in the picture, not in the simulation.
//!
//! A recess has a back, a cheek at each side, a soffit above and a sill below.

use std::ops::Range;

use glam::Vec2;

use super::camera::{Camera, EYE_HEIGHT, WALL_HEIGHT};
use super::columns::{BLOCK, Hit, RayBlock};
use super::materials::{ACROSS_BITS, BAND_BITS, Materials, Upright, WALL_HEIGHT_BITS};
use super::surfaces::{Pixels, TO_WHOLE};
use crate::render::paint::Limit;

/// The texture of a cheek spans this depth, in tiles.
const DEEPEST: f32 = 0.4;
/// A recess flattens into its wall as the scale falls through this range of pixels per tile, because a cheek
/// thinner than a pixel would flicker.
const FLATTENS_AT_SCALE: Range<f32> = 32.0..56.0;

/// Its edges are shares of the wall's texture, and its depth is in tiles.
#[derive(Clone, Copy, Debug)]
pub struct Recess {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
    pub depth: f32,
}

/// What the rays of [`BLOCK`] columns found inside recesses. Rows count down from the horizon.
#[derive(Clone, Default)]
pub struct RecessBlock {
    /// The back or the cheek.
    inside: RayBlock,
    /// Going down: the rim, the far edge of the soffit, the far edge of the sill, and the rim. All zero for a flat wall.
    edges: [[f32; BLOCK]; 4],
    /// The rows in which any column has a recess.
    pub rows: Range<f32>,
}

impl Recess {
    /// Continues a ray that has hit `wall` into the recess. `None` if it misses the opening.
    fn enter(&self, wall: &Hit, direction: Vec2, camera: &Camera) -> Option<Hit> {
        let Range { start: flush, end: whole } = FLATTENS_AT_SCALE;
        let depth = self.depth * ((camera.focal / wall.distance - flush) / (whole - flush)).min(1.0);
        if depth <= 0.0 || !(self.left..self.right).contains(&wall.across) {
            return None;
        }
        let inward = direction.dot(wall.normal).abs().max(1e-4);
        let sideways = direction.perp_dot(wall.normal);
        let at_back = wall.across + sideways * depth / inward;
        Some(if (self.left..=self.right).contains(&at_back) {
            Hit { distance: wall.distance + depth / inward, across: at_back, ..*wall }
        } else {
            let travel = (at_back.clamp(self.left, self.right) - wall.across) / sideways;
            Hit {
                distance: wall.distance + travel,
                material: Upright::Cheek,
                across: travel * inward / DEEPEST,
                normal: wall.normal.perp(),
            }
        })
    }
}

impl RecessBlock {
    pub fn clear(&mut self) {
        self.edges = Default::default();
        self.rows = 0.0..0.0;
    }

    /// Continues one column's ray from where it hit its `wall`.
    pub fn set(&mut self, lane: usize, direction: Vec2, wall: &Hit, camera: &Camera, materials: &Materials) {
        let Some(recess) = materials.recess(wall.material) else { return };
        let Some(inside) = recess.enter(wall, direction, camera) else { return };
        self.inside.set(lane, direction, &inside, camera, materials);
        let row =
            |down: f32, hit: &Hit| (EYE_HEIGHT - WALL_HEIGHT * (1.0 - down)) * camera.focal / hit.distance;
        let (top, bottom) = (row(recess.top, wall), row(recess.bottom, wall));
        let far_edge = |down: f32| row(down, &inside).at_least(top).at_most(bottom);
        for (edges, row) in
            self.edges.iter_mut().zip([top, far_edge(recess.top), far_edge(recess.bottom), bottom])
        {
            edges[lane] = row;
        }
        self.rows = if self.rows.is_empty() {
            top..bottom
        } else {
            self.rows.start.min(top)..self.rows.end.max(bottom)
        };
    }

    /// The rows at which one surface of a column's recess meets the next.
    pub fn edges(&self, lane: usize) -> Option<[f32; 4]> {
        (self.edges[0][lane] < self.edges[3][lane]).then(|| self.edges.each_ref().map(|edges| edges[lane]))
    }

    /// The texel that colours every soffit, and that of every sill. They are the top and the bottom of a cheek's texture.
    pub fn ledges(materials: &Materials) -> [u32; 2] {
        let column = materials.uprights.column_start(Upright::Cheek as u8, 0, 1 << (ACROSS_BITS - 2));
        [column, column + (((1 << WALL_HEIGHT_BITS) - 1) << BAND_BITS)]
    }

    /// Replaces the texels of one row that are in an opening. It has no branches, so that it
    /// becomes vector code in either kernel.
    #[inline(always)]
    pub fn replace_texels(&self, row: f32, [soffit, sill]: [u32; 2], texels: &mut Pixels) {
        let inside = &self.inside;
        let [top, back_top, back_bottom, bottom] = &self.edges;
        for lane in 0..BLOCK {
            let mask = |holds: bool| u32::from(holds).wrapping_neg();
            let choose = |mask: u32, chosen: u32, other: u32| chosen & mask | other & !mask;
            let down = (inside.row_at_horizon[lane] + inside.rows_per_pixel[lane] * row).at_least(0.0);
            let down = (down.at_most(inside.last_row[lane]) + TO_WHOLE).to_bits() & 0xffff;
            let texel = inside.texels[lane].wrapping_add(down << BAND_BITS);
            let texel = choose(
                mask(row < back_top[lane]),
                soffit,
                choose(mask(row > back_bottom[lane]), sill, texel),
            );
            texels[lane] = choose(mask(row >= top[lane]) & mask(row < bottom[lane]), texel, texels[lane]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Rect;

    #[test]
    fn a_ray_meets_the_back_or_the_far_cheek_and_a_distant_wall_is_flat() {
        let camera = Camera::new((Vec2::ZERO, 0.0), Rect::new(0, 0, 1920, 540), 20.0, 3.5);
        let recess = Recess { left: 0.2, top: 0.1, right: 0.8, bottom: 0.9, depth: 0.3 };
        let enter = |distance, across, degrees: f32| {
            let wall = Hit { distance, material: Upright::Alcove, across, normal: Vec2::NEG_X };
            let hit = recess.enter(&wall, Vec2::from_angle(degrees.to_radians()), &camera)?;
            Some((hit.material, (hit.distance * 100.0).round(), (hit.across * 100.0).round()))
        };
        assert_eq!(enter(2.0, 0.5, 0.0), Some((Upright::Alcove, 230.0, 50.0)));
        assert_eq!(enter(2.0, 0.3, 45.0), Some((Upright::Alcove, 242.0, 60.0)), "parallax");
        assert_eq!(enter(2.0, 0.7, 45.0), Some((Upright::Cheek, 214.0, 25.0)));
        assert_eq!(enter(2.0, 0.3, -45.0), Some((Upright::Cheek, 214.0, 25.0)));
        assert_eq!([enter(2.0, 0.1, 0.0), enter(12.0, 0.5, 0.0)], [None; 2]);
    }
}
