//! Doors slide open for whoever heads for them, and shut again once the doorway is clear.

use legion::system;

use crate::deck::Tile;
use crate::math::Cell;
use crate::rules::Rules;
use crate::sim::queues::{Events, Queues};
use crate::sim::space::Space;
use crate::sim::{Happening, Square};

#[system]
pub fn slide_doors(
    #[state] doors: &mut Vec<(Cell, u16)>,
    #[resource] rules: &Rules,
    #[resource] space: &mut Space,
    #[resource] queues: &mut Queues,
    #[resource] events: &mut Events,
) {
    let tuning = &rules.tuning.structure;
    let hold_ticks = tuning.door_hold_ms.ticks();
    for (_, cell) in queues.door_calls.drain() {
        if space.terrain.square(cell).tile == Tile::Door
            && space.terrain.held_doors.insert(cell, hold_ticks).unwrap_or(0) == 0
        {
            events.push(space.structure(cell), Happening::DoorMoved { opening: true });
        }
    }
    let slide = u16::from(Square::WIDE_OPEN).div_ceil(tuning.door_slide_ms.ticks()) as u8;
    doors.extend(space.terrain.held_doors.iter().map(|(&cell, &held)| (cell, held)));
    for (cell, held) in doors.drain(..) {
        let open = space.terrain.square(cell).open;
        let held = if held <= 1 && open > 0 && space.crowd.occupies(cell) { hold_ticks } else { held };
        if held == 1 {
            events.push(space.structure(cell), Happening::DoorMoved { opening: false });
        }
        let next = if held > 0 {
            open.saturating_add(slide).min(Square::WIDE_OPEN)
        } else {
            open.saturating_sub(slide)
        };
        space.terrain.slide_door(cell, next);
        if held == 0 && open == 0 {
            space.terrain.held_doors.remove(&cell);
        } else {
            space.terrain.held_doors.insert(cell, held.saturating_sub(1));
        }
    }
}
