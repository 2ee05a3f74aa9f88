//! A player's map reveals tiles by line of sight.

use std::sync::Arc;

use legion::system;

use crate::deck::Tile;
use crate::math::{Cell, bresenham};
use crate::rules::Rules;
use crate::sim::Body;
use crate::sim::parts::{Chart, Charted, Pilot};
use crate::sim::space::{Space, Terrain};

#[system(for_each)]
pub fn chart(body: &Body, pilot: &mut Pilot, #[resource] rules: &Rules, #[resource] space: &Space) {
    let (eye, terrain) = (body.pos.cell(), &space.terrain);
    if pilot.charted_from.replace((eye, terrain.sight_revision)) == Some((eye, terrain.sight_revision)) {
        return;
    }
    let chart = Arc::make_mut(&mut pilot.chart);
    let range: i32 = rules.tuning.player.sight_cm.tiles().to_num();
    reveal(chart, terrain, eye);
    for side in Cell::SIDES {
        for along in -range..range {
            let mut last = eye;
            for cell in bresenham(eye, eye + side * range + side.right() * along) {
                let offset = cell - eye;
                let is_hidden = |x, y| terrain.square(Cell::new(x, y)).is_opaque();
                let slips_through_a_corner = is_hidden(cell.x, last.y) && is_hidden(last.x, cell.y);
                if offset.x * offset.x + offset.y * offset.y > range * range || slips_through_a_corner {
                    break;
                }
                reveal(chart, terrain, cell);
                if is_hidden(cell.x, cell.y) {
                    break;
                }
                last = cell;
            }
        }
    }
}

/// New floor shows the walls round it too, which lines at a grazing angle would skip.
fn reveal(chart: &mut Chart, terrain: &Terrain, cell: Cell) {
    let charted = |cell| {
        let square = terrain.square(cell);
        Charted { tile: square.tile, obstacle: square.obstacle }
    };
    let now = charted(cell);
    if chart.contains(cell) && chart[cell].replace(now) != Some(now) && now.tile == Tile::Floor {
        for near in cell.ring().into_iter().filter(|&near| charted(near).tile != Tile::Floor) {
            chart[near] = Some(charted(near));
        }
    }
}
