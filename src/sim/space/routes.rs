//! Paths, from distance fields that droids with the same goal share.
//!
//! A field grows only as far as it has been asked to. It is a cache: a path depends on the terrain,
//! the start, the goal and the walker's class alone, never on what was asked before.

use super::Terrain;
use crate::math::Cell;
use crate::work::{self, Task};

const FIELDS: usize = 6;
/// No path is longer, which bounds the work of a search.
const LONGEST_PATH: u8 = 90;
const UNREACHED: u8 = u8::MAX;
const UNREACHABLE: u8 = u8::MAX - 1;

/// A tile's place in a list of them, row by row, with a shut border that spares a search any test of its edges.
type Place = usize;

#[derive(Default)]
pub struct Routes {
    plan: Plan,
    /// The most recently used is first.
    fields: Vec<Field>,
}

/// The terrain at a byte a tile.
#[derive(Default)]
struct Plan {
    layout_revision: Option<u32>,
    stride: usize,
    tiles: Vec<Passability>,
    /// Each door that has a class, with that class.
    class_doors: Vec<(Place, u8)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Passability {
    Shut,
    /// A fixture stands on it, so a path can only start or end there.
    End,
    Open,
    Barricaded,
}

#[derive(Default)]
struct Field {
    goal: Option<Place>,
    /// The highest class of door that its paths lead through.
    class: u8,
    steps: Vec<u8>,
    /// Nearest first. It is as long as `steps`, and the first `reached` count.
    queue: Vec<u32>,
    reached: usize,
    expanded: usize,
}

impl Routes {
    /// The path from `start` to `goal` as indices into [`Cell::RING`], or `None` if there is none.
    /// Either end may hold a fixture.
    pub fn path(
        &mut self,
        terrain: &Terrain,
        start: Cell,
        goal: Cell,
        class: u8,
    ) -> Option<impl Iterator<Item = u8> + use<'_>> {
        if self.plan.layout_revision != Some(terrain.layout_revision) {
            self.plan.survey(terrain);
            self.fields.iter_mut().for_each(|field| field.goal = None);
        }
        let (plan, mut place) = (&self.plan, self.plan.place(start));
        // Classes that open the same doors share their fields, and one who stands in a doorway can leave it.
        let class = class.max(terrain.square(start).class);
        let opened = plan.class_doors.iter().map(|&(_, needed)| needed).filter(|&needed| needed <= class);
        let field = field_for(&mut self.fields, plan, plan.place(goal), opened.max().unwrap_or(0));
        if !field.reach(plan, place) {
            return None;
        }
        Some(std::iter::from_fn(move || {
            let step = field.descend(plan, place)?;
            place = plan.next(place, step);
            Some(step)
        }))
    }
}

fn field_for<'a>(fields: &'a mut Vec<Field>, plan: &Plan, goal: Place, class: u8) -> &'a mut Field {
    fields.resize_with(FIELDS, Field::default);
    let index = fields
        .iter()
        .position(|field| (field.goal, field.class) == (Some(goal), class))
        .unwrap_or_else(|| {
            fields[FIELDS - 1].restart(plan, goal, class);
            FIELDS - 1
        });
    fields[..=index].rotate_right(1);
    &mut fields[0]
}

impl Plan {
    fn survey(&mut self, terrain: &Terrain) {
        let (width, height) = (terrain.squares().width(), terrain.squares().height());
        (self.layout_revision, self.stride) = (Some(terrain.layout_revision), width as usize + 2);
        self.tiles.clear();
        work::count(Task::VisitedTile, terrain.squares().area());
        for y in -1..height + 1 {
            self.tiles.extend((-1..width + 1).map(|x| match terrain.square(Cell::new(x, y)) {
                square if square.is_barricaded => Passability::Barricaded,
                square if square.is_walkable() => Passability::Open,
                square if square.tile.is_walkable() => Passability::End,
                _ => Passability::Shut,
            }));
        }
        self.class_doors =
            terrain.class_doors.iter().map(|&door| (self.place(door), terrain.square(door).class)).collect();
    }

    fn place(&self, cell: Cell) -> Place {
        (cell.y + 1) as usize * self.stride + (cell.x + 1) as usize
    }

    fn next(&self, place: Place, step: u8) -> Place {
        let Cell { x, y } = Cell::RING[usize::from(step % 8)];
        place.wrapping_add_signed((y as isize).wrapping_mul(self.stride as isize).wrapping_add(x as isize))
    }
}

impl Field {
    fn restart(&mut self, plan: &Plan, goal: Place, class: u8) {
        let unsearched = |tile: Passability| if tile == Passability::Shut { UNREACHABLE } else { UNREACHED };
        if self.goal.replace(goal).is_some() {
            for place in self.queue[..self.reached].iter().map(|&place| place as Place) {
                self.steps[place] = unsearched(plan.tiles[place]);
            }
        } else {
            self.steps.clear();
            work::count(Task::FilledTile, plan.tiles.len());
            self.steps.extend(plan.tiles.iter().copied().map(unsearched));
            self.queue.resize(self.steps.len(), 0);
        }
        self.class = class;
        for &(door, needed) in &plan.class_doors {
            self.steps[door] = if needed <= class { UNREACHED } else { UNREACHABLE };
        }
        (self.queue[0], self.steps[goal], self.reached, self.expanded) = (goal as u32, 0, 1, 0);
    }

    /// Grows the field until it covers `start`; returns whether it does.
    fn reach(&mut self, plan: &Plan, start: Place) -> bool {
        let (steps, queue) = (&mut self.steps[..], &mut self.queue[..]);
        let (mut reached, mut expanded) = (self.reached, self.expanded);
        while steps[start] == UNREACHED && expanded < reached {
            let place = queue[expanded] as Place;
            let so_far = steps[place];
            expanded += 1;
            if so_far >= LONGEST_PATH || so_far > 0 && plan.tiles[place] == Passability::End {
                continue;
            }
            // Which neighbours are new cannot be predicted, so each is written whether or not it counts.
            for next in [place + 1, place + plan.stride, place - 1, place - plan.stride] {
                let is_new = steps[next] == UNREACHED;
                steps[next] = std::hint::select_unpredictable(is_new, so_far + 1, steps[next]);
                queue[reached] = next as u32;
                reached += usize::from(is_new);
            }
        }
        work::count(Task::RouteTile, expanded - self.expanded);
        (self.reached, self.expanded) = (reached, expanded);
        steps[start] <= LONGEST_PATH
    }

    /// The step from `place` towards the goal: a diagonal where it cuts no corner, or else a side.
    fn descend(&self, plan: &Plan, place: Place) -> Option<u8> {
        let gains = |step: u8, gain: u8| {
            let next = plan.next(place, step);
            Some(self.steps[next]) == self.steps[place].checked_sub(gain)
                && (self.steps[next] == 0 || plan.tiles[next] != Passability::End)
        };
        let is_clear =
            |step: u8| gains(step, 1) && plan.tiles[plan.next(place, step)] != Passability::Barricaded;
        let diagonal =
            [1, 3, 5, 7].into_iter().find(|&step| gains(step, 2) && is_clear(step - 1) && is_clear(step + 1));
        diagonal.or_else(|| [0, 2, 4, 6].into_iter().find(|&step| gains(step, 1)))
    }
}
