//! Bakes models to shaded sprites, each the first time that it is wanted.

use std::collections::HashMap;
use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::models::{Piece, pieces};
use crate::render::paint::Colour;
use crate::rules::Rules;
use crate::sim::Kind;

const DIRECTIONS: u8 = 16;
/// Texels a tile at the finest level, and the number of levels, each half the one before.
const FINEST: f32 = 192.0;
const COARSEST_LEVEL: u8 = 3;
/// The view looks down by this many radians, so that tops show.
const TILT: f32 = 0.13;
/// Past this the cache starts again, so that a long run cannot fill memory.
const MOST_TEXELS: usize = 6 << 20;

/// Which picture of which thing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Look {
    kind: Kind,
    direction: u8,
    /// Where its legs are, from -1 to 1.
    swing: i8,
    /// Its lights are out.
    is_dark: bool,
}

impl Look {
    /// `seen_from` is the eye's bearing from the thing's own front.
    pub fn new(kind: Kind, seen_from: f32, swing: i8, is_dark: bool) -> Self {
        let direction = (seen_from / TAU * f32::from(DIRECTIONS)).round().rem_euclid(DIRECTIONS.into()) as u8;
        Self { kind, direction, swing, is_dark }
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
    baked: HashMap<(Look, u8), Sprite>,
    texels: usize,
}

impl Sprites {
    /// The sprite that best suits `scale` pixels a tile.
    pub fn get(&mut self, look: Look, scale: f32, rules: &Rules) -> &Sprite {
        let level = (((FINEST * 1.25 / scale) as u32).max(1).ilog2() as u8).min(COARSEST_LEVEL);
        if !self.baked.contains_key(&(look, level)) {
            if self.texels > MOST_TEXELS {
                *self = Self::default();
            }
            // Halving the next finer level is what smooths the edges.
            let finer = level.saturating_sub(1);
            let sprite = bake(look, FINEST / f32::from(1_u16 << finer), rules);
            self.texels += sprite.texels.len() * 5 / 4;
            self.baked.insert((look, finer + 1), sprite.halved());
            if finer == 0 {
                self.baked.insert((look, 0), sprite);
            }
        }
        &self.baked[&(look, level)]
    }
}

/// The view's axes, in the model's own.
struct Axes {
    right: Vec3,
    down: Vec3,
    to_eye: Vec3,
}

fn bake(look: Look, texels_per_tile: f32, rules: &Rules) -> Sprite {
    let level_to_eye = Vec2::from_angle(f32::from(look.direction) / f32::from(DIRECTIONS) * TAU);
    let axes = Axes {
        right: (-level_to_eye.perp()).extend(0.0),
        down: (level_to_eye * TILT.sin()).extend(-TILT.cos()),
        to_eye: (level_to_eye * TILT.cos()).extend(TILT.sin()),
    };
    let mut pieces = pieces(look.kind, look.swing.into(), rules);
    for piece in pieces.iter_mut().filter(|piece| piece.glows && look.is_dark) {
        (piece.colour, piece.glows) = (piece.colour * 0.2, false);
    }
    let extent = |piece: &Piece| {
        let centre = Vec2::new(piece.centre.dot(axes.right), piece.centre.dot(axes.down));
        let reach = Vec2::new(piece.shape.reach(axes.right), piece.shape.reach(axes.down));
        ((centre - reach) * texels_per_tile, (centre + reach) * texels_per_tile)
    };
    let (low, high) =
        pieces.iter().map(extent).reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))).unwrap_or_default();
    const BORDER: f32 = 3.0;
    let foot = (BORDER - low).ceil();
    let size = ((high + foot + BORDER) / 2.0).ceil() * 2.0;
    let (width, height) = (size.x as usize, size.y as usize);

    // Each piece is traced only over its own extent, and only the nearest at each texel is shaded.
    let mut nearest: Vec<(f32, Option<&Piece>)> = vec![(f32::MIN, None); width * height];
    let on_screen = |x: usize, y: usize| {
        let at = (Vec2::new(x as f32, y as f32) + 0.5 - foot) / texels_per_tile;
        axes.right * at.x + axes.down * at.y
    };
    for piece in &pieces {
        let (low, high) = extent(piece);
        for y in (low.y + foot.y) as usize..(high.y + foot.y).ceil() as usize {
            for x in (low.x + foot.x) as usize..(high.x + foot.x).ceil() as usize {
                let best = &mut nearest[y * width + x];
                if let Some(depth) = march(piece, on_screen(x, y), axes.to_eye, best.0, 0.6 / texels_per_tile)
                {
                    *best = (depth, Some(piece));
                }
            }
        }
    }
    let shaded = nearest.iter().enumerate().map(|(index, &(depth, piece))| {
        let point = on_screen(index % width, index / width) + axes.to_eye * depth;
        piece.map_or((0, 0), |piece| {
            (shade(piece, point, &axes).0 | 0xff00_0000, if piece.glows { 128 } else { 0 })
        })
    });
    let (texels, glow) = shaded.unzip();
    Sprite { width, height, texels_per_tile, foot, texels, glow }
}

/// How far towards the eye the line through `origin` meets the piece, if that is beyond `hidden_at`.
fn march(piece: &Piece, origin: Vec3, to_eye: Vec3, hidden_at: f32, tolerance: f32) -> Option<f32> {
    let (middle, reach) = (piece.centre.dot(to_eye), piece.shape.reach(to_eye));
    let (mut depth, last) = (middle + reach, hidden_at.max(middle - reach));
    while depth > last {
        let distance = piece.shape.distance(origin + to_eye * depth - piece.centre);
        if distance < tolerance {
            return Some(depth);
        }
        depth -= distance.max(2.0 * tolerance);
    }
    None
}

fn shade(piece: &Piece, point: Vec3, axes: &Axes) -> Colour {
    let normal = piece.shape.normal(point - piece.centre);
    let facing = normal.dot(axes.to_eye).max(0.0);
    if piece.glows {
        return Colour::from_vec3(piece.colour + Vec3::splat(0.3 * facing.powi(4)));
    }
    let key = (axes.to_eye * 0.55 - axes.right * 0.45 + Vec3::Z * 0.7).normalize();
    let diffuse = 0.34 + 0.14 * normal.z + 0.72 * normal.dot(key).max(0.0);
    let gleam = 0.3 * normal.dot((key + axes.to_eye).normalize()).max(0.0).powi(32);
    let rim = Vec3::new(0.10, 0.13, 0.17) * (1.0 - facing).powi(3);
    let near_the_floor = 0.72 + 0.28 * (point.z / 0.45).min(1.0);
    Colour::from_vec3(piece.colour * diffuse * near_the_floor + gleam + rim)
}

impl Sprite {
    fn halved(&self) -> Self {
        let (width, height) = (self.width / 2, self.height / 2);
        let quads = (0..width * height).map(|index| {
            let first = index / width * 2 * self.width + index % width * 2;
            [first, first + 1, first + self.width, first + self.width + 1]
        });
        let mean =
            |first: usize, second: usize| Colour(self.texels[first]).mixed(Colour(self.texels[second]), 128);
        Self {
            width,
            height,
            texels_per_tile: self.texels_per_tile / 2.0,
            foot: self.foot / 2.0,
            texels: quads.clone().map(|[a, b, c, d]| mean(a, b).mixed(mean(c, d), 128).0).collect(),
            glow: quads.map(|quad| quad.map(|index| self.glow[index] / 4).iter().sum()).collect(),
        }
    }
}
