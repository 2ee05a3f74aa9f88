//! Fills the panorama with ceiling, walls and floor.
//!
//! It goes row by row, which is some thirty times kinder to the cache than column by column.
//! The inner loops are over fixed arrays, so that the compiler makes vector code of them.

use std::array::from_fn;

use glam::Vec2;

use super::camera::{Camera, EYE_HEIGHT, WALL_HEIGHT};
use super::columns::{BLOCK, Block, Columns};
use super::decor::{Decor, FlatMap};
use super::materials::{ACROSS_BITS, MATERIALS, level_for};
use crate::render::paint::{Canvas, Colour, Rect};

/// Adding this to a coordinate leaves its tile in bits 8 to 15, and its texel in bits 0 to 7.
const TO_TEXELS: f32 = 32_768.0 - 0.5 / 256.0;
/// Adding this to a small positive number leaves the nearest whole one in the low bits.
const TO_WHOLE: f32 = 8_388_608.0;

/// One row's texels and lights, before they are multiplied.
#[derive(Default)]
pub struct Scanline {
    texels: Vec<[u32; BLOCK]>,
    lights: Vec<[u32; BLOCK]>,
}

/// Where one row of pixels meets the floor or the ceiling.
struct Flat<'a> {
    eye: Vec2,
    distance: f32,
    level: u32,
    texels: &'a [u32],
    map: &'a FlatMap,
    clarity: u32,
    decor: &'a Decor,
}

impl Scanline {
    pub fn fill(&mut self, canvas: &mut Canvas, camera: &Camera, columns: &Columns, decor: &Decor) {
        self.texels.resize(columns.blocks.len() - 1, [0; BLOCK]);
        self.lights.resize(columns.blocks.len() - 1, [0; BLOCK]);
        for (_, y, row) in canvas.rows_mut(camera.area) {
            let below_horizon = y as f32 + 0.5 - camera.horizon;
            self.gather(&Flat::new(below_horizon, camera, decor), below_horizon, &columns.blocks);
            self.multiply(row);
        }
        smooth_edges(canvas, camera, columns);
    }

    fn gather(&mut self, flat: &Flat<'_>, below_horizon: f32, blocks: &[Block]) {
        let walls = &MATERIALS.uprights.texels[..];
        let mut light_at_edge = None;
        for ((pair, texels), lights) in blocks.windows(2).zip(&mut self.texels).zip(&mut self.lights) {
            let block = &pair[0];
            if block.furthest <= flat.distance {
                *texels = block.wall_indices(below_horizon).map(|index| walls[index as usize]);
                (*lights, light_at_edge) = (block.light, None);
                continue;
            }
            let (left, right) = (light_at_edge.unwrap_or_else(|| flat.light(block)), flat.light(&pair[1]));
            light_at_edge = Some(right);
            ramp(left, right, lights);
            flat.fetch(block, texels);
            if block.nearest <= flat.distance {
                for (lane, index) in block.wall_indices(below_horizon).into_iter().enumerate() {
                    if block.depth[lane] <= flat.distance {
                        (texels[lane], lights[lane]) = (walls[index as usize], block.light[lane]);
                    }
                }
            }
        }
    }

    /// A light of 128 shows a texel's own colour, and a texel is lit at least by its own glow.
    fn multiply(&self, row: &mut [u32]) {
        let shade = |texels: &[u32; BLOCK], lights: &[u32; BLOCK], pixels: &mut [u32; BLOCK]| {
            let glows = texels.map(|texel| (texel >> 24) | (texel >> 24) << 8 | (texel >> 24) << 16);
            let [texels, lights, glows] =
                [texels, lights, &glows].map(bytemuck::cast_ref::<_, [u8; 4 * BLOCK]>);
            *bytemuck::cast_mut::<_, [u8; 4 * BLOCK]>(pixels) = from_fn(|byte| {
                (u16::from(texels[byte]).wrapping_mul(lights[byte].max(glows[byte]).into()) >> 7).min(255)
                    as u8
            });
        };
        let (whole, rest) = row.as_chunks_mut();
        for ((texels, lights), pixels) in self.texels.iter().zip(&self.lights).zip(whole.iter_mut()) {
            shade(texels, lights, pixels);
        }
        if !rest.is_empty() {
            let mut pixels = [0; BLOCK];
            shade(&self.texels[whole.len()], &self.lights[whole.len()], &mut pixels);
            rest.copy_from_slice(&pixels[..rest.len()]);
        }
    }
}

impl Block {
    #[inline]
    fn wall_indices(&self, below_horizon: f32) -> [u32; BLOCK] {
        from_fn(|lane| {
            let row = self.row_at_horizon[lane] + self.rows_per_pixel[lane] * below_horizon;
            // Plain comparisons become single instructions, which `clamp` with its NaN rules does not.
            let row = if row > 0.0 { row } else { 0.0 };
            let row = if row < self.last_row[lane] { row } else { self.last_row[lane] };
            self.texels[lane].wrapping_add((row + TO_WHOLE).to_bits() & 0xffff)
        })
    }
}

impl<'a> Flat<'a> {
    fn new(below_horizon: f32, camera: &Camera, decor: &'a Decor) -> Self {
        let (height, map) = if below_horizon > 0.0 {
            (EYE_HEIGHT, &decor.floor)
        } else {
            (WALL_HEIGHT - EYE_HEIGHT, &decor.ceiling)
        };
        let distance = camera.focal * height / below_horizon.abs();
        // A pixel covers more ground away from the eye than across; this is between the two.
        let level =
            level_for(distance / camera.focal * (distance / height).sqrt() * (1 << ACROSS_BITS) as f32);
        let texels = &MATERIALS.flats.texels[MATERIALS.flats.level_start(level)..];
        Self { eye: camera.eye, distance, level, texels, map, clarity: camera.clarity(distance), decor }
    }

    /// The light at a block's first column, taken short of the wall so that none leaks from behind it.
    #[inline]
    fn light(&self, block: &Block) -> Colour {
        let distance = self.distance.min(block.depth[0] - 0.1);
        self.decor
            .light
            .sample(self.eye + Vec2::new(block.east[0], block.south[0]) * distance)
            .scaled(self.clarity)
    }

    #[inline]
    fn fetch(&self, block: &Block, texels: &mut [u32; BLOCK]) {
        let (level, bits) = (self.level & 7, ACROSS_BITS - (self.level & 7));
        let places: [u32; BLOCK] = from_fn(|lane| {
            let x = (self.eye.x + block.east[lane] * self.distance + TO_TEXELS).to_bits();
            let y = (self.eye.y + block.south[lane] * self.distance + TO_TEXELS).to_bits();
            (x & 0xff00) << 16
                | (y & 0xff00) << 8
                | ((x & 0xff) >> level).wrapping_shl(bits)
                | (y & 0xff) >> level
        });
        let texels_each = 1_usize << (2 * bits);
        for (texel, place) in texels.iter_mut().zip(places) {
            let material = usize::from(self.map[(place >> 16) as usize]);
            *texel = self.texels[material.wrapping_mul(texels_each) | (place & 0xffff) as usize];
        }
    }
}

/// Even steps from `left` towards `right`.
#[inline]
fn ramp(left: Colour, right: Colour, lights: &mut [u32; BLOCK]) {
    const SHARES: [u16; 4 * BLOCK] = {
        let (mut shares, mut byte) = ([0; 4 * BLOCK], 0);
        while byte < shares.len() {
            shares[byte] = (byte / 4 * 256 / BLOCK) as u16;
            byte += 1;
        }
        shares
    };
    let [left, right] = [left, right].map(|colour| bytemuck::cast::<_, [u8; 4 * BLOCK]>([colour.0; BLOCK]));
    *bytemuck::cast_mut::<_, [u8; 4 * BLOCK]>(lights) = from_fn(|byte| {
        let (from, to) = (u16::from(left[byte]), u16::from(right[byte]));
        ((from << 8).wrapping_add(to.wrapping_sub(from).wrapping_mul(SHARES[byte])) >> 8) as u8
    });
}

/// Blends the pixel that each wall's top and foot cut through, from its two neighbours.
fn smooth_edges(canvas: &mut Canvas, camera: &Camera, columns: &Columns) {
    for x in 0..camera.area.width {
        let scale = camera.focal / columns.depth(x);
        for edge in [EYE_HEIGHT - WALL_HEIGHT, EYE_HEIGHT].map(|drop| camera.horizon + drop * scale) {
            let y = edge as i32;
            if camera.area.y < y && y < camera.area.bottom() - 1 {
                let [above, below] = [y - 1, y + 1].map(|y| Colour(canvas.row(y)[x as usize]));
                canvas.fill(Rect::new(x, y, 1, 1), below.mixed(above, ((edge - y as f32) * 256.0) as u32));
            }
        }
    }
}
