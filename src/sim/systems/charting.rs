//! A player's chart reveals tiles by line of sight, and the mapper hints at what lies just beyond.

use std::sync::Arc;

use legion::world::SubWorld;
use legion::{Query, system};

use crate::deck::Tile;
use crate::math::{Cell, Fx, bresenham};
use crate::rules::{Rules, Sense};
use crate::sim::parts::{Chart, Known, Pilot, Senses, Vantage};
use crate::sim::space::{Space, Terrain};
use crate::sim::{Body, Rig};

/// Lines that leave the eye side by side share their first tiles, and this many of those are remembered.
const SHARED_TILES: usize = 32;

#[system]
pub fn chart(
    world: &mut SubWorld,
    players: &mut Query<(&Body, &Rig, &mut Pilot)>,
    #[resource] rules: &Rules,
    #[resource] space: &mut Space,
) {
    let terrain = &space.terrain;
    players.for_each_mut(world, |(body, rig, pilot)| {
        let (eye, senses) = (body.pos.cell(), rig.output.senses);
        let source = (eye, terrain.layout_revision, senses);
        let holds = |Vantage { source: old, reached: (first, last) }| {
            let is_reached =
                |cell: &Cell| (first.x..=last.x).contains(&cell.x) && (first.y..=last.y).contains(&cell.y);
            old == source && !terrain.disturbed.iter().any(is_reached)
        };
        if !pilot.charted_from.is_some_and(holds) {
            let chart = Arc::make_mut(&mut pilot.chart);
            pilot.charted_from =
                Some(Vantage { source, reached: look_round(chart, terrain, eye, &senses, rules) });
            hint(
                chart,
                terrain,
                eye,
                senses[Sense::Mapper].range.min(rules.tuning.player.hint_cm.tiles()).to_num(),
            );
        }
    });
    space.terrain.disturbed.clear();
}

/// Returns opposite corners of the tiles that it looked at.
fn look_round(
    chart: &mut Chart,
    terrain: &Terrain,
    eye: Cell,
    senses: &Senses,
    rules: &Rules,
) -> (Cell, Cell) {
    // Ranges are compared as squares of whole tiles.
    let squared = |range: Fx| range.to_num::<i32>().pow(2);
    let [in_dark, in_light] = [false, true].map(|is_lit| squared(senses.optical_range(is_lit, rules)));
    let (by_shape, by_mapper) =
        (squared(senses.shape_range(rules).ceil()), squared(senses[Sense::Mapper].range));
    let known_at =
        |distance: i32| if by_mapper > 0 && distance <= by_mapper { Known::Mapped } else { Known::Glimpsed };

    let range: i32 = senses.sight(rules).ceil().to_num();
    let (mut least, mut most, mut revealed) = (eye, eye, [eye; SHARED_TILES]);
    reveal(chart, terrain, eye, known_at(0));
    for side in Cell::SIDES {
        for along in -range..range {
            let (mut last, mut is_past_glass) = (eye, false);
            for (step, cell) in bresenham(eye, eye + side * range + side.right() * along).enumerate() {
                let (square, offset) = (terrain.square(cell), cell - eye);
                let distance = offset.x * offset.x + offset.y * offset.y;
                let is_hidden = |x, y| terrain.square(Cell::new(x, y)).is_opaque();
                let is_diagonal = cell.x != last.x && cell.y != last.y;
                if distance > range * range
                    || is_diagonal && is_hidden(cell.x, last.y) && is_hidden(last.x, cell.y)
                {
                    break;
                }
                if revealed[step % SHARED_TILES] != cell
                    && (distance <= if square.is_lit() { in_light } else { in_dark }
                        || distance <= by_shape && !is_past_glass)
                {
                    revealed[step % SHARED_TILES] = cell;
                    reveal(chart, terrain, cell, known_at(distance));
                }
                if square.is_opaque() {
                    break;
                }
                (last, is_past_glass) = (cell, is_past_glass || square.tile == Tile::Window);
            }
            least = Cell::new(least.x.min(last.x), least.y.min(last.y));
            most = Cell::new(most.x.max(last.x), most.y.max(last.y));
        }
    }
    // Each line was stopped by a tile next to its last.
    (least - Cell::new(1, 1), most + Cell::new(1, 1))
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
    let (square, Some(&old)) = (terrain.square(cell), chart.at(cell)) else { return false };
    let is_right = old.is_some_and(|old| {
        (old.known == known || old.known == Known::Mapped) && old == square.charted(old.known)
    });
    if !is_right {
        chart[cell] = Some(square.charted(known));
    }
    !is_right
}

/// Marks the unseen doors, and the walls that face on floor.
fn hint(chart: &mut Chart, terrain: &Terrain, eye: Cell, range: i32) {
    let is_floor = |cell: Cell| terrain.square(cell).tile == Tile::Floor;
    for down in 1 - range..range {
        let reach = (range * range - down * down - 1).isqrt();
        for cell in (-reach..reach + 1).map(|across| eye + Cell::new(across, down)) {
            if matches!(chart.at(cell), Some(None))
                && !is_floor(cell)
                && cell.ring().into_iter().any(is_floor)
            {
                chart[cell] = Some(terrain.square(cell).charted(Known::Hinted));
            }
        }
    }
}
