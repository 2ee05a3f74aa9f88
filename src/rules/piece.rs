//! Set pieces: `pieces.ron`. A piece is drawn with its back, which is hull, at the top, and its front at the bottom.

use serde::{Deserialize, Serialize};

use super::bounds::ranges::*;
use super::bounds::{Bound, Bounded, NeedsRange, rule_types};
use super::droid::Area;
use super::rooms::{Look, Plan};
use super::units::Name;
use crate::math::{Cell, path_through};

/// The most tiles across a piece and from its back to its front, walls included.
pub const LARGEST_PIECE: Cell = Cell::new(11, 9);

rule_types! {
    /// A room with a prize in view, and several ways to it.
    pub struct PieceSpec {
        id: Name,
        name: Name,
        /// One line for the player on what is here.
        note: Name,
        /// The first station, from 0, that may have it.
        #[serde(default)]
        least_level: u16 [ANY],
        rows: Vec<String> [NON_EMPTY_LIST],
        #[serde(default)]
        wires: Vec<Corners> [LIST],
        #[serde(default)]
        pools: Vec<Pool> [LIST],
        #[serde(default)]
        doors: Vec<ClassDoor> [LIST],
        /// Each `L` that no key fits.
        #[serde(default)]
        welded: Vec<Spot> [LIST],
        #[serde(default)]
        facings: Vec<Facing> [LIST],
        /// A host has cover inside only if it has cover in this area.
        #[serde(default = "store")]
        area: Area,
        #[serde(default = "works")]
        look: Look,
    }

    /// A rectangle of a field that never dries.
    pub struct Pool {
        field: Name,
        from: Spot,
        to: Spot,
    }

    #[derive(Copy)]
    pub enum Compass {
        East,
        South,
        West,
        North,
    }
}

fn store() -> Area {
    Area::Store
}

fn works() -> Look {
    Look::Works
}

/// A tile of a piece: its column and its row, from zero at the top left.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Spot(pub u8, pub u8);

/// A wire's trigger, its corners and its device. Each leg goes along x and then along y.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Corners(pub Vec<Spot>);

/// A `+`, and the least class that opens it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ClassDoor(pub Spot, pub u8);

/// A fixture or a droid, and the way that it looks.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Facing(pub Spot, pub Compass);

impl Bounded for Spot {
    const BOUND: Bound = Bound::ranged(u8::RANGED, BYTE);
}

impl Bounded for Corners {
    const BOUND: Bound = Bound::ranged(<Vec<Spot>>::RANGED, 2..=20);
}

impl Bounded for ClassDoor {
    const BOUND: Bound = Bound::Pair(&Spot::BOUND, &Bound::ranged(u8::RANGED, BYTE));
}

impl Bounded for Facing {
    const BOUND: Bound = Bound::Pair(&Spot::BOUND, &Compass::BOUND);
}

impl PieceSpec {
    pub fn plan(&self) -> Plan {
        Plan::of(&self.rows)
    }

    pub fn has(&self, glyph: char) -> bool {
        self.rows.iter().any(|row| row.contains(glyph))
    }
}

impl Spot {
    pub fn cell(self) -> Cell {
        Cell::new(self.0.into(), self.1.into())
    }
}

impl Corners {
    /// Every tile of the wire, the trigger's first.
    pub fn path(&self) -> Vec<Cell> {
        path_through(&self.0.iter().map(|spot| spot.cell()).collect::<Vec<_>>())
    }
}

impl Pool {
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.from.cell().through(self.to.cell())
    }
}

impl Compass {
    pub fn step(self) -> Cell {
        Cell::SIDES[self as usize]
    }
}
