//! The rounded solids that models are made of, as signed distance functions.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use wide::f32x8;

/// A solid centred on the origin, in tiles.
#[derive(Clone, Copy)]
pub enum Shape {
    Box { half: Vec3, round: f32 },
    Drum { radius: f32, half_height: f32, round: f32 },
    Rod { half: Vec3, radius: f32 },
    Ring { radius: f32, tube: f32 },
}

impl Shape {
    /// The distances from eight points to the surface, which are negative inside.
    #[inline(always)]
    pub fn distance(self, [x, y, z]: [f32x8; 3]) -> f32x8 {
        let outside = |past: f32x8| past.fast_max(f32x8::ZERO) * past;
        let from_axis = || (x * x + y * y).sqrt();
        match self {
            Self::Box { half, round } => {
                let core = half - round;
                let (x, y, z) = (x.abs() - core.x, y.abs() - core.y, z.abs() - core.z);
                (outside(x) + outside(y) + outside(z)).sqrt()
                    + x.fast_max(y).fast_max(z).fast_min(f32x8::ZERO)
                    - round
            }
            Self::Drum { radius, half_height, round } => {
                let out = from_axis() - (radius - round);
                let up = z.abs() - (half_height - round);
                (outside(out) + outside(up)).sqrt() + out.fast_max(up).fast_min(f32x8::ZERO) - round
            }
            Self::Rod { half, radius } => {
                let axis = half / half.length_squared().max(1e-9);
                let along = (x * axis.x + y * axis.y + z * axis.z).fast_max(-f32x8::ONE).fast_min(f32x8::ONE);
                let (x, y, z) = (x - along * half.x, y - along * half.y, z - along * half.z);
                (x * x + y * y + z * z).sqrt() - radius
            }
            Self::Ring { radius, tube } => {
                let out = from_axis() - radius;
                (out * out + z * z).sqrt() - tube
            }
        }
    }

    /// The surface's normal at `point`. It points away from the nearest point of the shape without its rounding.
    pub fn normal(self, point: Vec3) -> Vec3 {
        let core = match self {
            Self::Box { half, round } => point.max(round - half).min(half - round),
            Self::Drum { radius, half_height, round } => point
                .truncate()
                .clamp_length_max(radius - round)
                .extend(point.z.max(round - half_height).min(half_height - round)),
            Self::Rod { half, .. } => {
                half * (point.dot(half) / half.length_squared().max(1e-9)).clamp(-1.0, 1.0)
            }
            Self::Ring { radius, .. } => (point.truncate().normalize_or_zero() * radius).extend(0.0),
        };
        (point - core).normalize_or(Vec3::Z)
    }

    pub fn scaled(self, by: f32) -> Self {
        match self {
            Self::Box { half, round } => Self::Box { half: half * by, round: round * by },
            Self::Drum { radius, half_height, round } => {
                Self::Drum { radius: radius * by, half_height: half_height * by, round: round * by }
            }
            Self::Rod { half, radius } => Self::Rod { half: half * by, radius: radius * by },
            Self::Ring { radius, tube } => Self::Ring { radius: radius * by, tube: tube * by },
        }
    }

    /// Roughly its volume, for comparing one with another.
    pub fn bulk(self) -> f32 {
        match self {
            Self::Box { half, .. } => 8.0 * half.element_product(),
            Self::Drum { radius, half_height, .. } => TAU * radius * radius * half_height,
            Self::Rod { half, radius } => TAU * radius * radius * (half.length() + radius * 2.0 / 3.0),
            Self::Ring { radius, tube } => TAU * PI * radius * tube * tube,
        }
    }

    /// How far it extends along the unit vector `axis`.
    pub fn reach(self, axis: Vec3) -> f32 {
        match self {
            Self::Box { half, round } => (half - round).dot(axis.abs()) + round,
            Self::Drum { radius, half_height, .. } => {
                radius * axis.truncate().length() + half_height * axis.z.abs()
            }
            Self::Rod { half, radius } => half.dot(axis).abs() + radius,
            Self::Ring { radius, tube } => radius * axis.truncate().length() + tube,
        }
    }
}
