//! Draws a sprite at any size, in any light.

use bytemuck::cast;
use glam::Vec2;
use wide::u32x4;

use super::sprites::Sprite;
use crate::render::paint::{Canvas, Colour, Quad, Rect, shade_row};

/// A row of a sprite, stretched to the width that it is drawn at.
#[derive(Clone)]
struct Stretched {
    row: Option<usize>,
    texels: Vec<[u32; 4]>,
    glows: Vec<[u32; 4]>,
}

impl Sprite {
    /// The pixels that it covers with its foot at `foot`, at `scale` pixels per tile.
    pub fn area(&self, foot: Vec2, scale: f32) -> Rect {
        let zoom = scale / self.texels_per_tile;
        let first = (foot + (1.0 - self.foot) * zoom).round().as_ivec2();
        let last = (foot + (Vec2::new(self.width as f32, self.height as f32) - 1.0 - self.foot) * zoom)
            .round()
            .as_ivec2();
        Rect::spanning(first.x, first.y, last.x, last.y)
    }

    /// Draws it as LIDAR shows it: a dark silhouette with an outline and scan lines.
    pub fn draw_shape(&self, canvas: &mut Canvas, foot: Vec2, scale: f32, colour: Colour) {
        let area = self.area(foot, scale);
        let zoom = self.texels_per_tile / scale;
        let pitch = (scale / 22.0).clamp(2.0, 7.0) as i32;
        let is_solid = |x: i32, y: i32| {
            let at = ((Vec2::new(x as f32, y as f32) + 0.5 - foot) * zoom + self.foot).as_uvec2();
            let row = (at.y as usize).min(self.height - 1);
            let column = (at.x as usize).min(self.width - 1);
            // The top byte is coverage, so the top bit is set where the texel is at least half covered.
            self.texels[row * self.width + column] >> 31 == 1
        };
        canvas.shade(area, |x, y, under| {
            if !is_solid(x, y) {
                under
            } else if (y - area.y) % pitch == 0 || !is_solid(x - 1, y) || !is_solid(x + 1, y) {
                colour
            } else {
                colour.scaled(28)
            }
        });
    }

    /// Draws it multiplied by `light`, in which a channel of 128 changes nothing.
    pub fn draw(&self, canvas: &mut Canvas, foot: Vec2, scale: f32, light: Colour) {
        self.draw_with(canvas, foot, scale, |texels, glows| (texels, texels.lit_by(Quad::of(light), glows)));
    }

    /// Draws it in its own colours. `opacity` is in 256ths.
    pub fn draw_faded(&self, canvas: &mut Canvas, foot: Vec2, scale: f32, opacity: u32) {
        self.draw_with(canvas, foot, scale, |texels, _| {
            let faded = texels.scaled(u32x4::splat(opacity));
            (faded, faded)
        });
    }

    /// From four texels and their glows, `shade` gives what covers the picture and what is added to it.
    #[inline(always)]
    fn draw_with(
        &self,
        canvas: &mut Canvas,
        foot: Vec2,
        scale: f32,
        shade: impl Fn(Quad, u32x4) -> (Quad, Quad),
    ) {
        // Texel coordinates have 16 fraction bits, and the top 8 of those blend between texels.
        let step = (self.texels_per_tile / scale * 65_536.0) as u32;
        let start = |pixel: i32, foot: f32, origin: f32| {
            (((pixel as f32 + 0.5 - foot) * self.texels_per_tile / scale + origin - 0.5) * 65_536.0) as u32
        };
        let area = self.area(foot, scale).within(canvas.clip());
        let first_across = start(area.x, foot.x, self.foot.x);
        let quads = (area.width as usize).div_ceil(4);
        let blank = Stretched { row: None, texels: vec![[0; 4]; quads], glows: vec![[0; 4]; quads] };
        let mut pair = [blank.clone(), blank];
        for (_, y, pixels) in canvas.rows_mut(area) {
            let down = start(y, foot.y, self.foot.y);
            let first = ((down >> 16) as usize).min(self.height - 2);
            // Even rows use one buffer and odd rows the other, so a row that is needed again is not stretched again.
            for row in [first, first + 1] {
                self.stretch(row, first_across, step, &mut pair[row % 2]);
            }
            let upper = &pair[first % 2];
            let lower = &pair[1 - first % 2];
            let share = down >> 8 & 255;
            let glows = if share < 128 { &upper.glows } else { &lower.glows };
            shade_row(pixels, |index, under| {
                let (upper, lower) = (upper.texels[index], lower.texels[index]);
                if cast::<_, u128>(upper) | cast::<_, u128>(lower) == 0 {
                    return under;
                }
                let texels = Quad(upper.into()).mixed(Quad(lower.into()), u32x4::splat(share));
                let (texels, lit) = shade(texels, glows[index].into());
                under.scaled(u32x4::splat(256) - (texels.0 >> 24) - (texels.0 >> 31)).plus(lit)
            });
        }
    }

    fn stretch(&self, row: usize, mut across: u32, step: u32, into: &mut Stretched) {
        if into.row.replace(row) == Some(row) {
            return;
        }
        let texels = &self.texels[row * self.width..][..self.width];
        let glows = &self.glow[row * self.width..][..self.width];
        let last = texels.len() - 2;
        for (texel, glow) in into.texels.as_flattened_mut().iter_mut().zip(into.glows.as_flattened_mut()) {
            let column = ((across >> 16) as usize).min(last);
            let share = across >> 8 & 255;
            across = across.wrapping_add(step);
            (*texel, *glow) = match (texels[column], texels[column + 1]) {
                (0, 0) => (0, 0),
                (left, right) => {
                    (Colour(left).mixed(Colour(right), share).0, glows[column + (share >> 7) as usize].into())
                }
            };
        }
    }
}
