//! The layers that sensors add, and what damage does to them.

use std::f32::consts::TAU;

use glam::Vec2;
use wide::u32x4;

use super::DrawContext;
use super::camera::{EYE_HEIGHT, WALL_HEIGHT, column_of, plane};
use super::columns::BLOCK;
use crate::noise::{jitter, scramble};
use crate::render::paint::{Canvas, Colour, Limit, Quad, Rect, palette, shade_row, shares};
use crate::rules::Sense;
use crate::sim::View;

/// LIDAR draws this many lines up a wall, and a ring on the floor this often, in tiles.
const WALL_LINES: i32 = 12;
const RING_SPACING: f32 = 0.4;
/// The number of bearings that LIDAR samples.
const BEAMS: i32 = 640;
const TICKS_PER_SWEEP: f32 = 75.0;
/// When optics work too, LIDAR shows only where the light is less than this.
const FADES_AT_LIGHT: u8 = 30;
const FOG: Colour = Colour(0x9cacac);
const SNOW: Colour = Colour(0xd0e0f0);

/// The colour of a return from this share of the LIDAR's range.
pub fn echo_colour(share: f32) -> Colour {
    let (near, middle, far) = (Colour(0xe8fff4), Colour(0x30d0b0), Colour(0x0c2c48));
    let share = share.clamp(0.0, 1.0);
    if share < 0.35 {
        near.mixed(middle, (share / 0.35 * 256.0) as u32)
    } else {
        middle.mixed(far, ((share - 0.35) / 0.65 * 256.0) as u32)
    }
}

impl DrawContext<'_> {
    /// Fills the view for a player without optics: black, with the walls faintly visible.
    pub fn fill_void(&self, canvas: &mut Canvas, view: &View) {
        let camera = self.camera;
        let range = view.rig.output.senses.shape_range(&view.rules).to_num::<f32>();
        let wall = |x: i32| {
            let depth = self.columns.depth(x);
            let slant =
                (self.columns.depth(x + 1) - depth).abs().min((self.columns.depth(x - 1) - depth).abs())
                    * camera.focal
                    / depth;
            (
                depth,
                echo_colour(depth / range)
                    .scaled(((1.0 - depth / range).max(0.0) * 40.0 / (1.0 + 0.5 * slant)) as u32)
                    .0,
            )
        };
        let walls: Vec<(f32, u32)> = (0..camera.area.width).map(wall).collect();
        for (left, y, pixels) in canvas.rows_mut(camera.area) {
            let below_horizon = y as f32 + 0.5 - camera.horizon;
            let distance = camera.focal
                * if below_horizon > 0.0 { EYE_HEIGHT } else { WALL_HEIGHT - EYE_HEIGHT }
                / below_horizon.abs();
            for (pixel, &(depth, colour)) in pixels.iter_mut().zip(&walls[left as usize..]) {
                *pixel = if depth <= distance { colour } else { 0 };
            }
        }
    }

    /// Points on the walls and rings on the floor, wherever optics show nothing.
    pub fn draw_lidar(&self, canvas: &mut Canvas, view: &View) {
        let camera = self.camera;
        let senses = &view.rig.output.senses;
        let has_optics = view.has(Sense::Optics);
        if has_optics && !view.has(Sense::Lidar) {
            return;
        }
        let range = senses.shape_range(&view.rules).to_num::<f32>();
        let damage = 1.0 - f32::from(senses[Sense::Lidar].integrity_pct) / 100.0;
        let size = (camera.area.width / 900).max(1);
        let beams = BEAMS.min(camera.area.width / 2);
        // As a share of the way across the panorama.
        let sweep = (view.tick as f32 / TICKS_PER_SWEEP - camera.heading / TAU + 0.5).rem_euclid(1.0);
        for beam in 0..beams {
            let x = beam * camera.area.width / beams;
            let random = |salt| jitter([beam as u32, self.noise_seed(view.tick / 3), salt]);
            if x + size <= canvas.reach().x || x >= canvas.reach().right() || random(0).abs() < damage * 0.6 {
                continue;
            }
            let block = &self.columns.blocks[x as usize / BLOCK];
            let lane = x as usize % BLOCK;
            let direction = Vec2::new(block.east[lane], block.south[lane]);
            let depth = block.depth[lane].at_most(self.columns.pane_depth(x));
            let since_sweep = (sweep - x as f32 / camera.area.width as f32 + 1.0).fract();
            let wobble = random(1) * damage * 0.08;
            let strength = |distance: f32| {
                if !has_optics {
                    return 1.0 - 0.45 * since_sweep;
                }
                let light = self.decor.light.sample(camera.eye + direction * distance.at_most(depth - 0.42));
                let [blue, green, red, _] = light.0.to_le_bytes();
                f32::from(FADES_AT_LIGHT.saturating_sub(red.max(green).max(blue)))
                    * (0.5 / f32::from(FADES_AT_LIGHT))
            };
            let mut plot = |distance: f32, height: f32, strength: f32| {
                let y = camera.horizon + (EYE_HEIGHT - height + wobble) * camera.focal / distance;
                let colour = echo_colour(distance / range).scaled((strength * 256.0) as u32);
                canvas.shade(Rect::new(x, y as i32, size, size), |_, _, under| under.or(colour));
            };
            for ring in
                (2..).map(|ring| ring as f32 * RING_SPACING).take_while(|&ring| ring < depth.at_most(range))
            {
                let ring_strength = strength(ring);
                if ring_strength >= 0.01 {
                    plot(ring, 0.0, 0.7 * ring_strength);
                }
            }
            let wall_strength = strength(depth);
            if depth < range && wall_strength >= 0.01 {
                for line in 0..=WALL_LINES {
                    plot(depth, WALL_HEIGHT * line as f32 / WALL_LINES as f32, wall_strength);
                }
            }
        }
    }

    /// A seed for noise that changes with every `beat`. With reduced flashing it never changes.
    pub fn noise_seed(&self, beat: u32) -> u32 {
        if self.is_calm { 0 } else { beat }
    }

    /// Banks of fog that drift over the whole view, while it blinds the player's optics. LIDAR shows through them.
    pub fn draw_own_fog(&self, canvas: &mut Canvas, view: &View) {
        const BANKS: u32 = 22;
        let thickness = f32::from(u8::from(view.is_fogged));
        if thickness == 0.0 {
            return;
        }
        let area = self.camera.area;
        let size = Vec2::new(area.width as f32, area.height as f32);
        canvas.tint(area, FOG.scaled(90), (thickness * 170.0) as u32);
        for bank in 0..BANKS {
            let random = |salt| jitter([bank, salt]);
            let bearing = TAU * bank as f32 / BANKS as f32 + self.now_ticks * 0.004 * random(0);
            let x = column_of(bearing - self.camera.heading, area.width);
            let centre = Vec2::new(x, self.camera.horizon + 0.42 * size.y * random(1));
            let radii = size * Vec2::new(0.1 + 0.03 * random(2), 0.26 + 0.08 * random(3));
            for shift in self.camera.seam_shifts() {
                canvas.shade_ellipse(centre + Vec2::X * shift as f32, radii, |under, depth| {
                    under.mixed(Quad::of(FOG), shares(depth * depth * 0.36 * thickness))
                });
            }
        }
    }

    /// The static of a last chance. It closes in from above and below, and leaves the horizon clear to choose a body by.
    pub fn draw_last_chance(&self, canvas: &mut Canvas, view: &View) {
        let (Some(chance), Some(ladder)) = (view.last_chance, &view.rules.tuning.ladder) else { return };
        let area = self.camera.area;
        if self.is_calm {
            return self.draw_edge_lines(canvas, 0, area.width, palette::WHITE, 1.0);
        }
        let left = f32::from(chance.ticks_left) / f32::from(ladder.static_ms.ticks().max(1));
        let (grain, beat) = ((area.width / 640).max(1) as usize, view.tick / 2);
        let (mut greys, mut greys_row) = (vec![[0; 4]; (area.width as usize).div_ceil(4)], None);
        for (_, y, pixels) in canvas.rows_mut(area) {
            let from_horizon = (y as f32 - self.camera.horizon).abs() / (area.height as f32 / 2.0);
            let row = y as u32 / grain as u32;
            let band = 1.0 + 0.35 * jitter([row / 3, beat]);
            let snow = ((from_horizon - 0.55 + 0.35 * left) * band * 230.0).clamp(14.0, 190.0) as u32;
            if greys_row.replace(row) != Some(row) {
                for (flake, column) in greys.as_flattened_mut().chunks_mut(2 * grain).zip(0..) {
                    flake.fill(SNOW.scaled(scramble([column, row, beat]) & 255).0);
                }
            }
            shade_row(pixels, |quad, under| under.mixed(Quad(greys[quad].into()), u32x4::splat(snow)));
        }
    }

    /// Draws the torn rows and the snow of damaged optics.
    pub fn draw_static(&self, canvas: &mut Canvas, view: &View) {
        let area = self.camera.area;
        let optics = view.rig.output.senses[Sense::Optics];
        let damage = if view.has(Sense::Optics) { 100 - u32::from(optics.integrity_pct) } else { 0 };
        let random = |number: u32, salt: u32, bound: i32| {
            (scramble([self.noise_seed(view.tick / 2), number, salt]) % bound.max(1) as u32) as i32
        };
        for tear in 0..damage / 12 {
            let band = Rect::new(
                0,
                area.y + random(tear, 0, area.height),
                area.width,
                1 + random(tear, 1, area.height / 60),
            );
            let shift = random(tear, 2, area.width / 60) as usize;
            for (_, _, pixels) in canvas.rows_mut(band) {
                pixels.rotate_right(shift);
            }
        }
        for flake in 0..damage * damage / 5 {
            let streak = Rect::new(
                random(flake, 3, area.width),
                area.y + random(flake, 4, area.height),
                2 + random(flake, 5, area.width / 70),
                (area.width / 900).max(1),
            );
            canvas.tint(streak, if flake % 2 == 0 { palette::TEXT } else { palette::BLACK }, 110);
        }
    }

    /// Radar's contacts, and the droids that have been tracked, show through whatever hides them.
    pub fn draw_blips(&self, canvas: &mut Canvas, view: &View) {
        let unit = self.camera.focal / 300.0;
        let is_in_sight = |pos| view.contacts.iter().any(|contact| contact.body.pos == pos);
        let tracked = view.trails.iter().map(|trail| trail.pos).filter(|&pos| !is_in_sight(pos));
        for blip in view.blips.iter().copied().chain(tracked) {
            let point = self.camera.project(plane(blip).extend(EYE_HEIGHT));
            let radius = (point.scale * 0.22).clamp(5.0 * unit, 22.0 * unit);
            for at in self.camera.seam_shifts().map(|shift| point.at + Vec2::X * shift as f32) {
                canvas.ring(at, radius, unit, palette::VIOLET);
                canvas.regular_polygon(at, radius * 0.3, 4, palette::VIOLET);
            }
        }
    }
}
