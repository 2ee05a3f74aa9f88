//! The deck's tiles as they are now: doors part open, walls damaged.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::lighting::{Lamp, LampState};
use super::patches::{Patch, Patches, TileFields};
use crate::deck::{Deck, Occupant, Tile, Zone};
use crate::math::{Angle, Cell, Fx, Grid, Ray, Vec2, cells_between, ratio};
use crate::rules::{Area, FixtureKind, FixtureRole, Rules, Toughness};
use crate::sim::{Charted, Known, Sink, WorldPart};
use crate::work::{self, Task};

/// One tile's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Square {
    pub tile: Tile,
    pub zone: Zone,
    pub area: Area,
    /// How many lamps and fields light it.
    pub lamps: u8,
    /// How far a door's leaves have parted, up to [`Square::WIDE_OPEN`], now and a tick ago.
    pub open: u8,
    pub last_open: u8,
    /// The least class that a door opens for.
    pub class: u8,
    /// Whether a door's leaves slide east and west.
    pub spans_x: bool,
    /// Whether the deck was built with a door within [`Square::DOOR_REACH`]. None is ever added.
    pub is_near_a_door: bool,
    pub is_lift: bool,
    pub is_duct: bool,
    /// A welded door, debris or a barricade. Paths lead through it, for those who would break it.
    pub is_barricaded: bool,
    /// The fixture that stands in the middle of it.
    pub obstacle: Option<FixtureKind>,
    pub fields: TileFields,
    /// A wired plate or beam is on it, which the crew know.
    pub is_rigged: bool,
}

impl Square {
    pub const WIDE_OPEN: u8 = 240;
    /// In tiles along either axis.
    pub const DOOR_REACH: i32 = 2;
    const PASSABLE: u8 = 160;
    const VOID: Self = Self {
        tile: Tile::Void,
        zone: Zone::Corridor,
        area: Area::Corridor,
        lamps: 0,
        open: 0,
        last_open: 0,
        class: 0,
        spans_x: false,
        is_near_a_door: false,
        is_lift: false,
        is_duct: false,
        is_barricaded: false,
        obstacle: None,
        fields: TileFields::CLEAR,
        is_rigged: false,
    };

    /// Whether it keeps bodies out.
    pub fn is_solid(self) -> bool {
        self.tile != Tile::Floor && self.open < Self::PASSABLE
    }

    /// Whether it hides the tiles behind it.
    pub fn is_opaque(self) -> bool {
        self.is_solid() && self.tile != Tile::Window
    }

    pub fn charted(self, known: Known) -> Charted {
        Charted {
            tile: self.tile,
            area: self.area,
            class: self.class,
            obstacle: self.obstacle,
            is_barrier: self.is_barricaded,
            leads_off_the_deck: self.is_lift || self.is_duct,
            known,
        }
    }

    pub fn is_lit(self) -> bool {
        self.lamps > 0
    }

    /// Whether a path may lead through it.
    pub fn is_walkable(self) -> bool {
        self.tile.is_walkable() && self.obstacle.is_none()
    }
}

/// What a line may pass through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Through {
    Air,
    Glass,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terrain {
    pub(super) squares: Grid<Square>,
    pub lamps: BTreeMap<Cell, Lamp>,
    pub(super) lamp_reach: u8,
    pub patches: Patches,
    /// Doors open only for the crew, and for those who pass as crew.
    pub is_locked_down: bool,
    /// A hacked terminal has opened the doors for good.
    pub is_overridden: bool,
    /// The hash of the tiles as they were generated.
    pub layout_hash: u64,
    /// Damage to walls, windows and doors. It stays after they break, as the mark of rubble.
    pub damage: BTreeMap<Cell, u16>,
    /// Each door that is not shut, with the ticks for which it is still held open.
    pub held_doors: BTreeMap<Cell, u16>,
    /// Each door that has a class.
    pub class_doors: BTreeSet<Cell>,
    /// Rises when a wall, a lock or a fixture goes.
    pub layout_revision: u32,
    /// Rises with `layout_revision`, and also when a door starts or stops hiding what is behind it, or the light changes.
    pub sight_revision: u32,
    /// The tiles whose shadow or light has changed in this tick. Charting empties it.
    #[serde(skip)]
    pub disturbed: Vec<Cell>,
}

impl Terrain {
    pub fn new(deck: &Deck, rules: &Rules) -> Self {
        let (areas, duct) = (deck.areas(rules), rules.fixture_for(FixtureRole::Duct));
        let mut squares = deck.tiles.map(|cell, tile| {
            let fixture =
                if let Some(Occupant::Fixture(kind)) = deck.occupants[cell] { Some(kind) } else { None };
            Square {
                tile,
                zone: deck.zones[cell],
                area: areas[cell],
                class: if tile.is_door() { deck.door_classes.get(&cell).copied().unwrap_or(0) } else { 0 },
                spans_x: tile.is_door() && deck.door_span(cell) == Some(Cell::EAST),
                is_lift: matches!(deck.occupants[cell], Some(Occupant::Entry | Occupant::Exit)),
                is_duct: fixture == Some(duct),
                is_barricaded: fixture.is_some_and(|kind| rules[kind].role.is_barrier())
                    || deck.welds.contains(&cell),
                obstacle: fixture.filter(|&kind| rules[kind].role.blocks()),
                ..Square::VOID
            }
        });
        for (door, _) in deck.tiles.iter().filter(|(_, tile)| tile.is_door()) {
            for cell in door.around(Square::DOOR_REACH).filter(|&cell| deck.tiles.contains(cell)) {
                squares[cell].is_near_a_door = true;
            }
        }
        let tiles: Vec<u8> = deck.tiles.iter().map(|(_, tile)| tile as u8).collect();
        let is_lamp =
            |occupant| matches!(occupant, Occupant::Fixture(kind) if rules[kind].role == FixtureRole::Lamp);
        let mut terrain = Self {
            squares,
            patches: Patches::default(),
            lamps: deck
                .occupied()
                .filter(|&(_, occupant)| is_lamp(occupant))
                .map(|(cell, _)| (cell, Lamp::ASLEEP))
                .collect(),
            lamp_reach: rules.tuning.lamps.reach_tiles,
            is_locked_down: false,
            is_overridden: false,
            layout_hash: xxh3_64(&tiles),
            damage: BTreeMap::new(),
            held_doors: BTreeMap::new(),
            class_doors: deck.door_classes.keys().copied().collect(),
            layout_revision: 0,
            sight_revision: 0,
            disturbed: Vec::new(),
        };
        for (&cell, &kind) in &deck.pools {
            terrain.set_patch(cell, rules[kind].layer, Some(Patch::standing(kind)), rules);
        }
        terrain
    }

    pub fn squares(&self) -> &Grid<Square> {
        &self.squares
    }

    #[inline]
    pub fn square(&self, cell: Cell) -> Square {
        *self.squares.at(cell).unwrap_or(&Square::VOID)
    }

    /// `None` for a tile that nothing breaks.
    pub fn toughness(&self, cell: Cell, rules: &Rules) -> Option<Toughness> {
        let structure = &rules.tuning.structure;
        let square = self.square(cell);
        match square.tile {
            Tile::Wall => Some(structure.wall),
            Tile::Door | Tile::LockedDoor if square.class > 0 => Some(structure.wall),
            Tile::Window => Some(structure.window),
            Tile::Door | Tile::LockedDoor => Some(structure.door),
            Tile::Void | Tile::Floor | Tile::Hull => None,
        }
    }

    /// Leaves bare floor where a wall, a door or a fixture stood.
    pub fn clear(&mut self, cell: Cell) {
        let square = &mut self.squares[cell];
        *square = Square {
            tile: Tile::Floor,
            open: 0,
            last_open: 0,
            class: 0,
            obstacle: None,
            is_barricaded: false,
            ..*square
        };
        self.class_doors.remove(&cell);
        self.held_doors.remove(&cell);
        self.revise();
        if self.lamps.contains_key(&cell) {
            self.set_lamp(cell, LampState::Dead);
        }
        self.relight_round(cell);
    }

    pub fn set_lift(&mut self, cell: Cell, is_lift: bool) {
        self.squares[cell].is_lift = is_lift;
    }

    pub fn rig(&mut self, cell: Cell) {
        self.squares[cell].is_rigged = true;
    }

    pub fn unlock(&mut self, door: Cell) {
        self.squares[door].tile = Tile::Door;
        self.squares[door].is_barricaded = false;
        self.revise();
    }

    /// The door is as good as new, since what it can take depends on its class.
    pub fn set_door_class(&mut self, door: Cell, class: u8) {
        self.squares[door].class = class;
        if class > 0 {
            self.class_doors.insert(door)
        } else {
            self.class_doors.remove(&door)
        };
        self.damage.remove(&door);
        self.revise();
    }

    /// Pulls a door shut, for good.
    pub fn weld(&mut self, door: Cell) {
        self.squares[door] = Square {
            tile: Tile::LockedDoor,
            open: 0,
            last_open: 0,
            is_barricaded: true,
            ..self.squares[door]
        };
        self.held_doors.remove(&door);
        self.revise();
        self.relight_round(door);
    }

    pub fn barricade(&mut self, cell: Cell, kind: FixtureKind) {
        self.squares[cell].obstacle = Some(kind);
        self.squares[cell].is_barricaded = true;
        self.revise();
    }

    fn revise(&mut self) {
        self.layout_revision += 1;
        self.sight_revision += 1;
    }

    /// The side with the most floor ahead; the first of east, south, west and north if they tie.
    pub fn longest_view(&self, cell: Cell) -> Angle {
        let floor_ahead = |&step: &Cell| {
            (1..).take_while(|&ahead| self.square(cell + step * ahead).tile == Tile::Floor).count()
        };
        Cell::SIDES
            .into_iter()
            .rev()
            .max_by_key(floor_ahead)
            .map_or(Angle::NORTH, |step| step.corner().angle())
    }

    pub fn slide_door(&mut self, cell: Cell, open: u8) {
        work::count(Task::Lookup, 1);
        let before = self.squares[cell];
        self.squares[cell] = Square { open, last_open: before.open, ..before };
        if before.is_opaque() != self.squares[cell].is_opaque() {
            self.sight_revision += 1;
            self.disturbed.push(cell);
            self.relight_round(cell);
        }
    }

    /// Where a ray that has entered `cell` at `entry` is stopped in it, if it is. Windows stop it.
    pub fn stops(&self, ray: &Ray, cell: Cell, entry: Fx) -> Option<Fx> {
        let square = self.square(cell);
        match square.tile {
            Tile::Floor => None,
            Tile::Door | Tile::LockedDoor => meets_leaves(ray, cell, square),
            Tile::Void | Tile::Wall | Tile::Hull | Tile::Window => Some(entry),
        }
    }

    pub fn has_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.has_line(from, to, Through::Glass)
    }

    pub fn has_line(&self, from: Vec2, to: Vec2, through: Through) -> bool {
        let mut tiles = 0;
        let is_clear = cells_between(from, to).all(|cell| {
            tiles += 1;
            let square = self.square(cell);
            match square.tile {
                Tile::Floor => true,
                Tile::Window => through == Through::Glass,
                Tile::Door | Tile::LockedDoor => {
                    meets_leaves(&Ray::between(from, to), cell, square).is_none()
                }
                Tile::Void | Tile::Wall | Tile::Hull => false,
            }
        });
        work::count(Task::LineTile, tiles);
        is_clear
    }

    /// Whether a body of this radius could stand at `pos`.
    pub fn has_room(&self, pos: Vec2, radius: Fx) -> bool {
        let reach = Vec2::new(radius, radius);
        (pos - reach)
            .cell()
            .through((pos + reach).cell())
            .map(|cell| self.square(cell))
            .all(|square| square.tile == Tile::Floor && square.obstacle.is_none())
    }

    pub(in crate::sim) fn project(&self, sink: &mut impl Sink) {
        sink.put("hash", self.layout_hash as i64).file(WorldPart::Map, "layout", 0);
        self.patches.project(sink);
        for (&cell, &damage) in &self.damage {
            sink.cell(cell).put("damage", damage).file(WorldPart::Map, "tile", 2);
        }
        for (&cell, &held_ticks) in &self.held_doors {
            sink.cell(cell).put("held_ticks", held_ticks).put("open", self.square(cell).open);
            sink.file(WorldPart::Map, "door", 2);
        }
        for &cell in &self.class_doors {
            sink.cell(cell).put("class", self.square(cell).class).file(WorldPart::Map, "class_door", 2);
        }
        for (&cell, lamp) in &self.lamps {
            sink.cell(cell).put("state", lamp.state as u8).file(WorldPart::Map, "lamp", 2);
        }
    }
}

/// A door is two thin leaves across the middle of its tile, which part from the centre.
fn meets_leaves(ray: &Ray, cell: Cell, door: Square) -> Option<Fx> {
    let (along, across) = if door.spans_x { (Cell::EAST, Cell::SOUTH) } else { (Cell::SOUTH, Cell::EAST) };
    let part = |offset: Vec2, axis: Cell| offset.x * axis.x + offset.y * axis.y;
    let distance = part(cell.centre() - ray.origin, across).checked_div(part(ray.direction, across))?;
    if distance < 0 || distance > ray.length {
        return None;
    }
    let from_centre = part(ray.at(distance) - cell.centre(), along).abs();
    let half_gap = ratio(door.open.into(), 2 * i32::from(Square::WIDE_OPEN));
    (half_gap..=ratio(1, 2)).contains(&from_centre).then_some(distance)
}
