//! The scatter generator: a wreck, in which each tile is an obstacle by chance.

use super::pieces::{Ground, site_pieces};
use super::{Deck, DeckOrder, Occupant, Tile, Zone};
use crate::math::{Cell, Rng};
use crate::rules::{Look, Rules};

pub(super) fn lay_out(order: &DeckOrder, rules: &Rules, rng: &mut Rng) -> Option<Deck> {
    let (edge, figures) = (i32::from(order.edge), &rules.decks.scatter);
    let mut deck = Deck::inside_a_hull(edge, Tile::Floor);
    deck.zones = deck.zones.like(Zone::Room(0, Look::Plain));
    for cell in deck.tiles.cells() {
        if deck.tiles[cell] == Tile::Floor && rng.chance(figures.obstacle_pct.0) {
            deck.tiles[cell] = Tile::Wall;
        }
    }
    // The rest of the deck is furnished outwards from the entry, so sealed pockets stay empty.
    let largest =
        deck.tiles.map(|_, tile| tile == Tile::Floor).into_pieces().into_iter().max_by_key(Vec::len)?;
    let bottom_middle = Cell::new(edge / 2, edge - 2);
    let entry = largest.iter().min_by_key(|cell| cell.steps_to(bottom_middle))?;
    deck.occupants[*entry] = Some(Occupant::Entry);
    site_pieces(&mut deck, &order.pieces, Ground::Anything, *entry, rules, rng);
    // A piece may have cut some of it off.
    let floor = if deck.pieces.is_empty() { largest.len() } else { deck.reachable_from(*entry, rules).len() };
    let is_most_of_the_deck = floor as i32 * 3 >= edge * edge;
    is_most_of_the_deck.then_some(deck)
}
