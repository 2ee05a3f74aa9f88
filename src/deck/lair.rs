//! A guardian's room. It is built on to the east side of a finished deck, so every generator can have one.

use super::text::read_glyph;
use super::walk::Walk;
use super::{Deck, Occupant, Tile, Zone, classes};
use crate::math::{Angle, Cell, Grid};
use crate::rules::{Aim, FixtureRole, GuardianKind, LONGEST_ROOM_EDGE, MAX_DECK_EDGE, Rules};

/// The lit porch before the room's door: its tiles from west to east, and to either side of the door's row.
const PORCH_LENGTH: i32 = 4;
const PORCH_HALF_WIDTH: i32 = 1;
/// The passage from the deck's floor to the porch, which is as wide. It has a lamp in each so many tiles.
const LONGEST_PASSAGE: i32 = 16;
const LAMP_SPACING: usize = 5;
/// The longest edge of a deck that leaves room to build on.
pub(super) const LONGEST_EDGE: u16 = MAX_DECK_EDGE - (PORCH_LENGTH + LONGEST_ROOM_EDGE) as u16;

/// A guardian's room, and where it stands on a deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lair {
    pub kind: GuardianKind,
    /// The tile that its top left comes to.
    pub origin: Cell,
}

impl Lair {
    pub fn door(self, rules: &Rules) -> Cell {
        self.origin + Cell::new(0, rules[self.kind].door_row().expect("validation found its door"))
    }

    /// Where the guardian starts.
    pub fn post(self, rules: &Rules) -> Cell {
        let wanted = rules[rules.guardian_droid(self.kind)].glyph;
        let post = rules[self.kind].plan().glyphs.iter().find(|&(_, glyph)| glyph == wanted);
        self.origin + post.expect("validation found its guardian").0
    }

    /// Draws it and its porch, which must be on the deck's grid.
    fn draw(self, deck: &mut Deck, rules: &Rules) {
        let (spec, door) = (&rules[self.kind], self.door(rules));
        let porch = (door - Cell::new(PORCH_LENGTH, PORCH_HALF_WIDTH))
            .through(door + Cell::new(-1, PORCH_HALF_WIDTH));
        for cell in porch {
            dig(deck, cell);
        }
        let lamp = Occupant::Fixture(rules.fixture_for(FixtureRole::Lamp));
        deck.occupants[door + Cell::new(-2, -PORCH_HALF_WIDTH)] = Some(lamp);
        for (cell, glyph) in spec.plan().glyphs.iter() {
            let (tile, occupant) = read_glyph(glyph, rules).expect("validation knew each glyph");
            let cell = self.origin + cell;
            (deck.tiles[cell], deck.occupants[cell]) = (tile, occupant);
            deck.zones[cell] =
                if tile == Tile::Floor { Zone::Room(u16::MAX, spec.look) } else { Zone::Corridor };
        }
        deck.facings.insert(self.post(rules), Angle::HALF);
        let wires =
            spec.wires.iter().map(|wire| wire.path().into_iter().map(|cell| self.origin + cell).collect());
        deck.wires.extend(wires);
        deck.lair = Some(self);
    }
}

/// Builds the room on, where its passage starts furthest from every landing, behind a door of `door_class` or less.
/// Returns the objective's tile, or `None` if no passage can be dug.
pub(super) fn build_on(deck: &mut Deck, kind: GuardianKind, door_class: u8, rules: &Rules) -> Option<Cell> {
    let (size, door_row, width) = (rules[kind].size(), rules[kind].door_row()?, deck.tiles.width());
    let walks = Vec::from_iter(
        deck.landings(rules).into_iter().map(|landing| Walk::everywhere(landing, deck, rules)),
    );
    let starts =
        (door_row..=deck.tiles.height() - size.y + door_row).filter_map(|row| start_of_passage(row, deck));
    let nearest_landing = |start| walks.iter().map(|walk| walk.steps_to(start)).min().flatten();
    let (_, start) = starts.filter_map(|start| Some((nearest_landing(start)?, start))).max()?;

    let grown = Grid::new(width + PORCH_LENGTH + size.x, deck.tiles.height(), ());
    deck.tiles = grown.map(|cell, ()| deck.tile(cell));
    deck.zones = grown.map(|cell, ()| deck.zones.get(cell).unwrap_or(Zone::Corridor));
    deck.occupants = grown.map(|cell, ()| deck.occupants.get(cell).flatten());
    for cell in
        (start + Cell::new(1, -PORCH_HALF_WIDTH)).through(Cell::new(width - 1, start.y + PORCH_HALF_WIDTH))
    {
        dig(deck, cell);
    }
    for x in (start.x + 1..width).rev().skip(LAMP_SPACING / 2).step_by(LAMP_SPACING) {
        deck.occupants[Cell::new(x, start.y)] = Some(Occupant::Fixture(rules.fixture_for(FixtureRole::Lamp)));
    }
    let lair = Lair { kind, origin: Cell::new(width + PORCH_LENGTH, start.y - door_row) };
    lair.draw(deck, rules);
    classes::give_class(&[lair.door(rules)].into(), door_class, deck, rules);
    let role = if rules[kind].aim == Aim::Steal { FixtureRole::Archive } else { FixtureRole::Core };
    deck.fixtures_with(role, rules).into_iter().find(|cell| cell.x > lair.origin.x)
}

/// The last floor of this row, if a passage from there to the deck's east edge would break into nothing.
fn start_of_passage(row: i32, deck: &Deck) -> Option<Cell> {
    let width = deck.tiles.width();
    let across = |x, reach: i32| Cell::new(x, row - reach).through(Cell::new(x, row + reach));
    let is_solid =
        |cell| matches!(deck.tile(cell), Tile::Void | Tile::Hull | Tile::Wall) && !deck.is_in_a_piece(cell);
    let x =
        (width - 1 - LONGEST_PASSAGE..width).rfind(|&x| !across(x, PORCH_HALF_WIDTH + 1).all(is_solid))?;
    across(x, PORCH_HALF_WIDTH)
        .all(|cell| deck.is_bare(cell) && !deck.is_in_a_piece(cell))
        .then_some(Cell::new(x, row))
}

/// Makes corridor of a tile, and seals it from space.
fn dig(deck: &mut Deck, cell: Cell) {
    (deck.tiles[cell], deck.zones[cell]) = (Tile::Floor, Zone::Corridor);
    for near in cell.ring() {
        if deck.tiles[near] == Tile::Void {
            deck.tiles[near] = Tile::Hull;
        }
    }
}

impl Deck {
    /// A guardian's room as it is drawn, alone with its porch. The entry is at the porch's far end.
    pub fn of_lair(kind: GuardianKind, rules: &Rules) -> Self {
        let (lair, size) = (Lair { kind, origin: Cell::new(PORCH_LENGTH + 1, 1) }, rules[kind].size());
        let mut deck = Self::bare(Grid::new(lair.origin.x + size.x, size.y + 2, Tile::Void));
        lair.draw(&mut deck, rules);
        deck.occupants[lair.door(rules) + Cell::WEST * PORCH_LENGTH] = Some(Occupant::Entry);
        deck
    }
}
