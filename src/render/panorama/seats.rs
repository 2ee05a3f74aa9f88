//! Where a mounted fixture is drawn: against its wall, or as part of the hull or the floor.

use glam::Vec2;

use super::DrawContext;
use super::camera::{WALL_HEIGHT, plane, pose};
use crate::math::Cell;
use crate::render::fittings::{Fitting, Seat};
use crate::render::paint::{Canvas, Colour, Rect};
use crate::rules::{DeviceWork, FixtureRole};
use crate::sim::{Contact, Kind};

/// From the middle of a tile to the middle of a model that hangs on its wall, in tiles.
const SETBACK: f32 = 0.38;

impl DrawContext<'_> {
    fn seat_of(&self, contact: &Contact) -> Seat {
        let Kind::Fixture(kind) = contact.kind else { return Seat::Free };
        Fitting::of(kind, self.scenery.rules()).map_or(Seat::Free, |fitting| fitting.seat)
    }

    /// The point of the deck that its model stands over.
    pub fn place_of(&self, contact: &Contact) -> Vec2 {
        let ((pos, heading), cell) = (pose(&contact.body, self.blend), contact.body.pos.cell());
        let side = match self.seat_of(contact) {
            Seat::OnWall => {
                let is_wall = |&side: &Cell| {
                    let is_behind = plane(side.corner()).dot(Vec2::from_angle(heading)) < -0.5;
                    is_behind && !self.scenery.square(cell + side).tile.is_walkable()
                };
                Cell::SIDES.into_iter().find(is_wall)
            }
            Seat::InHull { .. } => self.decor.openings.side_of(cell),
            _ => None,
        };
        side.map_or(pos, |side| pos + plane(side.corner()) * SETBACK)
    }

    /// The pixels of a thing that the surfaces already show, and that so needs no sprite.
    pub fn area_in_surfaces(&self, contact: &Contact) -> Option<Rect> {
        let Kind::Fixture(kind) = contact.kind else { return None };
        let (pos, radius) = (plane(contact.body.pos), contact.radius.to_num::<f32>());
        if self.scenery.rules()[kind].role == FixtureRole::Lamp {
            let lamp = self.camera.project(pos.extend(WALL_HEIGHT));
            let (centre, half) = (lamp.at.as_ivec2(), (radius * lamp.scale) as i32);
            return Some(Rect::new(centre.x - half, centre.y - half / 2, 2 * half, half));
        }
        let corners = match self.seat_of(contact) {
            _ if !contact.is_identified => return None,
            Seat::InHull { .. } => {
                let out = plane(self.decor.openings.side_of(contact.body.pos.cell())?.corner());
                let corner =
                    |(aside, height): (f32, f32)| (pos + out / 2.0 + out.perp() * aside).extend(height);
                [(-radius, 0.3), (radius, 0.3), (-radius, 1.5), (radius, 1.5)].map(corner)
            }
            Seat::InFloor(_) => [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
                .map(|to| (pos + Vec2::from(to) * radius).extend(0.0)),
            _ => return None,
        };
        let (middle, width) =
            (self.camera.project(corners[0].midpoint(corners[3])).at, self.camera.area.width as f32);
        let on_screen = corners.map(|corner| {
            // Take the short way round, which may be across the seam.
            let at = self.camera.project(corner).at;
            at.with_x(at.x - ((at.x - middle.x) / width).round() * width)
        });
        let [first, last] =
            [Vec2::min, Vec2::max].map(|pick| on_screen.into_iter().fold(middle, pick).as_ivec2());
        Some(Rect::spanning(first.x, first.y, last.x, last.y))
    }

    /// The ram of a crusher that has come `drop` tiles down from the ceiling.
    pub fn draw_ram(&self, canvas: &mut Canvas, contact: &Contact, drop: f32, light: Colour) {
        const RADIUS: f32 = 0.14;
        const STEEL: Colour = Colour(0xc4c8ce);
        let Kind::Fixture(kind) = contact.kind else { return };
        let work = self.scenery.rules()[kind].device.as_ref().map(|device| &device.work);
        if drop <= 0.0 || !matches!(work, Some(DeviceWork::Crush { .. })) {
            return;
        }
        let [top, foot] = [0.0, drop + 0.1]
            .map(|down| self.camera.project(plane(contact.body.pos).extend(WALL_HEIGHT - down)));
        let half = (RADIUS * top.scale) as i32 + 1;
        let area =
            Rect::spanning(top.at.x as i32 - half, top.at.y as i32, top.at.x as i32 + half, foot.at.y as i32);
        self.in_front_of_walls(canvas, area, top.distance - RADIUS, |canvas, shift| {
            let area = area.shifted(shift as i32, 0);
            canvas.shade(area, |x, _, _| {
                let round = (x - area.x) as f32 / area.width as f32 - 0.36;
                STEEL.lit_by(light).scaled((256.0 * (1.0 - 1.7 * round * round)) as u32)
            });
        });
    }
}
