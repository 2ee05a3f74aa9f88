//! Shapes with smooth edges.

use std::f32::consts::TAU;

use bytemuck::cast;
use glam::Vec2;
use wide::{f32x4, u8x16, u16x8, u32x4};

use super::{Canvas, Colour, Rect, palette};

fn around(first: Vec2, second: Vec2, margin: f32) -> Rect {
    let (low, high) =
        ((first.min(second) - margin).floor().as_ivec2(), (first.max(second) + margin).ceil().as_ivec2());
    Rect::spanning(low.x, low.y, high.x, high.y)
}

fn pixel_centre(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32 + 0.5, y as f32 + 0.5)
}

impl Canvas {
    /// Fills where `distance`, in pixels from the shape's edge, is negative.
    fn solid(&mut self, area: Rect, colour: Colour, distance: impl Fn(Vec2) -> f32) {
        let colour = self.inks.of(colour);
        self.shade(area, |x, y, under| {
            under.mixed(colour, ((0.5 - distance(pixel_centre(x, y))).clamp(0.0, 1.0) * 256.0) as u32)
        });
    }

    pub fn outline(&mut self, area: Rect, thickness: i32, colour: Colour) {
        let Rect { x, y, width, height } = area;
        self.fill(Rect::new(x, y, width, thickness), colour);
        self.fill(Rect::new(x, area.bottom() - thickness, width, thickness), colour);
        self.fill(Rect::new(x, y, thickness, height), colour);
        self.fill(Rect::new(area.right() - thickness, y, thickness, height), colour);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        self.solid(around(centre, centre, radius + 1.0), colour, |point| point.distance(centre) - radius);
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, half_width: f32, colour: Colour) {
        self.solid(around(centre, centre, radius + half_width + 1.0), colour, |point| {
            (point.distance(centre) - radius).abs() - half_width
        });
    }

    /// A regular polygon with a corner at the top, whose sides are `apothem` from its centre.
    pub fn regular(&mut self, centre: Vec2, apothem: f32, sides: u8, colour: Colour) {
        let normal =
            |side: u8| Vec2::from_angle((f32::from(side) + 0.5) / f32::from(sides) * TAU - TAU / 4.0);
        let normals: Vec<Vec2> = (0..sides).map(normal).collect();
        self.solid(around(centre, centre, 2.0 * apothem + 1.0), colour, |point| {
            normals.iter().map(|normal| normal.dot(point - centre)).fold(f32::MIN, f32::max) - apothem
        });
    }

    /// Without smooth edges, which a large shape does not miss.
    pub fn polygon(&mut self, corners: &[Vec2], colour: Colour) {
        let (clip, mut crossings) = (self.clip(), Vec::new());
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let rows = (from.y.min(to.y).ceil() as i32).max(clip.y)
                ..(from.y.max(to.y).ceil() as i32).min(clip.bottom());
            crossings.extend(
                rows.map(|y| (y, (from.x + (to.x - from.x) * (y as f32 - from.y) / (to.y - from.y)) as i32)),
            );
        }
        crossings.sort_unstable();
        for &[(y, left), (_, right)] in crossings.as_chunks().0 {
            self.fill(Rect::spanning(left, y, right, y + 1), colour);
        }
    }

    /// A dart that points along `direction`, which is one long.
    pub fn arrow(&mut self, centre: Vec2, direction: Vec2, length: f32, colour: Colour) {
        self.solid(around(centre, centre, length + 1.0), colour, |point| {
            let (ahead, aside) =
                ((point - centre).dot(direction), (point - centre).perp_dot(direction).abs());
            (aside * 0.92 + (ahead - length) * 0.39).max(aside * 0.4 - (ahead + length * 0.4) * 0.92)
        });
    }

    /// Adds a streak of light, brightest along its middle.
    pub fn streak(&mut self, from: Vec2, to: Vec2, half_width: f32, colour: Colour) {
        let (span, length_squared) = (to - from, from.distance_squared(to).max(1e-6));
        self.shade(around(from, to, half_width + 1.0), |x, y, under| {
            let offset = pixel_centre(x, y) - from;
            let along = offset.dot(span) / length_squared;
            // Square ends, so that the pieces of a curve join without bright knots.
            if !(0.0..1.0).contains(&along) {
                return under;
            }
            let strength = 1.0 - (offset - span * along).length() / (half_width + 0.5);
            under.mixed(colour, (strength * 2.0 * 256.0).clamp(0.0, 256.0) as u32)
        });
    }

    /// Adds a round halo that fades to nothing at `radius`.
    pub fn glow(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        let per_area = 1.0 / (radius * radius);
        let lanes = f32x4::from([0.5, 1.5, 2.5, 3.5]);
        let (low, high) = (u32x4::splat(colour.0 & 0xff_00ff), u32x4::splat(colour.0 >> 8 & 0xff));
        for (left, y, row) in self.rows_mut(around(centre, centre, radius)) {
            let down = 1.0 - (y as f32 + 0.5 - centre.y).powi(2) * per_area;
            let mut across = lanes + (left as f32 - centre.x);
            let mut brighten = |pixels: [u32; 4]| -> [u32; 4] {
                let falloff = (down - across * across * per_area).fast_max(f32x4::ZERO);
                across += f32x4::splat(4.0);
                let share: u32x4 = cast((falloff * falloff * falloff * 256.0).fast_trunc_int());
                let share: u16x8 = cast::<u32x4, _>(share | share << 16);
                let scaled =
                    |channels: u32x4| cast::<u16x8, u32x4>((cast::<_, u16x8>(channels) * share) >> 8);
                cast(
                    cast::<_, u8x16>(pixels)
                        .saturating_add(cast::<u32x4, _>(scaled(low) | scaled(high) << 8)),
                )
            };
            let (whole, rest) = row.as_chunks_mut();
            whole.iter_mut().for_each(|pixels| *pixels = brighten(*pixels));
            let last = brighten(std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0)));
            rest.iter_mut().zip(last).for_each(|(pixel, bright)| *pixel = bright);
        }
    }

    /// A bar of `segments` blocks, lit up to `value` out of `full`. Any value above zero lights one.
    pub fn gauge(&mut self, area: Rect, segments: i32, (value, full): (u32, u32), colour: Colour) {
        let lit = (u64::from(value) * segments as u64).div_ceil(full.max(1).into()) as i32;
        let gap = (area.width / segments / 10).max(1);
        for segment in 0..segments {
            let edge = |segment| area.x + (area.width + gap) * segment / segments;
            let block = Rect::spanning(edge(segment), area.y, edge(segment + 1) - gap, area.bottom());
            self.fill(block, if segment < lit { colour } else { palette::EDGE });
        }
    }
}
