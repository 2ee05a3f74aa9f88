//! Smoke, as a volume. Rays are marched through it on a coarse grid, which is then stretched over the frame.

use glam::{Vec2, Vec3, Vec3A};
use wide::u32x4;

use super::Stretch;
use crate::render::fields::swirl::{HEIGHTS, Swirl, drift, eased};
use crate::render::fields::{Air, Spread};
use crate::render::paint::{Canvas, Colour, Limit, Quad, Rect, shade_row};
use crate::render::panorama::DrawContext;
use crate::render::panorama::camera::{EYE_HEIGHT, WALL_HEIGHT};
use crate::sim::View;

/// The grid has this many columns, whatever the frame's size.
const GRID_COLUMNS: i32 = 240;
/// The share of the light that a tile of thick smoke would stop at first.
const THICK: f32 = 5.0;
/// The same for a field that does not blind this body.
const THIN: f32 = 0.3;
const BILLOWS_PER_TILE: f32 = 2.2;
/// Smoke thins within this many tiles of the eye, so that from inside a little of the floor still shows.
const THINS_WITHIN: f32 = 1.8;
/// Smoke shows in at least this light, so that it can be told from the dark.
const LEAST_LIGHT: Colour = Colour(0x343438);
/// A ray stops once less than this share of the light gets through.
const OPAQUE: f32 = 0.02;

/// What a ray has gathered: its light, and how much still gets through.
#[derive(Clone, Copy)]
struct Gathered {
    light: Vec3A,
    clear: f32,
}

/// The coarse picture of a cloud.
struct Grid {
    /// In pixels, both ways.
    pitch: i32,
    rows: usize,
    /// Column after column. The top byte is coverage, which the colour is already multiplied by.
    texels: Vec<u32>,
}

fn density(spread: &Spread, view: &View) -> f32 {
    let spec = &view.rules[spread.kind];
    if spec.blinds && !spec.spares.contains(&view.rules[view.rig.kind].id) { THICK } else { THIN }
}

impl DrawContext<'_> {
    pub fn draw_clouds(&self, canvas: &mut Canvas, view: &View) {
        for spread in self.fields {
            let Some(Air::Cloud { colour }) = spread.look.air else { continue };
            let area = self.camera.area.within(canvas.clip());
            let pitch = (self.camera.area.width / GRID_COLUMNS).max(2);
            let (columns, rows) = ((area.width / pitch + 2) as usize, (area.height / pitch + 2) as usize);
            let mut grid = Grid { pitch, rows, texels: vec![0; columns * rows] };
            let stretches = self.stretches(spread, pitch);
            let mut gathered = Vec::new();
            for (column, texels) in grid.texels.chunks_exact_mut(rows).enumerate() {
                let stretch = stretches[column % stretches.len()];
                let x = column as i32 * pitch;
                let is_in_reach = x + pitch > canvas.reach().x && x - pitch < canvas.reach().right();
                if is_in_reach && stretch.near < stretch.far {
                    gathered.clear();
                    gathered.resize(rows, Gathered { light: Vec3A::ZERO, clear: 1.0 });
                    self.march(x, pitch, stretch, spread, density(spread, view), &mut gathered);
                    for (texel, ray) in texels.iter_mut().zip(&gathered).filter(|(_, ray)| ray.clear < 1.0) {
                        let coverage = ((1.0 - ray.clear) / (1.0 - OPAQUE) * 255.0).at_most(255.0) as u32;
                        *texel =
                            Colour::from_vec3(Vec3::from(ray.light) * colour.to_vec3()).0 | coverage << 24;
                    }
                }
            }
            self.stretch_cloud(canvas, area, &grid);
        }
    }

    /// Follows the rays of one column, near to far. They share each step's place on the deck, and differ in height.
    fn march(
        &self,
        x: i32,
        pitch: i32,
        stretch: Stretch,
        spread: &Spread,
        density: f32,
        rays: &mut [Gathered],
    ) {
        let (camera, swirl) = (self.camera, Swirl::get());
        let (direction, end) = (self.columns.direction(x), stretch.far.min(self.columns.depth(x)));
        let (blown, risen) = (drift(self.now_ticks, 0.008), drift(self.now_ticks, -0.022));
        let horizon = (camera.horizon - camera.area.y as f32) / pitch as f32;
        let mut next = 0.1;
        // Every column steps from the eye, so that neighbours sample alike.
        while next < end {
            let step = (0.13_f32 + 0.03 * next).at_most(end - next + 0.001);
            let distance = next + step / 2.0;
            next += step;
            let point = camera.eye + direction * distance;
            let cover = if distance < stretch.near { 0.0 } else { spread.cover.at(point) };
            if cover < 0.1 {
                continue;
            }
            let nearness = (distance / THINS_WITHIN).at_most(1.0);
            let stops = density * step * cover * cover * nearness;
            let light = self.room_light(point, distance).or(LEAST_LIGHT.scaled(camera.visibility(distance)));
            let light = Vec3A::from(light.to_vec3()) * 2.0;
            let billows = swirl.column(Vec2::new(0.8, 0.6).rotate(point) * BILLOWS_PER_TILE + blown);
            let tiles_per_row = distance * pitch as f32 / camera.focal;
            let row_of = |height: f32| horizon + (EYE_HEIGHT - height) / tiles_per_row;
            let (top, foot) = (row_of(WALL_HEIGHT), row_of(0.0));
            let rows = top.max(0.0) as usize..((foot + 1.0) as usize + 1).min(rays.len());
            let mut clearest = 0.0_f32;
            for row in rows {
                let ray = &mut rays[row];
                if ray.clear < OPAQUE {
                    continue;
                }
                let height = EYE_HEIGHT + (horizon - row as f32) * tiles_per_row;
                let lattice = height * BILLOWS_PER_TILE * 1.3 + risen + HEIGHTS as f32;
                let (level, between) = (lattice as i32 as usize, lattice - lattice as i32 as f32);
                let (below, above) = (billows[level % HEIGHTS], billows[level.wrapping_add(1) % HEIGHTS]);
                let billow = below + (above - below) * eased(between);
                let inside = ((row as f32 - top).at_most(foot - row as f32) + 0.5).clamp(0.0, 1.0);
                let thickness = ((cover + billow - 0.85) * 4.0).clamp(0.0, 2.0 * billow + 0.3);
                let stopped = ray.clear * (stops * thickness * inside).at_most(1.0);
                // A billow is lit from above: it is bright where the smoke thins upwards.
                let slope = (below - above) * between * (1.0 - between);
                let shade = 0.42 + 0.5 * billow + 1.7 * slope + 0.08 * height;
                ray.light += light * (stopped * shade.at_least(0.15));
                ray.clear -= stopped;
                clearest = clearest.at_least(ray.clear);
            }
            if clearest < OPAQUE {
                return;
            }
        }
    }

    fn stretch_cloud(&self, canvas: &mut Canvas, area: Rect, &Grid { pitch, rows, ref texels }: &Grid) {
        /// Two columns whose walls are more than this many tiles apart are on either side of a corner.
        const CORNER: f32 = 0.7;
        let share_of_next = |x: i32| {
            let first = x - x % pitch;
            let [own, before, after] = [x, first, first + pitch].map(|x| self.columns.depth(x));
            match (after - before).abs() > CORNER {
                true if (own - before).abs() < (own - after).abs() => 0,
                true => 256,
                false => (x % pitch * 256 / pitch) as u32,
            }
        };
        let shares: Vec<u32> = (0..area.width).map(share_of_next).collect();
        let widened = |row: usize| {
            let mut wide = vec![[0; 4]; shares.len().div_ceil(4)];
            let bands = wide.as_flattened_mut().chunks_mut(pitch as usize).zip(shares.chunks(pitch as usize));
            for (column, (pixels, shares)) in bands.enumerate() {
                let (left, right) = (texels[column * rows + row], texels[(column + 1) * rows + row]);
                if left | right != 0 {
                    for (pixel, &share) in pixels.iter_mut().zip(shares) {
                        *pixel = Colour(left).mixed(Colour(right), share).0;
                    }
                }
            }
            wide
        };
        let mut lower = widened(0);
        for row in 0..rows - 1 {
            let upper = std::mem::replace(&mut lower, widened(row + 1));
            let is_smoky = |&quad: &usize| upper[quad] != [0; 4] || lower[quad] != [0; 4];
            let Some(first) = (0..upper.len()).find(is_smoky) else { continue };
            let last = (0..upper.len()).rfind(is_smoky).unwrap_or(first);
            let top = area.y + row as i32 * pitch;
            for (left, y, pixels) in
                canvas.rows_mut(Rect::spanning(4 * first as i32, top, 4 * last as i32 + 4, top + pitch))
            {
                let share = u32x4::splat(((y - top) * 256 / pitch) as u32);
                let (upper, lower) = (&upper[left as usize / 4..], &lower[left as usize / 4..]);
                shade_row(pixels, |quad, under| {
                    let smoke = Quad(upper[quad].into()).mixed(Quad(lower[quad].into()), share);
                    under.scaled(u32x4::splat(256) - (smoke.0 >> 24) - (smoke.0 >> 31)).plus(smoke)
                });
            }
        }
    }

    /// The share of a light at `at` that shows through the smoke, from 0 to 1.
    pub fn clearness(&self, at: Vec2, view: &View) -> f32 {
        const STEP: f32 = 0.4;
        /// A light shows through more smoke than a surface does.
        const PIERCING: f32 = 0.3;
        let eye = self.camera.eye;
        let steps = (eye.distance(at) / STEP) as u32;
        let depth = |spread: &Spread| {
            let covers = (1..steps).map(|step| spread.cover.at(eye.lerp(at, step as f32 / steps as f32)));
            covers.map(|cover| cover * cover).sum::<f32>() * STEP * density(spread, view)
        };
        let clouds = self.fields.iter().filter(|spread| matches!(spread.look.air, Some(Air::Cloud { .. })));
        (-PIERCING * clouds.map(depth).sum::<f32>()).exp()
    }
}
