//! Flames: a loop of pictures that stand on each burning tile, and their light on the room.

use glam::{Vec2, Vec3};

use crate::math::{self, Cell};
use crate::noise::{jitter, scramble};
use crate::render::fields::swirl::{PERIOD, Swirl, drift, eased};
use crate::render::fields::{Air, Spread};
use crate::render::paint::{Canvas, Colour};
use crate::render::panorama::DrawContext;
use crate::render::panorama::camera::{Camera, plane};
use crate::render::panorama::light::Flare;
use crate::render::panorama::sprite::Sprite;
use crate::sim::{Scenery, View};

/// The loop has a picture for each of so many ticks.
const FRAMES: u32 = 64;
/// Of the finest picture, which is a tile high.
const TEXELS: (usize, usize) = (96, 128);
const COARSEST_LEVEL: u8 = 2;
/// Where on its tile each flame stands. A far tile has only the first two.
const PLACES: [Vec2; 3] = [Vec2::new(-0.22, -0.2), Vec2::new(0.24, 0.16), Vec2::new(-0.12, 0.27)];
const FAR_TILES: f32 = 6.0;
/// Flames are lower within this many tiles of the eye, so that a player who stands in them can see a way out.
const LOWER_WITHIN: f32 = 1.6;
/// One light stands for the fire in a square of this many tiles each way.
const LIGHT_BLOCK: i32 = 3;
const MOST_LIGHTS: usize = 8;

/// A flame's edge, body and heart.
type Colours = [Colour; 3];

pub struct Flame {
    pub pos: Vec2,
    /// In tiles.
    height: f32,
    seed: u32,
    colours: Colours,
}

fn paint([edge, body, heart]: Colours, frame: u32, level: u8) -> Sprite {
    let (width, height, swirl) = (TEXELS.0 >> level, TEXELS.1 >> level, Swirl::get());
    let risen = frame as f32 / FRAMES as f32 * PERIOD as f32;
    let texel = |index: usize| {
        let across = (index % width) as f32 / (width - 1) as f32 * 2.0 - 1.0;
        let up = 1.0 - (index / width) as f32 / (height - 1) as f32;
        let bent = across + (swirl.at(Vec2::new(across * 1.2 + 5.0, up * 3.0 - risen)) - 0.5) * up * 0.9;
        let tongues = 0.7 * swirl.at(Vec2::new(bent * 3.4, up * 2.6 - risen))
            + 0.3 * swirl.at(Vec2::new(bent * 7.0, up * 6.0 - 2.0 * risen));
        let root = (1.0 - up / 0.16).max(0.0);
        let border = ((1.0 - across.abs()).min(1.0 - up) * 8.0).min(1.0);
        let heat =
            1.08 - 1.35 * bent * bent - 1.15 * up - 1.1 * root * root + (tongues - 0.5) * (0.45 + 1.5 * up);
        let heat = heat - (1.0 - border);
        let share = |from: f32, to: f32| eased(((heat - from) / (to - from)).clamp(0.0, 1.0));
        let colour = edge
            .mixed(body, (share(0.1, 0.45) * 256.0) as u32)
            .mixed(heart, (share(0.45, 0.95) * 256.0) as u32);
        let strength = share(0.0, 0.16) * (up * 14.0).min(1.0);
        // It covers less than it shines, so that flames add up and what stands in them still shows.
        colour.scaled((strength * 240.0) as u32).0 | ((strength * 205.0) as u32) << 24
    };
    let foot = Vec2::new(width as f32 / 2.0, height as f32 * 0.93);
    Sprite::new(width, height as f32, foot, (0..width * height).map(texel).collect(), vec![0; width * height])
}

/// The light of the nearest fires. When `is_calm` it is steady.
pub fn firelight(
    camera: &Camera,
    scenery: &Scenery<'_>,
    view: &View,
    now_ticks: f32,
    is_calm: bool,
) -> Vec<Flare> {
    let block_of = |cell: Cell| (cell.x / LIGHT_BLOCK, cell.y / LIGHT_BLOCK);
    let is_near = |cell: Cell| plane(cell.centre()).distance(camera.eye) < camera.range;
    let patches = scenery.fields().filter(|&(cell, patch)| view.rules[patch.kind].lights && is_near(cell));
    let mut flares = Vec::new();
    for Spread { look, mut tiles, .. } in Spread::all(patches, scenery) {
        tiles.sort_by_key(|&(cell, _)| block_of(cell));
        for tiles in tiles.chunk_by(|first, second| block_of(first.0) == block_of(second.0)) {
            let amount: f32 = tiles.iter().map(|&(_, amount)| amount).sum();
            let mean = tiles.iter().map(|&(cell, _)| plane(cell.centre())).sum::<Vec2>() / tiles.len() as f32;
            let from_mean = |cell: &Cell| plane(cell.centre()).distance(mean);
            let cells = tiles.iter().map(|&(cell, _)| cell);
            let Some(middle) = cells.min_by(|one, other| from_mean(one).total_cmp(&from_mean(other))) else {
                continue;
            };
            let lit = [middle].into_iter().chain(middle.ring().map(|beside| middle + (beside - middle) * 2));
            if !lit.map(Cell::centre).any(|point: math::Vec2| scenery.has_sight(view.body.pos, point)) {
                continue;
            }
            let (x, y) = block_of(middle);
            let flicker = Swirl::get().at(Vec2::new(drift(now_ticks, 0.22), (3 * x + 5 * y) as f32));
            let strength = amount.min(1.0) * if is_calm { 0.75 } else { 0.55 + 0.4 * flicker };
            flares.push(Flare {
                at: middle.centre(),
                radius: 3.6 + 0.5 * amount.sqrt(),
                colour: look.spray(),
                strength,
            });
        }
    }
    let distance = |flare: &Flare| plane(flare.at).distance(camera.eye);
    flares.sort_by(|first, second| distance(first).total_cmp(&distance(second)));
    flares.truncate(MOST_LIGHTS);
    flares
}

impl DrawContext<'_> {
    /// Near to far.
    pub fn flames(&self) -> Vec<Flame> {
        let (eye, mut flames) = (self.camera.eye, Vec::new());
        for spread in self.fields {
            let Some(Air::Flames { edge, body, heart }) = spread.look.air else { continue };
            for &(cell, amount) in &spread.tiles {
                let middle = plane(cell.centre());
                let count = if middle.distance(eye) > FAR_TILES { 2 } else { PLACES.len() };
                for (&place, number) in PLACES[..count].iter().zip(0..) {
                    let seed = scramble([cell.x as u32, cell.y as u32, number]);
                    let pos = middle + place + Vec2::new(jitter([seed, 0]), jitter([seed, 1])) * 0.16;
                    let stature = (0.92 + 0.28 * jitter([seed, 2])) * (0.35 + 0.65 * amount);
                    let height = stature * (0.45 + 0.55 * (pos.distance(eye) / LOWER_WITHIN).min(1.0));
                    flames.push(Flame { pos, height, seed, colours: [edge, body, heart] });
                }
            }
        }
        flames.sort_by(|first, second| first.pos.distance(eye).total_cmp(&second.pos.distance(eye)));
        flames
    }

    /// Draws and removes those of `flames` that are further off than `distance`.
    pub fn draw_flames_beyond(
        &self,
        canvas: &mut Canvas,
        distance: f32,
        flames: &mut Vec<Flame>,
        view: &View,
    ) {
        /// Any nearer, a flame would be below the frame or fill it.
        const NEAREST: f32 = 0.42;
        while let Some(flame) = flames.pop_if(|flame| flame.pos.distance(self.camera.eye) > distance) {
            let foot = self.camera.project(flame.pos.extend(0.0));
            let clearness = self.clearness(flame.pos, view);
            if foot.distance < NEAREST || clearness < 0.04 {
                continue;
            }
            let ticks = self.now_ticks * if self.is_calm { 0.25 } else { 1.0 };
            let height_px = flame.height * foot.scale;
            let frame = (ticks as u32).wrapping_add(flame.seed) % FRAMES;
            let level = (((TEXELS.1 as f32 / height_px) as u32).max(1).ilog2() as u8).min(COARSEST_LEVEL);
            let sprite =
                self.sprites.flame(flame.colours, frame, level, || paint(flame.colours, frame, level));
            self.in_front_of_walls(
                canvas,
                sprite.area(foot.at, height_px),
                foot.distance - 0.3,
                |canvas, shift| {
                    sprite.draw_faded(
                        canvas,
                        foot.at + Vec2::X * shift,
                        height_px,
                        (clearness * 256.0) as u32,
                    );
                },
            );
            if foot.distance < FAR_TILES && clearness > 0.5 {
                self.draw_ember(canvas, &flame, ticks);
            }
        }
    }

    fn draw_ember(&self, canvas: &mut Canvas, flame: &Flame, ticks: f32) {
        const RISES_IN_TICKS: f32 = 34.0;
        let cycles = ticks / RISES_IN_TICKS + jitter([flame.seed, 3]).abs();
        let random = |salt| jitter([flame.seed, cycles as u32, salt]);
        let at = |age: f32| {
            let sway = Vec2::new(random(0), random(1)) * (0.3 * age + 0.05 * (age * 9.0).sin());
            flame.pos.extend(0.0) + Vec3::from((sway, flame.height * (0.5 + 0.9 * age)))
        };
        let age = cycles.fract();
        self.segment(
            canvas,
            at(age),
            at(age + 0.035),
            0.007 * (1.0 - age),
            flame.colours[1].or(Colour(0xc0c060)),
        );
    }
}
