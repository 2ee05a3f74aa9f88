//! The 360° projection: bearing runs evenly across the width, and height falls with distance.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::math::{self, Angle};
use crate::render::lights::LIGHTS;
use crate::render::paint::{Colour, Limit, Rect};
use crate::sim::Body;

pub const WALL_HEIGHT: f32 = 1.7;
pub const EYE_HEIGHT: f32 = 0.72;
/// Anything nearer is drawn as if it were this far, or it would fill the screen.
const NEAREST: f32 = 0.2;

/// Converts a position from the simulation's fixed point to floats.
pub fn plane(point: math::Vec2) -> Vec2 {
    Vec2::new(point.x.to_num(), point.y.to_num())
}

/// Converts an angle to radians, from -π to π.
pub fn radians(angle: Angle) -> f32 {
    angle.signed() as f32 * (TAU / 65_536.0)
}

/// A body's position and heading, `blend` of the way through the last tick.
pub fn pose(body: &Body, blend: f32) -> (Vec2, f32) {
    let heading = radians(body.last_heading) + radians(body.heading - body.last_heading) * blend;
    (plane(body.last_pos).lerp(plane(body.pos), blend), heading)
}

/// The column of a bearing, measured from the panorama's left edge.
pub fn column_of(bearing: f32, width: i32) -> f32 {
    (bearing + PI).rem_euclid(TAU) / TAU * width as f32
}

/// The bearing of the middle of a column.
pub fn bearing_at(column: i32, width: i32) -> Angle {
    Angle::HALF.turned(((2 * i64::from(column) + 1) * 32_768 / i64::from(width)) as i32)
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub eye: Vec2,
    pub heading: f32,
    /// The part of the canvas that it draws in, which must start at the left edge.
    pub area: Rect,
    /// How many pixels one tile spans at a distance of one tile.
    pub focal: f32,
    pub horizon: f32,
    /// How far the eye sees, in tiles.
    pub range: f32,
    /// How far it sees what is not lit.
    pub dark_range: f32,
}

/// A point of the world, on screen.
#[derive(Clone, Copy, Debug)]
pub struct Projected {
    pub at: Vec2,
    pub distance: f32,
    /// Pixels per tile, at that distance.
    pub scale: f32,
}

impl Camera {
    pub fn new((eye, heading): (Vec2, f32), area: Rect, range: f32, dark_range: f32) -> Self {
        let horizon = (area.y + area.height / 2) as f32;
        Self { eye, heading, area, focal: area.width as f32 / TAU, horizon, range, dark_range }
    }

    /// `point.z` is its height.
    pub fn project(&self, point: Vec3) -> Projected {
        let offset = point.truncate() - self.eye;
        let distance = offset.length();
        let scale = self.focal / distance.at_least(NEAREST);
        let x = column_of(offset.y.atan2(offset.x) - self.heading, self.area.width);
        Projected { at: Vec2::new(x, self.horizon + (EYE_HEIGHT - point.z) * scale), distance, scale }
    }

    /// The shifts at which to draw something, so that it shows whole on both sides of the rear seam.
    pub fn seam_shifts(&self) -> [i32; 3] {
        [0, -self.area.width, self.area.width]
    }

    /// The least light that a surface at this distance is seen in.
    pub fn near_light(&self, distance: f32) -> Colour {
        LIGHTS.near.scaled(((1.15 - distance / self.dark_range).clamp(0.0, 1.0) * 128.0) as u32)
    }

    /// The share of light that is left at a distance, in 256ths.
    pub fn visibility(&self, distance: f32) -> u32 {
        let left = (1.0 - distance / self.range).at_least(0.0);
        (256.0 * left * (0.8 + 0.2 * left)) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn front_is_in_the_middle_and_height_falls_with_distance() {
        let camera = Camera::new((Vec2::ZERO, 0.0), Rect::new(0, 0, 1920, 540), 20.0, 3.5);
        let at = |x, y, height| camera.project(Vec3::new(x, y, height)).at.round();
        assert_eq!(at(2.0, 0.0, EYE_HEIGHT), Vec2::new(960.0, 270.0));
        assert_eq!(at(0.0, 2.0, EYE_HEIGHT).x, 1440.0, "south is to the right of east");
        // 1920 ÷ 2π × 1 ÷ 2 is 153, in any direction.
        assert_eq!([at(2.0, 0.0, EYE_HEIGHT + 1.0).y, at(0.0, -2.0, EYE_HEIGHT + 1.0).y], [117.0; 2]);
        assert_eq!([0, 480, 960, 1919].map(|column| bearing_at(column, 1920).degrees()), [180, 270, 0, 180]);
    }
}
