//! Soft balls of smoke or flame.

use bytemuck::cast;
use glam::{Vec2, Vec3};
use wide::{f32x4, u16x8, u32x4};

use super::Scene;
use crate::render::paint::{Canvas, Colour, Rect};

/// Nearer than this many tiles a puff thins out, so that it neither blinds the player nor fills the frame.
const THINS_WITHIN: f32 = 1.2;

impl Scene<'_> {
    /// `radius` is in tiles, and `opacity`, from 0 to 1, is that of the middle.
    pub fn puff(&self, canvas: &mut Canvas, at: Vec3, radius: f32, colour: Colour, opacity: f32) {
        let point = self.camera.project(at);
        let reach = (radius * point.scale).clamp(1.0, self.camera.focal / 2.0);
        let opacity = opacity.min(1.0) * (point.distance / THINS_WITHIN).min(1.0);
        let area = Rect::new((point.at.x - reach) as i32, self.camera.area.y, 2 * reach as i32 + 2, 1);
        self.in_front_of_walls(canvas, area, point.distance - radius / 2.0, |canvas, shift| {
            veil(canvas, point.at + Vec2::X * shift, reach, colour, opacity);
        });
    }
}

/// Mixes in a disc of `colour` that fades to nothing at `radius`, four pixels at a time.
fn veil(canvas: &mut Canvas, centre: Vec2, radius: f32, colour: Colour, opacity: f32) {
    let (first, last) = ((centre - radius).as_ivec2(), (centre + radius).as_ivec2() + 1);
    let per_area = 1.0 / (radius * radius);
    let channels = |pixels: u32x4| -> [u16x8; 2] {
        [pixels, pixels >> 8].map(|pixels: u32x4| cast(pixels & u32x4::splat(0xff_00ff)))
    };
    let over = channels(u32x4::splat(colour.0));
    for (left, y, row) in canvas.rows_mut(Rect::spanning(first.x, first.y, last.x, last.y)) {
        let down = 1.0 - (y as f32 + 0.5 - centre.y).powi(2) * per_area;
        let mut across = f32x4::from([0.5, 1.5, 2.5, 3.5]) + (left as f32 - centre.x);
        let mut mix = |pixels: [u32; 4]| -> [u32; 4] {
            let inside = (down - across * across * per_area).fast_max(f32x4::ZERO);
            across += f32x4::splat(4.0);
            let eased = inside * inside * (3.0 - inside * 2.0);
            let share: u32x4 = cast((eased * (opacity * 256.0)).fast_trunc_int());
            let (share, under) = (cast::<u32x4, u16x8>(share | share << 16), channels(cast(pixels)));
            let mixed = |half: usize| {
                cast::<u16x8, u32x4>((under[half] * (u16x8::splat(256) - share) + over[half] * share) >> 8)
            };
            cast::<u32x4, _>(mixed(0) | mixed(1) << 8)
        };
        let (whole, rest) = row.as_chunks_mut();
        whole.iter_mut().for_each(|pixels| *pixels = mix(*pixels));
        let last = mix(std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0)));
        rest.copy_from_slice(&last[..rest.len()]);
    }
}
