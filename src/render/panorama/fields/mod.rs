//! Fields in the panorama. `coats` lie on the floor, and `flames`, `clouds` and the `rush` of a breach fill the air.

mod clouds;
mod coats;
mod events;
mod flames;
mod rush;

use std::ops::Range;

use glam::Vec2;

pub use self::flames::{Flame, firelight};
use super::DrawContext;
use super::camera::{Camera, column_of, plane};
use super::columns::Columns;
use crate::math::Cell;
use crate::render::fields::Spread;
use crate::render::paint::Colour;
use crate::rules::Sense;
use crate::sim::{Scenery, View};

/// A patch's shape reaches no further than this many tiles from the middle of its own.
const PATCH_RADIUS: f32 = 1.1;

/// The patches that a frame may show. Without optics they are only those that the player senses.
pub fn in_sight(camera: &Camera, columns: &Columns, scenery: &Scenery<'_>, view: &View) -> Vec<Spread> {
    if !view.has(Sense::Optics) {
        return Spread::all(view.fields.iter().copied(), scenery);
    }
    let may_show = |cell: Cell| {
        // Its neighbours are kept too, since they shape the part of it that shows.
        let (distance, mut across) = extent(cell, 2.0 * PATCH_RADIUS, camera);
        let stride = (across.len() / 24).max(1);
        distance < camera.range
            && across
                .by_ref()
                .step_by(stride)
                .any(|column| columns.depth(column) > distance - 2.0 * PATCH_RADIUS)
    };
    Spread::all(scenery.fields().filter(|&(cell, _)| may_show(cell)), scenery)
}

/// The distance to the middle of a tile, and the columns of a disc round it, which may run past the seam.
fn extent(cell: Cell, radius: f32, camera: &Camera) -> (f32, Range<i32>) {
    let offset = plane(cell.centre()) - camera.eye;
    let distance = offset.length();
    if distance <= radius {
        return (distance, 0..camera.area.width);
    }
    let middle = column_of(offset.to_angle() - camera.heading, camera.area.width);
    let half = (radius / distance).asin() * camera.focal;
    (distance, (middle - half) as i32 - 1..(middle + half) as i32 + 1)
}

/// The stretch of a ray within which it may meet a field. It is empty if the ray meets none.
#[derive(Clone, Copy)]
struct Stretch {
    near: f32,
    far: f32,
}

impl DrawContext<'_> {
    /// For each band of `pitch` columns, from the left.
    fn stretches(&self, spread: &Spread, pitch: i32) -> Vec<Stretch> {
        let width = self.camera.area.width;
        let mut stretches = vec![Stretch { near: f32::MAX, far: 0.0 }; (width / pitch + 1) as usize];
        for &(cell, _) in &spread.tiles {
            let (distance, across) = extent(cell, PATCH_RADIUS, self.camera);
            for shift in self.camera.seam_shifts() {
                let (left, right) = ((across.start + shift).max(0), (across.end + shift).min(width));
                if left >= right {
                    continue;
                }
                for stretch in &mut stretches[(left / pitch) as usize..=(right / pitch) as usize] {
                    stretch.near = stretch.near.min((distance - PATCH_RADIUS).max(0.0));
                    stretch.far = stretch.far.max(distance + PATCH_RADIUS);
                }
            }
        }
        stretches
    }

    /// The light on the floor or in the air at a point, which is `distance` from the eye.
    #[inline(always)]
    pub(super) fn room_light(&self, point: Vec2, distance: f32) -> Colour {
        self.decor
            .light
            .sample(point)
            .scaled(self.camera.visibility(distance))
            .or(self.camera.near_light(distance))
    }
}
