//! What the set pieces in `pieces.ron` must satisfy before one is put on a deck.

use std::fmt::Display;

use super::fields::known_field;
use super::references::{role_of, unique_ids};
use crate::math::{Cell, Grid};
use crate::rules::piece::{ClassDoor, Facing, LARGEST_PIECE, PieceSpec, Spot};
use crate::rules::source::{Checked, require};
use crate::rules::{FixtureKind, FixtureRole, MAX_CLASS, Rules};

/// Walls on both sides, and a tile between them.
const SHORTEST_EDGE: i32 = 3;
const WALL_GLYPHS: &str = "#%=";
const DOOR_GLYPHS: &str = "+L";

pub(super) fn check_pieces(rules: &Rules) -> Checked {
    unique_ids("pieces", rules.pieces.iter().map(|piece| &*piece.id))?;
    for (row, piece) in rules.pieces.iter().enumerate() {
        let draft = Draft { row, piece, glyphs: piece.plan().glyphs, rules };
        draft.check_shape()?;
        draft
            .check_contents()
            .and_then(|()| draft.check_wires())
            .and_then(|()| draft.check_pools())
            .and_then(|()| draft.check_doors_and_facings())
            .map_err(|mistake| mistake.or_caused_by(&["fixtures.ron", "droids.ron"]))?;
    }
    Ok(())
}

struct Draft<'a> {
    /// Its place in the file.
    row: usize,
    piece: &'a PieceSpec,
    glyphs: Grid<char>,
    rules: &'a Rules,
}

impl Draft<'_> {
    /// `field` is a path within the piece, and `fault` follows the piece's id.
    fn require(&self, holds: bool, field: impl Display, fault: impl Display) -> Checked {
        require(
            holds,
            format_args!("pieces.{}.{field}", self.row),
            format_args!("`{}` {fault}", self.piece.id),
        )
    }

    /// As [`Self::require`], for what is drawn at `cell`.
    fn require_at(&self, holds: bool, cell: Cell, need: &str) -> Checked {
        let fault = format_args!("has a `{}` at {}, {need}", self.glyphs[cell], spelt(cell));
        self.require(holds, format_args!("rows.{}", cell.y), fault)
    }

    fn is_one_of(&self, cell: Cell, glyphs: &str) -> bool {
        self.glyphs.get(cell).is_some_and(|glyph| glyphs.contains(glyph))
    }

    fn is_floor(&self, cell: Cell) -> bool {
        self.glyphs.contains(cell) && !self.is_one_of(cell, WALL_GLYPHS) && !self.is_one_of(cell, DOOR_GLYPHS)
    }

    fn fixture(&self, cell: Cell) -> Option<FixtureKind> {
        self.rules.fixture_kinds().find(|&kind| Some(self.rules[kind].glyph) == self.glyphs.get(cell))
    }

    fn is_droid(&self, cell: Cell) -> bool {
        self.rules.droids.iter().any(|droid| Some(droid.glyph) == self.glyphs.get(cell))
    }

    fn check_shape(&self) -> Checked {
        let (width, depth) = (self.glyphs.width(), self.glyphs.height());
        let first_width = self.piece.rows[0].chars().count();
        for (y, row) in self.piece.rows.iter().enumerate() {
            let is_even = row.chars().count() == first_width;
            self.require(is_even, format_args!("rows.{y}"), "has rows of different lengths")?;
        }
        let Cell { x: widest, y: deepest } = LARGEST_PIECE;
        self.require(
            (SHORTEST_EDGE..=widest).contains(&width) && (SHORTEST_EDGE..=deepest).contains(&depth),
            "rows",
            format_args!(
                "is {width} by {depth}, and must be from {SHORTEST_EDGE} by {SHORTEST_EDGE} to {widest} by {deepest}"
            ),
        )?;
        for cell in self.glyphs.cells() {
            if cell.y == 0 {
                self.require_at(self.is_one_of(cell, "%"), cell, "but its top row must be all hull")?;
            } else if cell.x == 0 || cell.x == width - 1 {
                self.require_at(self.is_one_of(cell, "#%"), cell, "but its sides must be wall or hull")?;
            }
        }
        Ok(())
    }

    fn check_contents(&self) -> Checked {
        let rules = self.rules;
        for (cell, glyph) in self.glyphs.iter() {
            let fixture = self.fixture(cell);
            let is_known = ".#%=+Lk".contains(glyph) || fixture.is_some() || self.is_droid(cell);
            self.require_at(is_known, cell, "which is no tile, key, fixture or droid that a piece may hold")?;
            if DOOR_GLYPHS.contains(glyph) {
                let hangs =
                    |step: Cell| [step, -step].iter().all(|&to| self.is_one_of(cell + to, WALL_GLYPHS));
                self.require_at(
                    hangs(Cell::EAST) || hangs(Cell::SOUTH),
                    cell,
                    "which is not between two walls",
                )?;
            }
            let Some(kind) = fixture else { continue };
            let role = rules[kind].role;
            let is_the_stations =
                role.leads_off_the_deck() || role == FixtureRole::Archive || kind == rules.finale_core();
            self.require_at(!is_the_stations, cell, "which only a station may place")?;
            if rules.opens_the_hull(kind) {
                self.require_at(cell.y == 1, cell, "which must stand against the hull of the top row")?;
            }
        }
        let is_prize = |&(_, glyph): &(Cell, char)| role_of(glyph, rules) == Some(FixtureRole::Treasure);
        let prizes = self.glyphs.iter().filter(is_prize).count();
        let glyph = rules[rules.fixture_for(FixtureRole::Treasure)].glyph;
        self.require(
            prizes == 1,
            "rows",
            format_args!("needs exactly one prize, `{glyph}`, and has {prizes}"),
        )
    }

    fn check_wires(&self) -> Checked {
        for (place, wire) in self.piece.wires.iter().enumerate() {
            let field = format!("wires.{place}");
            for corner in wire.0.iter().map(|spot| spot.cell()) {
                let fault = format_args!("has a wire that leaves it, at {}", spelt(corner));
                self.require(self.glyphs.contains(corner), &field, fault)?;
            }
            let (start, end) = (wire.0[0].cell(), wire.0[wire.0.len() - 1].cell());
            let is_trigger = self.fixture(start).is_some_and(|kind| {
                self.rules[kind].trigger.is_some() || self.rules[kind].role == FixtureRole::Terminal
            });
            let fault = format_args!("has a wire that starts at {}, where there is no trigger", spelt(start));
            self.require(is_trigger, &field, fault)?;
            let is_device = self.fixture(end).is_some_and(|kind| self.rules[kind].device.is_some());
            let fault = format_args!("has a wire that ends at {}, where there is no device", spelt(end));
            self.require(is_device, &field, fault)?;
        }
        Ok(())
    }

    fn check_pools(&self) -> Checked {
        for (place, pool) in self.piece.pools.iter().enumerate() {
            let field = format!("pools.{place}");
            let path = format!("pieces.{}.{field}.field", self.row);
            known_field(self.rules, &path, &pool.field)?;
            let fault = "has a pool whose `from` is not its top left corner";
            self.require(pool.cells().next().is_some(), &field, fault)?;
            for cell in pool.cells() {
                let fault = format_args!("has a pool that is off the floor at {}", spelt(cell));
                self.require(self.is_floor(cell), &field, fault)?;
            }
        }
        Ok(())
    }

    fn check_doors_and_facings(&self) -> Checked {
        let expect = |field: String, spot: Spot, what: &str, is_there: bool| {
            self.require(is_there, field, format_args!("has no {what} at {}", spelt(spot.cell())))
        };
        for (place, &ClassDoor(spot, class)) in self.piece.doors.iter().enumerate() {
            expect(format!("doors.{place}"), spot, "`+`", self.is_one_of(spot.cell(), "+"))?;
            let fault = format_args!("has a door of class {class}; the classes are 1 to {MAX_CLASS}");
            self.require((1..=MAX_CLASS).contains(&class), format_args!("doors.{place}"), fault)?;
        }
        for (place, &spot) in self.piece.welded.iter().enumerate() {
            expect(format!("welded.{place}"), spot, "`L`", self.is_one_of(spot.cell(), "L"))?;
        }
        for (place, &Facing(spot, _)) in self.piece.facings.iter().enumerate() {
            let is_there = self.fixture(spot.cell()).is_some() || self.is_droid(spot.cell());
            expect(format!("facings.{place}"), spot, "fixture or droid", is_there)?;
        }
        Ok(())
    }
}

/// A tile as the file writes it.
fn spelt(cell: Cell) -> String {
    format!("({}, {})", cell.x, cell.y)
}

#[cfg(test)]
mod tests {
    use crate::rules::{ModFile, NEWEST_EDITION, Rules};

    const SOUND: &str = r##"[(
        id: "cell", name: "Cell", note: "A cell.",
        rows: [
            "%%%%%%",
            "#$S).#",
            "#Q..l#",
            "#=+#L#",
        ],
        wires: [[(1, 2), (2, 1)]],
        pools: [(field: "oil", from: (2, 2), to: (3, 2))],
        doors: [((2, 3), 2)],
        welded: [(4, 3)],
        facings: [((4, 2), West)],
    )]"##;

    fn read(text: String) -> Result<Rules, String> {
        Rules::modded(NEWEST_EDITION, &[ModFile { name: "pieces.ron".into(), text }])
            .map_err(|error| error.to_string())
    }

    #[test]
    fn a_bad_piece_is_refused_with_its_line_and_cause() {
        assert_eq!(read(SOUND.to_owned()).unwrap().pieces.len(), 1);
        for (sound, bad, refusal) in [
            ("#Q..l#", "#Q.l#", "6: rows: `cell` has rows of different lengths"),
            (
                "\"#Q..l#\",",
                &"\"#Q..l#\",".repeat(7),
                "3: rows: `cell` is 6 by 10, and must be from 3 by 3 to 11 by 9",
            ),
            ("%%%%%%", "%%#%%%", "4: rows: `cell` has a `#` at (2, 0), but its top row must be all hull"),
            ("#Q..l#", "#Q..l=", "6: rows: `cell` has a `=` at (5, 2), but its sides must be wall or hull"),
            ("Q..l", "Q.@l", "6: rows: `cell` has a `@` at (3, 2), which is no tile, key, fixture or droid"),
            ("Q..l", "Q.El", "6: rows: `cell` has a `E` at (3, 2), which only a station may place"),
            ("Q..l", "Q.)l", "6: rows: `cell` has a `)` at (3, 2), which must stand against the hull"),
            ("=+#L", ".+#L", "7: rows: `cell` has a `+` at (2, 3), which is not between two walls"),
            ("$S", ".S", "3: rows: `cell` needs exactly one prize, `$`, and has 0"),
            (").#", ")$#", "3: rows: `cell` needs exactly one prize, `$`, and has 2"),
            ("(1, 2), (2", "(1, 2), (6, 2), (2", "9: wires: `cell` has a wire that leaves it, at (6, 2)"),
            (
                "(1, 2), (2",
                "(1, 1), (2",
                "9: wires: `cell` has a wire that starts at (1, 1), where there is no trigger",
            ),
            (
                "(2, 1)]",
                "(4, 1)]",
                "9: wires: `cell` has a wire that ends at (4, 1), where there is no device",
            ),
            ("(1, 2), (2, 1)", "(1, 2)", "9: wires: expected 2 to 20 entries, not 1"),
            ("oil", "tea", "10: field: `tea` is not a field in fields.ron"),
            ("to: (3, 2)", "to: (3, 3)", "10: pools: `cell` has a pool that is off the floor at (2, 3)"),
            (
                "to: (3, 2)",
                "to: (1, 2)",
                "10: pools: `cell` has a pool whose `from` is not its top left corner",
            ),
            ("((2, 3), 2)", "((3, 3), 2)", "11: doors: `cell` has no `+` at (3, 3)"),
            ("((2, 3), 2)", "((2, 3), 6)", "11: doors: `cell` has a door of class 6; the classes are 1 to 5"),
            ("[(4, 3)]", "[(2, 3)]", "12: welded: `cell` has no `L` at (2, 3)"),
            ("((4, 2), West)", "((3, 2), West)", "13: facings: `cell` has no fixture or droid at (3, 2)"),
        ] {
            let message = read(SOUND.replace(sound, bad)).unwrap_err();
            assert!(message.starts_with(&format!("pieces.ron:{refusal}")), "{message}");
        }
    }
}
