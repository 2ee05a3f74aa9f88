//! What the panorama and the maps share about fields: how each looks, and the shape of its patches.

mod cover;
mod look;
pub mod swirl;

use glam::Vec2;

pub use self::cover::Cover;
pub use self::look::{Air, Coat, FieldLook};
use super::panorama::camera::plane;
use crate::math::Cell;
use crate::rules::{FieldKind, TICKS_PER_SECOND};
use crate::sim::{Patch, Scenery};

/// A patch thins out over its last so many seconds.
const FADES_S: f32 = 2.0;

/// Patches of one kind of field.
pub struct Spread {
    pub kind: FieldKind,
    pub look: FieldLook,
    /// Each with how much is there, from 0 to 1.
    pub tiles: Vec<(Cell, f32)>,
    pub cover: Cover,
}

impl Spread {
    /// One for each kind that has patches, with those on the floor first.
    pub fn all(patches: impl Iterator<Item = (Cell, Patch)>, scenery: &Scenery<'_>) -> Vec<Self> {
        let rules = scenery.rules();
        let mut patches: Vec<_> = patches.collect();
        patches.sort_by_key(|(_, patch)| (rules[patch.kind].layer, patch.kind));
        let spread = |patches: &[(Cell, Patch)]| {
            let kind = patches[0].1.kind;
            let tiles: Vec<_> = patches.iter().map(|&(cell, patch)| (cell, amount(patch, scenery))).collect();
            let cover = Cover::new(&tiles, |cell| !scenery.square(cell).is_solid());
            Self { kind, look: FieldLook::of(kind, rules), tiles, cover }
        };
        patches.chunk_by(|first, second| first.1.kind == second.1.kind).map(spread).collect()
    }
}

fn amount(patch: Patch, scenery: &Scenery<'_>) -> f32 {
    let step_s = f32::from(scenery.rules().fields.step_ms.ticks()) / TICKS_PER_SECOND as f32;
    patch.steps_left.map_or(1.0, |steps| (f32::from(steps) * step_s / FADES_S).min(1.0))
}

/// The middles of the tiles along which the air of `cell` is dragged, from its own to the breach.
pub fn course(cell: Cell, scenery: &Scenery<'_>) -> impl Iterator<Item = Vec2> {
    /// More than any spill's reach.
    const MOST_STEPS: usize = 16;
    let steps = std::iter::successors(Some(cell), |&cell| scenery.drag(cell));
    steps.take(MOST_STEPS).map(|cell| plane(cell.centre()))
}
