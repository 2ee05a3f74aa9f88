//! Marks the sites of exit lifts, cores, terminals, decoration and lamps.

use std::cmp::Reverse;

use super::{Deck, Mark, Tile};
use crate::math::{Cell, Rng};
use crate::rules::{FixtureRole, Furnishing, Rules};

/// A courier needs somewhere to come from and somewhere to go.
const LEAST_TERMINALS: usize = 2;
/// Machines stand apart, so that one blast does not take them all.
const MACHINE_SPACING: i32 = 5;

/// Returns `None` if the layout has no site for something that every deck needs.
pub(super) fn furnish(deck: &mut Deck, figures: &Furnishing, rules: &Rules, rng: &mut Rng) -> Option<()> {
    let mut floor = deck.reachable_from(deck.entry()?, rules);
    let area = floor.len();
    let share = |floor_each: u16| area / usize::from(floor_each.max(1));
    let mut far_floor = floor[area * 3 / 4..].to_vec();
    rng.shuffle(&mut far_floor);
    rng.shuffle(&mut floor);

    let mut fitter = Fitter { deck, rules, rng };
    let in_the_open =
        |deck: &Deck, cell: Cell| cell.ring().iter().all(|&near| deck.tile(near) == Tile::Floor);
    let by_one_wall = |deck: &Deck, cell| walls_beside(deck, cell) == 1;
    let by_any_wall = |deck: &Deck, cell| walls_beside(deck, cell) > 0;
    let in_a_corner = |deck: &Deck, cell| walls_beside(deck, cell) > 1;

    let exits = share(figures.floor_per_exit).max(1);
    let cores = share(figures.floor_per_core).max(1);
    let terminals = share(figures.floor_per_terminal).max(LEAST_TERMINALS);
    let decoration = share(figures.floor_per_decoration);
    let complete = fitter.place(None, exits, &far_floor, by_one_wall) >= 1
        && fitter.place(Some(FixtureRole::Core), cores, &floor, in_the_open) >= 1
        && fitter.place(Some(FixtureRole::Terminal), terminals, &floor, by_one_wall) >= LEAST_TERMINALS;
    let cornered = fitter.place(Some(FixtureRole::Decoration), decoration * 2 / 3, &floor, in_a_corner);
    fitter.place(Some(FixtureRole::Decoration), decoration - cornered, &floor, by_any_wall);
    fitter.hang_lamps(floor, figures.lamp_spacing.into());
    complete.then_some(())
}

fn walls_beside(deck: &Deck, cell: Cell) -> usize {
    cell.sides().iter().filter(|&&side| deck.tile(side).is_structure()).count()
}

struct Fitter<'a> {
    deck: &'a mut Deck,
    rules: &'a Rules,
    rng: &'a mut Rng,
}

impl Fitter<'_> {
    /// Puts up to `wanted` fixtures of a role, or exit lifts, on the first sites that suit; returns how many.
    fn place(
        &mut self,
        role: Option<FixtureRole>,
        wanted: usize,
        sites: &[Cell],
        suits: impl Fn(&Deck, Cell) -> bool,
    ) -> usize {
        let spacing = if role == Some(FixtureRole::Decoration) { 0 } else { MACHINE_SPACING };
        let mut placed = 0;
        for &cell in sites {
            if placed == wanted {
                break;
            }
            let apart = || cell.around(spacing).all(|near| self.deck.marks.get(near).flatten().is_none());
            if suits(self.deck, cell) && self.deck.is_spare(cell, self.rules) && apart() {
                self.deck.marks[cell] = role.map_or(Some(Mark::Exit), |role| self.fixture(role));
                placed += 1;
            }
        }
        placed
    }

    fn fixture(&mut self, role: FixtureRole) -> Option<Mark> {
        let rules = self.rules;
        self.rng.pick(rules.fixture_kinds().filter(|&kind| rules[kind].role == role)).map(Mark::Fixture)
    }

    /// Lamps go first to the tiles furthest from any wall, which centres them in rooms and corridors.
    fn hang_lamps(&mut self, mut floor: Vec<Cell>, spacing: i32) {
        let deck = &*self.deck;
        let run = |cell: Cell, step| {
            (1..spacing).take_while(|&n| deck.tile(cell + step * n) == Tile::Floor).count()
        };
        let clearance = |cell, step: Cell| run(cell, step).min(run(cell, -step));
        floor.retain(|&cell| deck.marks[cell].is_none() && deck.door_span(cell).is_none());
        floor.sort_by_cached_key(|&cell| {
            Reverse((clearance(cell, Cell::EAST) + 1) * (clearance(cell, Cell::SOUTH) + 1))
        });

        let mut lit = deck.tiles.like(false);
        for cell in floor {
            if !lit[cell] {
                self.deck.marks[cell] = self.fixture(FixtureRole::Lamp);
                let zones = &self.deck.zones;
                for near in cell.around(spacing - 1).filter(|&near| zones.get(near) == Some(zones[cell])) {
                    lit[near] = true;
                }
            }
        }
    }
}
