//! Spreads an exact number of exit lifts over a deck.

use super::furnish::walls_beside;
use super::{Deck, Occupant, Zone};
use crate::math::Cell;
use crate::rules::{FixtureRole, Rules};
use crate::work::{self, Task};

/// Adds lifts until there are `count`, each as far as it can be from the entry and the other lifts.
/// Returns `None` if they cannot stand far enough apart.
pub(super) fn spread_lifts(deck: &mut Deck, count: usize, rules: &Rules) -> Option<()> {
    let mut lifts: Vec<Cell> = deck.cells_with(Occupant::Exit).chain(deck.entry()).collect();
    // A lift beside a core would make the escape from it no escape at all.
    let core_rooms: Vec<Zone> =
        deck.fixtures_with(FixtureRole::Core, rules).iter().map(|&core| deck.zones[core]).collect();
    let mut sites = deck.reachable_from(deck.entry()?, rules);
    sites.retain(|&cell| {
        deck.zones[cell] != Zone::Corridor
            && walls_beside(deck, cell) == 1
            && deck.can_be_filled(cell, rules)
            && !deck.is_by_a_piece(cell, rules)
    });
    while lifts.len() <= count {
        work::count(Task::Scan, sites.len() * (lifts.len() + core_rooms.len()));
        let gaps = sites
            .iter()
            .filter_map(|&site| Some((site, lifts.iter().map(|lift| lift.steps_to(site)).min()?)));
        let (site, _) = gaps
            .filter(|&(_, gap)| gap >= i32::from(rules.decks.lift_gap_steps.max(1)))
            .max_by_key(|&(site, gap)| (!core_rooms.contains(&deck.zones[site]), gap))?;
        deck.occupants[site] = Some(Occupant::Exit);
        lifts.push(site);
    }
    Some(())
}
