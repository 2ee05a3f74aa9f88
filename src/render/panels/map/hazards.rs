//! Fields, wires, beams and the fixtures that go with them, for the player's map and the theatre's.

use glam::Vec2;

use super::Viewport;
use crate::math::Cell;
use crate::render::fields::Spread;
use crate::render::fittings::Fitting;
use crate::render::marks::{BEAM, WireState};
use crate::render::paint::{Canvas, palette};
use crate::render::panorama::camera::plane;
use crate::rules::Layer;
use crate::sim::{Footprint, Patch, Scenery, Wire};

/// Below this many pixels to a tile an icon would be a smudge.
const LEAST_ICON_PX: f32 = 7.0;
/// What fills the air lets a little of the floor show. In 256ths.
const AIR_OPACITY: u32 = 205;
/// A line is drawn in pieces of at most this many tiles, since a piece costs as much as the box round it.
const LONGEST_PIECE: f32 = 1.0;

impl Viewport {
    fn shows(self, cell: Cell) -> bool {
        self.area.inset(-2 * self.pixels_per_tile).contains(self.point(plane(cell.centre())).as_ivec2())
    }

    pub(in crate::render) fn draw_fields(
        self,
        canvas: &mut Canvas,
        patches: impl Iterator<Item = (Cell, Patch)>,
        scenery: &Scenery<'_>,
    ) {
        let tile_px = self.tile_px();
        for Spread { kind, look, tiles, cover } in
            Spread::all(patches.filter(|&(cell, _)| self.shows(cell)), scenery)
        {
            let spec = &scenery.rules()[kind];
            let edges: Vec<_> =
                cover.outline().into_iter().map(|edge| edge.map(|end| self.point(end))).collect();
            for run in canvas.runs_inside(edges.iter().copied()) {
                canvas.tint(run, look.map.fill, if spec.layer == Layer::Air { AIR_OPACITY } else { 256 });
            }
            for [from, to] in edges {
                canvas.streak(from, to, (tile_px / 30.0).clamp(0.4, 1.2), look.map.ink);
            }
            for (cell, amount) in tiles.into_iter().filter(|_| tile_px >= LEAST_ICON_PX) {
                let pull = scenery.drag(cell).filter(|_| spec.drags.is_some());
                let right =
                    pull.map_or(Vec2::X, |next| self.east.rotate(plane((next - cell).corner()).normalize()));
                let size = tile_px * (0.55 + 0.3 * amount);
                look.icon.draw(canvas, self.point(plane(cell.centre())), right * size, look.map.ink);
            }
        }
    }

    /// Only where the wire runs over a tile that `is_known`.
    pub(in crate::render) fn draw_wire(
        self,
        canvas: &mut Canvas,
        wire: &Wire,
        state: WireState,
        is_known: impl Fn(Cell) -> bool,
    ) {
        let radius = (self.tile_px() / if state == WireState::Yours { 30.0 } else { 20.0 }).clamp(0.5, 2.0);
        for (step, ends) in wire.path.windows(2).enumerate() {
            if self.shows(ends[0]) && ends.iter().all(|&cell| is_known(cell)) {
                for strand in state.strands(wire, step) {
                    canvas.taper(strand.map(|end| self.point(end)), [radius; 2], state.colour());
                }
            }
        }
    }

    pub(in crate::render) fn draw_beam(self, canvas: &mut Canvas, beam: Footprint) {
        let Footprint::Lane { from, to, .. } = beam else { return };
        let (mut from, end, half_width) = (plane(from), plane(to), (self.tile_px() / 8.0).max(1.2));
        while from != end {
            let to = from.move_towards(end, LONGEST_PIECE);
            canvas.faint_streak(self.point(from), self.point(to), half_width, BEAM, 0.8);
            canvas.streak(self.point(from), self.point(to), half_width / 5.0, palette::WHITE);
            from = to;
        }
    }

    /// An icon on a plate. A trigger's or a device's has the colour of its wires, and is lit up if it is the player's.
    pub(in crate::render) fn draw_fitting(
        self,
        canvas: &mut Canvas,
        cell: Cell,
        fitting: &Fitting,
        state: WireState,
    ) {
        let (at, size) = (self.point(plane(cell.centre())), self.tile_px());
        let colour = fitting.colour.unwrap_or(state.colour());
        if size < LEAST_ICON_PX {
            return canvas.slab(at, self.east, Vec2::splat(0.4 * size), colour);
        }
        let is_yours = fitting.colour.is_none() && state == WireState::Yours;
        let (ground, ink) = if is_yours { (colour, palette::BLACK) } else { (palette::BACKDROP, colour) };
        if fitting.colour.is_none() {
            canvas.slab(at, Vec2::X, Vec2::splat(0.5 * size), colour);
        }
        canvas.slab(at, Vec2::X, Vec2::splat(0.5 * size - 1.0), ground);
        fitting.icon.draw(canvas, at, Vec2::X * size * 1.05, ink);
    }
}
