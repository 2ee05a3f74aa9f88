//! The player's chart as rows of text, with what is in sight drawn on it.

use super::Detail;
use crate::deck::Tile;
use crate::math::{Cell, Grid};
use crate::sim::{Charted, Contact, Kind, View};

/// A brief answer's map reaches this many tiles each way from the player.
const REACH: Cell = Cell::new(16, 12);

/// The tile of the first row's first character, and the rows. They are cut down to what is known.
/// `contacts` has the nearest first.
pub fn rows(view: &View, contacts: &[&Contact], detail: Detail) -> (Cell, Vec<String>) {
    let (chart, here) = (&view.chart, view.body.pos.cell());
    let (first, size) = match detail {
        Detail::Brief => (here - REACH, REACH * 2 + Cell::new(1, 1)),
        Detail::Full => (Cell::default(), Cell::new(chart.width(), chart.height())),
    };
    let mut glyphs = Grid::new(size.x, size.y, ' ');
    for cell in glyphs.cells() {
        if let Some(&Some(charted)) = chart.at(first + cell) {
            glyphs[cell] = tile_glyph(charted, view);
        }
    }
    // The last to be drawn on a tile shows: a droid over a thing, and the nearer over the further.
    for is_droid in [false, true] {
        for contact in contacts.iter().rev().filter(|contact| contact.allegiance.is_some() == is_droid) {
            let cell = contact.body.pos.cell() - first;
            if let Some(glyph) = contact_glyph(contact, view).filter(|_| glyphs.contains(cell)) {
                glyphs[cell] = glyph;
            }
        }
    }
    glyphs[here - first] = '@';

    let (mut least, mut most) = (here - first, here - first);
    for (cell, _) in glyphs.iter().filter(|&(_, glyph)| glyph != ' ') {
        least = Cell::new(least.x.min(cell.x), least.y.min(cell.y));
        most = Cell::new(most.x.max(cell.x), most.y.max(cell.y));
    }
    let row = |y| (least.x..=most.x).map(|x| glyphs[Cell::new(x, y)]).collect();
    (first + least, (least.y..=most.y).map(row).collect())
}

fn tile_glyph(charted: Charted, view: &View) -> char {
    match charted.obstacle {
        Some(kind) => view.rules[kind].glyph,
        None if charted.leads_off_the_deck => '>',
        None if charted.tile == Tile::Door && view.is_shut_out => Tile::LockedDoor.glyph(),
        None => charted.tile.glyph(),
    }
}

/// Wrecks and bare shapes have none, and the chart's own stands for a pad, a lift or a duct.
fn contact_glyph(contact: &Contact, view: &View) -> Option<char> {
    let is_way =
        || view.chart.get(contact.body.pos.cell()).flatten().is_some_and(|tile| tile.leads_off_the_deck);
    match contact.kind {
        Kind::Droid(kind) => Some(if contact.is_identified { view.rules[kind].glyph } else { '?' }),
        Kind::Fixture(kind) if contact.is_identified && !is_way() => Some(view.rules[kind].glyph),
        _ => None,
    }
}
