//! Glowing lines, curves and circles in the world.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::DrawContext;
use crate::noise::jitter;
use crate::render::paint::{Canvas, Colour};

/// The height of a hop that is `share` of the way over, from 0 up to 1 and back.
pub fn hop(share: f32) -> f32 {
    4.0 * share * (1.0 - share)
}

/// The point that is `turns` of the way round a level circle.
pub fn round(centre: Vec2, radius: f32, turns: f32, height: f32) -> Vec3 {
    (centre + Vec2::from_angle(turns * TAU) * radius).extend(height)
}

impl DrawContext<'_> {
    /// A line through `point(share)` for each share from 0 to 1, in this many straight pieces.
    pub fn curve(
        &self,
        canvas: &mut Canvas,
        pieces: u32,
        half_width: f32,
        colour: Colour,
        point: impl Fn(f32) -> Vec3,
    ) {
        let mut from = point(0.0);
        for piece in 1..=pieces {
            let to = point(piece as f32 / pieces as f32);
            self.segment(canvas, from, to, half_width, colour);
            from = to;
        }
    }

    /// A jagged line, whose bends follow from `seed`.
    pub fn lightning(
        &self,
        canvas: &mut Canvas,
        [from, to]: [Vec3; 2],
        seed: u32,
        half_width: f32,
        colour: Colour,
    ) {
        let pieces = (from.distance(to) * 4.0) as u32 + 3;
        self.curve(canvas, pieces, half_width, colour, |share| {
            let bend = |axis| jitter([seed, share.to_bits(), axis]);
            from.lerp(to, share) + Vec3::new(bend(0), bend(1), bend(2)) * 0.12 * hop(share).sqrt()
        });
    }

    /// A short straight line in the world, unless a wall hides its end. `half_width` is in tiles.
    pub fn segment(&self, canvas: &mut Canvas, from: Vec3, to: Vec3, half_width: f32, colour: Colour) {
        self.wisp(canvas, from, to, half_width, colour, 1.0);
    }

    /// As [`Self::segment`], with an `opacity` from 0 to 1.
    pub fn wisp(
        &self,
        canvas: &mut Canvas,
        from: Vec3,
        to: Vec3,
        half_width: f32,
        colour: Colour,
        opacity: f32,
    ) {
        let (from, to) = (self.camera.project(from), self.camera.project(to));
        let width = self.camera.area.width as f32;
        // Take the short way round, which may be across the seam.
        let end = to.at.with_x(to.at.x - ((to.at.x - from.at.x) / width).round() * width);
        let is_hidden = to.distance > self.columns.depth(to.at.x as i32) + 0.1;
        if is_hidden || from.distance.min(to.distance) < 0.2 || half_width <= 0.0 {
            return;
        }
        let is_near_the_seam = from.at.x.min(end.x) < width / 100.0 || from.at.x.max(end.x) > width * 0.99;
        let shifts = self.camera.seam_shifts().into_iter().take(if is_near_the_seam { 3 } else { 1 });
        for shift in shifts.map(|shift| Vec2::X * shift as f32) {
            canvas.faint_streak(
                from.at + shift,
                end + shift,
                (half_width * to.scale).clamp(0.3, width / 500.0),
                colour,
                opacity,
            );
        }
    }

    /// A horizontal circle in the world.
    pub fn circle(&self, canvas: &mut Canvas, centre: Vec3, radius: f32, half_width: f32, colour: Colour) {
        const SIDES: u8 = 96;
        let corner = |index: u8| {
            centre + (Vec2::from_angle(f32::from(index) / f32::from(SIDES) * 2.0 * PI) * radius).extend(0.0)
        };
        for side in 0..SIDES {
            self.segment(canvas, corner(side), corner(side + 1), half_width, colour);
        }
    }
}
