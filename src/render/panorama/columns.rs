//! Casts a ray for each column, into tables from which rows can then be filled.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use glam::Vec2;

use super::camera::{Camera, EYE_HEIGHT, WALL_HEIGHT, plane};
use super::decor::Decor;
use super::materials::{ACROSS_BITS, Materials, Upright, WALL_HEIGHT_BITS, halvings, level_for};
use super::recess::RecessBlock;
use crate::deck::Tile;
use crate::math::Cell;
use crate::render::Workers;
use crate::render::paint::Colour;
use crate::sim::{Scenery, Square};

/// Rows are filled this many pixels at a time.
pub const BLOCK: usize = 16;
/// A wall takes the light from this far in front of it, clear of the shadow at its foot.
const LIGHT_STANDOFF: f32 = 0.42;
/// The glass of a window, across its tile.
const PANE: Range<f32> = 0.05..0.95;

/// What the rays of [`BLOCK`] columns found.
#[derive(Clone, Default)]
pub struct RayBlock {
    /// Each ray's direction, and the distance to its wall.
    pub east: [f32; BLOCK],
    pub south: [f32; BLOCK],
    pub depth: [f32; BLOCK],
    pub nearest: f32,
    pub furthest: f32,
    /// Where the wall's column of texels starts in the atlas, and its last row.
    pub texels: [u32; BLOCK],
    pub last_row: [f32; BLOCK],
    /// The texel row at the horizon, and how far it moves for each row of pixels.
    pub row_at_horizon: [f32; BLOCK],
    pub rows_per_pixel: [f32; BLOCK],
    pub light: [u32; BLOCK],
}

#[derive(Default)]
pub struct Columns {
    /// Enough for the width, and one more for the light at the last one's far edge.
    pub blocks: Vec<RayBlock>,
    /// The window that each ray passed through; the depth is infinite where there was none.
    pub panes: Vec<RayBlock>,
    pub recesses: Vec<RecessBlock>,
    /// Each column's direction when the heading is east.
    bearings: Vec<Vec2>,
    width: i32,
}

/// What a frame's rays need to know.
#[derive(Clone, Copy)]
pub struct RayOptions {
    /// How far through the last tick the frame is, for doors that are moving.
    pub blend: f32,
    pub sees_through_glass: bool,
    /// Every door shows as locked.
    pub is_shut_out: bool,
    /// That of the player's body.
    pub class: u8,
}

impl RayOptions {
    /// Whether a door stays shut to the player.
    pub fn bars(self, door: Square) -> bool {
        door.tile == Tile::LockedDoor || self.is_shut_out || door.class > self.class
    }

    /// The material of a door's leaves, this far across them.
    fn leaves(self, door: Square, across: f32) -> Upright {
        /// The part of a class door that has its number. The rest says whether the player may pass.
        const PLATE: Range<f32> = 0.2..0.8;
        match door.class {
            _ if door.tile == Tile::LockedDoor || self.is_shut_out => Upright::LockedDoor,
            0 => Upright::Door,
            _ if self.bars(door) && !PLATE.contains(&across) => Upright::BarredDoor,
            1 => Upright::Class1Door,
            2 => Upright::Class2Door,
            3 => Upright::Class3Door,
            4 => Upright::Class4Door,
            _ => Upright::Class5Door,
        }
    }
}

/// Where a ray meets a wall, a door or a window.
pub struct Hit {
    pub distance: f32,
    pub material: Upright,
    /// How far across the texture, from 0 to 1.
    pub across: f32,
    /// Points out of the wall, towards the eye.
    pub normal: Vec2,
}

impl Columns {
    #[inline]
    fn wrapped(&self, column: i32) -> usize {
        (if (0..self.width).contains(&column) { column } else { column.rem_euclid(self.width) }) as usize
    }

    /// The distance to the wall in a column, wrapping round at the seam.
    pub fn depth(&self, column: i32) -> f32 {
        let column = self.wrapped(column);
        self.blocks[column / BLOCK].depth[column % BLOCK]
    }

    /// The distance to the window in a column, wrapping round at the seam.
    pub fn pane_depth(&self, column: i32) -> f32 {
        let column = self.wrapped(column);
        self.panes[column / BLOCK].depth[column % BLOCK]
    }

    /// The direction of a column's ray, wrapping round at the seam.
    pub fn direction(&self, column: i32) -> Vec2 {
        let column = self.wrapped(column);
        let block = &self.blocks[column / BLOCK];
        let lane = column % BLOCK;
        Vec2::new(block.east[lane], block.south[lane])
    }

    /// Where a column's ray ends, wrapping round at the seam.
    pub fn end(&self, column: i32, eye: Vec2) -> Vec2 {
        eye + self.direction(column) * self.depth(column)
    }

    /// The ends of a sample of the rays, all the way round.
    pub fn outline(&self, eye: Vec2) -> impl Iterator<Item = Vec2> {
        let every = (self.width as usize / 240).max(1);
        (0..self.width).step_by(every).map(move |column| self.end(column, eye))
    }

    pub fn cast(
        &mut self,
        camera: &Camera,
        scenery: &Scenery<'_>,
        decor: &Decor,
        options: RayOptions,
        workers: &Workers,
    ) {
        if self.width != camera.area.width {
            self.width = camera.area.width;
            self.blocks = vec![RayBlock::default(); (self.width as usize).div_ceil(BLOCK) + 1];
            self.panes = self.blocks.clone();
            self.recesses = vec![RecessBlock::default(); self.blocks.len()];
            let bearing = |column| Vec2::from_angle((column as f32 + 0.5) / self.width as f32 * TAU - PI);
            self.bearings = (0..self.blocks.len() * BLOCK).map(bearing).collect();
        }
        let heading = Vec2::from_angle(camera.heading);
        let materials = &*decor.materials;
        let cast = |(((block, panes), recesses), bearings): (
            ((&mut RayBlock, &mut RayBlock), &mut RecessBlock),
            &[Vec2],
        )| {
            (panes.depth, panes.nearest) = ([f32::INFINITY; BLOCK], f32::INFINITY);
            recesses.clear();
            for (lane, &bearing) in bearings.iter().enumerate() {
                let direction = heading.rotate(bearing);
                let mut pane = None;
                let hit = trace(camera, direction, scenery, decor, options, &mut pane);
                block.set(lane, direction, &hit, camera, materials);
                block.light[lane] = hit.light(direction, camera, decor).0;
                recesses.set(lane, direction, &hit, camera, materials);
                if let Some(pane) = pane {
                    panes.set(lane, direction, &pane, camera, materials);
                    panes.light[lane] = pane.light(direction, camera, decor).0;
                    panes.nearest = panes.nearest.min(pane.distance);
                }
            }
            block.nearest = block.depth.into_iter().fold(f32::MAX, f32::min);
            block.furthest = block.depth.into_iter().fold(0.0, f32::max);
        };
        let blocks = self.blocks.iter_mut().zip(&mut self.panes).zip(&mut self.recesses);
        let mut left: Vec<_> = blocks.zip(self.bearings.chunks_exact(BLOCK)).collect();
        let right = left.split_off(left.len() * 3 / 5);
        workers.both(|| left.into_iter().for_each(cast), || right.into_iter().for_each(cast));
    }
}

impl RayBlock {
    /// Finds the texels of one column.
    pub fn set(&mut self, lane: usize, direction: Vec2, hit: &Hit, camera: &Camera, materials: &Materials) {
        let tiles_per_pixel = hit.distance / camera.focal;
        let facing = direction.dot(hit.normal).abs().max(0.02);
        // A wall seen at a slant needs a coarser level across than down, so take one between the two.
        let level = level_for(tiles_per_pixel * (1 << ACROSS_BITS) as f32 / facing.sqrt());
        let width_bits = ACROSS_BITS - halvings(level);
        let height_bits = WALL_HEIGHT_BITS - halvings(level);
        let column = ((hit.across * (1 << width_bits) as f32) as u32).min((1 << width_bits) - 1);
        let rows_per_tile = (1 << height_bits) as f32 / WALL_HEIGHT;

        self.east[lane] = direction.x;
        self.south[lane] = direction.y;
        self.depth[lane] = hit.distance;
        self.texels[lane] = materials.uprights.column_start(hit.material as u8, level, column);
        self.last_row[lane] = ((1 << height_bits) - 1) as f32;
        self.row_at_horizon[lane] = (WALL_HEIGHT - EYE_HEIGHT) * rows_per_tile - 0.5;
        self.rows_per_pixel[lane] = tiles_per_pixel * rows_per_tile;
    }
}

impl Hit {
    fn light(&self, direction: Vec2, camera: &Camera, decor: &Decor) -> Colour {
        // Walls that face north or south are a little darker, so that every corner shows.
        let shade =
            if self.normal.x == 0.0 { 0.86 } else { 1.0 } * (0.88 + 0.12 * direction.dot(self.normal).abs());
        let light = decor.light.sample(camera.eye + direction * self.distance + self.normal * LIGHT_STANDOFF);
        light
            .scaled((camera.visibility(self.distance) as f32 * shade) as u32)
            .or(camera.near_light(self.distance).scaled((256.0 * shade) as u32))
    }
}

/// Follows a ray to the first wall or door. It passes through one window, which it leaves in `pane`, but not two.
fn trace(
    camera: &Camera,
    direction: Vec2,
    scenery: &Scenery<'_>,
    decor: &Decor,
    options: RayOptions,
    pane: &mut Option<Hit>,
) -> Hit {
    let eye = camera.eye;
    let sign = direction.signum();
    let interval = direction.abs().max(Vec2::splat(1e-9)).recip();
    let mut next = (eye.floor() + sign.max(Vec2::ZERO) - eye).abs() * interval;
    let mut cell = Cell::new(eye.x as i32, eye.y as i32);
    let mut square = scenery.square(cell);
    loop {
        if square.tile.is_door()
            && let Some(hit) = meet_door(eye, direction, cell, square, options)
        {
            return hit;
        }
        let front = cell;
        let distance = next.min_element();
        let normal = if next.x < next.y {
            cell.x += sign.x as i32;
            next.x += interval.x;
            Vec2::new(-sign.x, 0.0)
        } else {
            cell.y += sign.y as i32;
            next.y += interval.y;
            Vec2::new(0.0, -sign.y)
        };
        if distance > camera.range {
            return Hit { distance: camera.range, material: Upright::Darkness, across: 0.0, normal };
        }
        let was_in_glass = square.tile == Tile::Window;
        square = scenery.square(cell);
        if square.tile != Tile::Floor
            && !square.tile.is_door()
            && !(was_in_glass && square.tile == Tile::Window)
        {
            let across = 0.5 + (eye + direction * distance - plane(cell.centre())).perp_dot(normal);
            let hit = Hit {
                distance: distance.max(0.01),
                material: decor.wall(cell, front, scenery, options),
                across,
                normal,
            };
            if square.tile != Tile::Window
                || !options.sees_through_glass
                || pane.is_some()
                || !PANE.contains(&across)
            {
                return hit;
            }
            *pane = Some(hit);
        }
    }
}

/// Where a ray meets a door, if it does. A door is two leaves across the middle of its tile, which slide apart.
fn meet_door(eye: Vec2, direction: Vec2, cell: Cell, door: Square, options: RayOptions) -> Option<Hit> {
    let through = if door.spans_x { Vec2::Y } else { Vec2::X };
    let normal = -through * direction.dot(through).signum();
    let to_centre = plane(cell.centre()) - eye;
    let distance = to_centre.dot(through) / direction.dot(through);
    let from_centre = (direction * distance - to_centre).perp_dot(normal);
    let open = f32::from(door.last_open) + (f32::from(door.open) - f32::from(door.last_open)) * options.blend;
    let half_gap = open / f32::from(Square::WIDE_OPEN) / 2.0;
    let across = 0.5 + from_centre - half_gap.copysign(from_centre);
    (distance > 0.01 && (half_gap..=0.5).contains(&from_centre.abs())).then_some(Hit {
        distance,
        material: options.leaves(door, across),
        across,
        normal,
    })
}
