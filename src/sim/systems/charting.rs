//! A player's chart reveals tiles by line of sight, and the mapper hints at what lies just beyond.

use std::sync::Arc;

use legion::system;

use crate::deck::Tile;
use crate::math::{Cell, Fx, bresenham};
use crate::rules::{Rules, Sense};
use crate::sim::parts::{Chart, Known, Pilot};
use crate::sim::space::{Space, Terrain};
use crate::sim::{Body, Rig};

#[system(for_each)]
pub fn chart(
    body: &Body,
    rig: &Rig,
    pilot: &mut Pilot,
    #[resource] rules: &Rules,
    #[resource] space: &Space,
) {
    let (eye, terrain, senses) = (body.pos.cell(), &space.terrain, rig.output.senses);
    let source = Some((eye, terrain.sight_revision, senses));
    if std::mem::replace(&mut pilot.charted_from, source) == source {
        return;
    }
    // Ranges are compared as squares of whole tiles.
    let squared = |range: Fx| range.to_num::<i32>().pow(2);
    let [in_dark, in_light] = [false, true].map(|is_lit| squared(senses.optical_range(is_lit, rules)));
    let (by_shape, by_mapper) =
        (squared(senses.shape_range(rules).ceil()), squared(senses[Sense::Mapper].range));
    let known_at =
        |distance: i32| if by_mapper > 0 && distance <= by_mapper { Known::Mapped } else { Known::Glimpsed };

    let chart = Arc::make_mut(&mut pilot.chart);
    let range: i32 = senses.sight(rules).ceil().to_num();
    reveal(chart, terrain, eye, known_at(0));
    for side in Cell::SIDES {
        for along in -range..range {
            let (mut last, mut is_past_glass) = (eye, false);
            for cell in bresenham(eye, eye + side * range + side.right() * along) {
                let (square, distance) =
                    (terrain.square(cell), (cell.x - eye.x).pow(2) + (cell.y - eye.y).pow(2));
                let is_hidden = |x, y| terrain.square(Cell::new(x, y)).is_opaque();
                if distance > range * range || is_hidden(cell.x, last.y) && is_hidden(last.x, cell.y) {
                    break;
                }
                if distance <= if square.is_lit() { in_light } else { in_dark }
                    || distance <= by_shape && !is_past_glass
                {
                    reveal(chart, terrain, cell, known_at(distance));
                }
                if square.is_opaque() {
                    break;
                }
                (last, is_past_glass) = (cell, is_past_glass || square.tile == Tile::Window);
            }
        }
    }
    hint(chart, terrain, eye, senses[Sense::Mapper].range.min(rules.tuning.player.hint_cm.tiles()).to_num());
}

/// New floor shows the walls round it too, which lines at a grazing angle would skip.
fn reveal(chart: &mut Chart, terrain: &Terrain, cell: Cell, known: Known) {
    if record(chart, terrain, cell, known) && terrain.square(cell).tile == Tile::Floor {
        for near in cell.ring().into_iter().filter(|&near| terrain.square(near).tile != Tile::Floor) {
            record(chart, terrain, near, known);
        }
    }
}

/// Returns whether it was news. A glimpse leaves alone what the map already has right.
fn record(chart: &mut Chart, terrain: &Terrain, cell: Cell, known: Known) -> bool {
    let charted = |known| Some(terrain.square(cell).charted(known));
    let is_news = chart.get(cell).is_some_and(|old| old != charted(known) && old != charted(Known::Mapped));
    if is_news {
        chart[cell] = charted(known);
    }
    is_news
}

/// Marks the unseen doors, and the walls that face on floor.
fn hint(chart: &mut Chart, terrain: &Terrain, eye: Cell, range: i32) {
    for cell in
        eye.around(range).filter(|cell| (cell.x - eye.x).pow(2) + (cell.y - eye.y).pow(2) < range * range)
    {
        let is_floor = |cell: Cell| terrain.square(cell).tile == Tile::Floor;
        if chart.get(cell) == Some(None) && !is_floor(cell) && cell.ring().into_iter().any(is_floor) {
            chart[cell] = Some(terrain.square(cell).charted(Known::Hinted));
        }
    }
}
