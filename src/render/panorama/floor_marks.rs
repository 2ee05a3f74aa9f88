//! Draws marks on the floor. Each column's ray is cut by a mark's edges, so the mark is sharp at any distance.

use std::cmp::Reverse;

use glam::Vec2;
use wide::f32x4;

use super::DrawContext;
use super::camera::{EYE_HEIGHT, column_of};
use crate::render::marks::{Edge, Mark};
use crate::render::paint::{Canvas, Limit, Quad, Rect, hatching, in_order, shade_row, shares};

/// Of an edge of the usual weight, in tiles.
const HALF_WIDTH: f32 = 0.011;
const DASH_TILES: f32 = 0.22;
/// Rows are filled in strips of this many quads, each only as tall as it must be.
const QUADS_PER_STRIP: usize = 8;
/// The width of the panorama, in stripes.
const STRIPES: f32 = 96.0;

/// For each column, the rows between which one stretch of its ray is inside a mark.
#[derive(Clone)]
struct Band {
    tops: Vec<[f32; 4]>,
    bottoms: Vec<[f32; 4]>,
}

impl DrawContext<'_> {
    pub fn draw_mark(&self, canvas: &mut Canvas, mark: &Mark) {
        if mark.opacity * mark.floor_share >= 1.0 {
            for band in self.bands(&mark.edges, canvas.reach()) {
                self.fill_band(canvas, &band, mark);
            }
        }
        let half_width = HALF_WIDTH * mark.weight * mark.floor_share;
        if half_width > 0.0 {
            let colour = canvas.colour_scheme.of(mark.colour);
            // A straight line curves in the panorama, and most tightly near the eye.
            let longest = |from: Vec2| (from.distance(self.camera.eye) * 0.08).max(0.05);
            mark.trace(DASH_TILES, longest, |from, to| {
                self.segment(canvas, from.extend(0.0), to.extend(0.0), half_width, colour);
            });
        }
    }

    /// Each column in which an edge is crossed, with the bits of the distance. They are in order of column, and then far to near.
    fn crossings(&self, edges: &[Edge], reach: Rect) -> Vec<(u16, Reverse<u32>)> {
        let (camera, width) = (self.camera, self.camera.area.width);
        let mut crossings = Vec::new();
        for edge in edges {
            let [from, to] = edge.map(|end| end - camera.eye);
            let [first, last] =
                [from, to].map(|end| (column_of(end.to_angle() - camera.heading, width) - 0.5).ceil() as i32);
            // An edge goes the short way round.
            let rightwards = (last - first).rem_euclid(width);
            let columns = if rightwards <= width / 2 {
                first..first + rightwards
            } else {
                last..last + width - rightwards
            };
            let (span, furthest) = (to - from, from.length().max(to.length()));
            let columns = columns.map(|column| if column < width { column } else { column - width });
            for column in columns.filter(|column| (reach.x..reach.right()).contains(column)) {
                let distance = from.perp_dot(span) / self.columns.direction(column).perp_dot(span);
                let distance = if distance > 0.0 { distance.at_most(furthest) } else { 0.0 };
                // The bits of floats that are not negative are in the floats' own order.
                crossings.push((column as u16, Reverse(distance.to_bits())));
            }
        }
        in_order(&crossings, width as usize)
    }

    /// There are as many bands as the most times that one ray enters the mark before it meets a wall.
    fn bands(&self, edges: &[Edge], reach: Rect) -> Vec<Band> {
        let camera = self.camera;
        let (quads, bottom) = ((camera.area.width as usize).div_ceil(4), camera.area.bottom() as f32);
        let row_at = |distance: f32| (camera.horizon + EYE_HEIGHT * camera.focal / distance).at_most(bottom);
        let mut bands: Vec<Band> = Vec::new();
        for crossings in self.crossings(edges, reach).chunk_by(|first, second| first.0 == second.0) {
            let (column, wall) = (crossings[0].0 as usize, self.columns.depth(crossings[0].0.into()));
            let distance = |&(_, Reverse(bits)): &(u16, _)| f32::from_bits(bits);
            // A crossing that is left over means that the eye is inside.
            let stretches = crossings
                .chunks(2)
                .map(|pair| [distance(&pair[0]).at_most(wall), pair.get(1).map_or(0.0, distance)]);
            let seen = stretches.map(|stretch| stretch.map(row_at)).filter(|[top, bottom]| top < bottom);
            for (number, [top, foot]) in seen.enumerate() {
                if number == bands.len() {
                    bands.push(Band { tops: vec![[bottom; 4]; quads], bottoms: vec![[0.0; 4]; quads] });
                }
                bands[number].tops.as_flattened_mut()[column] = top;
                bands[number].bottoms.as_flattened_mut()[column] = foot;
            }
        }
        bands
    }

    fn fill_band(&self, canvas: &mut Canvas, band: &Band, mark: &Mark) {
        let colour = Quad::of(canvas.colour_scheme.of(mark.colour));
        let opacity = mark.opacity * mark.floor_share / 256.0;
        let pitch = (self.camera.area.width as f32 / STRIPES).max(4.0);
        let strips = band.tops.chunks(QUADS_PER_STRIP).zip(band.bottoms.chunks(QUADS_PER_STRIP));
        for ((tops, bottoms), left) in strips.zip((0..).step_by(4 * QUADS_PER_STRIP)) {
            let top = tops.as_flattened().iter().copied().fold(f32::MAX, f32::at_most);
            let bottom = bottoms.as_flattened().iter().copied().fold(0.0, f32::at_least);
            let strip = Rect::spanning(left, top as i32, left + 4 * tops.len() as i32, bottom.ceil() as i32);
            for (_, y, row) in canvas.rows_mut(strip) {
                let y = y as f32;
                shade_row(row, |quad, under| {
                    let covered = f32x4::from(bottoms[quad]).fast_min(f32x4::splat(y + 1.0))
                        - f32x4::from(tops[quad]).fast_max(f32x4::splat(y));
                    let mut share = covered * opacity;
                    if mark.is_hatched {
                        let x = f32x4::from([0.0, 1.0, 2.0, 3.0]) + (left + 4 * quad as i32) as f32;
                        share *= hatching(x, y, pitch);
                    }
                    under.mixed(colour, shares(share))
                });
            }
        }
    }
}
