//! Chooses the sites of exit lifts, cores, terminals, containers, decoration and lamps.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::lifts::spread_lifts;
use super::{Deck, DeckOrder, Occupant, Tile, Zone};
use crate::math::{Cell, Rng};
use crate::rules::{FixtureRole, Furnishing, Rules};
use crate::work::{self, Task};

/// A courier droid walks from one terminal to another.
pub(super) const LEAST_TERMINALS: usize = 2;
/// Machines stand apart, so that one blast does not take them all.
const MACHINE_SPACING: i32 = 5;

/// Returns `None` if the layout has no site for something that every deck needs.
pub(super) fn furnish(
    deck: &mut Deck,
    order: &DeckOrder,
    figures: &Furnishing,
    rules: &Rules,
    rng: &mut Rng,
) -> Option<()> {
    let mut floor = deck.reachable_from(deck.entry()?, rules);
    let area = floor.len();
    let share = |floor_each: u16| area / usize::from(floor_each.max(1));
    let mut far_floor = floor[area * 3 / 4..].to_vec();
    let furthest_first: Vec<Cell> = far_floor.iter().rev().copied().collect();
    rng.shuffle(&mut far_floor);
    rng.shuffle(&mut floor);

    let mut furnisher = Furnisher { deck, rules, rng };
    let in_the_open =
        |deck: &Deck, cell: Cell| cell.ring().iter().all(|&near| deck.tile(near) == Tile::Floor);
    let by_one_wall = |deck: &Deck, cell| walls_beside(deck, cell) == 1;
    let by_any_wall = |deck: &Deck, cell| walls_beside(deck, cell) > 0;
    let in_a_corner = |deck: &Deck, cell| walls_beside(deck, cell) > 1;

    let exits = share(figures.floor_per_exit).max(1);
    let cores = share(figures.floor_per_core).max(1);
    let terminals = share(figures.floor_per_terminal).max(LEAST_TERMINALS);

    if order.is_finale {
        let deck = &mut *furnisher.deck;
        let site =
            far_floor.iter().find(|&&cell| in_the_open(deck, cell) && deck.can_be_filled(cell, rules))?;
        deck.occupants[*site] = Some(Occupant::Fixture(rules.finale_core()));
    }
    let has_lifts = match order.exits {
        Some(count) => spread_lifts(furnisher.deck, count.into(), rules).is_some(),
        None => furnisher.place(None, exits, &far_floor, by_one_wall) >= 1,
    };
    // The core that a station keeps must be a long way in.
    let far_cores = usize::from(rules.decks.density.is_some() && !order.is_finale);
    let far_cores = furnisher.place(Some(FixtureRole::Core), far_cores, &furthest_first, in_the_open);
    let complete = has_lifts
        && (order.is_finale
            || far_cores + furnisher.place(Some(FixtureRole::Core), cores - far_cores, &floor, in_the_open)
                >= 1)
        && furnisher.place(Some(FixtureRole::Terminal), terminals, &floor, by_one_wall) >= LEAST_TERMINALS;
    for (role, wanted) in [
        (FixtureRole::Container, share(figures.floor_per_container)),
        (FixtureRole::Decoration, share(figures.floor_per_decoration)),
    ] {
        let cornered = furnisher.place(Some(role), wanted * 2 / 3, &floor, in_a_corner);
        furnisher.place(Some(role), wanted - cornered, &floor, by_any_wall);
    }
    furnisher.leave_rooms_dark(&mut floor, figures);
    furnisher.hang_lamps(floor, figures.lamp_spacing.into());
    complete.then_some(())
}

pub(super) fn pick_fixture(role: FixtureRole, rules: &Rules, rng: &mut Rng) -> Option<Occupant> {
    let kinds = rules.fixture_kinds().filter(|&kind| rules[kind].role == role);
    rng.pick_weighted(kinds.map(|kind| (kind, rules[kind].odds.into()))).map(Occupant::Fixture)
}

/// The core of a deck that has only one.
pub(super) fn pick_core(order: &DeckOrder, rules: &Rules, rng: &mut Rng) -> Option<Occupant> {
    if order.is_finale {
        Some(Occupant::Fixture(rules.finale_core()))
    } else {
        pick_fixture(FixtureRole::Core, rules, rng)
    }
}

pub(super) fn walls_beside(deck: &Deck, cell: Cell) -> usize {
    work::count(Task::VisitedTile, Cell::SIDES.len());
    cell.sides().iter().filter(|&&side| deck.tile(side).is_structure()).count()
}

struct Furnisher<'a> {
    deck: &'a mut Deck,
    rules: &'a Rules,
    rng: &'a mut Rng,
}

impl Furnisher<'_> {
    /// Puts up to `wanted` fixtures of a role, or exit lifts, on the first sites that suit; returns how many.
    fn place(
        &mut self,
        role: Option<FixtureRole>,
        wanted: usize,
        sites: &[Cell],
        suits: impl Fn(&Deck, Cell) -> bool,
    ) -> usize {
        let spacing = if role.is_none_or(FixtureRole::is_machine) { MACHINE_SPACING } else { 0 };
        let mut placed = 0;
        for &cell in sites {
            if placed == wanted {
                break;
            }
            let apart = || cell.around(spacing).all(|near| self.deck.occupants.get(near).flatten().is_none());
            if suits(self.deck, cell) && self.deck.can_be_filled(cell, self.rules) && apart() {
                self.deck.occupants[cell] = role.map_or(Some(Occupant::Exit), |role| self.fixture(role));
                placed += 1;
            }
        }
        placed
    }

    fn fixture(&mut self, role: FixtureRole) -> Option<Occupant> {
        pick_fixture(role, self.rules, self.rng)
    }

    /// Takes some rooms, never the entry's, out of the floor that is to be lit.
    fn leave_rooms_dark(&mut self, floor: &mut Vec<Cell>, figures: &Furnishing) {
        let zones = &self.deck.zones;
        let start = self.deck.entry().map(|entry| zones[entry]);
        let mut dark: BTreeSet<Zone> = floor.iter().map(|&cell| zones[cell]).collect();
        dark.retain(|&zone| {
            zone != Zone::Corridor && Some(zone) != start && self.rng.chance(figures.dark_rooms_pct.0)
        });
        floor.retain(|&cell| !dark.contains(&zones[cell]));
    }

    /// Lamps go first to the tiles furthest from any wall, which centres them in rooms and corridors.
    fn hang_lamps(&mut self, mut floor: Vec<Cell>, spacing: i32) {
        let deck = &*self.deck;
        let run = |cell: Cell, step| {
            (1..spacing).take_while(|&n| deck.tile(cell + step * n) == Tile::Floor).count()
        };
        let clearance = |cell, step: Cell| run(cell, step).min(run(cell, -step));
        work::count(Task::Scan, floor.len() * spacing as usize);
        floor.retain(|&cell| deck.occupants[cell].is_none() && deck.door_span(cell).is_none());
        floor.sort_by_cached_key(|&cell| {
            Reverse((clearance(cell, Cell::EAST) + 1) * (clearance(cell, Cell::SOUTH) + 1))
        });

        let mut lit = deck.tiles.like(false);
        for cell in floor {
            if !lit[cell] {
                self.deck.occupants[cell] = self.fixture(FixtureRole::Lamp);
                let zones = &self.deck.zones;
                for near in cell.around(spacing - 1).filter(|&near| zones.get(near) == Some(zones[cell])) {
                    lit[near] = true;
                }
            }
        }
    }
}
