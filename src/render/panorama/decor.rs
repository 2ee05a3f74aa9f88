//! Which material each surface has, and the light that falls on it.

use std::collections::HashSet;
use std::ptr;
use std::sync::Arc;

use super::camera::Camera;
use super::columns::RayOptions;
use super::light::{Flare, LightMap};
use super::materials::{Flat, Materials, Upright};
use super::openings::Openings;
use super::theme::Theme;
use crate::deck::{Tile, Zone};
use crate::math::Cell;
use crate::noise::scramble;
use crate::render::fittings::{Fitting, Seat};
use crate::rules::{FixtureRole, Look};
use crate::sim::{Scenery, Square};
use crate::story::Scorch;

/// A wall shows cracks once it has less than this left.
const CRACKED_BELOW_PCT: u8 = 70;
/// Every so many tiles, a room's lining shows the station's own wall.
const RIB_SPACING: i32 = 3;

/// A [`Flat`] for each tile of the largest deck, at `x << 8 | y`, so that any 16 bits index it.
pub type FlatMap = [u8; 1 << 16];

pub struct Decor {
    deck_hash: u64,
    revision: Option<(u32, u32, usize)>,
    theme: &'static Theme,
    pub materials: Arc<Materials>,
    pub floor: Box<FlatMap>,
    pub ceiling: Box<FlatMap>,
    pub light: LightMap,
    /// Where walls have been broken.
    pub rubble: Vec<Cell>,
    pub openings: Openings,
    cracked: HashSet<Cell>,
}

impl Decor {
    /// Brings `decor` up to date for a frame of the same run, making it if there is none.
    pub fn for_frame<'a>(
        decor: &'a mut Option<Self>,
        scenery: &Scenery<'_>,
        camera: &Camera,
        theme: &'static Theme,
        materials: Arc<Materials>,
        scorches: &[Scorch],
        flares: &[Flare],
    ) -> &'a mut Self {
        let revision = Some(scenery.revision());
        decor.take_if(|decor| decor.deck_hash != scenery.deck_hash() || !ptr::eq(decor.theme, theme));
        let decor = decor.get_or_insert_with(|| Self::new(scenery, theme, Arc::clone(&materials)));
        decor.materials = materials;
        decor.light.remove_flares();
        if decor.revision != revision || decor.light.scorches() != scorches {
            decor.revision = revision;
            decor.light.invalidate_changes(scenery, scorches);
            decor.choose_flats(scenery);
            decor.openings.find_fixtures(scenery);
        }
        decor.light.light_what_shows(camera.eye, camera.range, scenery);
        for flare in flares {
            decor.light.add_flare(flare);
        }
        decor.cracked.clear();
        decor.cracked.extend(
            scenery.damaged_tiles().filter(|&(_, left)| left < CRACKED_BELOW_PCT).map(|(cell, _)| cell),
        );
        decor
    }

    fn new(scenery: &Scenery<'_>, theme: &'static Theme, materials: Arc<Materials>) -> Self {
        Self {
            deck_hash: scenery.deck_hash(),
            revision: None,
            theme,
            materials,
            floor: Box::new([0; _]),
            ceiling: Box::new([0; _]),
            light: LightMap::new(scenery, theme),
            rubble: Vec::new(),
            openings: Openings::default(),
            cracked: HashSet::new(),
        }
    }

    fn choose_flats(&mut self, scenery: &Scenery<'_>) {
        let index = |cell: Cell| (cell.x << 8 | cell.y) as usize;
        for (cell, square) in scenery.squares().iter() {
            let random = scramble([cell.x as u32, cell.y as u32]);
            self.floor[index(cell)] = match square {
                Square { is_lift: true, .. } => Flat::Lift,
                Square { tile: Tile::Door | Tile::LockedDoor, spans_x, .. } => {
                    if spans_x {
                        Flat::SillX
                    } else {
                        Flat::SillY
                    }
                }
                Square { zone: Zone::Room(_, look) | Zone::Piece(_, look), .. } if look != Look::Plain => {
                    materials_of(look).1
                }
                _ if random % 13 == 0 => Flat::Grate,
                Square { zone: Zone::Corridor, .. } => Flat::Walkway,
                _ => Flat::Deck,
            } as u8;
            self.ceiling[index(cell)] =
                if random % 17 == 1 { Flat::CeilingVent } else { Flat::Ceiling } as u8;
        }
        for cell in self.light.scorches().iter().map(|scorch| scorch.at.cell()) {
            if !scenery.square(cell).is_lift && !scenery.square(cell).tile.is_door() {
                self.floor[index(cell)] = Flat::Burnt as u8;
            }
        }
        self.rubble = scenery.damaged_tiles().filter(|&(_, left)| left == 0).map(|(cell, _)| cell).collect();
        for &cell in &self.rubble {
            self.floor[index(cell)] = Flat::Rubble as u8;
        }
        for (cell, kind, is_on) in scenery.fixtures() {
            match scenery.rules()[kind].role {
                FixtureRole::Lamp => {
                    self.ceiling[index(cell)] = if is_on { Flat::Lamp } else { Flat::DarkLamp } as u8
                }
                FixtureRole::Lift => self.floor[index(cell)] = Flat::Lift as u8,
                FixtureRole::Pad => self.floor[index(cell)] = Flat::Pad as u8,
                _ => {
                    let seat = Fitting::of(kind, scenery.rules()).map(|fitting| fitting.seat);
                    if let Some(Seat::InFloor(flat) | Seat::Over(flat)) = seat {
                        self.floor[index(cell)] = flat as u8;
                    }
                }
            }
        }
    }

    /// The material of the side of `cell` that is seen from its neighbour `front`.
    pub fn wall(&self, cell: Cell, front: Cell, scenery: &Scenery<'_>, options: RayOptions) -> Upright {
        if let Some(material) = self.openings.material(cell, front) {
            return material;
        }
        let look = match scenery.square(front).zone {
            Zone::Room(_, look) | Zone::Piece(_, look) => look,
            Zone::Corridor => Look::Plain,
        };
        let random = scramble([cell.x, cell.y, front.x, front.y].map(|part| part as u32)) % 16;
        // The station's own walls show through a room's lining, so that hull can still be told from wall.
        let is_bare = look == Look::Plain || (cell.x + cell.y) % RIB_SPACING == 0;
        match (scenery.square(cell).tile, scenery.square(front).tile) {
            (Tile::Void, _) => Upright::Darkness,
            (Tile::Window, _) => Upright::Window,
            (_, Tile::Door) if !options.bars(scenery.square(front)) => Upright::Jamb,
            (_, Tile::Door | Tile::LockedDoor) => Upright::LockedJamb,
            (Tile::Hull, _) if is_bare && random < 6 => Upright::Port,
            (Tile::Hull, _) if is_bare => Upright::Hull,
            _ if self.cracked.contains(&cell) => Upright::Cracked,
            _ if !is_bare => materials_of(look).0,
            _ => match random {
                0..=6 => Upright::Strip,
                7..=9 => Upright::Panel,
                10 | 11 => Upright::Alcove,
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
