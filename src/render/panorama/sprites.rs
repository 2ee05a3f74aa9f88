//! The cache of sprites. Each is baked from its model the first time that it is wanted.

use std::f32::consts::TAU;

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::bake::bake;
use super::fields::FlameSprites;
use super::trim::Trim;
use crate::render::paint::Colour;
use crate::rules::Rules;
use crate::sim::Kind;

pub const DIRECTIONS: u8 = 16;
/// Texels per tile at level 0. Each level has half as many as the one before.
const FINEST: f32 = 192.0;
const COARSEST_LEVEL: u8 = 3;
/// Past this the cache is emptied, so that a long run cannot fill memory.
const MOST_TEXELS: usize = 6 << 20;

/// Identifies a sprite: a kind of thing, seen from one direction, in one pose.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SpriteKey {
    pub kind: Kind,
    /// Out of [`DIRECTIONS`].
    pub direction: u8,
    /// Where its legs are, from -1 to 1.
    pub swing: i8,
    /// Its lights are out, and if it is a container it stands open.
    pub is_dark: bool,
    pub trim: Trim,
}

impl SpriteKey {
    /// `seen_from` is the eye's bearing from the thing's own front.
    pub fn new(kind: Kind, seen_from: f32, swing: i8, is_dark: bool) -> Self {
        let direction = (seen_from / TAU * f32::from(DIRECTIONS)).round().rem_euclid(DIRECTIONS.into()) as u8;
        Self { kind, direction, swing, is_dark, trim: Trim::default() }
    }
}

pub struct Sprite {
    pub width: usize,
    pub height: usize,
    pub texels_per_tile: f32,
    /// The texel under the thing's centre, on the floor.
    pub foot: Vec2,
    /// The top byte is coverage, which the colour is already multiplied by. The border is clear.
    pub texels: Vec<u32>,
    pub glow: Vec<u8>,
}

#[derive(Default)]
pub struct Sprites {
    baked: FxHashMap<(SpriteKey, u8), Sprite>,
    texels: usize,
    pub flames: FlameSprites,
}

impl Sprites {
    /// The sprite that best suits `scale` pixels per tile.
    pub fn get(&mut self, key: SpriteKey, scale: f32, rules: &Rules) -> &Sprite {
        let level = (((FINEST * 1.25 / scale) as u32).max(1).ilog2() as u8).min(COARSEST_LEVEL);
        if !self.baked.contains_key(&(key, level)) {
            if self.texels > MOST_TEXELS {
                *self = Self::default();
            }
            // Halving the next finer level is what smooths the edges.
            let finer = level.saturating_sub(1);
            let sprite = bake(key, FINEST / f32::from(1_u16 << finer), rules);
            self.texels += sprite.texels.len() * 5 / 4;
            self.baked.insert((key, finer + 1), sprite.halved());
            if finer == 0 {
                self.baked.insert((key, 0), sprite);
            }
        }
        &self.baked[&(key, level)]
    }
}

impl Sprite {
    fn halved(&self) -> Self {
        let (width, height) = (self.width / 2, self.height / 2);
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
        Self {
            width,
            height,
            texels_per_tile: self.texels_per_tile / 2.0,
            foot: self.foot / 2.0,
            texels: means(&self.texels, self.width, |upper, lower| mean(upper).mixed(mean(lower), 128).0),
            glow: means(&self.glow, self.width, |[a, b], [c, d]| a / 4 + b / 4 + c / 4 + d / 4),
        }
    }
}
