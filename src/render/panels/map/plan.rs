//! The map's ground: floor, fields, marks, walls, wires, doors and furniture.

use glam::Vec2;

use super::{Chartwork, Viewport, fixture_colour, tile_colour};
use crate::deck::Tile;
use crate::math::Cell;
use crate::render::fittings::Fitting;
use crate::render::marks::{Doorway, Edge, Mark, WireState, border, closed};
use crate::render::paint::{Canvas, Colour, Rect, palette};
use crate::render::panorama::camera::plane;
use crate::sim::{Charted, Kind, Known};

const FLOOR: Colour = Colour(0x16222f);
const IN_SIGHT: Colour = Colour(0x1f3647);
const WALL: Colour = Colour(0x364860);
const HULL: Colour = Colour(0x5a6f8a);
const WALL_EDGE: Colour = Colour(0x8399b3);
/// A line is drawn in pieces of at most this many pixels, since a piece costs as much as the box round it.
const LONGEST_PIECE_PX: f32 = 24.0;

pub struct Plan<'a> {
    pub work: &'a Chartwork<'a>,
    pub viewport: Viewport,
}

impl Plan<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let mut in_sight = canvas.runs_inside(self.on_screen(&closed(self.work.sight)));
        if self.work.has_a_map() {
            let mapped = canvas.runs_inside(self.on_screen(&self.border(|_| true)));
            for &run in &mapped {
                canvas.fill(run, FLOOR);
            }
            // The outline of sight reaches into the dark, where nothing is mapped.
            in_sight = shared_runs(&in_sight, &mapped);
        }
        for run in in_sight {
            canvas.fill(run, IN_SIGHT);
        }
        let Chartwork { view, scenery, .. } = *self.work;
        self.viewport.draw_fields(canvas, view.fields.iter().copied(), scenery);
        for mark in self.work.marks {
            self.draw_mark(canvas, mark);
        }
        if self.work.has_a_map() {
            self.draw_walls(canvas);
        }
        self.draw_wiring(canvas);
        if self.work.has_a_map() {
            let [first, last] = self.cells();
            for cell in first.through(last) {
                self.draw_tile(canvas, cell);
            }
        }
        self.draw_fittings(canvas);
    }

    fn draw_wiring(&self, canvas: &mut Canvas) {
        let Chartwork { view, scenery, .. } = *self.work;
        let is_known = |cell: Cell| match self.work.has_a_map() {
            true => self.work.mapped(cell).is_some(),
            false => scenery.has_sight(view.body.pos, cell.centre()),
        };
        for wire in &view.wires {
            self.viewport.draw_wire(canvas, wire, WireState::of(wire, view), is_known);
        }
        for &(_, beam) in &view.beams {
            self.viewport.draw_beam(canvas, beam);
        }
    }

    /// Those in sight, and the devices on the player's menu.
    fn draw_fittings(&self, canvas: &mut Canvas) {
        let view = self.work.view;
        let seen = view.contacts.iter().filter_map(|contact| match contact.kind {
            Kind::Fixture(kind) => Some((contact.id, kind, contact.body.pos)),
            _ => None,
        });
        for (id, kind, pos) in
            seen.chain(view.devices.iter().map(|remote| (remote.id, remote.kind, remote.pos)))
        {
            if let Some(fitting) = Fitting::of(kind, &view.rules) {
                self.viewport.draw_fitting(
                    canvas,
                    pos.cell(),
                    fitting,
                    WireState::of_fixture(id, view.wires.iter(), view),
                );
            }
        }
    }

    /// Opposite corners of the part of the chart that shows.
    pub fn cells(&self) -> [Cell; 2] {
        let ([first, last], chart) = (self.viewport.corner_cells(), &self.work.view.chart);
        [
            Cell::new(first.x.max(0), first.y.max(0)),
            Cell::new(last.x.min(chart.width() - 1), last.y.min(chart.height() - 1)),
        ]
    }

    fn border(&self, suits: impl Fn(Tile) -> bool) -> Vec<Edge> {
        let is_inside = |cell| {
            self.work.mapped(cell).is_some_and(|charted| charted.tile != Tile::Void && suits(charted.tile))
        };
        border(self.cells(), is_inside).into_iter().map(|(edge, _)| edge).collect()
    }

    fn on_screen(&self, edges: &[Edge]) -> impl Iterator<Item = Edge> {
        edges.iter().map(|edge| edge.map(|end| self.viewport.point(end)))
    }

    fn fill(&self, canvas: &mut Canvas, edges: &[Edge], colour: Colour) {
        for run in canvas.runs_inside(self.on_screen(edges)) {
            canvas.fill(run, colour);
        }
    }

    fn draw_mark(&self, canvas: &mut Canvas, mark: &Mark) {
        let tile_px = self.viewport.tile_px();
        let opacity = (mark.opacity * mark.map_share) as u32;
        if opacity > 0 {
            for run in canvas.runs_inside(self.on_screen(&mark.edges)) {
                if mark.is_hatched {
                    canvas.hatch(run, mark.colour, opacity, (tile_px * 0.5).max(6.0));
                } else {
                    canvas.tint(run, mark.colour, opacity);
                }
            }
        }
        let half_width = mark.weight * mark.map_share * (tile_px / 22.0).max(0.6);
        if half_width > 0.0 {
            let colour = canvas.colour_scheme.of(mark.colour);
            let dash_tiles = (4.0 / tile_px).max(0.3);
            mark.trace(
                dash_tiles,
                |_| LONGEST_PIECE_PX / tile_px,
                |from, to| {
                    canvas.streak(self.viewport.point(from), self.viewport.point(to), half_width, colour);
                },
            );
        }
    }

    fn draw_walls(&self, canvas: &mut Canvas) {
        let walls = self.border(|tile| matches!(tile, Tile::Wall | Tile::Hull));
        self.fill(canvas, &walls, WALL);
        self.fill(canvas, &self.border(|tile| tile == Tile::Hull), HULL);
        for [from, to] in self.on_screen(&walls) {
            canvas.streak(from, to, (self.viewport.tile_px() / 28.0).clamp(0.3, 1.2), WALL_EDGE);
        }
    }

    /// Whatever a tile has besides floor and wall.
    fn draw_tile(&self, canvas: &mut Canvas, cell: Cell) {
        let Chartwork { view, scenery, .. } = *self.work;
        let Some(charted) = view.chart[cell] else { return };
        if let Charted { known: Known::Mapped, obstacle: Some(kind), .. } = charted
            && let Some(fitting) = Fitting::of(kind, &view.rules)
        {
            return self.viewport.draw_fitting(canvas, cell, fitting, WireState::Live);
        }
        // Its place and half of its size are in tiles.
        let mut slab = |offset: Vec2, half: Vec2, colour| {
            let centre = self.viewport.point(plane(cell.centre()) + offset);
            canvas.slab(centre, self.viewport.east, half * self.viewport.tile_px(), colour);
        };
        let mut block = |half: f32, colour| slab(Vec2::ZERO, Vec2::splat(half), colour);
        match charted {
            Charted { known: Known::Glimpsed, .. } => {}
            Charted { known: Known::Hinted, tile, .. } => {
                block(0.2, palette::PANEL.mixed(tile_colour(tile), 150))
            }
            Charted { obstacle: Some(kind), .. } => block(0.3, fixture_colour(kind, &view.rules)),
            Charted { leads_off_the_deck: true, .. } => {
                block(0.45, palette::CYAN);
                block(0.32, FLOOR);
            }
            Charted { tile: Tile::Window, .. } => block(0.47, tile_colour(Tile::Window)),
            _ => {
                let Some(door) = Doorway::at(cell, view, scenery) else { return };
                // A door that would open is drawn ajar.
                let (span, leaf) = (plane(door.span.corner()), if door.opens() { 0.16 } else { 0.27 });
                for side in [-1.0, 1.0] {
                    slab(span * side * (0.5 - leaf), span * leaf + span.perp().abs() * 0.2, door.colour());
                }
            }
        }
    }
}

/// What lies in both lists of runs, each of which is in reading order.
fn shared_runs(mut first: &[Rect], mut second: &[Rect]) -> Vec<Rect> {
    let mut shared = Vec::new();
    while let (Some(&one), Some(&other)) = (first.first(), second.first()) {
        shared.extend(Some(one.within(other)).filter(|run| run.width > 0));
        if (one.y, one.right()) < (other.y, other.right()) {
            first = &first[1..];
        } else {
            second = &second[1..];
        }
    }
    shared
}
