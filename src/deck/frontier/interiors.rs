//! Fits out one chamber: what it is there for, then its lamps, then its theme's furniture.

use super::growth::{Chamber, Kind};
use crate::deck::furnish::{pick_core, pick_fixture};
use crate::deck::{Deck, DeckOrder, Mark, Tile};
use crate::math::{Cell, Rng};
use crate::rules::{FixtureRole, Name, Rules, Theme};

/// Rows and pillars keep this much floor between themselves and the walls, and each other.
const AISLE_TILES: i32 = 2;

pub(super) fn fit(
    deck: &mut Deck,
    chamber: &Chamber,
    theme: Option<&Theme>,
    order: &DeckOrder,
    rules: &Rules,
    rng: &mut Rng,
) -> Option<()> {
    let figures = &rules.decks.frontier;
    deck.marks[chamber.centre()] = match chamber.kind {
        Kind::Hangar => Some(Mark::Entry),
        Kind::Reactor => Some(pick_core(order, rules, rng)?),
        Kind::Vault => Some(pick_fixture(FixtureRole::Treasure, rules, rng)?),
        Kind::Room | Kind::Corridor => None,
    };
    if let Some(theme) = theme {
        let fixture = |id: &Name| rules.fixture_named(id).map(Mark::Fixture);
        for cell in island_sites(chamber) {
            if deck.is_spare(cell, rules) {
                match &theme.in_rows {
                    Some(id) => deck.marks[cell] = fixture(id),
                    None if theme.has_pillars => deck.tiles[cell] = Tile::Wall,
                    None => {}
                }
            }
        }
        // One kind to a wall, evenly spaced, reads as arranged.
        for side in Cell::SIDES {
            let mark = rng.pick(theme.along_walls.iter()).filter(|_| rng.chance(figures.lined_walls_pct.0));
            let (Some(mark), row) = (mark.and_then(fixture), chamber.row_by_wall(side)) else { continue };
            let is_machine = matches!(mark, Mark::Fixture(kind) if rules[kind].role.is_machine());
            let mut left = if is_machine { 1 } else { figures.most_along_a_wall };
            for cell in row.skip(1).step_by(2) {
                if left > 0 && deck.tile(cell + side) != Tile::Window && deck.is_spare(cell, rules) {
                    deck.marks[cell] = Some(mark);
                    left -= 1;
                }
            }
        }
    }
    for site in lamp_sites(chamber, figures.lamp_spacing.into()) {
        let is_bare = |&cell: &Cell| deck.tile(cell) == Tile::Floor && deck.marks[cell].is_none();
        if let Some(cell) = [site].into_iter().chain(site.sides()).find(is_bare) {
            deck.marks[cell] = pick_fixture(FixtureRole::Lamp, rules, rng);
        }
    }
    Some(())
}

/// A lattice over the middle of a room. A small room has none.
fn island_sites(chamber: &Chamber) -> Vec<Cell> {
    let lines = |length: i32| (AISLE_TILES..length - AISLE_TILES).step_by(AISLE_TILES as usize + 1).collect();
    let sites = lattice(chamber, lines);
    if sites.len() > 1 { sites } else { Vec::new() }
}

/// The middles of equal patches, none longer than `spacing`.
fn lamp_sites(chamber: &Chamber, spacing: i32) -> Vec<Cell> {
    lattice(chamber, |length| {
        let count = (length + spacing - 1) / spacing;
        (0..count).map(|patch| (2 * patch + 1) * length / (2 * count)).collect()
    })
}

/// The crossings of the `lines` that each of a chamber's two lengths gives.
fn lattice(chamber: &Chamber, lines: impl Fn(i32) -> Vec<i32>) -> Vec<Cell> {
    let (columns, rows) = (lines(chamber.size().x), lines(chamber.size().y));
    rows.iter().flat_map(|&y| columns.iter().map(move |&x| chamber.first + Cell::new(x, y))).collect()
}
