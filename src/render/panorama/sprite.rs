//! One picture of a thing, to be drawn at any size.

use std::ops::Range;

use glam::Vec2;

use crate::render::paint::Colour;

pub struct Sprite {
    pub width: usize,
    pub height: usize,
    pub texels_per_tile: f32,
    /// The texel under the thing's centre, on the floor.
    pub foot: Vec2,
    /// The top byte is coverage, which the colour is already multiplied by. The border is clear.
    pub texels: Vec<u32>,
    pub glow: Vec<u8>,
    pub rows: Vec<SpriteRow>,
}

/// What lets most of a row be skipped.
pub struct SpriteRow {
    /// All else is clear.
    pub solid: Range<usize>,
    pub glows: bool,
}

impl Sprite {
    pub fn new(width: usize, texels_per_tile: f32, foot: Vec2, texels: Vec<u32>, glow: Vec<u8>) -> Self {
        let row = |(texels, glow): (&[u32], &[u8])| {
            let is_solid = |texel: &u32| *texel != 0;
            let end = texels.iter().rposition(is_solid).map_or(0, |last| last + 1);
            SpriteRow {
                solid: texels.iter().position(is_solid).unwrap_or(0)..end,
                glows: glow.iter().any(|&glow| glow != 0),
            }
        };
        let rows: Vec<_> = texels.chunks_exact(width).zip(glow.chunks_exact(width)).map(row).collect();
        Self { width, height: rows.len(), texels_per_tile, foot, texels, glow, rows }
    }

    pub fn halved(&self) -> Self {
        fn means<T: Copy>(whole: &[T], width: usize, mean: impl Fn([T; 2], [T; 2]) -> T) -> Vec<T> {
            let mut means = Vec::with_capacity(whole.len() / 4);
            for (upper, lower) in whole.chunks_exact(2 * width).map(|rows| rows.split_at(width)) {
                means.extend(
                    upper
                        .as_chunks()
                        .0
                        .iter()
                        .zip(lower.as_chunks().0)
                        .map(|(&upper, &lower)| mean(upper, lower)),
                );
            }
            means
        }
        let mean = |[first, second]: [u32; 2]| Colour(first).mixed(Colour(second), 128);
        Self::new(
            self.width / 2,
            self.texels_per_tile / 2.0,
            self.foot / 2.0,
            means(&self.texels, self.width, |upper, lower| mean(upper).mixed(mean(lower), 128).0),
            means(&self.glow, self.width, |[a, b], [c, d]| a / 4 + b / 4 + c / 4 + d / 4),
        )
    }
}
