//! Draws a sprite at any size, in any light.

use glam::Vec2;

use super::sprites::Sprite;
use crate::render::paint::{Canvas, Colour, Rect};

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
        let light = light.0.to_le_bytes();
        for (left, y, row) in canvas.rows_mut(self.area(foot, scale)) {
            let down = start(y, foot.y, self.foot.y);
            let first = ((down >> 16) as usize).min(self.height - 2) * self.width;
            let (upper, lower) = self.texels[first..first + 2 * self.width].split_at(self.width);
            let glows = &self.glow[first + usize::from(down & 0x8000 != 0) * self.width..][..self.width];
            let mut across = start(left, foot.x, self.foot.x);
            for pixel in row {
                let (column, share) = (((across >> 16) as usize).min(self.width - 2), across >> 8 & 255);
                across = across.wrapping_add(step);
                let (upper, lower) = (&upper[column..column + 2], &lower[column..column + 2]);
                if upper[0] | upper[1] | lower[0] | lower[1] == 0 {
                    continue;
                }
                let along = |pair: &[u32]| Colour(pair[0]).mixed(Colour(pair[1]), share);
                let texel = along(upper).mixed(along(lower), down >> 8 & 255).0.to_le_bytes();
                let glow = glows[column + (share >> 7) as usize];
                let lit = |channel: usize| {
                    ((u32::from(texel[channel]) * u32::from(light[channel].max(glow))) >> 7).min(255)
                };
                let lit = Colour(lit(0) | lit(1) << 8 | lit(2) << 16);
                *pixel = if texel[3] >= 254 {
                    lit
                } else {
                    Colour(*pixel).scaled(256 - u32::from(texel[3])).plus(lit)
                }
                .0;
            }
        }
    }
}
