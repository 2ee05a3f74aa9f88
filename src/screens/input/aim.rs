//! Aiming with a stick. It only places the pointer, so a pad can do nothing that a mouse cannot.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};

use crate::math::Angle;
use crate::render::Renderer;
use crate::rules::FixtureRole;
use crate::sim::{Allegiance, Kind, View};

/// A stick is far coarser than a distant droid is wide, so it snaps to what is this near in bearing.
const SNAP_DEG: i32 = 14;

/// Up is the front, and so is a stick at rest.
pub fn pointer(stick: Vec2, view: &View, renderer: &Renderer) -> IVec2 {
    let turns = if stick == Vec2::ZERO { 0.0 } else { stick.x.atan2(-stick.y) / TAU };
    let aim = Angle((turns * 65_536.0) as i32 as u16);
    let near = view.contacts.iter().map(|contact| (contact, view.body.bearing_of(contact.body.pos)));
    let snapped = near
        .filter(|(_, bearing)| bearing.is_within(Angle::from_degrees(SNAP_DEG), aim))
        .min_by_key(|(contact, bearing)| {
            (
                contact.allegiance != Some(Allegiance::Hostile),
                contact.allegiance.is_none(),
                (*bearing - aim).signed().abs(),
            )
        });
    match snapped {
        Some((contact, bearing)) => {
            // Lamps are everywhere, so one that was pointed at would keep the menu from the droid that matters.
            let is_a_lamp =
                matches!(contact.kind, Kind::Fixture(kind) if view.rules[kind].role == FixtureRole::Lamp);
            renderer.point_at(bearing, (!is_a_lamp).then_some(contact.id))
        }
        None => renderer.point_at(aim, None),
    }
}
