//! Draws a set piece on a deck, in any of its eight orientations, with the lit hall along its front.

use crate::deck::text::read_glyph;
use crate::deck::{Deck, Occupant, Tile, Zone};
use crate::math::{Cell, Grid};
use crate::rules::{ClassDoor, Facing, FixtureRole, PieceKind, Rules};

/// In tiles. A piece has this much floor before it wherever it stands, so what its scenarios show holds on any deck.
pub const HALL_DEPTH: i32 = 3;

/// A piece, and where it stands on a deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub kind: PieceKind,
    /// Its tiles across, and from back to front.
    pub(super) size: Cell,
    /// The tile that its top left comes to.
    pub(super) origin: Cell,
    /// The steps on the deck along one of its rows, and from its back towards its front.
    pub(super) across: Cell,
    pub(super) forward: Cell,
}

impl Placement {
    /// The deck's tile for one of the piece's.
    pub(super) fn at(self, cell: Cell) -> Cell {
        self.origin + self.turn(cell)
    }

    pub(super) fn turn(self, step: Cell) -> Cell {
        self.across * step.x + self.forward * step.y
    }

    /// The least and the greatest corner, on the deck, of this rectangle of the piece's tiles.
    fn bounds(self, first: Cell, last: Cell) -> [Cell; 2] {
        let (a, b) = (self.at(first), self.at(last));
        [Cell::new(a.x.min(b.x), a.y.min(b.y)), Cell::new(a.x.max(b.x), a.y.max(b.y))]
    }

    /// The corners of the piece, walls included.
    pub fn body(self) -> [Cell; 2] {
        self.bounds(Cell::new(0, 0), self.size - Cell::new(1, 1))
    }

    /// The corners of the piece and its hall together.
    pub(super) fn plot(self) -> [Cell; 2] {
        self.bounds(Cell::new(0, 0), self.size + Cell::new(-1, HALL_DEPTH - 1))
    }

    /// The corners of the hall's floor.
    pub(in crate::deck) fn hall(self) -> [Cell; 2] {
        self.bounds(Cell::new(1, self.size.y), Cell::new(self.size.x - 2, self.size.y + HALL_DEPTH - 1))
    }

    pub fn middle_of_hall(self) -> Cell {
        self.at(Cell::new(self.size.x / 2, self.size.y + HALL_DEPTH / 2))
    }

    /// Makes it a block of hull, and clears and lights its hall.
    pub(super) fn reserve(self, deck: &mut Deck, rules: &Rules) {
        for ([first, last], tile) in [(self.body(), Tile::Hull), (self.hall(), Tile::Floor)] {
            for cell in first.through(last) {
                deck.tiles[cell] = tile;
                deck.occupants[cell] = None;
            }
        }
        deck.occupants[self.middle_of_hall() + self.forward] =
            Some(Occupant::Fixture(rules.fixture_for(FixtureRole::Lamp)));
        deck.pieces.push(self);
    }

    /// Draws it in the block that was reserved. Its sides stay hull, so the only ways in are those of its front.
    pub(in crate::deck) fn stamp(self, deck: &mut Deck, rules: &Rules) {
        let piece = &rules[self.kind];
        let drawn =
            piece.plan().glyphs.map(|_, glyph| read_glyph(glyph, rules).expect("validation knew each glyph"));
        let tiles = drawn.map(|_, (tile, _)| tile);
        for (cell, (tile, occupant)) in drawn.iter() {
            let is_side = cell.x == 0 || cell.x == self.size.x - 1;
            deck.tiles[self.at(cell)] = if is_side { Tile::Hull } else { tile };
            deck.zones[self.at(cell)] = Zone::Piece(self.kind, piece.look);
            deck.occupants[self.at(cell)] = occupant;
            if let Some(occupant) = occupant {
                self.face(deck, cell, usual_facing(occupant, cell, &tiles, rules));
            }
        }
        for &Facing(spot, compass) in &piece.facings {
            self.face(deck, spot.cell(), compass.step());
        }
        for wire in &piece.wires {
            deck.wires.push(wire.path().into_iter().map(|cell| self.at(cell)).collect());
        }
        for pool in &piece.pools {
            deck.pools.extend(pool.cells().map(|cell| (self.at(cell), rules.field(&pool.field))));
        }
        deck.door_classes
            .extend(piece.doors.iter().map(|&ClassDoor(spot, class)| (self.at(spot.cell()), class)));
        deck.welds.extend(piece.welded.iter().map(|spot| self.at(spot.cell())));
    }

    fn face(self, deck: &mut Deck, cell: Cell, step: Cell) {
        deck.facings.insert(self.at(cell), self.turn(step).corner().angle());
    }
}

/// As on any deck, but settled before the piece is turned, so that a tie falls the same way in every orientation.
fn usual_facing(occupant: Occupant, cell: Cell, tiles: &Grid<Tile>, rules: &Rules) -> Cell {
    let from_a_wall = match occupant {
        Occupant::Fixture(kind) if rules.opens_the_hull(kind) => Some(Cell::SOUTH),
        Occupant::Fixture(_) => {
            Cell::SIDES.into_iter().find(|&step| tiles.get(cell - step).is_some_and(Tile::is_structure))
        }
        _ => None,
    };
    let floor_ahead =
        |&step: &Cell| (1..).take_while(|&ahead| tiles.get(cell + step * ahead) == Some(Tile::Floor)).count();
    from_a_wall
        .or_else(|| Cell::SIDES.into_iter().rev().max_by_key(floor_ahead))
        .expect("there are four sides")
}

impl Deck {
    /// A piece as it is drawn, alone with its hall inside a hull. The entry is in the middle of the hall.
    pub fn of_piece(kind: PieceKind, rules: &Rules) -> Self {
        let size = rules[kind].plan().size();
        let placement =
            Placement { kind, size, origin: Cell::new(0, 0), across: Cell::EAST, forward: Cell::SOUTH };
        let mut deck = Self::bare(Grid::new(size.x, size.y + HALL_DEPTH + 1, Tile::Hull));
        placement.reserve(&mut deck, rules);
        placement.stamp(&mut deck, rules);
        deck.occupants[placement.middle_of_hall()] = Some(Occupant::Entry);
        deck
    }
}
