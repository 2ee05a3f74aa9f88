//! The coloured light map. It is worked out in chunks, when they first come into sight.

use glam::{Vec2, Vec3};
use wide::{f32x4, u32x4};

use super::camera::plane;
use super::theme::Theme;
use crate::deck::Zone;
use crate::math::{self, Angle, Cell, Fx, Grid, Ray};
use crate::noise::{jitter, scramble};
use crate::render::lights::LIGHTS;
use crate::render::paint::{Colour, Quad};
use crate::rules::{FixtureKind, FixtureRole};
use crate::sim::Scenery;
use crate::story::Scorch;

const TEXELS_PER_TILE: i32 = 4;
const CHUNK_TILES: i32 = 4;
const FAN_RAYS: u16 = 160;
/// The light in which a texture shows its own colour, as a share of a channel's range.
const FULL_LIGHT: f32 = 0.5;
/// The most that lamps can light a surface, where 1 shows it in its own colour.
const BRIGHTEST: f32 = 1.55;
/// The light that is left hard against a wall, and how far from it the shadow reaches.
const CORNER_SHADOW: (f32, f32) = (0.62, 0.6);
/// How much of the light is lost in the middle of a scorch. Soot is part of the light map, so it adds no work per pixel.
const SOOT: f32 = 0.55;

/// A light that lasts one frame.
#[derive(Clone, Copy)]
pub struct Flare {
    pub at: math::Vec2,
    /// In tiles.
    pub radius: f32,
    /// The colour that the light is raised towards. Flares do not add up, so many together do not turn white.
    pub colour: Colour,
    /// How far the light is raised at the flare's centre, from 0 to 1.
    pub strength: f32,
}

#[derive(Clone, Copy, PartialEq)]
struct Source {
    cell: Cell,
    colour: Vec3,
    radius: f32,
    /// A lamp also adds the theme's bounced light wherever it reaches.
    is_lamp: bool,
}

pub struct LightMap {
    stride: usize,
    texels: Vec<u32>,
    /// The far corner of the area that can be sampled, in 256ths of a texel.
    limit: f32x4,
    /// For each chunk: whether its texels are up to date.
    is_lit: Grid<bool>,
    sources: Vec<Source>,
    /// What casts a shadow. A door is either open or shut.
    blocks: Grid<bool>,
    theme: &'static Theme,
    scorches: Vec<Scorch>,
    /// Each texel that a flare has brightened, and what it held before.
    under_flares: Vec<(usize, u32)>,
}

impl LightMap {
    pub fn new(scenery: &Scenery<'_>, theme: &'static Theme) -> Self {
        let (width, height) = (scenery.squares().width(), scenery.squares().height());
        let chunks = Cell::new(width / CHUNK_TILES + 1, height / CHUNK_TILES + 1);
        let texels = chunks * (CHUNK_TILES * TEXELS_PER_TILE);
        Self {
            stride: texels.x as usize,
            texels: vec![0; (texels.x * texels.y) as usize],
            limit: [texels.x, texels.y, 2, 2].map(|edge| ((edge - 2) * 256) as f32).into(),
            is_lit: Grid::new(chunks.x, chunks.y, false),
            sources: sources(scenery, theme),
            blocks: blocks(scenery),
            theme,
            scorches: Vec::new(),
            under_flares: Vec::new(),
        }
    }

    pub fn scorches(&self) -> &[Scorch] {
        &self.scorches
    }

    /// Adds a flare until [`Self::remove_flares`]. Its shadows are whole tiles, but it is too brief for that to show.
    pub fn add_flare(&mut self, flare: &Flare) {
        let middle = flare.at.cell();
        let reach = Cell::new(1, 1) * flare.radius.ceil() as i32;
        for cell in (middle - reach).through(middle + reach).filter(|&cell| self.blocks.contains(cell)) {
            let is_clear = |(step, _)| step == cell || step == middle || self.blocks.get(step) == Some(false);
            if !Ray::between(flare.at, cell.centre()).cells().all(is_clear) {
                continue;
            }
            let first = cell * TEXELS_PER_TILE;
            for texel in first.through(first + Cell::new(1, 1) * (TEXELS_PER_TILE - 1)) {
                let nearness = (1.0 - middle_of(texel).distance(plane(flare.at)) / flare.radius).max(0.0);
                let index = texel.y as usize * self.stride + texel.x as usize;
                let under = Colour(self.texels[index]);
                self.under_flares.push((index, under.0));
                self.texels[index] =
                    under.mixed(flare.colour.or(under), (nearness * flare.strength * 256.0) as u32).0;
            }
        }
    }

    /// Undoes the flares. Call it before anything else changes the map.
    pub fn remove_flares(&mut self) {
        for (index, texel) in self.under_flares.drain(..).rev() {
            self.texels[index] = texel;
        }
    }

    /// Marks as out of date the chunks near each source or scorch that has come or gone, and each wall or door that has changed.
    pub fn invalidate_changes(&mut self, scenery: &Scenery<'_>, scorches: &[Scorch]) {
        let sources = sources(scenery, self.theme);
        let blocks = blocks(scenery);
        let walls: Vec<Cell> = blocks
            .iter()
            .filter(|&(cell, blocks)| blocks != self.blocks[cell])
            .map(|(cell, _)| cell)
            .collect();
        let is_stale = |source: &&Source| {
            let is_in = |list: &[Source]| list.binary_search_by_key(&source.cell, |other| other.cell).is_ok();
            !is_in(&sources)
                || !is_in(&self.sources)
                || walls.iter().any(|wall| plane((*wall - source.cell).corner()).length() < source.radius)
        };
        let patches = sources
            .iter()
            .chain(&self.sources)
            .filter(is_stale)
            .map(|source| (source.cell, source.radius as i32));
        let soot = scorches
            .iter()
            .chain(&self.scorches)
            .filter(|scorch| !scorches.contains(scorch) || !self.scorches.contains(scorch))
            .map(|scorch| (scorch.at.cell(), scorch.radius.ceil().to_num()));
        for (cell, reach) in patches.chain(soot).chain(walls.iter().map(|&wall| (wall, 1))) {
            let reach = Cell::new(reach, reach);
            for chunk in chunk_of(cell - reach).through(chunk_of(cell + reach)) {
                if self.is_lit.contains(chunk) {
                    self.is_lit[chunk] = false;
                }
            }
        }
        self.sources = sources;
        self.blocks = blocks;
        self.scorches = scorches.to_vec();
    }

    /// Lights the chunks that could be in sight, which a fan of rays finds. A door that has begun to open counts as open.
    pub fn light_what_shows(&mut self, eye: Vec2, range: f32, scenery: &Scenery<'_>) {
        let origin = math::Vec2::new(Fx::from_num(eye.x), Fx::from_num(eye.y));
        for direction in (0..FAN_RAYS).map(|ray| math::Vec2::unit(Angle(ray * (u16::MAX / FAN_RAYS)))) {
            for (cell, _) in (Ray { origin, direction, length: Fx::from_num(range) }).cells() {
                for chunk in
                    [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| chunk_of(cell + Cell::new(x, y)))
                {
                    if self.is_lit.get(chunk) == Some(false) {
                        self.light_chunk(chunk);
                        self.is_lit[chunk] = true;
                    }
                }
                let square = scenery.square(cell);
                if square.is_opaque() && square.open == 0 {
                    break;
                }
            }
        }
    }

    /// The light at a point, blended between the four nearest texels.
    #[inline(always)]
    pub fn sample(&self, point: Vec2) -> Colour {
        let at = point * (TEXELS_PER_TILE * 256) as f32 - 128.0;
        let at =
            f32x4::from([at.x, at.y, 0.0, 0.0]).fast_max(f32x4::ZERO).fast_min(self.limit).fast_trunc_int();
        let [x, y, ..] = at.to_array().map(|part| part as u32 as usize);
        let index = (y >> 8).wrapping_mul(self.stride).wrapping_add(x >> 8);
        let upper = &self.texels[index..][..2];
        let lower = &self.texels[index.wrapping_add(self.stride)..][..2];
        let left = Quad([upper[0], lower[0], 0, 0].into());
        let right = Quad([upper[1], lower[1], 0, 0].into());
        let [upper, lower, ..] = left.mixed(right, u32x4::splat(x as u32 & 255)).0.to_array();
        Colour(upper).mixed(Colour(lower), y as u32 & 255)
    }

    fn light_chunk(&mut self, chunk: Cell) {
        let first = chunk * CHUNK_TILES;
        let middle = plane(first.corner()) + CHUNK_TILES as f32 / 2.0;
        let is_near = |source: &&Source| {
            plane(source.cell.centre()).distance(middle) < source.radius + CHUNK_TILES as f32
        };
        let sources: Vec<Source> = self.sources.iter().filter(is_near).copied().collect();
        let first = first * TEXELS_PER_TILE;
        let edge = CHUNK_TILES * TEXELS_PER_TILE;
        for texel in first.through(first + Cell::new(edge - 1, edge - 1)) {
            let point = middle_of(texel);
            let mut direct = Vec3::ZERO;
            let mut bounce = 0.0_f32;
            for source in &sources {
                let nearness = self.nearness(source, point);
                direct += source.colour * nearness * (0.5 + 0.9 * nearness);
                bounce = bounce.max(if source.is_lamp { (nearness * 5.0).min(1.0) } else { 0.0 });
            }
            // Light adds up less than fully, so that overlapping lamps do not wash out to white.
            let light = LIGHTS.ambient.to_vec3()
                + self.theme.bounce.to_vec3() * bounce
                + direct / (1.0 + 0.22 * direct.max_element());
            self.texels[texel.y as usize * self.stride + texel.x as usize] = Colour::from_vec3(
                compressed(light) * self.corner_shadow(point) * self.light_left_by_soot(texel) * FULL_LIGHT,
            )
            .0;
        }
    }

    /// How near `point` is to `source`: 1 at the source, falling to 0 at its radius, and 0 in shadow.
    fn nearness(&self, source: &Source, point: Vec2) -> f32 {
        let nearness = 1.0 - plane(source.cell.centre()).distance(point) / source.radius;
        let target = math::Vec2::new(Fx::from_num(point.x), Fx::from_num(point.y));
        let is_clear = |(cell, _)| cell == target.cell() || self.blocks.get(cell) == Some(false);
        if nearness > 0.0 && Ray::between(source.cell.centre(), target).cells().all(is_clear) {
            nearness
        } else {
            0.0
        }
    }

    /// The share of the light that soot leaves.
    fn light_left_by_soot(&self, texel: Cell) -> f32 {
        let nearness = |scorch: &Scorch| {
            1.0 - plane(scorch.at).distance(middle_of(texel)) / scorch.radius.to_num::<f32>()
        };
        let mottle = 1.5 + 0.6 * jitter([texel.x as u32, texel.y as u32]);
        1.0 - SOOT * (self.scorches.iter().map(nearness).fold(0.0, f32::max) * mottle).min(1.0)
    }

    fn corner_shadow(&self, point: Vec2) -> f32 {
        let (least, reach) = CORNER_SHADOW;
        let here = Cell::new(point.x as i32, point.y as i32);
        let shadow = |cell: Cell| {
            let corner = plane(cell.corner());
            least + (1.0 - least) * (point.distance(point.clamp(corner, corner + 1.0)) / reach).min(1.0)
        };
        let is_wall = |cell: &Cell| self.blocks.get(*cell) != Some(false);
        let across = |step: Cell| {
            [here + step, here - step].into_iter().filter(is_wall).map(shadow).fold(1.0, f32::min)
        };
        let nearest = here.ring().into_iter().filter(is_wall).map(shadow).fold(1.0, f32::min);
        nearest.min(across(Cell::EAST) * across(Cell::SOUTH))
    }
}

/// However many lamps there are, light only nears `BRIGHTEST`. It keeps its hue.
fn compressed(light: Vec3) -> Vec3 {
    let (level, room) = (light.max_element(), BRIGHTEST - 1.0);
    if level <= 1.0 { light } else { light / level * (1.0 + room * ((level - 1.0) / room).tanh()) }
}

/// The centre of a texel, in tiles.
fn middle_of(texel: Cell) -> Vec2 {
    plane(texel.centre()) / TEXELS_PER_TILE as f32
}

fn chunk_of(cell: Cell) -> Cell {
    Cell::new(cell.x / CHUNK_TILES, cell.y / CHUNK_TILES)
}

fn blocks(scenery: &Scenery<'_>) -> Grid<bool> {
    scenery.squares().map(|_, square| square.is_opaque())
}

/// The fixtures that are giving light, in the order of their cells.
fn sources(scenery: &Scenery<'_>, theme: &Theme) -> Vec<Source> {
    let source = |(cell, kind, _): (Cell, FixtureKind, bool)| {
        let spec = &scenery.rules()[kind];
        let (colour, radius_cm) = match spec.role {
            FixtureRole::Lamp => (lamp_colour(cell, scenery.square(cell).zone, theme), LIGHTS.lamp_radius_cm),
            _ => *LIGHTS.fixtures.get(&*spec.id)?,
        };
        Some(Source {
            cell,
            colour: colour.to_vec3(),
            radius: f32::from(radius_cm) / 100.0,
            is_lamp: spec.role == FixtureRole::Lamp,
        })
    };
    let mut sources: Vec<Source> =
        scenery.fixtures().filter(|&(.., is_on)| is_on).filter_map(source).collect();
    sources.sort_by_key(|source| source.cell);
    sources
}

/// Each room has a colour, and a very large one has several.
fn lamp_colour(cell: Cell, zone: Zone, theme: &Theme) -> Colour {
    let Zone::Room(number, _) = zone else { return theme.corridor_lamp };
    let choice = scramble([number.into(), cell.x as u32 / 9, cell.y as u32 / 9]);
    theme.room_lamps[choice as usize % theme.room_lamps.len()]
}
