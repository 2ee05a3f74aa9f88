//! Finds the field or the wire under the cursor, which unlike a thing has no outline of its own.

use glam::{IVec2, Vec2};

use super::Panorama;
use super::camera::{EYE_HEIGHT, WALL_HEIGHT, bearing_at, plane, radians};
use crate::math::Cell;
use crate::render::paint::Rect;
use crate::rules::Layer;
use crate::sim::View;
use crate::story::station_words::fields_on;

/// The cursor's ray is tried at steps of this many tiles.
const STEP_TILES: f32 = 0.25;
/// A pad points only at the horizon, so it takes what lies on the floor along its bearing, up to this many tiles off.
const PAD_REACH_TILES: f32 = 4.0;

impl Panorama {
    /// The tile with a wire or a field that the last frame shows under a point. The floor there comes before the air in front.
    pub fn tile_at(&self, point: IVec2, is_pad: bool, view: &View) -> Option<Cell> {
        let has_any = !view.fields.is_empty() || !view.wires.is_empty();
        let camera = self.camera.filter(|camera| has_any && camera.area.contains(point))?;
        let direction = Vec2::from_angle(camera.heading + radians(bearing_at(point.x, camera.area.width)));
        let tile = |distance: f32| {
            let at = camera.eye + direction * distance;
            Cell::new(at.x.floor() as i32, at.y.floor() as i32)
        };
        let has_something = |cell: &Cell| {
            fields_on(*cell, view).next().is_some() || view.wires.iter().any(|wire| wire.path.contains(cell))
        };
        let is_in_the_air =
            |cell: Cell| fields_on(cell, view).any(|kind| view.rules[kind].layer == Layer::Air);

        // How far the ray falls for each tile that it goes.
        let fall = (point.y as f32 - camera.horizon) / camera.focal;
        let depth = self.columns.depth(point.x).min(camera.range);
        let floor = Some(EYE_HEIGHT / fall).filter(|&distance| fall > 0.0 && distance < depth).map(tile);
        let steps = (1..).map(|step| step as f32 * STEP_TILES);
        let mut along = steps
            .take_while(|&distance| {
                distance < depth && (0.0..WALL_HEIGHT).contains(&(EYE_HEIGHT - fall * distance))
            })
            .map(|distance| (distance, tile(distance)))
            .filter(|&(_, cell)| cell != view.body.pos.cell());
        floor.filter(has_something).or_else(|| {
            let is_met = |&(distance, cell): &(f32, Cell)| {
                is_in_the_air(cell) || is_pad && distance < PAD_REACH_TILES && has_something(&cell)
            };
            along.find(is_met).map(|(_, cell)| cell)
        })
    }

    /// A small area on the floor of a tile, in the last frame.
    pub fn area_of_tile(&self, cell: Cell) -> Option<Rect> {
        let camera = self.camera?;
        let at = camera.project(plane(cell.centre()).extend(0.0)).at.as_ivec2();
        Some(Rect::new(at.x - 1, at.y.min(camera.area.bottom() - 4), 2, 2))
    }
}
