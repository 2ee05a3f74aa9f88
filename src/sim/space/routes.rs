//! Paths, from distance fields that droids with the same goal share.
//!
//! A field grows only as far as it has been asked to. It is a cache: a path depends on the terrain,
//! the start and the goal alone, never on what was asked before.

use super::Terrain;
use crate::math::{Cell, Grid};

const FIELDS: usize = 6;
/// No path is longer, which bounds the work of a search.
const LONGEST_PATH: u8 = 90;
const UNREACHED: u8 = u8::MAX;

#[derive(Default)]
pub struct Routes {
    /// The most recently used is first.
    fields: Vec<Field>,
}

struct Field {
    /// The goal, and the layout's revision.
    key: (Cell, u32),
    steps: Grid<u8>,
    reached: Vec<Cell>,
    expanded: usize,
}

impl Routes {
    /// The path from `start` to `goal` as indices into [`Cell::RING`], or `None` if there is none.
    /// Either end may hold a fixture.
    pub fn path<'a>(
        &'a mut self,
        terrain: &'a Terrain,
        start: Cell,
        goal: Cell,
    ) -> Option<impl Iterator<Item = u8> + 'a> {
        let field = self.field(terrain, goal);
        field.reach(terrain, start).then_some(())?;
        let mut cell = start;
        Some(std::iter::from_fn(move || {
            let step = field.descend(terrain, cell)?;
            cell = cell + Cell::RING[usize::from(step)];
            Some(step)
        }))
    }

    fn field(&mut self, terrain: &Terrain, goal: Cell) -> &mut Field {
        let key = (goal, terrain.layout_revision);
        let index = self.fields.iter().position(|field| field.key == key).unwrap_or_else(|| {
            if self.fields.len() < FIELDS {
                let steps = terrain.squares().like(UNREACHED);
                self.fields.push(Field { key, steps, reached: Vec::new(), expanded: 0 });
            }
            let last = self.fields.len() - 1;
            self.fields[last].restart(key);
            last
        });
        self.fields[..=index].rotate_right(1);
        &mut self.fields[0]
    }
}

impl Field {
    fn restart(&mut self, key: (Cell, u32)) {
        self.reached.drain(..).for_each(|cell| self.steps[cell] = UNREACHED);
        (self.key, self.expanded, self.steps[key.0]) = (key, 0, 0);
        self.reached.push(key.0);
    }

    /// Grows the field until it covers `start`; returns whether it does.
    fn reach(&mut self, terrain: &Terrain, start: Cell) -> bool {
        while self.steps[start] == UNREACHED {
            let Some(&cell) = self.reached.get(self.expanded) else { return false };
            self.expanded += 1;
            let steps = self.steps[cell];
            if steps == LONGEST_PATH || !self.leads_through(terrain, cell) {
                continue;
            }
            for next in cell.sides() {
                let square = terrain.square(next);
                if (square.tile.is_walkable() || square.is_barricaded) && self.steps[next] == UNREACHED {
                    self.steps[next] = steps + 1;
                    self.reached.push(next);
                }
            }
        }
        true
    }

    fn leads_through(&self, terrain: &Terrain, cell: Cell) -> bool {
        let square = terrain.square(cell);
        cell == self.key.0 || square.is_walkable() || square.is_barricaded
    }

    /// The step from `cell` towards the goal: a diagonal where it cuts no corner, or else a side.
    fn descend(&self, terrain: &Terrain, cell: Cell) -> Option<u8> {
        let gains = |step: u8, gain: u8| {
            let next = cell + Cell::RING[usize::from(step % 8)];
            self.leads_through(terrain, next) && Some(self.steps[next]) == self.steps[cell].checked_sub(gain)
        };
        let is_clear = |step: u8| !terrain.square(cell + Cell::RING[usize::from(step % 8)]).is_barricaded;
        let diagonal = [1, 3, 5, 7].into_iter().find(|&step| {
            gains(step, 2)
                && gains(step - 1, 1)
                && gains(step + 1, 1)
                && is_clear(step - 1)
                && is_clear(step + 1)
        });
        diagonal.or_else(|| [0, 2, 4, 6].into_iter().find(|&step| gains(step, 1)))
    }
}
