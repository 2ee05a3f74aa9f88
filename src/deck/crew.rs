//! Puts a skirmish's crew on a furnished deck.

use super::{Deck, DeckError, Mark, Tile};
use crate::math::{Cell, Rng};
use crate::rules::{Duty, Rules};

/// How near a machine a guard's post is.
const POST_REACH: i32 = 2;
/// How much clear floor a hauler has ahead of it.
const SHORTEST_LANE: i32 = 7;

pub(super) fn place_crew(deck: &mut Deck, count: u16, rules: &Rules, rng: &mut Rng) -> Result<(), DeckError> {
    let skirmish = &rules.decks.skirmish;
    let entry = deck.entry().expect("a valid deck has an entry");
    let mut sites = deck.reachable_from(entry, rules);
    sites.retain(|&cell| {
        deck.tiles[cell] == Tile::Floor
            && deck.marks[cell].is_none()
            && cell.steps_to(entry) >= i32::from(skirmish.clear_steps)
    });
    if sites.len() < usize::from(count) {
        return Err(DeckError::Crowded { asked: count, room: sites.len() as u16 });
    }
    rng.shuffle(&mut sites);

    let kinds = skirmish.crew.iter().filter_map(|id| rules.droid_named(id));
    for kind in kinds.cycle().take(count.into()) {
        let suits = |&cell: &Cell| match rules[kind].duty {
            Duty::Guard => is_post(deck, cell, rules),
            Duty::Stand => deck.is_spare(cell, rules),
            Duty::Haul => is_lane(deck, cell, rules),
            _ => true,
        };
        let chosen = sites.iter().position(suits).unwrap_or(0);
        deck.marks[sites.swap_remove(chosen)] = Some(Mark::Droid(kind));
    }
    Ok(())
}

fn is_post(deck: &Deck, cell: Cell, rules: &Rules) -> bool {
    let watches_a_machine = |near: Cell| {
        matches!(deck.marks.get(near), Some(Some(Mark::Fixture(kind))) if rules[kind].role.is_machine())
            && deck.zones[near] == deck.zones[cell]
    };
    cell.around(POST_REACH).any(watches_a_machine) && deck.is_spare(cell, rules)
}

fn is_lane(deck: &Deck, cell: Cell, rules: &Rules) -> bool {
    let is_clear = |cell| deck.tile(cell) == Tile::Floor && !deck.is_obstructed(cell, rules);
    Cell::SIDES.into_iter().any(|step| (1..=SHORTEST_LANE).all(|ahead| is_clear(cell + step * ahead)))
}
