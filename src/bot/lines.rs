//! Lines and floods over a player's own map.

use std::collections::{BTreeMap, VecDeque};

use crate::deck::Tile;
use crate::math::{Cell, Vec2, cells_between};
use crate::sim::Chart;

/// Whether a field or a blast could pass. The map does not say which doors are open, so any may be.
pub fn is_open(chart: &Chart, cell: Cell) -> bool {
    chart.get(cell).flatten().is_some_and(|charted| charted.tile.is_walkable())
}

pub fn has_line(chart: &Chart, from: Vec2, to: Vec2) -> bool {
    cells_between(from, to).all(|cell| is_open(chart, cell))
}

/// Whether there is only bare floor between the two tiles at the ends.
pub fn has_line_of_fire(chart: &Chart, from: Vec2, to: Vec2) -> bool {
    let is_bare = |cell| {
        chart
            .get(cell)
            .flatten()
            .is_some_and(|charted| charted.tile == Tile::Floor && charted.obstacle.is_none())
    };
    cells_between(from, to).all(|cell| cell == from.cell() || cell == to.cell() || is_bare(cell))
}

/// The tiles within so many steps of a start, each with its steps.
pub struct Flood {
    steps: BTreeMap<Cell, u8>,
    nearest_first: Vec<Cell>,
}

impl Flood {
    pub fn new(
        starts: impl IntoIterator<Item = Cell>,
        most_steps: u8,
        enters: impl Fn(Cell) -> bool,
    ) -> Self {
        let mut frontier = VecDeque::from_iter(starts);
        let mut steps = BTreeMap::from_iter(frontier.iter().map(|&cell| (cell, 0)));
        let mut nearest_first = Vec::new();
        while let Some(cell) = frontier.pop_front() {
            nearest_first.push(cell);
            let taken = steps[&cell];
            for next in cell.sides().into_iter().filter(|_| taken < most_steps) {
                if !steps.contains_key(&next) && enters(next) {
                    steps.insert(next, taken + 1);
                    frontier.push_back(next);
                }
            }
        }
        Self { steps, nearest_first }
    }

    pub fn steps_to(&self, cell: Cell) -> Option<u8> {
        self.steps.get(&cell).copied()
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.steps.contains_key(&cell)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.nearest_first.iter().copied()
    }

    /// A walk from `cell` back to a start, with both ends, that keeps near the straight line to `aim`.
    pub fn way_back(&self, cell: Cell, aim: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.covers(cell).then_some(cell), move |&cell| {
            let nearer = Some(self.steps[&cell].checked_sub(1)?);
            let sides = cell.sides().into_iter().filter(|&side| self.steps_to(side) == nearer);
            sides.min_by_key(|side| (side.centre() - aim.centre()).length_squared())
        })
    }
}
