//! Draws a sprite at any size, in any light.

use std::array::from_fn;
use std::ops::Range;

use bytemuck::cast;
use glam::Vec2;
use wide::u32x4;

use super::sprite::{Sprite, SpriteRow};
use crate::render::paint::{Canvas, Colour, Quad, Rect, shade_row};

/// A row of a sprite, stretched to the width that it is drawn at.
#[derive(Clone)]
struct Stretched {
    row: Option<usize>,
    /// The quads that are not clear.
    solid: Range<usize>,
    texels: Vec<[u32; 4]>,
    glows: Vec<[u32; 4]>,
}

/// For four pixels of any row: the texel to the left of each, and the share of the next, in 256ths.
struct Sampling {
    columns: [usize; 4],
    shares: [u32; 4],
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
        let whole = self.area(foot, scale);
        let area = whole.within(canvas.reach());
        if area.width == 0 {
            return;
        }
        // Steps are counted from the sprite's own edge, so that no clip changes a pixel.
        let first_across = start(whole.x, foot.x, self.foot.x);
        let sampling = |left: i32| {
            let across = [0, 1, 2, 3].map(|lane| first_across + step * (left + lane - whole.x) as u32);
            Sampling {
                columns: across.map(|across| ((across >> 16) as usize).min(self.width - 2)),
                shares: across.map(|across| across >> 8 & 255),
            }
        };
        let samplings: Vec<_> = (area.x..area.right()).step_by(4).map(sampling).collect();
        let clear = vec![[0; 4]; samplings.len()];
        let blank = Stretched { row: None, solid: 0..0, texels: clear.clone(), glows: clear };
        let mut pair = [blank.clone(), blank];
        for (_, y, pixels) in canvas.rows_mut(area) {
            let down = start(y, foot.y, self.foot.y);
            let first = ((down >> 16) as usize).min(self.height - 2);
            // Even rows use one buffer and odd rows the other, so a row that is needed again is not stretched again.
            for row in [first, first + 1] {
                self.stretch(row, &samplings, &mut pair[row % 2]);
            }
            let (upper, lower) = (&pair[first % 2], &pair[1 - first % 2]);
            let solid = match (&upper.solid, &lower.solid) {
                (only, none) | (none, only) if none.is_empty() => only.clone(),
                (upper, lower) => upper.start.min(lower.start)..upper.end.max(lower.end),
            };
            let share = down >> 8 & 255;
            let glows = &if share < 128 { upper } else { lower }.glows[solid.clone()];
            let (upper, lower) = (&upper.texels[solid.clone()], &lower.texels[solid.clone()]);
            let end = pixels.len().min(4 * solid.end);
            shade_row(&mut pixels[4 * solid.start..end], |index, under| {
                let (upper, lower) = (upper[index], lower[index]);
                if cast::<_, u128>(upper) | cast::<_, u128>(lower) == 0 {
                    return under;
                }
                let texels = Quad(upper.into()).mixed(Quad(lower.into()), u32x4::splat(share));
                let (texels, lit) = shade(texels, glows[index].into());
                under.scaled(u32x4::splat(256) - (texels.0 >> 24) - (texels.0 >> 31)).plus(lit)
            });
        }
    }

    fn stretch(&self, row: usize, samplings: &[Sampling], into: &mut Stretched) {
        if into.row.replace(row) == Some(row) {
            return;
        }
        into.texels[into.solid.clone()].fill([0; 4]);
        into.glows[into.solid.clone()].fill([0; 4]);
        let SpriteRow { solid, glows } = &self.rows[row];
        let start = samplings.partition_point(|quad| quad.columns[3] + 1 < solid.start);
        let end = samplings.partition_point(|quad| quad.columns[0] < solid.end);
        into.solid = if start < end { start..end } else { 0..0 };
        let samplings = &samplings[into.solid.clone()];
        let texels = &self.texels[row * self.width..][..self.width];
        for (stretched, quad) in into.texels[into.solid.clone()].iter_mut().zip(samplings) {
            let beside = |step: usize| {
                let [a, b, c, d] = quad.columns;
                Quad(u32x4::from([texels[a + step], texels[b + step], texels[c + step], texels[d + step]]))
            };
            *stretched = beside(0).mixed(beside(1), quad.shares.into()).0.to_array();
        }
        if *glows {
            let glows = &self.glow[row * self.width..][..self.width];
            for (stretched, quad) in into.glows[into.solid.clone()].iter_mut().zip(samplings) {
                *stretched =
                    from_fn(|lane| glows[quad.columns[lane] + (quad.shares[lane] >> 7) as usize].into());
            }
        }
    }
}
