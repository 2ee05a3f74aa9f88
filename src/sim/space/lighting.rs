//! Lamps, and the tiles that they light. Light passes through windows and open doors.

use serde::{Deserialize, Serialize};

use super::Terrain;
use crate::math::{Cell, Fx, Vec2, bresenham};
use crate::work::{self, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LampState {
    Asleep,
    Awake,
    Dead,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lamp {
    pub state: LampState,
    /// A bit for each tile of the square round it, row by row.
    lights: u128,
}

impl Lamp {
    pub const ASLEEP: Self = Self { state: LampState::Asleep, lights: 0 };
}

impl Terrain {
    /// Wakes the lamps in range that have a line of sight to `pos`.
    pub fn wake_lamps(&mut self, pos: Vec2, range: Fx, mut on_waking: impl FnMut(Cell)) {
        self.for_lamps_near(pos, range, Some(LampState::Asleep), |terrain, cell| {
            if terrain.has_sight(cell.centre(), pos) {
                terrain.set_lamp(cell, LampState::Awake);
                on_waking(cell);
            }
        });
    }

    pub fn kill_lamps(&mut self, pos: Vec2, range: Fx) {
        self.for_lamps_near(pos, range, None, |terrain, cell| terrain.set_lamp(cell, LampState::Dead));
    }

    pub fn kill_all_lamps(&mut self) {
        self.kill_lamps(Vec2::ZERO, Fx::from_num(self.squares.width() + self.squares.height()));
    }

    /// Call when `cell` has started or stopped casting a shadow.
    pub(super) fn relight_round(&mut self, cell: Cell) {
        self.for_lamps_near(
            cell.centre(),
            Fx::from_num(self.lamp_reach),
            Some(LampState::Awake),
            |terrain, lamp| terrain.set_lamp(lamp, LampState::Awake),
        );
    }

    /// Visits those in `state`, or with `None` all of them.
    fn for_lamps_near(
        &mut self,
        pos: Vec2,
        range: Fx,
        state: Option<LampState>,
        mut visit: impl FnMut(&mut Self, Cell),
    ) {
        // Cells sort by column first, so the lamps in range lie between these two.
        let (mut from, end) =
            (Cell::new((pos.x - range).to_num(), 0), Cell::new((pos.x + range).to_num::<i32>() + 1, 0));
        let is_wanted = |(cell, lamp): &(&Cell, &Lamp)| {
            work::count(Task::Scan, 2);
            state.is_none_or(|state| state == lamp.state) && cell.centre().is_within(range, pos)
        };
        while let Some((&cell, _)) = self.lamps.range(from..end).find(is_wanted) {
            visit(self, cell);
            from = cell + Cell::SOUTH;
        }
    }

    pub(super) fn set_lamp(&mut self, lamp: Cell, state: LampState) {
        let (before, reach) = (self.lamps[&lamp].lights, i32::from(self.lamp_reach));
        let mut lights = 0;
        for (cell, bit) in lamp.around(reach).zip(0..) {
            let is_lit = state == LampState::Awake && self.shines_on(lamp, cell, reach);
            lights |= u128::from(is_lit) << bit;
            if is_lit != (before >> bit & 1 == 1) {
                self.change_light(cell, is_lit);
            }
        }
        self.sight_revision += u32::from(lights != before);
        self.lamps.insert(lamp, Lamp { state, lights });
    }

    /// One more light shines on `cell`, or one fewer.
    pub(super) fn change_light(&mut self, cell: Cell, is_lit: bool) {
        let lamps = &mut self.squares[cell].lamps;
        *lamps = if is_lit { *lamps + 1 } else { *lamps - 1 };
        // The first to light a tile, or the last to leave it, changes what can be seen.
        if *lamps == u8::from(is_lit) {
            self.disturbed.push(cell);
        }
    }

    fn shines_on(&self, lamp: Cell, cell: Cell, reach: i32) -> bool {
        let (offset, mut last) = (cell - lamp, lamp);
        let is_opaque = |x, y| self.square(Cell::new(x, y)).is_opaque();
        offset.x * offset.x + offset.y * offset.y <= reach * reach
            && self.squares.contains(cell)
            && bresenham(lamp, cell).all(|next| {
                work::count(Task::LineTile, 1);
                let last = std::mem::replace(&mut last, next);
                let slips_through_a_corner = is_opaque(next.x, last.y) && is_opaque(last.x, next.y);
                !is_opaque(last.x, last.y) && !slips_through_a_corner
            })
    }
}
