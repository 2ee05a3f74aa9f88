//! Four pixels at a time, in the vector registers that every processor has.

use bytemuck::cast;
use wide::{f32x4, i16x8, u8x16, u16x8, u32x4};

use super::{Canvas, Colour, Rect};

/// Four [`Colour`]s. Each method gives the same results as `Colour`'s method of that name.
#[derive(Clone, Copy)]
pub struct Quad(pub u32x4);

/// Converts fractions to 256ths, clamping them between 0 and 1.
#[inline]
pub fn shares(parts: f32x4) -> u32x4 {
    cast((parts * 256.0).fast_max(f32x4::ZERO).fast_min(f32x4::splat(256.0)).fast_trunc_int())
}

impl Quad {
    #[inline]
    pub fn of(colour: Colour) -> Self {
        Self(u32x4::splat(colour.0))
    }

    /// The bytes at even places, then those at odd ones.
    #[inline]
    fn channels(self) -> [u16x8; 2] {
        // `map` is not inlined in the dev profile, where it would double the cost of a tint.
        let mask = u32x4::splat(0xff_00ff);
        [cast::<u32x4, _>(self.0 & mask), cast::<u32x4, _>(self.0 >> 8 & mask)]
    }

    #[inline]
    pub fn mixed(self, other: Self, shares: u32x4) -> Self {
        let share = cast::<u32x4, u16x8>(shares | shares << 16);
        let from = self.channels();
        let to = other.channels();
        let mix = |half: usize| {
            cast::<u16x8, u32x4>((from[half] * (u16x8::splat(256) - share) + to[half] * share) >> 8)
        };
        Self(mix(0) | mix(1) << 8)
    }

    #[inline]
    pub fn scaled(self, shares: u32x4) -> Self {
        Self(u32x4::ZERO).mixed(self, shares)
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self(cast(cast::<_, u8x16>(self.0).saturating_add(cast(other.0))))
    }

    /// Multiplies each pixel by its light, or by its own glow where that is brighter. A glow is one byte.
    #[inline]
    pub fn lit_by(self, lights: Self, glows: u32x4) -> Self {
        let glows: u32x4 = glows | glows << 8;
        let lights = cast::<_, u8x16>(lights.0).max(cast::<u32x4, _>(glows | glows << 16));
        let product =
            |widen: fn(u8x16) -> u16x8| cast::<u16x8, i16x8>((widen(cast(self.0)) * widen(lights)) >> 7);
        Self(cast(u8x16::narrow_i16x8(product(u16x8::from_u8x16_low), product(u16x8::from_u8x16_high))))
    }
}

/// Replaces each group of four pixels in `row` with `paint(index of the group, colours)`.
/// The last group is padded if the row's length is not a multiple of four.
#[inline(always)]
pub fn shade_row(row: &mut [u32], mut paint: impl FnMut(usize, Quad) -> Quad) {
    let (whole, rest) = row.as_chunks_mut::<4>();
    for (index, pixels) in whole.iter_mut().enumerate() {
        *pixels = cast(paint(index, Quad(cast(*pixels))).0);
    }
    if !rest.is_empty() {
        let under: [u32; 4] = std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0));
        let painted = paint(whole.len(), Quad(cast(under))).0.to_array();
        for (pixel, painted) in rest.iter_mut().zip(painted) {
            *pixel = painted;
        }
    }
}

#[cfg(feature = "web")]
impl super::Bitmap {
    /// Fills `rgba` with an area's pixels, opaque and with red in the first byte, as a browser takes them.
    pub fn copy_as_rgba(&self, area: Rect, rgba: &mut Vec<u32>) {
        let [low, green, opaque] = [0xff, 0xff00, 0xff00_0000].map(u32x4::splat);
        rgba.clear();
        for y in area.y..area.bottom() {
            let start = rgba.len();
            rgba.extend_from_slice(&self.row(y)[area.x as usize..area.right() as usize]);
            shade_row(&mut rgba[start..], |_, Quad(pixels)| {
                Quad(pixels >> 16 & low | pixels & green | (pixels & low) << 16 | opaque)
            });
        }
    }
}

impl Canvas<'_> {
    /// As [`Canvas::shade`], but `paint` is given the centres of four pixels.
    #[inline(always)]
    pub fn shade_quads(&mut self, area: Rect, paint: impl Fn(f32x4, f32, Quad) -> Quad) {
        for (left, y, row) in self.rows_mut(area) {
            let mut next = f32x4::from([0.5, 1.5, 2.5, 3.5]) + left as f32;
            shade_row(row, |_, under| {
                let x = next;
                next += f32x4::splat(4.0);
                paint(x, y as f32 + 0.5, under)
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::noise::scramble;

    #[test]
    fn four_pixels_come_out_as_each_would_alone() {
        for seed in 0..500 {
            let [first, second, random] =
                [0, 1, 2].map(|salt| [0, 1, 2, 3].map(|lane| scramble([seed, salt, lane])));
            let share = random.map(|random| random % 257);
            let glow = random.map(|random| random >> 24);
            let (one, other) = (Quad(cast(first)), Quad(cast(second)));
            let quads = [one.mixed(other, cast(share)), one.plus(other), one.lit_by(other, cast(glow))];
            for lane in 0..4 {
                let (one, other) = (Colour(first[lane]), Colour(second[lane]));
                let lit = one.lit_by(other.or(Colour(glow[lane] * 0x0101_0101)));
                assert_eq!(
                    quads.map(|quad| Colour(quad.0.to_array()[lane])),
                    [one.mixed(other, share[lane]), one.plus(other), lit]
                );
            }
        }
    }
}
