//! Textures, painted from the recipes in `assets/materials.ron`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::assets;
use crate::render::noise::scramble;
use crate::render::paint::Colour;

/// A tile is 2⁸ texels across, and a wall 2⁹ high.
pub const ACROSS_BITS: u32 = 8;
pub const WALL_HEIGHT_BITS: u32 = 9;
/// Each level is half the size of the one before.
pub const LEVELS: u32 = ACROSS_BITS - BAND_BITS + 1;

/// A power of two, so that masking an index stands in for checking it. Pages never written cost nothing.
const ATLAS_TEXELS: usize = 1 << 23;

/// Textures are stored in bands 2³ texels wide, row by row, so that a line in any direction touches
/// few cache lines and pages.
pub const BAND_BITS: u32 = 3;
/// A cache line follows each band. Bands a power of two apart would contend for the same sets of the cache.
const BAND_PADDING: u32 = 16;

macro_rules! materials {
    ($($name:ident { $($variant:ident),* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
        pub enum $name { $($variant),* }

        impl $name {
            const ALL: &[Self] = &[$(Self::$variant),*];
        }
    )*};
}

materials! {
    Upright {
        Panel, Strip, Vent, Screen, Pipes, Hull, Cracked, Jamb, Door, LockedDoor, Window, Darkness,
        QuartersWall, GardenWall, LabWall, WorksWall, HangarWall
    }
    Flat {
        Deck, Walkway, Grate, SillX, SillY, Lift, Rubble, Ceiling, CeilingVent, Lamp, DarkLamp,
        Carpet, Turf, Tiles, Tread, Apron
    }
}

pub const MOST_FLATS: usize = Flat::ALL.len().next_power_of_two();

/// Left, top, right and bottom, in hundredths of the texture.
#[derive(Clone, Copy, Deserialize)]
struct Patch(f32, f32, f32, f32);

#[derive(Deserialize)]
enum Stroke {
    /// The strokes of a shared recipe.
    Use(String),
    Fill(Patch, Colour),
    /// A plate, with a lit upper edge and a shaded lower one.
    Plate(Patch, Colour),
    /// A light, with a halo this wide.
    Light(Patch, Colour, f32),
    /// Darkens by this much at the top of the patch, and this much at its bottom.
    Shade(Patch, f32, f32),
    /// This many bars, side by side or one above another.
    Bars(Patch, Colour, f32),
    Slats(Patch, Colour, f32),
    /// Diagonal stripes, this far apart.
    Hazard(Patch, Colour, f32),
    /// Blotches of this size and strength.
    Grime(f32, f32),
    /// Crooked lines, about this far apart.
    Cracks(f32, Colour),
}

#[derive(Deserialize)]
struct Recipes {
    shared: HashMap<String, Vec<Stroke>>,
    uprights: HashMap<Upright, Vec<Stroke>>,
    flats: HashMap<Flat, Vec<Stroke>>,
}

/// Where the textures of one size are: level after level; in each, material after material; in each, band after band.
pub struct Shelf {
    level_starts: [u32; LEVELS as usize],
    height_bits: u32,
}

pub struct Materials {
    /// A texel's top byte is its glow: the least light that it is drawn in.
    texels: Box<[u32; ATLAS_TEXELS]>,
    pub uprights: Shelf,
    pub flats: Shelf,
}

pub static MATERIALS: LazyLock<Materials> = LazyLock::new(|| {
    let recipes: Recipes = assets::parse("materials.ron", include_str!("../../../assets/materials.ron"));
    let paint = |strokes: &[Stroke], height_bits: u32| {
        let mut sheet = Sheet { texels: vec![0; 1 << (ACROSS_BITS + height_bits)], height: 1 << height_bits };
        sheet.paint(strokes, &recipes.shared);
        sheet.texels
    };
    let uprights = Upright::ALL.iter().flat_map(|name| paint(&recipes.uprights[name], WALL_HEIGHT_BITS));
    let flats = Flat::ALL.iter().flat_map(|name| paint(&recipes.flats[name], ACROSS_BITS));
    let mut texels: Box<[u32; ATLAS_TEXELS]> =
        vec![0; ATLAS_TEXELS].try_into().expect("the length is the type's");
    let mut end = 0;
    let uprights = Shelf::stock(uprights.collect(), WALL_HEIGHT_BITS, &mut texels[..], &mut end);
    let flats = Shelf::stock(flats.collect(), ACROSS_BITS, &mut texels[..], &mut end);
    Materials { texels, uprights, flats }
});

impl Materials {
    #[inline]
    pub fn texel(&self, index: u32) -> Colour {
        Colour(self.texels[index as usize % ATLAS_TEXELS])
    }

    /// Replaces each index by its texel. So short a loop keeps many cache misses in flight at once.
    #[inline(never)]
    pub fn fetch(&self, indices: &mut [u32]) {
        indices.iter_mut().for_each(|index| *index = self.texels[*index as usize % ATLAS_TEXELS]);
    }
}

impl Shelf {
    /// Stores textures, given column after column, from `end` on.
    fn stock(mut level: Vec<u32>, height_bits: u32, texels: &mut [u32], end: &mut usize) -> Self {
        let level_starts = std::array::from_fn(|number| {
            let (start, height) = (*end, 1_usize << (height_bits as usize - number));
            for band in level.chunks_exact(height << BAND_BITS) {
                for (column, rows) in band.chunks_exact(height).enumerate() {
                    rows.iter()
                        .enumerate()
                        .for_each(|(row, &texel)| texels[*end + (row << BAND_BITS) + column] = texel);
                }
                *end += band.len() + BAND_PADDING as usize;
            }
            let mean = |pair: &[u32]| Colour(pair[0]).mixed(Colour(pair[1]), 128);
            level = level
                .chunks_exact(2 * height)
                .flat_map(|columns| columns[..height].chunks_exact(2).zip(columns[height..].chunks_exact(2)))
                .map(|(left, right)| mean(left).mixed(mean(right), 128).0)
                .collect();
            start as u32
        });
        Self { level_starts, height_bits }
    }

    /// From one band to the next.
    pub fn band_stride(&self, level: u32) -> u32 {
        (1 << (self.height_bits - level + BAND_BITS)) + BAND_PADDING
    }

    /// The index of the first texel of a material's column.
    #[inline]
    pub fn column_start(&self, material: u8, level: u32, column: u32) -> u32 {
        let band = (u32::from(material) << (ACROSS_BITS - level) | column) >> BAND_BITS;
        self.level_starts[level as usize] + band * self.band_stride(level) + column % (1 << BAND_BITS)
    }
}

/// The level at which a pixel covers about one texel, given how many of level 0 it covers.
pub fn level_for(texels_per_pixel: f32) -> u32 {
    ((texels_per_pixel * 1.5) as u32).max(1).ilog2().min(LEVELS - 1)
}

/// One texture being painted.
struct Sheet {
    texels: Vec<u32>,
    height: usize,
}

const WHOLE: Patch = Patch(0.0, 0.0, 100.0, 100.0);
const BEVEL: f32 = 0.9;

impl Sheet {
    fn paint(&mut self, strokes: &[Stroke], shared: &HashMap<String, Vec<Stroke>>) {
        for stroke in strokes {
            match *stroke {
                Stroke::Use(ref name) => self.paint(&shared[name], shared),
                Stroke::Fill(patch, colour) => self.cover(patch, |_, _, _| colour),
                Stroke::Plate(Patch(left, top, right, bottom), colour) => {
                    let rim = BEVEL * 256.0 / self.height as f32;
                    self.cover(Patch(left, top, right, bottom), |_, _, _| colour.scaled(170));
                    self.cover(Patch(left, top, right - BEVEL, bottom - rim), |_, _, _| {
                        colour.plus(Colour(0x1c1c1c))
                    });
                    self.cover(Patch(left + BEVEL, top + rim, right - BEVEL, bottom - rim), |_, _, _| colour);
                }
                Stroke::Light(patch, colour, halo) => self.light(patch, colour, halo),
                Stroke::Shade(patch @ Patch(_, top, _, bottom), at_top, at_bottom) => {
                    self.cover(patch, |_, y, under| {
                        let darkness =
                            at_top + (at_bottom - at_top) * ((y - top) / (bottom - top)).clamp(0.0, 1.0);
                        under.scaled(((1.0 - darkness) * 256.0) as u32)
                    })
                }
                Stroke::Bars(patch @ Patch(left, _, right, _), colour, count) => {
                    self.stripe(patch, colour, (right - left) / count, |x, _| x - left);
                }
                Stroke::Slats(patch @ Patch(_, top, _, bottom), colour, count) => {
                    self.stripe(patch, colour, (bottom - top) / count, |_, y| y - top);
                }
                Stroke::Hazard(patch, colour, period) => {
                    let aspect = self.height as f32 / 256.0;
                    self.stripe(patch, colour, period, |x, y| x + y * aspect);
                }
                Stroke::Grime(size, strength) => self.cover(WHOLE, |x, y, under| {
                    under.scaled(((1.0 - strength * blotches(x / size, y / size)) * 256.0) as u32)
                }),
                Stroke::Cracks(size, colour) => self.cover(WHOLE, |x, y, under| {
                    let ridge =
                        blotches(x / size + 9.0, y / size) + 0.25 * blotches(x * 4.0 / size, y * 4.0 / size);
                    under.mixed(colour, ((1.0 - (ridge - 0.62).abs() * 45.0).max(0.0) * 256.0) as u32)
                }),
            }
        }
    }

    /// Paints a patch, blending where its edges cut through texels.
    fn cover(&mut self, Patch(left, top, right, bottom): Patch, paint: impl Fn(f32, f32, Colour) -> Colour) {
        let covered = |from: f32, to: f32, count: usize| {
            let per_texel = 100.0 / count as f32;
            let (from, to) = (from / per_texel, to / per_texel);
            (from as usize..(to.ceil() as usize).min(count)).map(move |texel| {
                let start = texel as f32;
                (texel, (start + 0.5) * per_texel, to.min(start + 1.0) - from.max(start))
            })
        };
        for (column, x, across) in covered(left, right, 1 << ACROSS_BITS) {
            for (row, y, down) in covered(top, bottom, self.height) {
                let texel = &mut self.texels[column * self.height + row];
                *texel = Colour(*texel).mixed(paint(x, y, Colour(*texel)), (across * down * 256.0) as u32).0;
            }
        }
    }

    fn stripe(&mut self, patch: Patch, colour: Colour, period: f32, position: impl Fn(f32, f32) -> f32) {
        self.cover(patch, |x, y, under| {
            let from_middle = ((position(x, y) / period).fract() - 0.5).abs() * period;
            under.mixed(colour, (((period / 4.0 - from_middle) * 2.0 + 0.5).clamp(0.0, 1.0) * 256.0) as u32)
        });
    }

    fn light(&mut self, patch @ Patch(left, top, right, bottom): Patch, colour: Colour, halo: f32) {
        let glowing = Colour(colour.0 | 0x8000_0000);
        let aspect = self.height as f32 / 256.0;
        let reach = Patch(left - halo, top - halo / aspect, right + halo, bottom + halo / aspect);
        self.cover(reach, |x, y, under| {
            let (across, down) =
                ((left - x).max(x - right).max(0.0), (top - y).max(y - bottom).max(0.0) * aspect);
            let strength = (1.0 - (across * across + down * down).sqrt() / halo.max(0.01)).max(0.0);
            under.mixed(glowing, (strength * strength * 110.0) as u32)
        });
        self.cover(patch, |_, _, _| glowing);
    }
}

/// Smooth noise from 0 to 1.
fn blotches(x: f32, y: f32) -> f32 {
    let (column, row) = (x as u32, y as u32);
    let corner = |right: u32, down: u32| (scramble([column + right, row + down]) >> 24) as f32 / 255.0;
    let ease = |part: f32| part * part * (3.0 - 2.0 * part);
    let (across, down) = (ease(x - column as f32), ease(y - row as f32));
    let along = |down| corner(0, down) + (corner(1, down) - corner(0, down)) * across;
    along(0) + (along(1) - along(0)) * down
}
