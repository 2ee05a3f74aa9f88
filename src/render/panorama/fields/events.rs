//! The passing effects of fields: a splash, steam, and a shock that crackles over a pool.

use glam::{Vec2, Vec3};

use crate::math::Cell;
use crate::noise::{jitter, scramble};
use crate::render::fields::FieldLook;
use crate::render::lights::LIGHTS;
use crate::render::paint::{Canvas, Colour, palette};
use crate::render::panorama::DrawContext;
use crate::render::panorama::camera::plane;
use crate::render::panorama::lines::{hop, round};
use crate::rules::{FieldKind, Layer, Rules};
use crate::story::Effect;

const STEAM: Colour = Colour(0xe0e8ec);
/// A shock is drawn on at most this many tiles, the nearest to where it came in.
const MOST_SHOCKED: usize = 96;

impl DrawContext<'_> {
    /// Drops of what lies on the floor, or billows of what fills the air.
    pub fn draw_spill(
        &self,
        canvas: &mut Canvas,
        effect: &Effect,
        field: FieldKind,
        age: f32,
        rules: &Rules,
    ) {
        let (at, colour) = (plane(effect.at), FieldLook::of(field, rules).spray());
        if rules[field].layer == Layer::Air {
            return self.draw_billows(canvas, effect, colour, age);
        }
        for drop in 0..40 {
            let random = |salt| jitter([effect.seed(), drop, salt]);
            let point = |age: f32| {
                let height = (1.0 - age) * 0.5 + hop(age) * (0.3 + 0.25 * random(2));
                round(at, age * (1.0 + 0.7 * random(0)), random(1), height)
            };
            self.wisp(
                canvas,
                point((age - 0.07).max(0.0)),
                point(age),
                0.012,
                colour,
                2.0 * (1.0 - age).min(0.5),
            );
        }
    }

    pub fn draw_steam(&self, canvas: &mut Canvas, effect: &Effect, age: f32) {
        self.draw_billows(canvas, effect, STEAM, age);
    }

    fn draw_billows(&self, canvas: &mut Canvas, effect: &Effect, colour: Colour, age: f32) {
        for puff in 0..6 {
            let random = |salt| jitter([effect.seed(), puff, salt]);
            let at =
                round(plane(effect.at), 0.15 + 0.4 * age, random(0), 0.2 + age * (0.7 + 0.4 * random(1)));
            let opacity = hop(age.sqrt()) * if self.is_calm { 0.15 } else { 0.4 };
            self.puff(canvas, at, 0.2 + 0.22 * age, colour, opacity);
        }
    }

    /// Lightning from tile to tile of the pool, and up the legs of whoever stands in it.
    pub fn draw_conduction(&self, canvas: &mut Canvas, effect: &Effect, age: f32) {
        let (beat, left) = (self.noise_seed((self.now_ticks / 2.0) as u32), (1.0 - age).sqrt());
        let node = |cell: Cell| {
            let random = |salt| jitter([cell.x as u32, cell.y as u32, beat, salt]);
            (plane(cell.centre()) + Vec2::new(random(0), random(1)) * 0.35).extend(0.05)
        };
        for (cell, from) in self.shocked_tiles(effect.at.cell()) {
            let (seed, end) = (scramble([cell.x as u32, cell.y as u32, beat]), node(cell));
            let fork = end + Vec3::new(jitter([seed, 0]), jitter([seed, 1]), 1.2 + jitter([seed, 2])) * 0.3;
            for ends in [[node(from), end], [end, fork]] {
                self.lightning(canvas, ends, seed, 0.02 * left, LIGHTS.arc);
                self.lightning(canvas, ends, seed, 0.006 * left, palette::WHITE);
            }
            if seed.is_multiple_of(3) {
                self.glow(canvas, end, 0.3, LIGHTS.arc.scaled((left * 170.0) as u32));
            }
        }
    }

    /// The pool on or beside `start`. Each tile comes with the one that the shock reaches it from.
    fn shocked_tiles(&self, start: Cell) -> Vec<(Cell, Cell)> {
        let conducts = |&cell: &Cell| {
            let mut kinds = self.scenery.square(cell).fields.kinds();
            kinds.any(|kind| self.scenery.rules()[kind].conducts.is_some())
        };
        let mut reached: Vec<_> =
            [start].into_iter().chain(start.ring()).filter(conducts).map(|cell| (cell, start)).collect();
        let mut next = 0;
        while next < reached.len() && reached.len() < MOST_SHOCKED {
            let from = reached[next].0;
            for cell in Cell::SIDES.map(|side| from + side).into_iter().filter(conducts) {
                if reached.iter().all(|&(other, _)| other != cell) {
                    reached.push((cell, from));
                }
            }
            next += 1;
        }
        reached
    }
}
