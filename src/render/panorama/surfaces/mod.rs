//! Fills the panorama with ceiling, walls and floor.
//!
//! It goes down one strip at a time, so that a strip's tables and texels stay in the nearest cache.
//! A strip's row takes three passes: vector code finds each pixel's texel and light, the texels are
//! fetched, and vector code multiplies the two.
//! The vector code comes in two kernels, which give the same pixels.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use glam::Vec2;

use super::camera::{Camera, EYE_HEIGHT, WALL_HEIGHT};
use super::columns::{BLOCK, Columns, RayBlock};
use super::decor::{Decor, FlatMap};
use super::materials::{ACROSS_BITS, MOST_FLATS, halvings, level_for};
use super::recess::RecessBlock;
use crate::render::paint::{Canvas, Colour, Limit, Rect};

/// Adding this to a coordinate leaves its tile in bits 8 to 15, and its texel in bits 0 to 7.
const TO_TEXELS: f32 = 32_768.0;
/// Adding this to a small positive number leaves the nearest whole one in the low bits.
pub const TO_WHOLE: f32 = 8_388_608.0;
/// Light is soft, so one sample of it serves this many rows.
const ROWS_PER_LIGHT: i32 = 3;
const BLOCKS_PER_STRIP: usize = 16;

pub type Pixels = [u32; BLOCK];

/// One row of pixels, and where it meets the floor or the ceiling.
struct Row<'a> {
    eye: Vec2,
    below_horizon: f32,
    distance: f32,
    halvings: u32,
    band_stride: u32,
    /// Where each flat material starts in its atlas, at the row's level.
    starts: &'a [u32; MOST_FLATS],
    map: &'a FlatMap,
    /// The rows of a group share their light, which is that at the distance of the middle one.
    light_group: i32,
    light_distance: f32,
    visibility: u32,
    near_light: Colour,
}

/// The light on the floor or ceiling; `None` if the block is all wall.
type FlatLights<'a> = Option<&'a Pixels>;

pub fn fill(canvas: &mut Canvas, camera: &Camera, columns: &Columns, decor: &Decor) {
    #[cfg(target_arch = "x86_64")]
    let is_done = avx2::fill(canvas, camera, columns, decor);
    #[cfg(not(target_arch = "x86_64"))]
    let is_done = false;
    if !is_done {
        fill_with(canvas, camera, columns, decor, portable::locate, portable::ramp, portable::light);
    }
}

/// Always inlined, so that it is compiled for its kernel's instruction set.
#[inline(always)]
fn fill_with(
    canvas: &mut Canvas,
    camera: &Camera,
    columns: &Columns,
    decor: &Decor,
    locate: impl Fn(&RayBlock, &Row<'_>, FlatLights<'_>) -> (Pixels, Pixels),
    ramp: impl Fn([Colour; 2]) -> Pixels,
    light: impl Fn(Pixels, Pixels) -> Pixels,
) {
    let area = camera.area;
    let ledges = RecessBlock::ledges(&decor.materials);
    let rows: Vec<Row<'_>> = (area.y..area.bottom()).map(|y| Row::new(y, camera, decor)).collect();
    let (mut texels, mut lights) = ([[0; BLOCK]; BLOCKS_PER_STRIP], [[0; BLOCK]; BLOCKS_PER_STRIP]);
    let reach = area.within(canvas.reach());
    let end = (reach.right() as usize).div_ceil(BLOCK);
    for first in (reach.x as usize / BLOCK..end).step_by(BLOCKS_PER_STRIP) {
        let count = BLOCKS_PER_STRIP.min(end - first);
        let blocks = &columns.blocks[first..][..count + 1];
        let recesses = &columns.recesses[first..][..count];
        let strip = Rect { x: (first * BLOCK) as i32, width: (count * BLOCK) as i32, ..area }.within(reach);
        // The light at each block's first column and across the block, with the group of rows that each is for.
        let mut edges = [(-1, Colour(0)); BLOCKS_PER_STRIP + 1];
        let mut ramps = [(-1, [0; BLOCK]); BLOCKS_PER_STRIP];
        for (_, y, pixels) in canvas.rows_mut(strip) {
            let row = &rows[(y - area.y) as usize];
            for index in 0..count {
                let has_flats = row.distance < blocks[index].furthest;
                if has_flats && ramps[index].0 != row.light_group {
                    let left = row.light(&blocks[index], &mut edges[index], decor);
                    let right = row.light(&blocks[index + 1], &mut edges[index + 1], decor);
                    ramps[index] = (row.light_group, ramp([left, right]));
                }
                (texels[index], lights[index]) =
                    locate(&blocks[index], row, has_flats.then_some(&ramps[index].1));
                if recesses[index].rows.contains(&row.below_horizon) {
                    recesses[index].replace_texels(row.below_horizon, ledges, &mut texels[index]);
                }
            }
            decor.materials.fetch(texels[..count].as_flattened_mut());
            let (whole, rest) = pixels.as_chunks_mut();
            for ((pixels, &texels), &lights) in whole.iter_mut().zip(&texels).zip(&lights) {
                *pixels = light(texels, lights);
            }
            if !rest.is_empty() {
                rest.copy_from_slice(&light(texels[whole.len()], lights[whole.len()])[..rest.len()]);
            }
        }
        smooth_edges(canvas, strip, camera, columns);
    }
}

impl<'a> Row<'a> {
    fn new(y: i32, camera: &Camera, decor: &'a Decor) -> Self {
        let below_horizon = y as f32 + 0.5 - camera.horizon;
        let (height, map) = if below_horizon > 0.0 {
            (EYE_HEIGHT, &decor.floor)
        } else {
            (WALL_HEIGHT - EYE_HEIGHT, &decor.ceiling)
        };
        let distance = camera.focal * height / below_horizon.abs();
        // A pixel covers more ground away from the eye than across; this is between the two.
        let level =
            level_for(distance / camera.focal * (distance / height).sqrt() * (1 << ACROSS_BITS) as f32);
        let materials = &*decor.materials;
        let starts = &materials.flat_starts[level as usize];
        let band_stride = materials.flats.band_stride(level);
        let eye = camera.eye;
        let light_group = y / ROWS_PER_LIGHT;
        let middle_row = (light_group * ROWS_PER_LIGHT + ROWS_PER_LIGHT / 2) as f32;
        let light_distance = camera.focal * height / (middle_row + 0.5 - camera.horizon).abs();
        Self {
            eye,
            below_horizon,
            distance,
            halvings: halvings(level),
            band_stride,
            starts,
            map,
            light_group,
            light_distance,
            visibility: camera.visibility(light_distance),
            near_light: camera.near_light(light_distance),
        }
    }

    /// The light at a block's first column. It is sampled short of the wall, so that none leaks from behind it.
    #[inline(always)]
    fn light(&self, block: &RayBlock, cached: &mut (i32, Colour), decor: &Decor) -> Colour {
        if cached.0 != self.light_group {
            let point = self.eye
                + Vec2::new(block.east[0], block.south[0])
                    * self.light_distance.at_most(block.depth[0] - 0.1);
            *cached =
                (self.light_group, decor.light.sample(point).scaled(self.visibility).or(self.near_light));
        }
        cached.1
    }

    /// Where the material of each pixel's tile starts in the atlas.
    #[inline(always)]
    fn material_starts(&self, tiles: Pixels) -> Pixels {
        let start = |tile: u32| self.starts[usize::from(self.map[usize::from(tile as u16)]) % MOST_FLATS];
        // Most blocks lie within one tile.
        let mut starts = [start(tiles[0]); BLOCK];
        if tiles[0] != tiles[BLOCK - 1] {
            for lane in 1..BLOCK {
                starts[lane] = start(tiles[lane]);
            }
        }
        starts
    }
}

/// Anti-aliases the top and foot of each wall, and each edge of a recess, by blending the pixels above and below.
fn smooth_edges(canvas: &mut Canvas, strip: Rect, camera: &Camera, columns: &Columns) {
    for x in strip.x..strip.right() {
        let scale = camera.focal / columns.depth(x);
        let recess = columns.recesses[x as usize / BLOCK].edges(x as usize % BLOCK);
        let wall = [EYE_HEIGHT - WALL_HEIGHT, EYE_HEIGHT].map(|drop| drop * scale);
        let mut smooth = |row: f32| {
            let edge = camera.horizon + row;
            let y = (camera.horizon + row) as i32;
            if strip.y < y && y < strip.bottom() - 1 {
                canvas.blend_across(x, y, ((edge - y as f32) * 256.0) as u32);
            }
        };
        if let Some(edges) = recess {
            for row in edges {
                smooth(row);
            }
        }
        for row in wall {
            smooth(row);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::panorama::camera::pose;
    use crate::render::panorama::columns::RayOptions;
    use crate::render::panorama::materials::Materials;
    use crate::render::panorama::theme::THEMES;
    use crate::render::{Bitmap, Size, Workers};
    use crate::sim::{Setup, Sim};

    #[test]
    fn this_machines_kernel_draws_what_the_portable_one_does() {
        for (seed, width) in [("1", 1920), ("2", 1003), ("3", 333)] {
            let sim = Sim::with_edition(&Setup::new(seed), 1).unwrap();
            let [mut chosen, mut portable] = [(); 2].map(|()| Bitmap::new(Size { width, height: 400 }));
            let camera = Camera::new((pose(&sim.view(0).body, 1.0).0 + 0.2, 0.7), chosen.bounds(), 20.0, 3.5);
            sim.with_scenery(|scenery| {
                let mut columns = Columns::default();
                let mut decor = None;
                let theme = &THEMES[1];
                let decor =
                    Decor::for_frame(&mut decor, scenery, &camera, theme, Materials::of(theme), &[], &[]);
                columns.cast(
                    &camera,
                    scenery,
                    decor,
                    RayOptions { blend: 1.0, sees_through_glass: true, is_shut_out: false, class: 0 },
                    &Workers::default(),
                );
                assert!(columns.recesses.iter().any(|recesses| !recesses.rows.is_empty()));
                fill(&mut chosen.canvas(), &camera, &columns, decor);
                fill_with(
                    &mut portable.canvas(),
                    &camera,
                    &columns,
                    decor,
                    portable::locate,
                    portable::ramp,
                    portable::light,
                );
            });
            assert!((0..400).all(|y| chosen.row(y) == portable.row(y)), "seed {seed}");
            assert!(chosen.row(399).iter().all(|&pixel| pixel != 0));
        }
    }
}
