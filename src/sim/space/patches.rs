//! Where the fields lie. `sim/fields` says what they do.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Square, Terrain};
use crate::math::{Cell, Fx, Vec2, cells_between, ratio};
use crate::rules::{Caution, DroidKind, FieldKind, Layer, Rules};
use crate::sim::{Id, Side, Sink, WorldPart};
use crate::work::{self, Task};

/// No field hides what is this near.
const ARMS_LENGTH: Fx = ratio(6, 5);

/// One field on one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch {
    pub kind: FieldKind,
    /// One more than the tiles that it can still spread.
    pub level: u8,
    /// `None` for a standing one, which lasts until something ends it.
    pub steps_left: Option<u16>,
    /// It was spilt on this very tile.
    pub is_source: bool,
    /// Who set it off.
    pub instigator: Id,
    pub side: Side,
}

/// What a tile's patches add up to, kept with the tile so that a line or a step needs no search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileFields {
    kinds: [Option<FieldKind>; 2],
    levels: [u8; 2],
    traits: u8,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Patches {
    all: BTreeMap<(Cell, Layer), Patch>,
    /// How many blind, and how many silence. While none does, lines are not checked.
    blinding: u16,
    silencing: u16,
}

impl Patch {
    pub fn standing(kind: FieldKind) -> Self {
        Self {
            kind,
            level: 1,
            steps_left: None,
            is_source: false,
            instigator: Id::NOBODY,
            side: Side::Station,
        }
    }
}

impl TileFields {
    pub const CLEAR: Self = Self { kinds: [None; 2], levels: [0; 2], traits: 0 };
    const BLINDS: u8 = 1;
    const SILENCES: u8 = 2;
    const LIGHTS: u8 = 4;
    const DRAGS: u8 = 8;

    pub fn is_clear(self) -> bool {
        self.levels == [0; 2]
    }

    pub fn kind(self, layer: Layer) -> Option<FieldKind> {
        self.kinds[layer as usize]
    }

    /// Zero if the layer is empty.
    pub fn level(self, layer: Layer) -> u8 {
        self.levels[layer as usize]
    }

    /// The floor's first.
    pub fn kinds(self) -> impl Iterator<Item = FieldKind> {
        self.kinds.into_iter().flatten()
    }

    pub fn blinds(self) -> bool {
        self.traits & Self::BLINDS != 0
    }

    pub fn silences(self) -> bool {
        self.traits & Self::SILENCES != 0
    }

    pub fn lights(self) -> bool {
        self.traits & Self::LIGHTS != 0
    }

    pub fn drags(self) -> bool {
        self.traits & Self::DRAGS != 0
    }

    fn with(mut self, layer: Layer, patch: Option<Patch>, rules: &Rules) -> Self {
        self.kinds[layer as usize] = patch.map(|patch| patch.kind);
        self.levels[layer as usize] = patch.map_or(0, |patch| patch.level);
        self.traits = self.kinds().map(|kind| &rules[kind]).fold(0, |traits, spec| {
            traits
                | (u8::from(spec.blinds) * Self::BLINDS)
                | (u8::from(spec.silences) * Self::SILENCES)
                | (u8::from(spec.lights) * Self::LIGHTS)
                | (u8::from(spec.drags.is_some()) * Self::DRAGS)
        });
        self
    }
}

impl Square {
    /// How much one of the crew minds stepping on it.
    pub fn caution_for(self, droid: DroidKind, hovers: bool, rules: &Rules) -> Caution {
        let specs = self.fields.kinds().map(|kind| &rules[kind]);
        let minded = specs
            .filter(|spec| !(hovers && spec.layer == Layer::Floor || spec.spares.contains(&rules[droid].id)));
        let of_sensors = if self.is_rigged { Caution::AtPeace } else { Caution::Never };
        minded.map(|spec| spec.avoided).fold(of_sensors, Caution::max)
    }
}

impl Patches {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn get(&self, cell: Cell, layer: Layer) -> Option<Patch> {
        self.all.get(&(cell, layer)).copied()
    }

    /// Column by column.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Patch)> + Clone {
        work::count(Task::Scan, 2 * self.all.len());
        self.all.iter().map(|(&(cell, _), &patch)| (cell, patch))
    }

    /// Those in the square that reaches so many tiles from `middle`.
    pub fn near(&self, middle: Cell, reach: i32) -> impl Iterator<Item = (Cell, Patch)> {
        let column = |x| (Cell::new(x, 0), Layer::Floor);
        let columns = self.all.range(column(middle.x - reach)..column(middle.x + reach + 1));
        let patches =
            columns.inspect(|_| work::count(Task::Scan, 2)).map(|(&(cell, _), &patch)| (cell, patch));
        patches.filter(move |(cell, _)| (cell.y - middle.y).abs() <= reach)
    }

    /// Takes a step off the time of each, and copies them to `aged`.
    pub fn age(&mut self, aged: &mut Vec<(Cell, Patch)>) {
        work::count(Task::Patch, self.all.len());
        for (&(cell, _), patch) in &mut self.all {
            if let Some(steps) = &mut patch.steps_left {
                *steps -= 1;
            }
            aged.push((cell, *patch));
        }
    }

    pub(super) fn project(&self, sink: &mut impl Sink) {
        for (cell, patch) in self.iter() {
            sink.cell(cell).put("kind", patch.kind).put("level", patch.level);
            sink.put("steps_left", patch.steps_left.unwrap_or(0)).put("instigator", patch.instigator.0);
            sink.file(WorldPart::Map, "patch", 3);
        }
    }
}

impl Terrain {
    /// Replaces or removes the patch in one layer of a tile.
    pub fn set_patch(&mut self, cell: Cell, layer: Layer, patch: Option<Patch>, rules: &Rules) {
        work::count(Task::Lookup, 2);
        match patch {
            Some(patch) => self.patches.all.insert((cell, layer), patch),
            None => self.patches.all.remove(&(cell, layer)),
        };
        let before = self.squares[cell].fields;
        let after = before.with(layer, patch, rules);
        self.squares[cell].fields = after;
        let Patches { blinding, silencing, .. } = &mut self.patches;
        *blinding = *blinding + u16::from(after.blinds()) - u16::from(before.blinds());
        *silencing = *silencing + u16::from(after.silences()) - u16::from(before.silences());
        if before.lights() != after.lights() {
            for near in cell.around(1) {
                self.change_light(near, after.lights());
            }
        }
    }

    /// Whether a field that blinds lies between the two points, or at either.
    pub fn is_obscured(&self, from: Vec2, to: Vec2) -> bool {
        self.patches.blinding > 0
            && !from.is_within(ARMS_LENGTH, to)
            && self.crosses(from, to, TileFields::blinds)
    }

    pub(super) fn is_silenced(&self, from: Vec2, to: Vec2) -> bool {
        self.patches.silencing > 0 && self.crosses(from, to, TileFields::silences)
    }

    fn crosses(&self, from: Vec2, to: Vec2, has_it: fn(TileFields) -> bool) -> bool {
        let mut cells = cells_between(from, to).inspect(|_| work::count(Task::LineTile, 1));
        cells.any(|cell| has_it(self.square(cell).fields))
    }

    /// The step from `cell` towards the source of the field that drags there. It is zero at the source.
    pub fn drag(&self, cell: Cell) -> Option<Cell> {
        let here = Some(self.square(cell).fields).filter(|fields| fields.drags())?;
        let is_nearer = |step: &Cell| {
            let next = self.square(cell + *step);
            !next.is_solid()
                && next.fields.kind(Layer::Air) == here.kind(Layer::Air)
                && next.fields.level(Layer::Air) > here.level(Layer::Air)
        };
        let nearer = Cell::SIDES.into_iter().filter(is_nearer);
        Some(nearer.min_by_key(|&step| self.square(cell + step).obstacle.is_some()).unwrap_or_default())
    }

    /// Every tile that a shock would reach from `cell` or from beside it.
    pub fn pools_beside(&self, cell: Cell, rules: &Rules) -> BTreeSet<Cell> {
        let conducts = |cell: &Cell| {
            let square = self.square(*cell);
            !square.is_solid()
                && square.fields.kind(Layer::Floor).is_some_and(|kind| rules[kind].conducts.is_some())
        };
        let mut untried: Vec<Cell> = cell.around(1).filter(conducts).collect();
        let mut pool = BTreeSet::from_iter(untried.iter().copied());
        while let Some(wet) = untried.pop() {
            work::count(Task::Lookup, 2);
            untried.extend(wet.sides().into_iter().filter(conducts).filter(|&side| pool.insert(side)));
        }
        pool
    }
}
