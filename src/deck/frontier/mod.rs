//! The frontier generator: a habitat, built outwards from one room, a room or a corridor at a time.

mod growth;
mod interiors;
#[cfg(test)]
mod tests;

use self::growth::{Chamber, Kind, Station};
use super::outfit::outfit;
use super::windows::glaze;
use super::{Deck, DeckOrder, Tile, Zone};
use crate::math::{Cell, Grid, Rng};
use crate::rules::{Frontier, Rules, Theme};

/// Returns `None` for a layout that is rejected.
pub(super) fn build(order: &DeckOrder, rules: &Rules, rng: &mut Rng) -> Option<Deck> {
    let (edge, figures) = (order.edge.into(), &rules.decks.frontier);
    let mut station = Station::grow(edge, figures, rng)?;
    set_rooms_aside(&mut station, figures, rng)?;
    station.add_loops(figures, rng);

    let mut deck = Deck::bare(Grid::new(edge, edge, Tile::Void));
    let mut themes = Vec::new();
    for (chamber, number) in station.chambers.iter().zip(0..) {
        let theme = theme_of(chamber, figures, rng);
        chamber.walls_and_floor().for_each(|cell| deck.tiles[cell] = Tile::Wall);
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
    for door in &station.doors {
        let is_locked = door.joins.iter().any(|&end| station.chambers[end].kind == Kind::Vault);
        deck.tiles[door.cell] = if is_locked { Tile::LockedDoor } else { Tile::Door };
    }
    glaze(&mut deck, figures.windows_pct, rng);
    for (chamber, theme) in station.chambers.iter().zip(themes) {
        interiors::fit(&mut deck, chamber, theme, order, rules, rng)?;
    }
    outfit(&mut deck, order, &figures.outfit, rules, rng)?;
    Some(deck)
}

/// Makes the room furthest from the hangar the reactor, and the smallest dead ends vaults.
fn set_rooms_aside(station: &mut Station, figures: &Frontier, rng: &mut Rng) -> Option<()> {
    let (doors, hangar) = (station.door_counts(), station.chambers.last()?.centre());
    let chambers = &mut station.chambers;
    let rooms = chambers.iter_mut().filter(|chamber| chamber.kind == Kind::Room);
    rooms.max_by_key(|room| room.centre().steps_to(hangar))?.kind = Kind::Reactor;

    let wanted = (chambers.len() / usize::from(figures.rooms_per_vault.max(1))).max(1);
    let mut dead_ends: Vec<usize> =
        (0..chambers.len()).filter(|&at| chambers[at].kind == Kind::Room && doors[at] == 1).collect();
    rng.shuffle(&mut dead_ends);
    dead_ends.sort_by_key(|&at| chambers[at].area());
    dead_ends.iter().take(wanted).for_each(|&at| chambers[at].kind = Kind::Vault);
    (!dead_ends.is_empty()).then_some(())
}

fn theme_of<'a>(chamber: &Chamber, figures: &'a Frontier, rng: &mut Rng) -> Option<&'a Theme> {
    match chamber.kind {
        Kind::Corridor => None,
        Kind::Room => rng.pick(figures.themes.iter()),
        Kind::Reactor => Some(&figures.reactor),
        Kind::Vault => Some(&figures.vault),
        Kind::Hangar => Some(&figures.hangar),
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
