//! Draws a sprite at any size, in any light.

use bytemuck::cast;
use glam::Vec2;
use wide::u32x4;

use super::sprites::Sprite;
use crate::render::paint::{Canvas, Colour, Quad, Rect, shade_row};

/// A row of a sprite, stretched to the width that it is drawn at: for each four pixels, their texels and their glows.
#[derive(Default)]
struct Stretched {
    row: Option<usize>,
    quads: Vec<(Quad, u32x4)>,
}

impl Sprite {
    /// The pixels that it covers with its foot at `foot`, at `scale` pixels a tile.
    pub fn area(&self, foot: Vec2, scale: f32) -> Rect {
        let zoom = scale / self.texels_per_tile;
        let first = (foot + (1.0 - self.foot) * zoom).round().as_ivec2();
        let last = (foot + (Vec2::new(self.width as f32, self.height as f32) - 1.0 - self.foot) * zoom)
            .round()
            .as_ivec2();
        Rect::spanning(first.x, first.y, last.x, last.y)
    }

    /// As LIDAR shows it: a hole in what is behind, crossed by lines.
    pub fn draw_shape(&self, canvas: &mut Canvas, foot: Vec2, scale: f32, colour: Colour) {
        let (area, zoom) = (self.area(foot, scale), self.texels_per_tile / scale);
        let pitch = (scale / 22.0).clamp(2.0, 7.0) as i32;
        let is_solid = |x: i32, y: i32| {
            let at = ((Vec2::new(x as f32, y as f32) + 0.5 - foot) * zoom + self.foot).as_uvec2();
            self.texels
                [(at.y as usize).min(self.height - 1) * self.width + (at.x as usize).min(self.width - 1)]
                >> 31
                == 1
        };
        canvas.shade(area, |x, y, under| match is_solid(x, y) {
            false => under,
            true if (y - area.y) % pitch == 0 || !is_solid(x - 1, y) || !is_solid(x + 1, y) => colour,
            true => colour.scaled(28),
        });
    }

    /// A `light` of 128 shows its own colours.
    pub fn draw(&self, canvas: &mut Canvas, foot: Vec2, scale: f32, light: Colour) {
        // Texel coordinates have 16 fraction bits, and the top 8 of those blend between texels.
        let step = (self.texels_per_tile / scale * 65_536.0) as u32;
        let start = |pixel: i32, foot: f32, origin: f32| {
            (((pixel as f32 + 0.5 - foot) * self.texels_per_tile / scale + origin - 0.5) * 65_536.0) as u32
        };
        let area = self.area(foot, scale).within(canvas.clip());
        let across = |pixel: u32| start(area.x, foot.x, self.foot.x).wrapping_add(pixel.wrapping_mul(step));
        let columns: Vec<_> = (0..(area.width as u32).div_ceil(4))
            .map(|quad| [0, 1, 2, 3].map(|lane| across(4 * quad + lane)))
            .map(|across| {
                (
                    across.map(|across| (across >> 16).min(self.width as u32 - 2)),
                    u32x4::from(across.map(|across| across >> 8 & 255)),
                )
            })
            .collect();
        let mut pair: [Stretched; 2] = Default::default();
        for (_, y, pixels) in canvas.rows_mut(area) {
            let down = start(y, foot.y, self.foot.y);
            let first = ((down >> 16) as usize).min(self.height - 2);
            // Even rows have one place and odd rows the other, so a row that is used again stays where it is.
            for row in [first, first + 1] {
                self.stretch(row, &columns, &mut pair[row % 2]);
            }
            let (upper, lower, share) = (&pair[first % 2].quads, &pair[1 - first % 2].quads, down >> 8 & 255);
            shade_row(pixels, |index, under| {
                let (upper, lower) = (upper[index], lower[index]);
                if cast::<_, u128>(upper.0.0 | lower.0.0) == 0 {
                    return under;
                }
                let texels = upper.0.mixed(lower.0, u32x4::splat(share));
                let lit = texels.lit_by(Quad::of(light), if share < 128 { upper.1 } else { lower.1 });
                under.scaled(u32x4::splat(256) - (texels.0 >> 24) - (texels.0 >> 31)).plus(lit)
            });
        }
    }

    /// `columns` gives each pixel's first texel, and the share of the next.
    fn stretch(&self, row: usize, columns: &[([u32; 4], u32x4)], into: &mut Stretched) {
        if into.row.replace(row) == Some(row) {
            return;
        }
        let (texels, glows) =
            (&self.texels[row * self.width..][..self.width], &self.glow[row * self.width..][..self.width]);
        into.quads.clear();
        into.quads.extend(columns.iter().map(|&(firsts, shares)| {
            let [left, right] =
                [0, 1].map(|next| Quad(firsts.map(|first| texels[first as usize + next]).into()));
            let nearest: u32x4 = u32x4::from(firsts) + (shares >> 7);
            (
                left.mixed(right, shares),
                nearest.to_array().map(|column| u32::from(glows[column as usize])).into(),
            )
        }));
    }
}
