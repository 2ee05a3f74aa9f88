//! A guardian's room. It is built on to the east side of a finished deck, so every generator can have one.

use super::text::read_glyph;
use super::{Deck, Occupant, Tile, Zone};
use crate::math::{Angle, Cell, Grid};
use crate::rules::{FixtureRole, GuardianKind, Rules};

/// The lit porch before the room's door: its tiles from west to east, and to either side of the door's row.
const PORCH_LENGTH: i32 = 4;
const PORCH_HALF_WIDTH: i32 = 1;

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
