//! The kernel for processors with AVX2, eight pixels at a time. It mirrors `portable.rs`.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::super::camera::Camera;
use super::super::columns::{BLOCK, Columns, RayBlock};
use super::super::decor::Decor;
use super::super::materials::BAND_BITS;
use super::{FlatLights, Pixels, Row, TO_TEXELS, TO_WHOLE, fill_with};
use crate::render::paint::{Canvas, Colour};

type Halves = [__m256i; 2];

const BAND: i32 = BAND_BITS as i32;

/// Returns false, having drawn nothing, if this processor lacks AVX2.
#[expect(unsafe_code, reason = "choosing an instruction set")]
pub fn fill(canvas: &mut Canvas, camera: &Camera, columns: &Columns, decor: &Decor) -> bool {
    #[target_feature(enable = "avx2")]
    fn fill(canvas: &mut Canvas, camera: &Camera, columns: &Columns, decor: &Decor) {
        fill_with(
            canvas,
            camera,
            columns,
            decor,
            |block, row, lights| locate(block, row, lights),
            |edges| cast(ramp(edges)),
            |texels, lights| light(texels, lights),
        );
    }
    if !is_x86_feature_detected!("avx2") {
        return false;
    }
    // SAFETY: the processor has AVX2, which is all that the function requires.
    unsafe { fill(canvas, camera, columns, decor) };
    true
}

#[inline]
#[target_feature(enable = "avx2")]
fn locate(block: &RayBlock, row: &Row<'_>, flat_lights: FlatLights<'_>) -> (Pixels, Pixels) {
    let Some(&lights) = flat_lights else {
        return (cast([wall(block, row, 0), wall(block, row, 1)]), block.light);
    };
    let wall_lights: Halves = cast(block.light);
    let mut indices = flat(block, row);
    let mut lights: Halves = cast(lights);
    if block.nearest <= row.distance {
        for at in 0..2 {
            let is_wall = _mm256_castps_si256(_mm256_cmp_ps::<_CMP_LE_OQ>(
                half(block.depth, at),
                _mm256_set1_ps(row.distance),
            ));
            indices[at] = _mm256_blendv_epi8(indices[at], wall(block, row, at), is_wall);
            lights[at] = _mm256_blendv_epi8(lights[at], wall_lights[at], is_wall);
        }
    }
    (cast(indices), cast(lights))
}

#[inline]
#[target_feature(enable = "avx2")]
fn light(texels: Pixels, lights: Pixels) -> Pixels {
    let (texels, lights): (Halves, Halves) = (cast(texels), cast(lights));
    cast([lit(texels[0], lights[0]), lit(texels[1], lights[1])])
}

#[inline]
fn half(lanes: [f32; BLOCK], at: usize) -> __m256 {
    cast::<_, [__m256; 2]>(lanes)[at]
}

#[inline]
#[target_feature(enable = "avx2")]
fn lit(texels: __m256i, lights: __m256i) -> __m256i {
    let top_bytes = cast([[3_u8, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15]; 2]);
    let lights = _mm256_max_epu8(lights, _mm256_shuffle_epi8(texels, top_bytes));
    let zero = _mm256_setzero_si256();
    let low = _mm256_mullo_epi16(_mm256_unpacklo_epi8(texels, zero), _mm256_unpacklo_epi8(lights, zero));
    let high = _mm256_mullo_epi16(_mm256_unpackhi_epi8(texels, zero), _mm256_unpackhi_epi8(lights, zero));
    _mm256_packus_epi16(_mm256_srli_epi16::<7>(low), _mm256_srli_epi16::<7>(high))
}

#[inline]
#[target_feature(enable = "avx2")]
fn wall(block: &RayBlock, row: &Row<'_>, at: usize) -> __m256i {
    let drop = _mm256_mul_ps(half(block.rows_per_pixel, at), _mm256_set1_ps(row.below_horizon));
    let down = _mm256_max_ps(_mm256_add_ps(half(block.row_at_horizon, at), drop), _mm256_setzero_ps());
    let down = _mm256_add_ps(_mm256_min_ps(down, half(block.last_row, at)), _mm256_set1_ps(TO_WHOLE));
    let down =
        _mm256_slli_epi32::<BAND>(_mm256_and_si256(_mm256_castps_si256(down), _mm256_set1_epi32(0xffff)));
    _mm256_add_epi32(cast::<_, Halves>(block.texels)[at], down)
}

#[inline]
#[target_feature(enable = "avx2")]
fn flat(block: &RayBlock, row: &Row<'_>) -> Halves {
    let along = |slopes: __m256, eye: f32| {
        let coordinate =
            _mm256_add_ps(_mm256_mul_ps(slopes, _mm256_set1_ps(row.distance)), _mm256_set1_ps(eye));
        _mm256_castps_si256(_mm256_add_ps(coordinate, _mm256_set1_ps(TO_TEXELS)))
    };
    let texel = |bits| {
        _mm256_srlv_epi32(
            _mm256_and_si256(bits, _mm256_set1_epi32(0xff)),
            _mm256_set1_epi32(row.halvings as i32),
        )
    };
    let tile = |bits| _mm256_and_si256(bits, _mm256_set1_epi32(0xff00));
    let (mut offsets, mut tiles) = ([_mm256_setzero_si256(); 2], [_mm256_setzero_si256(); 2]);
    for at in 0..2 {
        let (x, y) = (along(half(block.east, at), row.eye.x), along(half(block.south, at), row.eye.y));
        let band =
            _mm256_madd_epi16(_mm256_srli_epi32::<BAND>(texel(x)), _mm256_set1_epi32(row.band_stride as i32));
        let column = _mm256_and_si256(texel(x), _mm256_set1_epi32((1 << BAND) - 1));
        offsets[at] = _mm256_add_epi32(band, _mm256_or_si256(_mm256_slli_epi32::<BAND>(texel(y)), column));
        tiles[at] = _mm256_or_si256(tile(x), _mm256_srli_epi32::<8>(tile(y)));
    }
    let starts: Halves = cast(row.material_starts(cast(tiles)));
    [_mm256_add_epi32(starts[0], offsets[0]), _mm256_add_epi32(starts[1], offsets[1])]
}

#[inline]
#[target_feature(enable = "avx2")]
fn ramp([left, right]: [Colour; 2]) -> Halves {
    let widen =
        |colour: Colour| _mm256_unpacklo_epi8(_mm256_set1_epi32(colour.0 as i32), _mm256_setzero_si256());
    let start = _mm256_slli_epi16::<8>(widen(left));
    let span = _mm256_sub_epi16(widen(right), widen(left));
    // Packing works within each 128 bits, which is why the pixels are listed out of order.
    let four = |first: u16| {
        let share = |pixel: u16| [(first + pixel) * (256 / BLOCK) as u16; 4];
        let shares = cast([share(0), share(1), share(4), share(5)]);
        _mm256_srli_epi16::<8>(_mm256_add_epi16(start, _mm256_mullo_epi16(span, shares)))
    };
    [_mm256_packus_epi16(four(0), four(2)), _mm256_packus_epi16(four(8), four(10))]
}
