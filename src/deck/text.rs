//! The map as text: a character for each tile.

use super::{Deck, Occupant, Tile, Zone};
use crate::math::Cell;
use crate::rules::{Look, Plan, Rules};

const TILES: [(char, Tile); 7] = [
    (' ', Tile::Void),
    ('.', Tile::Floor),
    ('#', Tile::Wall),
    ('%', Tile::Hull),
    ('=', Tile::Window),
    ('+', Tile::Door),
    ('L', Tile::LockedDoor),
];

impl Tile {
    pub fn glyph(self) -> char {
        TILES
            .into_iter()
            .find_map(|(glyph, tile)| (tile == self).then_some(glyph))
            .expect("every tile has one")
    }
}

fn occupants(rules: &Rules) -> impl Iterator<Item = (char, Occupant)> {
    [('@', Occupant::Entry), ('>', Occupant::Exit), ('k', Occupant::Key)]
        .into_iter()
        .chain(rules.fixture_kinds().map(|kind| (rules[kind].glyph, Occupant::Fixture(kind))))
        .chain(rules.droid_kinds().map(|kind| (rules[kind].glyph, Occupant::Droid(kind))))
}

pub(super) fn read_glyph(glyph: char, rules: &Rules) -> Option<(Tile, Option<Occupant>)> {
    let tile = TILES.into_iter().find_map(|(known, tile)| (known == glyph).then_some((tile, None)));
    tile.or_else(|| {
        occupants(rules)
            .find_map(|(known, occupant)| (known == glyph).then_some((Tile::Floor, Some(occupant))))
    })
}

impl Deck {
    pub fn glyph(&self, cell: Cell, rules: &Rules) -> char {
        let glyph = match self.occupants[cell] {
            Some(occupant) => {
                occupants(rules).find_map(|(glyph, known)| (known == occupant).then_some(glyph))
            }
            None => Some(self.tiles[cell].glyph()),
        };
        glyph.expect("every occupant has a glyph")
    }

    pub fn to_text(&self, rules: &Rules) -> String {
        let row = |y| (0..self.tiles.width()).map(move |x| self.glyph(Cell::new(x, y), rules)).chain(['\n']);
        (0..self.tiles.height()).flat_map(row).collect()
    }

    /// A deck from its glyphs. Every tile is in the corridor zone.
    ///
    /// # Panics
    /// At a glyph that the rules do not know.
    pub(super) fn from_plan(plan: &Plan, rules: &Rules) -> Self {
        let read = plan.glyphs.map(|cell, glyph| {
            read_glyph(glyph, rules)
                .unwrap_or_else(|| panic!("row {} has the unknown glyph `{glyph}`", cell.y))
        });
        Self { occupants: read.map(|_, (_, occupant)| occupant), ..Self::bare(read.map(|_, (tile, _)| tile)) }
    }

    /// Every character that a map may have.
    pub fn glyphs(rules: &Rules) -> impl Iterator<Item = char> {
        TILES.into_iter().map(|(glyph, _)| glyph).chain(occupants(rules).map(|(glyph, _)| glyph))
    }

    /// A deck that someone drew. The floor round the entry is corridor, and each other piece of floor is a room.
    /// The error is the first glyph that the rules do not know.
    pub fn from_rows(rows: &[String], rules: &Rules) -> Result<Self, (Cell, char)> {
        let plan = Plan::of(rows);
        if let Some(unknown) = plan.glyphs.iter().find(|&(_, glyph)| read_glyph(glyph, rules).is_none()) {
            return Err(unknown);
        }
        let mut deck = Self::from_plan(&plan, rules);
        let pieces = deck.tiles.map(|_, tile| tile == Tile::Floor).into_pieces();
        for (piece, number) in pieces.iter().zip(0..) {
            if !piece.iter().any(|&cell| deck.occupants[cell] == Some(Occupant::Entry)) {
                for &cell in piece {
                    deck.zones[cell] = Zone::Room(number, Look::Plain);
                }
            }
        }
        Ok(deck)
    }

    /// Reads a test's map. Blank lines and the indent that all rows share are dropped.
    #[cfg(test)]
    pub fn from_text(text: &str, rules: &Rules) -> Self {
        let rows: Vec<&str> = text.lines().filter(|row| !row.trim().is_empty()).collect();
        let indent = rows.iter().map(|row| row.len() - row.trim_start().len()).min().expect("a row");
        let rows: Vec<_> = rows.iter().map(|row| row[indent..].to_owned()).collect();
        Self::from_rows(&rows, rules).expect("the rules know each glyph")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_glyph_comes_back() {
        let rules = Rules::newest();
        let text = " %%%%%%%%%%\n%@.#=+Lk>TC\n%XO*lrsmvc%\n%U$hgzpu..%\n";
        assert_eq!(Deck::from_text(text, &rules).to_text(&rules), text);
    }
}
