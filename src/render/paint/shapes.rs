//! Shapes with smooth edges.

use std::f32::consts::TAU;

use glam::Vec2;
use wide::f32x4;

use super::{Canvas, Colour, Quad, Rect, in_order, palette, shares};

fn around(first: Vec2, second: Vec2, margin: f32) -> Rect {
    let low = (first.min(second) - margin).floor().as_ivec2();
    let high = (first.max(second) + margin).ceil().as_ivec2();
    Rect::spanning(low.x, low.y, high.x, high.y)
}

fn length(x: f32x4, y: f32) -> f32x4 {
    (x * x + y * y).sqrt()
}

/// How much of each pixel slanting stripes cover, if they are `pitch` pixels apart.
#[inline]
pub fn hatching(x: f32x4, y: f32, pitch: f32) -> f32x4 {
    let phase = (x + y) * pitch.recip();
    (((phase - phase.round()).abs() - 0.28) * pitch).fast_max(f32x4::ZERO).fast_min(f32x4::ONE)
}

impl Canvas<'_> {
    /// Fills where `distance`, in pixels from the shape's edge, is negative. It is given offsets from `centre`.
    fn solid(&mut self, centre: Vec2, reach: f32, colour: Colour, distance: impl Fn(f32x4, f32) -> f32x4) {
        let colour = Quad::of(self.colour_scheme.of(colour));
        self.shade_quads(around(centre, centre, reach + 1.0), |x, y, under| {
            under.mixed(colour, shares(0.5 - distance(x - centre.x, y - centre.y)))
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
        self.solid(centre, radius, colour, |x, y| length(x, y) - radius);
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, half_width: f32, colour: Colour) {
        self.solid(centre, radius + half_width, colour, |x, y| (length(x, y) - radius).abs() - half_width);
    }

    /// A regular polygon with a corner at the top, whose sides are `apothem` from its centre.
    pub fn regular_polygon(&mut self, centre: Vec2, apothem: f32, sides: u8, colour: Colour) {
        let normal =
            |side: u8| Vec2::from_angle((f32::from(side) + 0.5) / f32::from(sides) * TAU - TAU / 4.0);
        let normals: Vec<Vec2> = (0..sides).map(normal).collect();
        self.solid(centre, apothem / (TAU / 2.0 / f32::from(sides)).cos() + 1.0, colour, |x, y| {
            normals
                .iter()
                .map(|normal| x * normal.x + y * normal.y)
                .fold(f32x4::splat(f32::MIN), f32x4::fast_max)
                - apothem
        });
    }

    /// A rectangle whose length lies along the unit vector `along`. `half` is half of its length and of its width.
    pub fn slab(&mut self, centre: Vec2, along: Vec2, half: Vec2, colour: Colour) {
        self.solid(centre, half.length(), colour, |x, y| {
            ((x * along.x + y * along.y).abs() - half.x).fast_max((x * along.y - y * along.x).abs() - half.y)
        });
    }

    /// A line with round ends, of these two radii.
    pub fn taper(&mut self, [from, to]: [Vec2; 2], [first, last]: [f32; 2], colour: Colour) {
        let span = to - from;
        let axis = span / span.length_squared().max(1e-6);
        self.solid(from.midpoint(to), span.length() / 2.0 + first.max(last), colour, |x, y| {
            let along = (x * axis.x + y * axis.y).fast_max(f32x4::splat(-0.5)).fast_min(f32x4::splat(0.5));
            let (x, y) = (x - along * span.x, y - along * span.y);
            (x * x + y * y).sqrt() - (along + 0.5) * (last - first) - first
        });
    }

    /// The runs of pixels inside the loops that `edges` make up, in any order. A loop within another is a hole.
    pub fn runs_inside(&self, edges: impl IntoIterator<Item = [Vec2; 2]>) -> Vec<Rect> {
        let clip = self.clip();
        let mut crossings = Vec::new();
        for [from, to] in edges {
            let row = |y: f32| (y - 0.5).ceil() as i32;
            let rows = row(from.y.min(to.y)).max(clip.y)..row(from.y.max(to.y)).min(clip.bottom());
            let slope = (to.x - from.x) / (to.y - from.y);
            crossings.extend(
                rows.map(|y| {
                    ((y - clip.y) as u16, (from.x + slope * (y as f32 + 0.5 - from.y) + 0.5) as i32)
                }),
            );
        }
        let run = |&[(row, left), (_, right)]: &[(u16, i32); 2]| {
            Rect::new(left, clip.y + i32::from(row), right - left, 1)
        };
        in_order(&crossings, clip.height as usize).as_chunks().0.iter().map(run).collect()
    }

    /// As [`Canvas::tint`], in the stripes of [`hatching`].
    pub fn hatch(&mut self, area: Rect, colour: Colour, opacity: u32, pitch: f32) {
        let colour = Quad::of(self.colour_scheme.of(colour));
        self.shade_quads(area, |x, y, under| {
            under.mixed(colour, shares(hatching(x, y, pitch) * (opacity as f32 / 256.0)))
        });
    }

    /// An arrowhead that points along the unit vector `direction`.
    pub fn arrow(&mut self, centre: Vec2, direction: Vec2, length: f32, colour: Colour) {
        self.solid(centre, length, colour, |x, y| {
            let ahead = x * direction.x + y * direction.y;
            let aside = (x * direction.y - y * direction.x).abs();
            (aside * 0.92 + (ahead - length) * 0.39).fast_max(aside * 0.4 - (ahead + length * 0.4) * 0.92)
        });
    }

    /// Adds a streak of light, brightest along its middle.
    pub fn streak(&mut self, from: Vec2, to: Vec2, half_width: f32, colour: Colour) {
        self.faint_streak(from, to, half_width, colour, 1.0);
    }

    /// `opacity` is from 0 to 1.
    pub fn faint_streak(&mut self, from: Vec2, to: Vec2, half_width: f32, colour: Colour, opacity: f32) {
        let length = from.distance(to).max(1e-3);
        let colour = Quad::of(colour);
        let along = (to - from) / (length * length);
        let across = (to - from).perp() / (length * (half_width + 0.5));
        self.shade_quads(around(from, to, half_width + 1.0), |x, y, under| {
            let part = |axis: Vec2| (x - from.x) * axis.x + (y - from.y) * axis.y;
            // Square ends, so that the pieces of a curve join without bright knots.
            let is_between = part(along).simd_ge(f32x4::ZERO) & part(along).simd_lt(f32x4::ONE);
            let covered = ((1.0 - part(across).abs()) * 2.0).fast_min(f32x4::ONE) & is_between;
            under.mixed(colour, shares(covered * opacity))
        });
    }

    /// Replaces the pixels of an ellipse with `paint(colours, depth)`. The depth is 1 in the middle and 0 at the rim.
    #[inline(always)]
    pub fn shade_ellipse(&mut self, centre: Vec2, radii: Vec2, paint: impl Fn(Quad, f32x4) -> Quad) {
        let rows = around(centre - radii, centre + radii, 0.0).within(self.reach());
        let per_area = (radii * radii).recip();
        for y in rows.y..rows.bottom() {
            let down = 1.0 - (y as f32 + 0.5 - centre.y).powi(2) * per_area.y;
            let reach = radii.x * down.max(0.0).sqrt();
            let row = Rect::spanning((centre.x - reach) as i32, y, (centre.x + reach) as i32 + 1, y + 1);
            self.shade_quads(row, |x, _, under| {
                paint(under, (down - (x - centre.x) * (x - centre.x) * per_area.x).fast_max(f32x4::ZERO))
            });
        }
    }

    /// Adds a round halo that fades to nothing at `radius`.
    pub fn glow(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        self.shade_ellipse(centre, Vec2::splat(radius), |under, depth| {
            under.plus(Quad::of(colour).scaled(shares(depth * depth * depth)))
        });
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
