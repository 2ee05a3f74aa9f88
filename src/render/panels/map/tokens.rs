//! What stands on the map: droids, the player, the ★, and the classes of doors.

use glam::{IVec2, Vec2};

use super::plan::Plan;
use super::{Chartwork, Viewport};
use crate::math;
use crate::render::badges::badge;
use crate::render::beacons::Beacon;
use crate::render::marks::Doorway;
use crate::render::paint::{Align, Colour, Rect, Style, palette};
use crate::render::panorama::camera::{plane, pose};
use crate::render::{Ghost, Painter};
use crate::sim::{Allegiance, Contact, Kind};

/// Draws over a plan.
struct Tokens<'a, 'p> {
    painter: &'a mut Painter<'p>,
    work: &'a Chartwork<'a>,
    viewport: Viewport,
    /// Of a droid's token, in pixels.
    radius: f32,
    /// The areas that have text.
    lettered: Vec<Rect>,
}

pub fn draw(painter: &mut Painter<'_>, plan: &Plan<'_>) {
    let Plan { work, viewport } = *plan;
    let (view, layout) = (work.view, painter.layout);
    let radius = (viewport.tile_px() * 0.56).clamp(layout.px(4) as f32, layout.px(14) as f32);
    let mut tokens = Tokens { painter, work, viewport, radius, lettered: Vec::new() };
    if let Some(front) = view.purge_front {
        let [first, last] =
            viewport.corner_cells().map(|cell| viewport.point(Vec2::new(front.to_num(), cell.y as f32)));
        tokens.painter.canvas.streak(first, last, 1.5, palette::RED);
    }
    // The ★ goes under the droids, since it may be on one.
    if let Some(goal) = view.waypoint {
        let star = Style::new(layout.px(44), palette::VIOLET).aligned(Align::Centre);
        let at = tokens.pinned(goal, 18).as_ivec2();
        tokens.painter.text(at, "★", star);
    }
    tokens.draw_unseen_droids();
    for contact in &view.contacts {
        tokens.draw_contact(contact);
    }
    if let Some(ghost) = work.ghost {
        tokens.painter.canvas.ring(
            viewport.point(pose(&ghost.body, work.blend).0),
            radius * 0.7,
            1.0,
            Ghost::COLOUR,
        );
    }
    let [first, last] = plan.cells();
    for cell in first
        .through(last)
        .filter(|&cell| work.has_a_map() && work.mapped(cell).is_some_and(|door| door.class > 0))
    {
        if let Some(door) = Doorway::at(cell, view, work.scenery) {
            tokens.draw_door_class(viewport.point(plane(cell.centre())), door);
        }
    }
    let (pos, heading) = pose(&view.body, work.blend);
    let direction = viewport.east.rotate(Vec2::from_angle(heading));
    tokens.painter.canvas.arrow(viewport.point(pos), direction, radius * 1.6 + 2.0, palette::BLACK);
    tokens.painter.canvas.arrow(viewport.point(pos), direction, radius * 1.25 + 1.0, palette::WHITE);
    if let Some(remote) = work.device {
        // Off the map, the ring is at its edge and shows the way.
        let at = tokens.pinned(remote.pos, 16);
        tokens.painter.canvas.ring(at, radius * 1.3, 2.5, palette::BLACK);
        tokens.painter.canvas.ring(at, radius * 1.3, 1.4, palette::WHITE);
    }
    for beacon in Beacon::mates(view).chain(Beacon::pings(view)) {
        tokens.letter(tokens.pinned(beacon.body.pos, 24), &beacon.label, layout.tiny(beacon.colour).bold());
    }
    if viewport.east != Vec2::X {
        let north = viewport.pinned(pos + Vec2::NEG_Y * 1000.0, layout.px(12));
        tokens.letter(north, "N", layout.tiny(palette::DIM).bold());
    }
}

impl Tokens<'_, '_> {
    fn pinned(&self, pos: math::Vec2, margin: i32) -> Vec2 {
        self.viewport.pinned(plane(pos), self.painter.layout.px(margin))
    }

    /// Writes centred text, unless the map's edge would cut it or it would overlap other text.
    fn letter(&mut self, at: Vec2, text: &str, style: Style) {
        let (at, size) = (at.round().as_ivec2(), IVec2::new(style.width(text), style.size_px) + 2);
        let area = Rect::new(at.x - size.x / 2, at.y - size.y / 2, size.x, size.y);
        if area.within(self.viewport.area) == area && !self.lettered.iter().any(|other| other.overlaps(area))
        {
            self.painter.text(at, text, style.aligned(Align::Centre));
            self.lettered.push(area);
        }
    }

    /// A class inside a token, if that is large enough to hold one.
    fn number(&mut self, at: Vec2, class: u8, colour: Colour) {
        let style = self.painter.layout.tiny(colour).bold();
        if class > 0 && self.radius * 1.5 >= style.size_px as f32 {
            self.letter(at, &class.to_string(), style);
        }
    }

    fn hollow(&mut self, at: Vec2, radius: f32, colour: Colour) {
        self.painter.canvas.disc(at, radius, colour);
        self.painter.canvas.disc(at, radius * 0.8, palette::BACKDROP);
    }

    fn draw_door_class(&mut self, at: Vec2, door: Doorway) {
        let style = self.painter.layout.tiny(door.colour()).bold();
        let half = Vec2::splat(style.size_px as f32 * 0.62);
        self.painter.canvas.slab(at, Vec2::X, half + 1.0, door.colour());
        let (ground, ink) =
            if door.opens() { (palette::BACKDROP, door.colour()) } else { (door.colour(), palette::WHITE) };
        self.painter.canvas.slab(at, Vec2::X, half - 0.5, ground);
        self.letter(at, &door.class.to_string(), style.coloured(ink));
    }

    /// Those that radar, a trail or the station gives away.
    fn draw_unseen_droids(&mut self) {
        let view = self.work.view;
        for &pos in &view.revealed {
            self.hollow(self.pinned(pos, 10), self.radius * 0.7, palette::RED);
        }
        for &blip in &view.blips {
            self.painter.canvas.regular_polygon(
                self.viewport.point(plane(blip)),
                self.radius * 0.45,
                4,
                palette::VIOLET,
            );
        }
        for trail in
            view.trails.iter().filter(|trail| view.contacts.iter().all(|seen| seen.body.pos != trail.pos))
        {
            let at = self.viewport.point(plane(trail.pos));
            self.hollow(at, self.radius * 0.9, palette::VIOLET);
            self.number(at, view.rules[trail.kind].class, palette::VIOLET);
        }
    }

    /// A droid's token has the shape of its allegiance's symbol, and a line that shows which way it faces.
    fn draw_contact(&mut self, contact: &Contact) {
        let (pos, heading) = pose(&contact.body, self.work.blend);
        let (at, radius) = (self.viewport.point(pos), self.radius);
        let canvas = &mut self.painter.canvas;
        let Some(allegiance) = contact.allegiance else {
            if let Kind::Wreck(Some(_)) = contact.kind {
                for slant in [Vec2::ONE, Vec2::new(1.0, -1.0)] {
                    canvas.slab(at, slant.normalize(), Vec2::new(0.55, 0.12) * radius, palette::DIM);
                }
            }
            return;
        };
        let badge = badge(contact, &self.work.view.rules);
        let facing = self.viewport.east.rotate(Vec2::from_angle(heading));
        canvas.slab(at + facing * radius, facing, Vec2::new(0.75, 0.1) * radius, badge.colour);
        for (rim, colour) in [(1.5, palette::BLACK), (0.0, badge.colour)] {
            match allegiance {
                Allegiance::Hostile => canvas.regular_polygon(at, radius * 0.68 + rim, 3, colour),
                Allegiance::Neutral => canvas.disc(at, radius * 0.9 + rim, colour),
                Allegiance::Allied => canvas.slab(at, Vec2::X, Vec2::splat(radius * 0.8 + rim), colour),
                Allegiance::Unknown => canvas.regular_polygon(at, radius * 0.78 + rim, 4, colour),
            }
        }
        self.number(at, badge.class.unwrap_or(0), palette::BLACK);
    }
}
