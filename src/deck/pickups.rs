//! Places the pickups of a deck.

use super::Deck;
use super::furnish::pick_fixture;
use crate::math::{Cell, Rng};
use crate::rules::{FixtureRole, Rules};

/// The sites are shuffled. The first few always hold a pickup, and each of the rest by chance.
pub(super) fn place_pickups(deck: &mut Deck, rules: &Rules, rng: &mut Rng) {
    let figures = &rules.decks.pickups;
    let mut sites = deck.reachable_from(deck.entry().expect("a valid deck has an entry"), rules);
    let count = (sites.len() / usize::from(figures.floor_per_site.max(1))).max(figures.sure_sites.into());
    sites.retain(|&cell: &Cell| deck.is_bare(cell));
    rng.shuffle(&mut sites);
    for (place, site) in sites.into_iter().take(count).enumerate() {
        if place < usize::from(figures.sure_sites) || rng.chance(figures.other_sites_pct.0) {
            deck.occupants[site] = pick_fixture(FixtureRole::Pickup, rules, rng);
        }
    }
}
