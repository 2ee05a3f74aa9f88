//! The kernel for any processor, four pixels at a time.

use bytemuck::cast;
use wide::{f32x4, u8x16, u16x8, u32x4};

use super::super::columns::{BLOCK, RayBlock};
use super::super::materials::BAND_BITS;
use super::{FlatLights, Pixels, Row, TO_TEXELS, TO_WHOLE};
use crate::render::paint::{Colour, Quad};

const VECTORS: usize = BLOCK / 4;

#[inline(always)]
fn vectors(lanes: [f32; BLOCK]) -> [f32x4; VECTORS] {
    cast(lanes)
}

/// Each pixel's index in the atlas, and its light.
#[inline(always)]
pub(super) fn locate(block: &RayBlock, row: &Row<'_>, flat_lights: FlatLights<'_>) -> (Pixels, Pixels) {
    let Some(&lights) = flat_lights else { return (wall_indices(block, row), block.light) };
    let indices = flat_indices(block, row);
    if block.nearest > row.distance {
        return (indices, lights);
    }
    let wall_or = |wall: Pixels, flat: Pixels| {
        let (wall, mut chosen): ([u32x4; VECTORS], [u32x4; VECTORS]) = (cast(wall), cast(flat));
        for (at, depth) in vectors(block.depth).into_iter().enumerate() {
            let is_wall = depth.simd_le(f32x4::splat(row.distance)).to_bits();
            chosen[at] = wall[at] & is_wall | chosen[at] & !is_wall;
        }
        cast(chosen)
    };
    (wall_or(wall_indices(block, row), indices), wall_or(block.light, lights))
}

#[inline(always)]
pub(super) fn light(texels: Pixels, lights: Pixels) -> Pixels {
    let (mut pixels, lights): ([u32x4; VECTORS], [u32x4; VECTORS]) = (cast(texels), cast(lights));
    for (pixels, lights) in pixels.iter_mut().zip(lights) {
        *pixels = Quad(*pixels).lit_by(Quad(lights), *pixels >> 24).0;
    }
    cast(pixels)
}

#[inline(always)]
fn wall_indices(block: &RayBlock, row: &Row<'_>) -> Pixels {
    let start = vectors(block.row_at_horizon);
    let step = vectors(block.rows_per_pixel);
    let last = vectors(block.last_row);
    let mut indices: [u32x4; VECTORS] = cast(block.texels);
    for at in 0..VECTORS {
        let down = (start[at] + step[at] * row.below_horizon).fast_max(f32x4::ZERO).fast_min(last[at]);
        indices[at] += ((down + TO_WHOLE).to_bits() & u32x4::splat(0xffff)) << BAND_BITS;
    }
    cast(indices)
}

#[inline(always)]
fn flat_indices(block: &RayBlock, row: &Row<'_>) -> Pixels {
    let east = vectors(block.east);
    let south = vectors(block.south);
    let halvings = row.halvings;
    let texel = u32x4::splat(0xff);
    let tile = u32x4::splat(0xff00);
    let (mut indices, mut tiles) = ([u32x4::ZERO; VECTORS], [u32x4::ZERO; VECTORS]);
    for at in 0..VECTORS {
        let x = (east[at] * row.distance + row.eye.x + TO_TEXELS).to_bits();
        let y = (south[at] * row.distance + row.eye.y + TO_TEXELS).to_bits();
        let column: u32x4 = (x & texel) >> halvings;
        indices[at] = (column >> BAND_BITS) * u32x4::splat(row.band_stride)
            + (((y & texel) >> halvings) << BAND_BITS)
            + (column & u32x4::splat((1 << BAND_BITS) - 1));
        tiles[at] = x & tile | (y & tile) >> 8;
    }
    let starts: [u32x4; VECTORS] = cast(row.material_starts(cast(tiles)));
    for (index, start) in indices.iter_mut().zip(starts) {
        *index += start;
    }
    cast(indices)
}

/// A light for each pixel of a block, in even steps from its left edge's light to its right edge's.
#[inline(always)]
pub(super) fn ramp([left, right]: [Colour; 2]) -> Pixels {
    let widen = |colour: Colour| u16x8::from_u8x16_low(cast(u32x4::splat(colour.0)));
    // Two pixels at a time, in 256ths. A negative step wraps round, and the sum is still right.
    let step = (widen(right) - widen(left)) * u16x8::splat((256 / BLOCK) as u16);
    let mut pair: u16x8 = (widen(left) << 8) + (step & u16x8::from([0, 0, 0, 0, !0, !0, !0, !0]));
    let mut next = || {
        let whole: u16x8 = pair >> 8;
        pair += step + step;
        cast(whole)
    };
    cast::<[u8x16; VECTORS], _>(std::array::from_fn(|_| u8x16::narrow_i16x8(next(), next())))
}
