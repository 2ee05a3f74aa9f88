//! A player's chart reveals tiles by line of sight, and the mapper hints at what lies just beyond.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Chart, Known, fan};
use crate::deck::Tile;
use crate::math::{Cell, Fx};
use crate::rules::{Rules, Sense};
use crate::sim::space::Terrain;
use crate::sim::{Id, LiveDeck, Pilot, Senses};
use crate::work::{self, Task};

/// What a chart was last drawn from. It need not be drawn again until some of this changes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ChartSource {
    eye: Cell,
    layout_revision: u32,
    senses: Senses,
    /// Opposite corners of the tiles that the lines of sight came to.
    reached: (Cell, Cell),
}

impl ChartSource {
    fn is_current(&self, eye: Cell, senses: Senses, terrain: &Terrain) -> bool {
        let (first, last) = self.reached;
        let is_reached =
            |cell: &Cell| (first.x..=last.x).contains(&cell.x) && (first.y..=last.y).contains(&cell.y);
        (self.eye, self.layout_revision, self.senses) == (eye, terrain.layout_revision, senses)
            && !terrain.disturbed.iter().any(is_reached)
    }
}

pub fn update_charts(deck: &mut LiveDeck, rules: &Rules) {
    let terrain = &mut deck.space.terrain;
    deck.things.for_each_player(|_, body, rig, pilot, _| {
        let (eye, senses) = (body.pos.cell(), rig.output.senses);
        if pilot.charted_from.is_some_and(|source| source.is_current(eye, senses, terrain)) {
            return;
        }
        let chart = Arc::make_mut(&mut pilot.chart);
        let reached = look_round(chart, terrain, eye, &senses, rules);
        let hint_range = senses[Sense::Mapper].range.min(rules.tuning.player.hint_cm.tiles());
        hint(chart, terrain, eye, hint_range.to_num());
        pilot.charted_from =
            Some(ChartSource { eye, layout_revision: terrain.layout_revision, senses, reached });
    });
    terrain.disturbed.clear();
}

/// Gives a player a map of every tile.
pub fn map_the_deck(player: Id, deck: &mut LiveDeck) {
    let chart = deck.space.terrain.squares().map(|_, square| Some(square.charted(Known::Mapped)));
    deck.things.get_mut::<Pilot>(player).chart = Arc::new(chart);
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
    let is_mapped = |distance| rules.tuning.player.maps_in_any_body || by_mapper > 0 && distance <= by_mapper;
    let known_at = |distance: i32| if is_mapped(distance) { Known::Mapped } else { Known::Glimpsed };

    let range: i32 = senses.sight(rules).ceil().to_num();
    let (mut least, mut most, mut tiles) = (eye, eye, 0);
    reveal(chart, terrain, eye, known_at(0));
    fan::follow(eye, range, false, |last, cell, is_past_glass| {
        tiles += 1;
        let (square, offset) = (terrain.square(cell), cell - eye);
        let distance = offset.x * offset.x + offset.y * offset.y;
        let is_hidden = |x, y| terrain.square(Cell::new(x, y)).is_opaque();
        let is_diagonal = cell.x != last.x && cell.y != last.y;
        if distance > range * range || is_diagonal && is_hidden(cell.x, last.y) && is_hidden(last.x, cell.y) {
            return None;
        }
        if distance <= if square.is_lit() { in_light } else { in_dark }
            || distance <= by_shape && !is_past_glass
        {
            reveal(chart, terrain, cell, known_at(distance));
        }
        if square.is_opaque() {
            return None;
        }
        least = Cell::new(least.x.min(cell.x), least.y.min(cell.y));
        most = Cell::new(most.x.max(cell.x), most.y.max(cell.y));
        Some(is_past_glass || square.tile == Tile::Window)
    });
    work::count(Task::ChartTile, tiles);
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

/// Returns whether the chart changed. A glimpse leaves alone what the map already has right.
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
        work::count(Task::HintTile, 2 * reach as usize + 1);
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
