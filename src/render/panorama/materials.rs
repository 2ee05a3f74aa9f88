//! The atlas of textures, painted from the recipes in `assets/materials.ron` and those of a theme.

use std::array::from_fn;
use std::borrow::Cow;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use serde::Deserialize;

use super::camera::WALL_HEIGHT;
use super::recess::Recess;
use super::strokes::TexturePainter;
use super::theme::{Recipes, Theme};
use crate::assets;
use crate::render::paint::Colour;

/// A tile is 2⁸ texels across, and a wall 2⁹ high.
pub const ACROSS_BITS: u32 = 8;
pub const WALL_HEIGHT_BITS: u32 = 9;
/// Each level has half the detail of the one before.
pub const LEVELS: u32 = ACROSS_BITS - BAND_BITS + 2;
/// A pixel samples one texel, so a distant surface would shimmer as the eye moves. From this level on, a texture is
/// halved one time fewer and blurred instead, which hides the shimmer and adds no work per pixel.
const SOFT_FROM_LEVEL: u32 = 3;
const BLURS: u32 = 6;

/// A power of two, so that an index can be masked instead of checked. Pages that are never written take no memory.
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

// An `Upright` is the material of a wall or a door. A `Flat` is that of a floor or a ceiling.
materials! {
    Upright {
        Panel, Strip, Vent, Screen, Pipes, Alcove, Cheek, Hull, Port, Cracked, Jamb, LockedJamb, Door,
        LockedDoor, Window, Darkness, QuartersWall, GardenWall, LabWall, WorksWall, HangarWall,
        Class1Door, Class2Door, Class3Door, Class4Door, Class5Door, BarredDoor,
        OuterWindow, Breach, Shutter, Hatch, OpenHatch
    }
    Flat {
        Deck, Walkway, Grate, SillX, SillY, Lift, Pad, Rubble, Burnt, Ceiling, CeilingVent, Lamp, DarkLamp,
        Carpet, Turf, Tiles, Tread, Apron, Treadle, Anvil
    }
}

pub const MOST_FLATS: usize = Flat::ALL.len().next_power_of_two();

/// The part of the atlas that holds the textures of one size. It is ordered by level, then material, then band.
pub struct Region {
    level_starts: [u32; LEVELS as usize],
    end: u32,
    height_bits: u32,
}

pub struct Materials {
    /// A texel's top byte is its glow: the least light that it is drawn in.
    texels: Box<[u32; ATLAS_TEXELS]>,
    pub uprights: Region,
    pub flats: Region,
    /// For each level, where each flat starts.
    pub flat_starts: [[u32; MOST_FLATS]; LEVELS as usize],
    /// Indexed by [`Upright`].
    recesses: Vec<Option<Recess>>,
}

static COMMON: LazyLock<Recipes> =
    LazyLock::new(|| assets::parse("materials.ron", include_str!("../../../assets/materials.ron")));

/// By station, the last used first. It is locked while one is painted, so that none is painted twice.
static KEPT: Mutex<Vec<(&str, Arc<Materials>)>> = Mutex::new(Vec::new());

impl Materials {
    /// As [`Self::of`], unless that would have to paint, or wait for another thread that is painting.
    pub fn if_painted(theme: &Theme) -> Option<Arc<Self>> {
        let mut kept = KEPT.try_lock().ok()?;
        let index = kept.iter().position(|(station, _)| *station == theme.station)?;
        kept[..=index].rotate_right(1);
        Some(Arc::clone(&kept[0].1))
    }

    /// Painting is slow, so the previous theme's materials are kept too, in case a seek or another run needs them.
    pub fn of(theme: &'static Theme) -> Arc<Self> {
        const MOST_KEPT: usize = 2;
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept.iter().position(|(station, _)| *station == theme.station);
        let known = known.map(|index| kept.remove(index).1);
        // Each takes 21 MB, so room is made before the next is painted.
        kept.truncate(MOST_KEPT - 1);
        let materials = known.unwrap_or_else(|| Arc::new(Self::paint(&theme.recipes)));
        kept.insert(0, (&theme.station, Arc::clone(&materials)));
        materials
    }

    fn paint(own: &Recipes) -> Self {
        let common = &*COMMON;
        let shared = |name: &str| own.shared.get(name).unwrap_or_else(|| &common.shared[name]).as_slice();
        let mut texels: Box<[u32; ATLAS_TEXELS]> =
            vec![0; ATLAS_TEXELS].try_into().expect("the length is the type's");
        let uprights = Region::new(0, Upright::ALL.len(), WALL_HEIGHT_BITS);
        let flats = Region::new(uprights.end, Flat::ALL.len(), ACROSS_BITS);
        let mut walls = TexturePainter::new(WALL_HEIGHT_BITS, WALL_HEIGHT);
        let mut floors = TexturePainter::new(ACROSS_BITS, 1.0);
        let mut recesses = Vec::new();
        for name in Upright::ALL {
            let texture = walls.paint(own.uprights.get(name).unwrap_or(&common.uprights[name]), &shared);
            recesses.push(texture.recess);
            uprights.store(*name as u8, texture.texels, &mut texels[..]);
        }
        for name in Flat::ALL {
            let texture = floors.paint(own.flats.get(name).unwrap_or(&common.flats[name]), &shared);
            flats.store(*name as u8, texture.texels, &mut texels[..]);
        }
        let flat_starts = from_fn(|level| from_fn(|flat| flats.column_start(flat as u8, level as u32, 0)));
        Self { texels, uprights, flats, flat_starts, recesses }
    }

    pub fn recess(&self, material: Upright) -> Option<&Recess> {
        self.recesses[material as usize].as_ref()
    }

    #[inline]
    pub fn texel(&self, index: u32) -> Colour {
        Colour(self.texels[index as usize % ATLAS_TEXELS])
    }

    /// Replaces each index with its texel. The loop is kept short so that many cache misses overlap.
    #[inline(never)]
    pub fn fetch(&self, indices: &mut [u32]) {
        for index in indices {
            *index = self.texels[*index as usize % ATLAS_TEXELS];
        }
    }
}

impl Region {
    /// Room for `count` textures, from `start` on.
    fn new(start: u32, count: usize, height_bits: u32) -> Self {
        let mut region = Self { level_starts: [0; _], end: start, height_bits };
        for level in 0..LEVELS {
            region.level_starts[level as usize] = region.end;
            region.end +=
                ((count as u32) << (ACROSS_BITS - halvings(level) - BAND_BITS)) * region.band_stride(level);
        }
        region
    }

    /// Stores every level of a texture, which is given column after column.
    fn store(&self, material: u8, mut sharp: Vec<u32>, atlas: &mut [u32]) {
        let is_wall = self.height_bits == WALL_HEIGHT_BITS;
        for level in 0..LEVELS {
            let height = 1_usize << (self.height_bits - halvings(level));
            if level > 0 && halvings(level) > halvings(level - 1) {
                let mean = |pair: &[u32]| Colour(pair[0]).mixed(Colour(pair[1]), 128);
                let pairs = sharp.chunks_exact(4 * height).map(|columns| columns.split_at(2 * height));
                sharp = pairs
                    .flat_map(|(left, right)| left.chunks_exact(2).zip(right.chunks_exact(2)))
                    .map(|(left, right)| mean(left).mixed(mean(right), 128).0)
                    .collect();
            }
            let mut texture = Cow::from(&sharp);
            let blurs = if level >= SOFT_FROM_LEVEL { BLURS } else { 0 };
            for pass in 0..blurs {
                blur(texture.to_mut(), height, sharp.len());
                // A wall slants away only from side to side, so it needs less blur from top to bottom.
                if !is_wall || pass % 2 == 0 {
                    blur(texture.to_mut(), 1, height);
                }
            }
            for (rows, column) in texture.chunks_exact(height).zip(0..) {
                let places = atlas[self.column_start(material, level, column) as usize..].iter_mut();
                for (place, &texel) in places.step_by(1 << BAND_BITS).zip(rows) {
                    *place = texel;
                }
            }
        }
    }

    /// The number of texels from one band to the next.
    #[inline]
    pub fn band_stride(&self, level: u32) -> u32 {
        (1 << (self.height_bits - halvings(level) + BAND_BITS)) + BAND_PADDING
    }

    /// The index of the first texel of a material's column.
    #[inline]
    pub fn column_start(&self, material: u8, level: u32, column: u32) -> u32 {
        let band = (u32::from(material) << (ACROSS_BITS - halvings(level)) | column) >> BAND_BITS;
        self.level_starts[level as usize] + band * self.band_stride(level) + column % (1 << BAND_BITS)
    }
}

/// The level at which a pixel covers about one texel, given how many of level 0 it covers.
pub fn level_for(texels_per_pixel: f32) -> u32 {
    ((texels_per_pixel * 1.5) as u32).max(1).ilog2().min(LEVELS - 1)
}

/// How many times a level's texture has been halved.
pub fn halvings(level: u32) -> u32 {
    level - u32::from(level >= SOFT_FROM_LEVEL)
}

/// Mixes each texel with those `step` before and after it, wrapping round in each `run`, which is a power of two.
fn blur(texture: &mut [u32], step: usize, run: usize) {
    let sharp = texture.to_vec();
    for (texels, sharp) in texture.chunks_exact_mut(run).zip(sharp.chunks_exact(run)) {
        for (index, texel) in texels.iter_mut().enumerate() {
            let [before, after] =
                [index + run - step, index + step].map(|index| Colour(sharp[index & (run - 1)]));
            *texel = before.mixed(after, 128).mixed(Colour(*texel), 128).0;
        }
    }
}
