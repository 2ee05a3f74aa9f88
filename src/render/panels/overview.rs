//! The theatre's all-seeing map, which takes the place of the panorama.

use glam::{IVec2, Vec2};

use super::map::{Viewport, fixture_colour, tile_colour};
use crate::deck::Tile;
use crate::render::badges::allegiance_look;
use crate::render::fittings::Fitting;
use crate::render::marks::WireState;
use crate::render::paint::{Colour, palette};
use crate::render::panorama::camera::{plane, pose};
use crate::render::{Layout, Painter};
use crate::rules::FixtureRole;
use crate::sim::{Id, Kind, Scenery, Spot, View};

const LIT_FLOOR: Colour = Colour(0x243444);

/// It is centred on the player.
pub struct Overview {
    pub spots: Vec<Spot>,
    /// Pixels per tile, at the layout's reference size.
    pub zoom: i32,
}

impl Overview {
    fn viewport(&self, layout: &Layout, view: &View, blend: f32) -> Viewport {
        Viewport::north_up(layout.panorama, pose(&view.body, blend).0, layout.px(self.zoom))
    }

    /// The thing under `point`. A droid is picked before what it stands on.
    pub fn pick(&self, point: IVec2, layout: &Layout, view: &View) -> Option<Id> {
        let viewport = self.viewport(layout, view, 1.0);
        let is_under = |spot: &&Spot| {
            viewport.point(plane(spot.body.pos)).distance(point.as_vec2())
                < (viewport.pixels_per_tile as f32 * 0.7).max(6.0)
        };
        self.spots.iter().rfind(is_under).filter(|_| layout.panorama.contains(point)).map(|spot| spot.id)
    }

    pub(in crate::render) fn draw(
        &self,
        painter: &mut Painter<'_>,
        view: &View,
        scenery: &Scenery<'_>,
        blend: f32,
    ) {
        let viewport = self.viewport(painter.layout, view, blend);
        let rules = &view.rules;
        let size = viewport.pixels_per_tile as f32;
        painter.canvas.set_clip(viewport.area);
        painter.canvas.fill(viewport.area, palette::BACKDROP);
        let [first, last] = viewport.corner_cells();
        let squares = || {
            first
                .through(last)
                .map(|cell| (cell, scenery.square(cell)))
                .filter(|(_, square)| square.tile != Tile::Void)
        };
        for (cell, square) in squares().filter(|(_, square)| !square.is_solid()) {
            painter.canvas.fill(
                viewport.tile(cell),
                if square.is_lit() { LIT_FLOOR } else { tile_colour(Tile::Floor) },
            );
        }
        viewport.draw_fields(&mut painter.canvas, scenery.fields(), scenery);
        for (cell, square) in squares().filter(|(_, square)| square.is_solid()) {
            painter.canvas.fill(viewport.tile(cell), tile_colour(square.tile));
        }
        for wire in scenery.wires() {
            viewport.draw_wire(&mut painter.canvas, wire, WireState::of(wire, view), |_| true);
        }
        for &(_, beam) in &view.beams {
            viewport.draw_beam(&mut painter.canvas, beam);
        }
        for spot in &self.spots {
            let (pos, heading) = pose(&spot.body, blend);
            let radius = spot.radius.to_num::<f32>() * size;
            let at = viewport.point(pos);
            if let Kind::Fixture(kind) = spot.kind
                && let Some(fitting) = Fitting::of(kind, rules)
            {
                let state = WireState::of_fixture(spot.id, scenery.wires(), view);
                viewport.draw_fitting(&mut painter.canvas, spot.body.pos.cell(), fitting, state);
                continue;
            }
            match (spot.kind, spot.allegiance) {
                (_, Some(allegiance)) => {
                    let colour =
                        if spot.id.is_player() { palette::WHITE } else { allegiance_look(allegiance).1 };
                    painter.canvas.arrow(at, Vec2::from_angle(heading), (radius * 2.2).max(5.0), colour);
                    if spot.is_hunting {
                        painter.canvas.ring(at, (size * 0.9).max(6.0), 0.8, palette::RED);
                    }
                }
                (Kind::Fixture(kind), _) => match rules[kind].role {
                    FixtureRole::Lamp => {}
                    role if role.blocks() => {
                        painter.canvas.regular_polygon(at, radius, 4, fixture_colour(kind, rules))
                    }
                    _ => painter.canvas.ring(at, radius, 0.7, palette::GREEN),
                },
                _ => painter.canvas.ring(at, radius, 0.6, palette::DIM),
            }
        }
        for tracer in &view.tracers {
            painter.canvas.disc(viewport.point(plane(tracer.pos)), 2.0, palette::YELLOW);
        }
        let style = painter.layout.small(palette::TEXT);
        painter.plate(
            painter.layout.at(viewport.area, 12, 10),
            &[("ALL-SEEING · the wheel zooms; a ring is a hunter".to_owned(), style)],
        );
    }
}
