//! Which material each surface has, and the light that falls on it.

use std::collections::HashSet;

use super::camera::Camera;
use super::light::LightMap;
use super::materials::{Flat, Upright};
use crate::deck::{Tile, Zone};
use crate::math::Cell;
use crate::render::noise::scramble;
use crate::rules::{FixtureRole, Look};
use crate::sim::{Scenery, Square};

/// A wall shows cracks once it has less than this left.
const CRACKED_BELOW_PCT: u8 = 70;
/// In tiles.
const RIB_SPACING: i32 = 3;

/// A [`Flat`] for each tile of the largest deck, at `x << 8 | y`, so that any 16 bits index it.
pub type FlatMap = [u8; 1 << 16];

pub struct Decor {
    deck_hash: u64,
    revision: (u32, u32, usize),
    pub floor: Box<FlatMap>,
    pub ceiling: Box<FlatMap>,
    pub light: LightMap,
    cracked: HashSet<Cell>,
}

impl Decor {
    /// Brings `decor` up to date for a frame of the same run, making it if there is none.
    pub fn for_frame<'a>(decor: &'a mut Option<Self>, scenery: &Scenery<'_>, camera: &Camera) -> &'a Self {
        let revision = scenery.revision();
        decor.take_if(|decor| decor.deck_hash != scenery.deck_hash());
        let decor = decor.get_or_insert_with(|| Self::new(scenery));
        if decor.revision != revision {
            decor.revision = revision;
            decor.light.revise(scenery);
            decor.lay_flats(scenery);
        }
        decor.light.light_what_shows(camera.eye, camera.range, scenery);
        decor.cracked.clear();
        decor.cracked.extend(
            scenery.damaged_tiles().filter(|&(_, left)| left < CRACKED_BELOW_PCT).map(|(cell, _)| cell),
        );
        decor
    }

    fn new(scenery: &Scenery<'_>) -> Self {
        let (floor, ceiling) = (Box::new([0; _]), Box::new([0; _]));
        let mut decor = Self {
            deck_hash: scenery.deck_hash(),
            revision: scenery.revision(),
            floor,
            ceiling,
            light: LightMap::new(scenery),
            cracked: HashSet::new(),
        };
        decor.lay_flats(scenery);
        decor
    }

    fn lay_flats(&mut self, scenery: &Scenery<'_>) {
        let index = |cell: Cell| (cell.x << 8 | cell.y) as usize;
        for (cell, square) in scenery.squares().iter() {
            let luck = scramble([cell.x as u32, cell.y as u32]);
            self.floor[index(cell)] = match square {
                Square { is_lift: true, .. } => Flat::Lift,
                Square { tile: Tile::Door | Tile::LockedDoor, spans_x, .. } => {
                    if spans_x {
                        Flat::SillX
                    } else {
                        Flat::SillY
                    }
                }
                Square { zone: Zone::Room(_, look), .. } if look != Look::Plain => materials_of(look).1,
                _ if luck % 13 == 0 => Flat::Grate,
                Square { zone: Zone::Corridor, .. } => Flat::Walkway,
                _ => Flat::Deck,
            } as u8;
            self.ceiling[index(cell)] = if luck % 17 == 1 { Flat::CeilingVent } else { Flat::Ceiling } as u8;
        }
        for (cell, _) in scenery.damaged_tiles().filter(|&(_, left)| left == 0) {
            self.floor[index(cell)] = Flat::Rubble as u8;
        }
        for (cell, _, is_on) in
            scenery.fixtures().filter(|&(_, kind, _)| scenery.rules()[kind].role == FixtureRole::Lamp)
        {
            self.ceiling[index(cell)] = if is_on { Flat::Lamp } else { Flat::DarkLamp } as u8;
        }
    }

    /// The face of `cell` that is seen from its neighbour `front`.
    pub fn wall(&self, cell: Cell, front: Cell, scenery: &Scenery<'_>) -> Upright {
        let look = match scenery.square(front).zone {
            Zone::Room(_, look) => look,
            Zone::Corridor => Look::Plain,
        };
        match scenery.square(cell).tile {
            Tile::Void => Upright::Darkness,
            Tile::Window => Upright::Window,
            _ if scenery.square(front).tile.is_door() => Upright::Jamb,
            // Ribs show through a themed room's lining, so that hull can still be told from wall.
            Tile::Hull if look == Look::Plain || (cell.x + cell.y) % RIB_SPACING == 0 => Upright::Hull,
            _ if self.cracked.contains(&cell) => Upright::Cracked,
            _ if look != Look::Plain => materials_of(look).0,
            _ => match scramble([cell.x, cell.y, front.x, front.y].map(|part| part as u32)) % 16 {
                0..=8 => Upright::Strip,
                9..=11 => Upright::Panel,
                12 | 13 => Upright::Vent,
                14 => Upright::Pipes,
                _ => Upright::Screen,
            },
        }
    }
}

/// The walls and the floor of a room.
fn materials_of(look: Look) -> (Upright, Flat) {
    match look {
        Look::Plain => (Upright::Panel, Flat::Deck),
        Look::Quarters => (Upright::QuartersWall, Flat::Carpet),
        Look::Garden => (Upright::GardenWall, Flat::Turf),
        Look::Lab => (Upright::LabWall, Flat::Tiles),
        Look::Works => (Upright::WorksWall, Flat::Tread),
        Look::Hangar => (Upright::HangarWall, Flat::Apron),
    }
}
