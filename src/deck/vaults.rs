//! Locks some of the rooms that have a single door, and leaves a key outside for each.

use super::furnish::pick_fixture;
use super::{Deck, Occupant, Tile, Zone};
use crate::math::{Cell, Rng};
use crate::rules::{FixtureRole, Furnishing, Rules};

pub(super) fn lock_vaults(deck: &mut Deck, figures: &Furnishing, rules: &Rules, rng: &mut Rng) -> Option<()> {
    let entry = deck.entry()?;
    let mut locks = 0;
    for room in deck.tiles.map(|_, tile| tile == Tile::Floor).into_pieces() {
        let mut doors = room.iter().flat_map(|cell| cell.sides()).filter(|&side| deck.tile(side).is_door());
        let (Some(door), None) = (doors.next(), doors.next()) else { continue };
        // What the crew and the objective need stays outside.
        let is_needed = |&cell: &Cell| match deck.occupants[cell] {
            Some(Occupant::Fixture(kind)) => rules[kind].role == FixtureRole::Core,
            occupant => occupant.is_some(),
        };
        let is_a_room = room.iter().any(|&cell| deck.zones[cell] != Zone::Corridor);
        if !is_a_room || room.iter().any(is_needed) || !rng.chance(figures.vaults_pct.0) {
            continue;
        }
        let sites = room.iter().filter(|&&cell| deck.can_be_filled(cell, rules));
        if let Some(&site) = sites.max_by_key(|cell| cell.steps_to(door)) {
            deck.occupants[site] = pick_fixture(FixtureRole::Treasure, rules, rng);
            deck.tiles[door] = Tile::LockedDoor;
            locks += 1;
        }
    }
    let outside = deck.reachable_from(entry, rules);
    leave_keys(deck, locks, &outside, rng)
}

/// Leaves a key for each lock on the floor `outside` them all.
pub(super) fn leave_keys(deck: &mut Deck, locks: usize, outside: &[Cell], rng: &mut Rng) -> Option<()> {
    for _ in 0..locks {
        let is_bare = |&&cell: &&Cell| deck.is_bare(cell);
        let site = *rng.pick(outside.iter().filter(is_bare))?;
        deck.occupants[site] = Some(Occupant::Key);
    }
    Some(())
}
