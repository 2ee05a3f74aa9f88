//! The diggers generator: corridors are dug first, rooms grow in what is left, and doorways
//! follow the shortest paths between the rooms.

mod corridors;
mod doorways;
mod rooms;

use super::pieces::{Ground, site_pieces};
use super::{Deck, DeckOrder, Occupant, Tile};
use crate::math::{Cell, Rng};
use crate::rules::{Diggers, Rules};

/// Returns `None` for a layout that is rejected.
pub(super) fn lay_out(order: &DeckOrder, figures: &Diggers, rules: &Rules, rng: &mut Rng) -> Option<Deck> {
    let edge = i32::from(order.edge);
    let mut deck = Deck::inside_a_hull(edge, Tile::Wall);
    let entry = Cell::new(edge / 2, edge - 2);
    corridors::dig(&mut deck, entry, figures, rng);
    if !is_well_dug(&deck, figures) {
        return None;
    }
    deck.occupants[entry] = Some(Occupant::Entry);
    site_pieces(&mut deck, &order.pieces, Ground::Undug, entry, rules, rng);
    let rooms = rooms::grow(&mut deck, figures, rng);
    doorways::cut_doorways(&mut deck, &rooms, figures, rng);
    for room in rooms {
        if !room.has_a_way_in(&deck) {
            for cell in room.cells() {
                deck.tiles[cell] = Tile::Wall;
            }
        } else if rng.chance(figures.pillars_pct.0) {
            room.raise_pillars(&mut deck);
        }
    }
    Some(deck)
}

fn is_well_dug(deck: &Deck, figures: &Diggers) -> bool {
    let area = (deck.tiles.width() * deck.tiles.height()) as u32;
    let corridor = deck.tiles.iter().filter(|&(_, tile)| tile == Tile::Floor).count() as u32;
    let undug = || deck.tiles.map(|_, tile| tile == Tile::Wall).into_pieces();
    corridor >= figures.min_corridor_pct.of(area)
        && undug().iter().all(|piece| piece.len() as u32 <= figures.max_undug_piece_pct.of(area))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deck::Generator;
    use crate::deck::tests::order;
    use crate::rules::Span;

    #[test]
    fn too_little_corridor_or_too_much_undug_is_rejected() {
        let rules = Rules::newest();
        let dug = |is_corridor: fn(Cell) -> bool| {
            let mut deck = Deck::inside_a_hull(40, Tile::Wall);
            deck.tiles = deck.tiles.map(|cell, tile| if is_corridor(cell) { Tile::Floor } else { tile });
            is_well_dug(&deck, &rules.decks.diggers)
        };
        assert!(dug(|cell| (18..22).contains(&cell.x) || (18..22).contains(&cell.y)));
        assert!(!dug(|cell| cell.x == 20 || cell.y == 20));
        assert!(!dug(|cell| cell.x < 12));
    }

    #[test]
    fn cheaper_walls_make_more_doors() {
        let doors = |wall_cost| {
            let figures = Diggers { wall_cost, ..Rules::newest().decks.diggers.clone() };
            let mut rng = Rng::stream(1, "doors");
            let (order, rules) = (order(Generator::Diggers, 1, 60, 0), Rules::newest());
            let deck = std::iter::repeat_with(|| lay_out(&order, &figures, &rules, &mut rng))
                .flatten()
                .next()
                .unwrap();
            deck.tiles.iter().filter(|&(_, tile)| tile == Tile::Door).count()
        };
        assert!(doors(Span(2, 6)) > doors(Span(200, 400)) * 3 / 2);
    }
}
