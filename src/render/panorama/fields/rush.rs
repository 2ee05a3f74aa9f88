//! The air that rushes to a breach: streaks, wisps and tumbling litter.

use glam::{Vec2, Vec3};

use crate::deck::Tile;
use crate::math::Cell;
use crate::noise::{jitter, scramble};
use crate::render::fields::{Air, course};
use crate::render::paint::{Canvas, Colour};
use crate::render::panorama::DrawContext;
use crate::render::panorama::camera::{WALL_HEIGHT, plane};

const MOTES_PER_TILE: u32 = 5;
/// A mote flies this many tiles, in this many ticks, and then starts again.
const FLIGHT_TILES: f32 = 3.0;
const FLIGHT_TICKS: f32 = 17.0;
const STREAK_TILES: f32 = 0.7;
const BREACH_HEIGHT: f32 = 0.92;
const LITTER: [Colour; 4] = [Colour(0xe8e4d8), Colour(0x8c949e), Colour(0xc87840), Colour(0x50565e)];

/// The way from one tile out through the breach.
struct Course(Vec<Vec2>);

impl Course {
    /// The point that is `flown` tiles along it. It cuts the corners of the steps from tile to tile.
    fn at(&self, flown: f32) -> Vec2 {
        let on_steps = |flown: f32| {
            let flown = flown.clamp(0.0, self.length());
            let step = (flown as usize).min(self.0.len().saturating_sub(2));
            self.0[step].lerp(self.0[(step + 1).min(self.0.len() - 1)], flown - step as f32)
        };
        let reach = (self.length() - flown).clamp(0.0, 1.0);
        (on_steps(flown - reach) + on_steps(flown) + on_steps(flown + reach)) / 3.0
    }

    fn length(&self) -> f32 {
        (self.0.len() - 1) as f32
    }
}

impl DrawContext<'_> {
    pub fn draw_rush(&self, canvas: &mut Canvas) {
        for spread in self.fields {
            let Some(Air::Rush { colour }) = spread.look.air else { continue };
            for &(cell, amount) in &spread.tiles {
                let course = self.course_from(cell);
                for mote in 0..(MOTES_PER_TILE as f32 * (0.4 + 0.6 * amount)) as u32 {
                    self.draw_mote(
                        canvas,
                        &course,
                        scramble([cell.x as u32, cell.y as u32, mote]),
                        mote,
                        colour,
                    );
                }
            }
        }
    }

    fn course_from(&self, cell: Cell) -> Course {
        let mut points: Vec<Vec2> = course(cell, self.scenery).collect();
        let end = points[points.len() - 1];
        let source = Cell::new(end.x as i32, end.y as i32);
        let is_hull = |&side: &Cell| self.scenery.square(source + side).tile == Tile::Hull;
        let outwards = self.decor.openings.side_of(source).or_else(|| Cell::SIDES.into_iter().find(is_hull));
        points.push(end + outwards.map_or(Vec2::ZERO, |side| plane(side.corner()) * 0.55));
        Course(points)
    }

    fn draw_mote(&self, canvas: &mut Canvas, course: &Course, seed: u32, number: u32, colour: Colour) {
        let pace = if self.is_calm { 0.4 } else { 1.0 } / FLIGHT_TICKS;
        let cycles = self.now_ticks * pace + jitter([seed]).abs();
        let (age, random) = (cycles.fract(), |salt| jitter([seed, cycles as u32, salt]));
        let at = |flown: f32| {
            // Motes start all over the room, and close in on the breach.
            let apart = 0.3 + 0.7 * ((course.length() - flown) / 2.5).clamp(0.0, 1.0);
            let height = BREACH_HEIGHT + 0.85 * random(2) * apart;
            (course.at(flown) + Vec2::new(random(0), random(1)) * 0.5 * apart)
                .extend(height.min(WALL_HEIGHT - 0.05))
        };
        let flown = FLIGHT_TILES.min(course.length()) * age * (0.5 + 0.5 * age);
        let (head, strength) = (at(flown), (4.0 * age * (1.0 - age)).sqrt());
        if number == 0 && seed.is_multiple_of(2) {
            return self.draw_litter(canvas, head, seed, strength, random(3) * 14.0 * age);
        }
        if number == 1 && course.length() < 4.0 {
            self.puff(canvas, head, 0.1 + 0.07 * (course.length() - flown), colour, 0.16 * strength);
        }
        const PIECES: u8 = 3;
        let mut to = head;
        for piece in 1..=PIECES {
            let behind = f32::from(piece) / f32::from(PIECES);
            let from = at((flown - STREAK_TILES * behind).max(0.0));
            if from.distance_squared(to) > 1e-5 {
                self.wisp(canvas, from, to, 0.004, colour, strength * (1.0 - 0.75 * behind));
            }
            to = from;
        }
    }

    /// A scrap that has turned by `turn` radians.
    fn draw_litter(&self, canvas: &mut Canvas, at: Vec3, seed: u32, size: f32, turn: f32) {
        let point = self.camera.project(at);
        if point.distance < 0.5 || point.distance > self.columns.depth(point.at.x as i32) {
            return;
        }
        let half = Vec2::new(0.055, 0.012 + 0.03 * (turn * 1.3).sin().abs()) * size * point.scale;
        let light = self.figure_light(at.truncate()).scaled((210.0 + 46.0 * turn.cos()) as u32);
        let colour = LITTER[(seed >> 8) as usize % LITTER.len()].lit_by(light);
        canvas.slab(point.at, Vec2::from_angle(turn), half, colour);
    }
}
