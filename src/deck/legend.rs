//! What a deck's text does not tell: the meaning of its characters, and its set pieces, wires and pools.

use std::collections::BTreeMap;

use super::{Deck, Occupant};
use crate::math::Cell;
use crate::rules::Rules;

impl Deck {
    /// A line for each.
    pub fn legend(&self, rules: &Rules) -> Vec<String> {
        let name = |cell: Cell| match self.occupants[cell] {
            Some(Occupant::Entry) => "entry",
            Some(Occupant::Exit) => "exit lift",
            Some(Occupant::Key) => "key",
            Some(Occupant::Fixture(kind)) => &*rules[kind].id,
            Some(Occupant::Droid(kind)) => &*rules[kind].id,
            None => "nothing",
        };
        let spelt = |cell: Cell| format!("{},{}", cell.x, cell.y);
        let glyphs: BTreeMap<_, _> =
            self.occupied().map(|(cell, _)| (self.glyph(cell, rules), name(cell))).collect();
        let mut lines: Vec<String> =
            glyphs.into_iter().map(|(glyph, name)| format!("{glyph} {name}")).collect();
        for piece in &self.pieces {
            let [first, last] = piece.body().map(spelt);
            lines.push(format!("piece {} from {first} to {last}", rules[piece.kind].id));
        }
        for wire in &self.wires {
            let ends = [wire[0], wire[wire.len() - 1]];
            let [from, to] = ends.map(|end| format!("{} at {}", name(end), spelt(end)));
            lines.push(format!("wire from {from} to {to}"));
        }
        for field in rules.field_kinds() {
            for pool in self.tiles.map(|cell, _| self.pools.get(&cell) == Some(&field)).into_pieces() {
                lines.push(format!(
                    "pool of {} on {} tiles from {}",
                    rules[field].id,
                    pool.len(),
                    spelt(pool[0])
                ));
            }
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_names_each_character_wire_and_pool() {
        let rules = Rules::newest();
        let mut deck = Deck::from_text("%%%%%%%\n%@T..V%\n%%%%%%%", &rules);
        deck.wires.push((2..=5).map(|x| Cell::new(x, 1)).collect());
        deck.pools.extend([3, 4].map(|x| (Cell::new(x, 1), rules.field("oil"))));
        let lines = [
            "@ entry",
            "T terminal",
            "V turret",
            "wire from terminal at 2,1 to turret at 5,1",
            "pool of oil on 2 tiles from 3,1",
        ];
        assert_eq!(deck.legend(&rules), lines);
    }
}
