//! Renders a model to a shaded sprite, by marching rays.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3A};
use wide::f32x8;

use super::models::{Piece, pieces, spent_pieces};
use super::sprite::Sprite;
use super::sprites::{DIRECTIONS, SpriteKey};
use crate::render::paint::Colour;
use crate::rules::Rules;

/// The view looks down by this many radians, so that tops show.
const TILT: f32 = 0.13;

/// The view's axes, in the model's own.
struct Axes {
    right: Vec3,
    down: Vec3,
    to_eye: Vec3,
}

pub fn bake(key: SpriteKey, texels_per_tile: f32, rules: &Rules) -> Sprite {
    let level_to_eye = Vec2::from_angle(f32::from(key.direction) / f32::from(DIRECTIONS) * TAU);
    let axes = Axes {
        right: (-level_to_eye.perp()).extend(0.0),
        down: (level_to_eye * TILT.sin()).extend(-TILT.cos()),
        to_eye: (level_to_eye * TILT.cos()).extend(TILT.sin()),
    };
    let mut pieces = spent_pieces(key.kind, rules)
        .filter(|_| key.is_dark)
        .unwrap_or_else(|| pieces(key.kind, key.swing.into(), rules));
    key.trim.apply(&mut pieces, rules);
    for piece in pieces.iter_mut().filter(|piece| piece.glows && key.is_dark) {
        piece.colour *= 0.2;
        piece.glows = false;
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
    let stride = width.div_ceil(8);
    let mut nearest = vec![(f32x8::splat(f32::MIN), f32x8::splat(-1.0)); stride * height];
    let on_screen = |x: usize, y: usize| {
        let at = (Vec2::new(x as f32, y as f32) + 0.5 - foot) / texels_per_tile;
        axes.right * at.x + axes.down * at.y
    };
    let lanes = f32x8::from([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) / texels_per_tile;
    for (number, piece) in pieces.iter().enumerate() {
        let (low, high) = extent(piece);
        for y in (low.y + foot.y) as usize..(high.y + foot.y).ceil() as usize {
            for group in (low.x + foot.x) as usize / 8..((high.x + foot.x).ceil() as usize).div_ceil(8) {
                let first = on_screen(8 * group, y) - piece.centre;
                let origins = [0, 1, 2].map(|axis| lanes * axes.right[axis] + first[axis]);
                let (depths, numbers) = &mut nearest[y * stride + group];
                let (meets, depth) = march(piece, origins, axes.to_eye, *depths, 0.6 / texels_per_tile);
                *depths = meets.select(depth, *depths);
                *numbers = meets.select(f32x8::splat(number as f32), *numbers);
            }
        }
    }
    let (mut texels, mut glow, lighting) =
        (vec![0; width * height], vec![0; width * height], Lighting::new(&axes));
    for (y, row) in nearest.chunks_exact(stride).enumerate() {
        for (group, (depths, numbers)) in
            row.iter().enumerate().filter(|(_, hits)| hits.1.simd_ge(f32x8::ZERO).any())
        {
            let hits = (8 * group..width).zip(depths.to_array()).zip(numbers.to_array());
            for ((x, depth), number) in hits.filter(|&(_, number)| number >= 0.0) {
                let piece = &pieces[number as usize];
                texels[y * width + x] =
                    lighting.shade(piece, on_screen(x, y) + axes.to_eye * depth).0 | 0xff00_0000;
                glow[y * width + x] = if piece.glows { 128 } else { 0 };
            }
        }
    }
    Sprite::new(width, texels_per_tile, foot, texels, glow)
}

/// Marches eight parallel rays, whose `origins` are relative to the piece's centre. Returns which of them meet
/// the piece in front of `hidden_at`, and the depth of each, which grows towards the eye.
#[inline]
fn march(
    piece: &Piece,
    origins: [f32x8; 3],
    to_eye: Vec3,
    hidden_at: f32x8,
    tolerance: f32,
) -> (f32x8, f32x8) {
    let middle = piece.centre.dot(to_eye);
    let reach = piece.shape.reach(to_eye);
    let mut depth = f32x8::splat(middle + reach);
    let last = hidden_at.fast_max(f32x8::splat(middle - reach));
    let mut goes_on = depth.simd_gt(last);
    let mut meets = f32x8::ZERO;
    while goes_on.any() {
        let distance = piece.shape.distance([0, 1, 2].map(|axis| origins[axis] + depth * to_eye[axis]));
        meets |= goes_on & distance.simd_lt(f32x8::splat(tolerance));
        goes_on &= !meets;
        depth -= goes_on & distance.fast_max(f32x8::splat(2.0 * tolerance));
        goes_on &= depth.simd_gt(last);
    }
    (meets, depth)
}

/// The directions to the eye, to the key light, and half way between the two.
struct Lighting {
    to_eye: Vec3A,
    key: Vec3A,
    half_way: Vec3A,
}

impl Lighting {
    fn new(axes: &Axes) -> Self {
        let key = (axes.to_eye * 0.55 - axes.right * 0.45 + Vec3::Z * 0.7).normalize();
        Self { to_eye: axes.to_eye.into(), key: key.into(), half_way: (key + axes.to_eye).normalize().into() }
    }

    #[inline]
    fn shade(&self, piece: &Piece, point: Vec3) -> Colour {
        let normal = Vec3A::from(piece.shape.normal(point - piece.centre));
        let colour = Vec3A::from(piece.colour);
        let facing = normal.dot(self.to_eye).max(0.0);
        if piece.glows {
            return Colour::from_vec3((colour + 0.3 * facing.powi(4)).into());
        }
        let diffuse = 0.34 + 0.14 * normal.z + 0.72 * normal.dot(self.key).max(0.0);
        // The clamp skips powers that would be too small to see, and slow to work out.
        let gleam = 0.3 * normal.dot(self.half_way).max(0.5).powi(32);
        let rim = Vec3A::new(0.10, 0.13, 0.17) * (1.0 - facing).powi(3);
        let near_the_floor = 0.72 + 0.28 * (point.z / 0.45).min(1.0);
        Colour::from_vec3((colour * diffuse * near_the_floor + gleam + rim).into())
    }
}
