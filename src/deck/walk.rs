//! How far it is on foot from one tile to those round it.

use super::{Deck, Occupant, Tile};
use crate::math::{Cell, Grid, bresenham};
use crate::rules::{MAX_DECK_EDGE, Rules};
use crate::work::{self, Task};

/// The shortest ways from a tile. They need no key, go through debris, and keep out of set pieces.
pub(super) struct Walk {
    /// Nearest first, from the start itself, which a fixture may fill.
    pub tiles: Vec<Cell>,
    /// It covers only the square that the walk can reach, whose north-west tile is `corner`.
    steps: Grid<Option<u16>>,
    corner: Cell,
}

impl Walk {
    pub fn everywhere(start: Cell, deck: &Deck, rules: &Rules) -> Self {
        Self::within(u16::MAX, start, deck, rules)
    }

    pub fn within(most_steps: u16, start: Cell, deck: &Deck, rules: &Rules) -> Self {
        let reach = i32::from(most_steps.min(MAX_DECK_EDGE));
        let corner = Cell::new((start.x - reach).max(0), (start.y - reach).max(0));
        let width = (start.x + reach + 1).min(deck.tiles.width()) - corner.x;
        let depth = (start.y + reach + 1).min(deck.tiles.height()) - corner.y;
        let mut walk = Self { tiles: vec![start], steps: Grid::new(width, depth, None), corner };
        walk.steps[start - corner] = Some(0);
        let mut visited = 0;
        while let Some(&cell) = walk.tiles.get(visited)
            && let Some(steps) = walk.steps_to(cell).filter(|&steps| steps < most_steps)
        {
            for next in cell.sides() {
                if walk.steps.get(next - corner) == Some(None) && deck.can_be_crossed(next, rules) {
                    walk.steps[next - corner] = Some(steps + 1);
                    walk.tiles.push(next);
                }
            }
            visited += 1;
        }
        work::count(Task::VisitedTile, Cell::SIDES.len() * visited);
        walk
    }

    pub fn steps_to(&self, cell: Cell) -> Option<u16> {
        self.steps.get(cell - self.corner).flatten()
    }

    /// As [`Self::steps_to`], for a tile that a fixture may fill.
    pub fn steps_up_to(&self, cell: Cell) -> Option<u16> {
        let beside = || cell.sides().into_iter().filter_map(|side| self.steps_to(side)).min();
        self.steps_to(cell).or_else(|| Some(beside()? + 1))
    }

    /// The last of its tiles, and the steps to that.
    pub fn furthest(&self) -> (Cell, u16) {
        let last = self.tiles[self.tiles.len() - 1];
        (last, self.steps_to(last).expect("it was walked to"))
    }

    /// Every tile from the start to `end`, in legs that run straight while they can.
    pub fn way_to(&self, end: Cell) -> Option<Vec<Cell>> {
        let (mut way, mut heading) = (vec![end], Cell::EAST);
        for steps in (0..self.steps_up_to(end)?).rev() {
            let last = way[way.len() - 1];
            let mut headings = [heading].into_iter().chain(Cell::SIDES);
            heading = headings.find(|&step| self.steps_to(last + step) == Some(steps))?;
            way.push(last + heading);
        }
        way.reverse();
        Some(way)
    }
}

impl Deck {
    fn can_be_crossed(&self, cell: Cell, rules: &Rules) -> bool {
        self.tiles[cell].is_walkable()
            && !self.is_in_a_piece(cell)
            && (!self.is_obstructed(cell, rules) || self.has_a_barrier(cell, rules))
    }

    pub(super) fn has_a_barrier(&self, cell: Cell, rules: &Rules) -> bool {
        matches!(self.occupants[cell], Some(Occupant::Fixture(kind)) if rules[kind].role.is_barrier())
    }

    /// Whether only floor and windows lie between two tiles. It is the same from either end.
    pub(super) fn has_a_view(&self, one: Cell, other: Cell) -> bool {
        let (first, last) = (one.min(other), one.max(other));
        bresenham(first, last)
            .chain([first])
            .all(|cell| matches!(self.tile(cell), Tile::Floor | Tile::Window))
    }
}
