//! The frontier generator: a habitat, built outwards from one room, a room or a corridor at a time.

mod growth;
mod interiors;
#[cfg(test)]
mod tests;

use self::growth::{Chamber, ChamberKind, Habitat};
use super::outfit::outfit;
use super::pieces::{Ground, keep_room_at_the_rim, site_pieces};
use super::windows::add_windows;
use super::{Deck, DeckOrder, Tile, Zone};
use crate::math::{Cell, Grid, Rng};
use crate::rules::{Frontier, Rules, Theme};

/// Returns `None` for a layout that is rejected.
pub(super) fn build(order: &DeckOrder, rules: &Rules, rng: &mut Rng) -> Option<Deck> {
    let (edge, figures) = (order.edge.into(), &rules.decks.frontier);
    let plots = keep_room_at_the_rim(order.pieces.count, edge, rng);
    let mut habitat = Habitat::grow(edge, &plots, figures, rng)?;
    choose_reactor_and_vaults(&mut habitat, figures, rng)?;
    habitat.add_loops(figures, rng);

    let mut deck = Deck::bare(Grid::new(edge, edge, Tile::Void));
    let mut themes = Vec::new();
    for (chamber, number) in habitat.chambers.iter().zip(0..) {
        let theme = theme_of(chamber, figures, rng);
        for cell in chamber.walls_and_floor() {
            deck.tiles[cell] = Tile::Wall;
        }
        for cell in chamber.floor() {
            deck.tiles[cell] = Tile::Floor;
            deck.zones[cell] = theme.map_or(Zone::Corridor, |theme| Zone::Room(number, theme.look));
        }
        themes.push(theme);
    }
    // Whatever faces space must be hull.
    deck.tiles = deck.tiles.map(|cell, tile| {
        let is_outermost =
            tile == Tile::Wall && cell.ring().iter().any(|&near| deck.tile(near) == Tile::Void);
        if is_outermost { Tile::Hull } else { tile }
    });
    for door in &habitat.doors {
        let is_locked = door.joins.iter().any(|&end| habitat.chambers[end].kind == ChamberKind::Vault);
        deck.tiles[door.cell] = if is_locked { Tile::LockedDoor } else { Tile::Door };
    }
    add_windows(&mut deck, figures.windows_pct, rng);
    for (chamber, theme) in habitat.chambers.iter().zip(themes) {
        interiors::furnish_chamber(&mut deck, chamber, theme, order, rules, rng)?;
    }
    let entry = deck.entry()?;
    site_pieces(&mut deck, &order.pieces, Ground::Void, entry, rules, rng);
    outfit(&mut deck, order, &figures.outfit, rules, rng)?;
    Some(deck)
}

/// Makes the room furthest from the hangar the reactor, and the smallest dead ends vaults.
fn choose_reactor_and_vaults(habitat: &mut Habitat, figures: &Frontier, rng: &mut Rng) -> Option<()> {
    let (doors, hangar) = (habitat.door_counts(), habitat.chambers.last()?.centre());
    let chambers = &mut habitat.chambers;
    let rooms = chambers.iter_mut().filter(|chamber| chamber.kind == ChamberKind::Room);
    rooms.max_by_key(|room| room.centre().steps_to(hangar))?.kind = ChamberKind::Reactor;

    let wanted = (chambers.len() / usize::from(figures.rooms_per_vault.max(1))).max(1);
    let mut dead_ends: Vec<usize> =
        (0..chambers.len()).filter(|&at| chambers[at].kind == ChamberKind::Room && doors[at] == 1).collect();
    rng.shuffle(&mut dead_ends);
    dead_ends.sort_by_key(|&at| chambers[at].area());
    for &at in dead_ends.iter().take(wanted) {
        chambers[at].kind = ChamberKind::Vault;
    }
    (!dead_ends.is_empty()).then_some(())
}

fn theme_of<'a>(chamber: &Chamber, figures: &'a Frontier, rng: &mut Rng) -> Option<&'a Theme> {
    match chamber.kind {
        ChamberKind::Corridor => None,
        ChamberKind::Room => rng.pick(figures.themes.iter()),
        ChamberKind::Reactor => Some(&figures.reactor),
        ChamberKind::Vault => Some(&figures.vault),
        ChamberKind::Hangar => Some(&figures.hangar),
    }
}

/// The axis of a step, as a step east or south.
fn axis(step: Cell) -> Cell {
    Cell::new(step.x.abs(), step.y.abs())
}

/// How far `cell` is along an axis.
fn along(cell: Cell, axis: Cell) -> i32 {
    cell.x * axis.x + cell.y * axis.y
}
