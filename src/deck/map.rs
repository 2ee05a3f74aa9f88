//! A deck, which is one floor of a station, as it stands before play.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::pieces::Placement;
use crate::math::{Angle, Cell, Grid};
use crate::rules::{DroidKind, FieldKind, FixtureKind, FixtureRole, Look, PieceKind, Rules};
use crate::work::{self, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tile {
    Void,
    Floor,
    Wall,
    /// A wall that nothing breaks.
    Hull,
    Window,
    Door,
    LockedDoor,
}

impl Tile {
    pub fn is_door(self) -> bool {
        matches!(self, Self::Door | Self::LockedDoor)
    }

    /// Floor, or a door that opens for anyone.
    pub fn is_walkable(self) -> bool {
        matches!(self, Self::Floor | Self::Door)
    }

    /// Whether a door can be hung from it.
    pub fn is_structure(self) -> bool {
        matches!(self, Self::Wall | Self::Hull | Self::Window)
    }
}

/// The part of the deck that a tile belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Zone {
    Corridor,
    Room(u16, Look),
    /// All of a set piece, its walls too.
    Piece(PieceKind, Look),
}

/// What stands on a floor tile before play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    Entry,
    Exit,
    Key,
    Fixture(FixtureKind),
    Droid(DroidKind),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    pub tiles: Grid<Tile>,
    pub zones: Grid<Zone>,
    pub occupants: Grid<Option<Occupant>>,
    /// The least class that opens each door that has one.
    pub door_classes: BTreeMap<Cell, u8>,
    /// The tiles of each wire, from its trigger's to its device's.
    pub wires: Vec<Vec<Cell>>,
    /// Fields that stand until something ends them.
    pub pools: BTreeMap<Cell, FieldKind>,
    /// For an occupant that does not face as others of its kind would.
    pub facings: BTreeMap<Cell, Angle>,
    /// The locked doors that no key fits.
    pub welds: BTreeSet<Cell>,
    pub lair: Option<super::lair::Lair>,
    pub pieces: Vec<Placement>,
    /// Whether a room needs a container to be called a store.
    pub has_common_rooms: bool,
}

impl Deck {
    /// A square of `fill` inside a hull.
    pub(super) fn inside_a_hull(edge: i32, fill: Tile) -> Self {
        let inside = |at: i32| 0 < at && at < edge - 1;
        let tiles = Grid::new(edge, edge, fill);
        Self::bare(tiles.map(|cell, _| if inside(cell.x) && inside(cell.y) { fill } else { Tile::Hull }))
    }

    /// These tiles with nothing on them, all in the corridor zone.
    pub(super) fn bare(tiles: Grid<Tile>) -> Self {
        Self {
            zones: tiles.like(Zone::Corridor),
            occupants: tiles.like(None),
            door_classes: BTreeMap::new(),
            wires: Vec::new(),
            pools: BTreeMap::new(),
            facings: BTreeMap::new(),
            welds: BTreeSet::new(),
            lair: None,
            pieces: Vec::new(),
            has_common_rooms: false,
            tiles,
        }
    }

    /// The tile at `cell`, which is void beyond the edge.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles.get(cell).unwrap_or(Tile::Void)
    }

    pub fn occupied(&self) -> impl Iterator<Item = (Cell, Occupant)> {
        self.occupants.iter().filter_map(|(cell, occupant)| Some((cell, occupant?)))
    }

    pub fn cells_with(&self, wanted: Occupant) -> impl Iterator<Item = Cell> {
        self.occupied().filter(move |&(_, occupant)| occupant == wanted).map(|(cell, _)| cell)
    }

    pub(super) fn fixtures_with(&self, role: FixtureRole, rules: &Rules) -> Vec<Cell> {
        let has_role = |occupant| matches!(occupant, Occupant::Fixture(kind) if rules[kind].role == role);
        self.occupied().filter(|&(_, occupant)| has_role(occupant)).map(|(cell, _)| cell).collect()
    }

    pub fn entry(&self) -> Option<Cell> {
        self.cells_with(Occupant::Entry).next()
    }

    pub fn is_in_a_piece(&self, cell: Cell) -> bool {
        matches!(self.zones.get(cell), Some(Zone::Piece(..)))
    }

    pub(super) fn is_in_a_hall(&self, cell: Cell) -> bool {
        self.pieces.iter().any(|piece| {
            let [first, last] = piece.hall();
            (first.x..=last.x).contains(&cell.x) && (first.y..=last.y).contains(&cell.y)
        })
    }

    /// Whether something may be put here. The hall of a set piece is kept clear.
    pub(super) fn is_bare(&self, cell: Cell) -> bool {
        self.tile(cell) == Tile::Floor && self.occupants[cell].is_none() && !self.is_in_a_hall(cell)
    }

    /// Whether a fixture fills this tile.
    pub(super) fn is_obstructed(&self, cell: Cell, rules: &Rules) -> bool {
        matches!(self.occupants.get(cell), Some(Some(Occupant::Fixture(kind))) if rules[kind].role.blocks())
    }

    /// The tiles that can be walked to from `start` without a key, nearest first.
    pub(super) fn reachable_from(&self, start: Cell, rules: &Rules) -> Vec<Cell> {
        self.tiles.like(true).flood(start, |cell, unclaimed| {
            std::mem::take(unclaimed) && self.tiles[cell].is_walkable() && !self.is_obstructed(cell, rules)
        })
    }

    /// The step along which a door's leaves slide, if walls stand on both sides of it.
    pub fn door_span(&self, door: Cell) -> Option<Cell> {
        [Cell::EAST, Cell::SOUTH]
            .into_iter()
            .find(|&step| self.tile(door + step).is_structure() && self.tile(door - step).is_structure())
    }

    /// Whether something can stand here for good without cutting a path or crowding a door, lift or fixture.
    pub(super) fn can_be_filled(&self, cell: Cell, rules: &Rules) -> bool {
        work::count(Task::Site, 1);
        let crowded = |near: Cell| {
            self.tile(near).is_door()
                || self.is_obstructed(near, rules)
                || matches!(self.occupants.get(near), Some(Some(Occupant::Entry | Occupant::Exit)))
        };
        // Paths can go round the tile exactly when the floor about it is one unbroken arc.
        let floor = cell.ring().map(|near| self.tile(near) == Tile::Floor);
        let arcs = (0..8).filter(|&at| floor[at] && !floor[(at + 1) % 8]).count();
        self.is_bare(cell) && arcs <= 1 && !cell.ring().into_iter().any(crowded)
    }
}
