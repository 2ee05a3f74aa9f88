//! Pools, embers and frost. A glossy coat mirrors the walls and the ceiling, by reading back the pixels above it.

use std::ops::Range;

use bytemuck::cast;
use glam::Vec2;
use wide::{f32x4, u32x4};

use crate::render::fields::swirl::{Swirl, drift};
use crate::render::fields::{Coat, Spread};
use crate::render::paint::{Canvas, Colour, Limit, Quad, Rect, shade_row, shares};
use crate::render::panorama::DrawContext;
use crate::render::panorama::camera::{EYE_HEIGHT, WALL_HEIGHT};
use crate::render::panorama::layers::middle_of;
use crate::rules::TICKS_PER_SECOND;

/// Rows are filled in strips of this many columns, each only as tall as it must be.
const STRIP: usize = 32;
const QUADS: usize = STRIP / 4;
/// In tiles.
const RIM_WIDTH: f32 = 0.07;
/// Ripples are sampled this far outside a pool too, since a row that is inside may blend with those.
const RIPPLES_BEYOND_RIM: f32 = 0.1;
const SAMPLES_PER_TILE: f32 = 12.0;
const MOST_ROWS_PER_SAMPLE: i32 = 8;
/// Veins fade out by this distance, beyond which they would be finer than a row of pixels.
const VEINED_WITHIN: f32 = 9.0;
/// A ray that the floor mirrors meets the ceiling this many times as far away.
const TO_CEILING: f32 = 1.0 + WALL_HEIGHT / EYE_HEIGHT;

/// The rays of a strip's columns.
struct Strip {
    left: i32,
    /// At the edges of its quads.
    directions: [Vec2; QUADS + 1],
    walls: [f32; STRIP],
}

/// A coat along one row of a strip, at the edges of its quads. Pixels blend between those.
struct Samples {
    depths: [f32; QUADS + 1],
    /// From -1 to 1.
    ripples: [f32; QUADS + 1],
    deepest: f32,
}

impl Samples {
    #[inline(always)]
    fn towards(&self, other: &Self, share: f32) -> Self {
        let blend = |from: &[f32; QUADS + 1], to: &[f32; QUADS + 1]| {
            std::array::from_fn(|edge| from[edge] + (to[edge] - from[edge]) * share)
        };
        Self {
            depths: blend(&self.depths, &other.depths),
            ripples: blend(&self.ripples, &other.ripples),
            ..*self
        }
    }
}

#[inline(always)]
fn between(samples: &[f32; QUADS + 1], quad: usize) -> f32x4 {
    f32x4::from([0.0, 0.25, 0.5, 0.75]) * (samples[quad + 1] - samples[quad]) + samples[quad]
}

impl DrawContext<'_> {
    pub fn draw_coats(&self, canvas: &mut Canvas) {
        for spread in self.fields {
            let Some(coat) = &spread.look.coat else { continue };
            for (stretch, left) in self.stretches(spread, STRIP as i32).into_iter().zip((0..).step_by(STRIP))
            {
                if stretch.near >= stretch.far || !(canvas.reach().x..canvas.reach().right()).contains(&left)
                {
                    continue;
                }
                let strip = Strip {
                    left,
                    directions: std::array::from_fn(|edge| self.columns.direction(left + 4 * edge as i32)),
                    walls: std::array::from_fn(|column| self.columns.depth(left + column as i32)),
                };
                let far = stretch.far.min(strip.walls.into_iter().fold(0.0, f32::at_least));
                let bottom = self.floor_row(stretch.near).min(canvas.clip().bottom() as f32);
                let rows = (self.floor_row(far) as i32).max(canvas.clip().y)..bottom.ceil() as i32;
                self.coat_strip(canvas, &strip, rows, spread, coat);
            }
        }
    }

    /// Near the eye, rows are so close on the floor that only some are sampled, and the rest blend between those.
    fn coat_strip(&self, canvas: &mut Canvas, strip: &Strip, rows: Range<i32>, spread: &Spread, coat: &Coat) {
        let sample = |y: i32| self.sample_coat(strip, self.floor_distance(y), spread, coat);
        let (mut top, mut upper) = (rows.start, sample(rows.start));
        while top < rows.end {
            let rows_per_tile = EYE_HEIGHT * self.camera.focal / self.floor_distance(top).powi(2);
            let gap = ((rows_per_tile / SAMPLES_PER_TILE) as i32).clamp(1, MOST_ROWS_PER_SAMPLE);
            let lower = sample(top + gap);
            if upper.deepest.at_least(lower.deepest) > 0.0 {
                for y in top..(top + gap).min(rows.end) {
                    self.coat_row(
                        canvas,
                        strip,
                        y,
                        &upper.towards(&lower, (y - top) as f32 / gap as f32),
                        coat,
                    );
                }
            }
            (top, upper) = (top + gap, lower);
        }
    }

    #[inline(always)]
    fn floor_distance(&self, y: i32) -> f32 {
        EYE_HEIGHT * self.camera.focal / (y as f32 + 0.5 - self.camera.horizon)
    }

    #[inline(always)]
    fn floor_row(&self, distance: f32) -> f32 {
        self.camera.horizon + EYE_HEIGHT * self.camera.focal / distance
    }

    fn coat_row(&self, canvas: &mut Canvas, strip: &Strip, y: i32, samples: &Samples, coat: &Coat) {
        let camera = self.camera;
        let distance = self.floor_distance(y);
        let mirrored = (coat.gloss > 0.0).then(|| self.mirrored(canvas, strip, y, distance, samples));
        let glow = Colour(0x808080).scaled((coat.glow * camera.visibility(distance) as f32) as u32);
        let light = |edge: usize| {
            let short_of_the_wall = distance.at_most(strip.walls[(4 * edge).min(STRIP - 1)] - 0.1);
            self.room_light(camera.eye + strip.directions[edge] * short_of_the_wall, distance).or(glow)
        };
        let (left_light, right_light) = (Quad::of(light(0)), Quad::of(light(QUADS)));
        let rows_per_tile = EYE_HEIGHT * camera.focal / (distance * distance);
        let sharpness = rows_per_tile.clamp(6.0, 45.0);
        let veins = coat.veins * (1.0 - distance / VEINED_WITHIN).at_least(0.0);
        // A liquid mirrors more at a glancing angle.
        let gloss = coat.gloss * (0.5 + 0.12 * distance).at_most(1.0);
        let walls: [f32x4; QUADS] = cast(strip.walls);
        let (accent, tinge) = (Quad::of(coat.accent), Quad::of(coat.tinge.unwrap_or(coat.accent)));
        for (_, _, row) in canvas.rows_mut(Rect::new(strip.left, y, STRIP as i32, 1)) {
            shade_row(row, |quad, under| {
                let (depth, ripple) = (between(&samples.depths, quad), between(&samples.ripples, quad));
                let covered = (depth * sharpness).fast_min((walls[quad] - distance) * rows_per_tile + 0.5);
                let covered = covered.fast_min(f32x4::ONE);
                let vein = (1.0 - ripple.abs() * 5.0).fast_max(f32x4::ZERO);
                let rim = (1.5 - depth / RIM_WIDTH).fast_min(f32x4::ONE) * coat.rim;
                let bright = (vein * vein * veins + (ripple + 0.6) * (0.2 * veins)).fast_max(rim);
                let accent = accent.mixed(tinge, shares(ripple * 3.0 + 0.5));
                let light = left_light.mixed(right_light, u32x4::splat((quad * 256 / QUADS) as u32));
                let mut colour =
                    Quad::of(coat.colour).mixed(accent, shares(bright)).lit_by(light, u32x4::ZERO);
                if let Some(mirrored) = &mirrored {
                    let image = Quad(mirrored[quad].into());
                    // Squaring the image leaves its lights, which gleam.
                    let lights = image.lit_by(image.scaled(u32x4::splat(128)), u32x4::ZERO);
                    colour = colour
                        .mixed(image, shares(f32x4::splat(gloss * 0.8)))
                        .plus(lights.scaled(shares(f32x4::splat(gloss * 1.2))));
                }
                under.mixed(colour, shares(covered * (bright * (0.4 * (1.0 - coat.opacity)) + coat.opacity)))
            });
        }
    }

    #[inline(always)]
    fn sample_coat(&self, strip: &Strip, distance: f32, spread: &Spread, coat: &Coat) -> Samples {
        let mut samples = Samples { depths: [0.0; _], ripples: [0.0; _], deepest: f32::MIN };
        for (depth, &direction) in samples.depths.iter_mut().zip(&strip.directions) {
            *depth = spread.cover.depth(self.camera.eye + direction * distance);
            samples.deepest = samples.deepest.at_least(*depth);
        }
        if samples.deepest < -RIPPLES_BEYOND_RIM {
            return samples;
        }
        let (swirl, moved) = (Swirl::get(), drift(self.now_ticks, coat.flow / TICKS_PER_SECOND as f32));
        for (ripple, &direction) in samples.ripples.iter_mut().zip(&strip.directions) {
            let point = self.camera.eye + direction * distance;
            // Two layers cross at a slant, so that neither's lattice shows.
            *ripple = swirl.at(point * 2.3 + moved) - swirl.at(Vec2::new(2.6, 1.7).rotate(point) - moved);
        }
        samples
    }

    /// What each pixel of a row would show if the floor were a rippled mirror.
    #[inline(always)]
    fn mirrored(
        &self,
        canvas: &Canvas,
        strip: &Strip,
        y: i32,
        distance: f32,
        samples: &Samples,
    ) -> [[u32; 4]; QUADS] {
        let camera = self.camera;
        let on_ceiling = f32x4::splat(
            camera.horizon - (WALL_HEIGHT - EYE_HEIGHT) * camera.focal / (distance * TO_CEILING),
        );
        let (top, wobble) =
            (f32x4::splat(canvas.clip().y as f32), camera.focal * 0.035 / distance.at_least(1.0));
        let middle = middle_of(canvas);
        let (first, end) = if strip.left < middle { (0, middle) } else { (middle, canvas.size().width) };
        let walls: [f32x4; QUADS] = cast(strip.walls);
        let mut image = [[0; 4]; QUADS];
        for (quad, image) in image.iter_mut().enumerate() {
            let foot = EYE_HEIGHT * camera.focal / walls[quad] + camera.horizon;
            let sees_ceiling = walls[quad].simd_gt(f32x4::splat(distance * TO_CEILING));
            let ripple = between(&samples.ripples, quad) * wobble;
            let rows = sees_ceiling.select(on_ceiling, foot * 2.0 - y as f32) + ripple;
            let rows = rows.fast_min(foot.fast_min(f32x4::splat(y as f32)) - 1.0).fast_max(top);
            let (rows, shifts) = (rows.fast_trunc_int().to_array(), ripple.fast_trunc_int().to_array());
            for lane in 0..4 {
                let x = (strip.left + (4 * quad + lane) as i32 + shifts[lane]).max(first).min(end - 1);
                image[lane] = canvas.pixel(x, rows[lane]);
            }
        }
        image
    }
}
