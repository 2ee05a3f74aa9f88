//! Signs over the doors in sight, which say whether this body may go through. A plain door that it may has none.

use glam::IVec2;

use super::Panorama;
use super::camera::plane;
use crate::render::Painter;
use crate::render::marks::{Admission, Doorway};
use crate::render::paint::{Align, Rect, palette};
use crate::sim::{Scenery, View};
use crate::story::naming::area_names;

/// In tiles: how far off a door has a sign, how far off that has words, and how high up it hangs.
const SIGNED_WITHIN: i32 = 14;
const WORDED_WITHIN: f32 = 7.0;
const SIGN_HEIGHT: f32 = 1.3;

/// A symbol, and the words that go with it.
fn wording(door: Doorway) -> Option<(char, String)> {
    Some(match door.admission {
        Admission::Free if door.class == 0 => return None,
        Admission::Free => ('✓', "OPENS".to_owned()),
        Admission::Trespass(area) => ('!', format!("{}: NO COVER", area_names(area).0.to_uppercase())),
        Admission::Outclassed => ('✕', format!("NEEDS CLASS {}", door.class)),
        Admission::Locked => ('✕', "LOCKED".to_owned()),
        Admission::Welded => ('✕', "WELDED".to_owned()),
        Admission::Lockdown => ('✕', "LOCKDOWN".to_owned()),
    })
}

impl Panorama {
    /// No sign covers a droid or an area that is `taken`, and each sign's own is added to those.
    pub fn draw_door_signs(
        &self,
        painter: &mut Painter<'_>,
        view: &View,
        scenery: &Scenery<'_>,
        taken: &mut Vec<Rect>,
    ) {
        let Some(camera) = &self.camera else { return };
        let layout = painter.layout;
        let doors = view.body.pos.cell().around(SIGNED_WITHIN).filter_map(|cell| {
            Some((
                Doorway::at(cell, view, scenery)?,
                camera.project(plane(cell.centre()).extend(SIGN_HEIGHT)),
            ))
        });
        let mut doors: Vec<_> = doors
            .filter(|(_, sign)| (0.6..self.columns.depth(sign.at.x as i32) + 0.2).contains(&sign.distance))
            .collect();
        doors.sort_by(|first, second| first.1.distance.total_cmp(&second.1.distance));
        for (door, sign) in doors {
            let Some((symbol, words)) = wording(door) else { continue };
            let text =
                if sign.distance < WORDED_WITHIN { format!("{symbol} {words}") } else { symbol.to_string() };
            let style = layout.tiny(door.colour()).bold().aligned(Align::Centre);
            let height = layout.px(22);
            let chip = if door.class > 0 { height } else { 0 };
            let width = chip + style.width(&text) + layout.px(12);
            let corner = (sign.at.as_ivec2() - IVec2::new(width, height) / 2)
                .min(IVec2::new(camera.area.width - width, camera.area.bottom()))
                .max(IVec2::new(0, camera.area.y + layout.px(4)));
            let droids = self.drawn.iter().filter(|figure| figure.is_droid).map(|figure| &figure.area);
            let is_free = |place: &Rect| {
                place.y >= camera.area.y
                    && !taken.iter().chain(droids.clone()).any(|other| other.overlaps(*place))
            };
            let places = [0, -1, 1, -2, 2]
                .map(|rows| Rect::new(corner.x, corner.y + rows * (height + 1), width, height));
            let Some(place) = places.into_iter().find(is_free) else { continue };
            painter.canvas.tint(place, palette::BLACK, 205);
            painter.canvas.outline(place, 1, door.colour());
            if door.class > 0 {
                painter.class_chip(Rect { width: chip, ..place }, door.class, door.colour());
            }
            painter.text(place.centre() + IVec2::X * chip / 2, &text, style);
            taken.push(place);
        }
    }
}
