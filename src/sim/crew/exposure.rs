//! How plainly an intruder shows to one of the crew: by distance, angle, speed and light.

use crate::math::{Angle, Fx};
use crate::rules::{Rules, Sense, TICKS_PER_SECOND};
use crate::sim::space::{Presence, Space, Through};
use crate::sim::{Body, Exposure, Senses};

/// `None` if the droid cannot see the intruder at all.
pub fn expose(
    intruder: &Presence,
    eye: &Body,
    senses: &Senses,
    space: &Space,
    rules: &Rules,
) -> Option<Exposure> {
    let (tuning, figure) = (&rules.tuning.threat, &intruder.figure);
    let sight = tuning.sight_cm.tiles();
    let shows = |range: Fx, through| space.shows(figure, eye.pos, range.min(sight), through);
    let optical_range =
        senses[Sense::Optics].range.min(if intruder.is_lit { sight } else { tuning.dark_sight_cm.tiles() });

    let (angle, light) = if shows(senses[Sense::Lidar].range, Through::Air) {
        (100, 100)
    } else if shows(optical_range, Through::Glass) {
        let is_within = |degrees: Angle| Angle(0).is_within(degrees, eye.bearing_of(figure.pos));
        let angle = match (is_within(tuning.front_deg.angle()), is_within(tuning.side_deg.angle())) {
            (true, _) => 100,
            (_, true) => tuning.side_pct.0,
            _ if tuning.blind_behind => return None,
            _ => tuning.rear_pct.0,
        };
        (angle, if intruder.is_lit { 100 } else { tuning.dark_pct.0 })
    } else {
        return None;
    };
    if space.is_hidden_from(senses, eye.pos, figure.pos) {
        return None;
    }

    let (distance, base) = ((figure.pos - eye.pos).length(), tuning.base_cm.tiles());
    let (from_base, limit) = if distance <= base {
        ((base - distance).checked_div(base), tuning.point_blank_pct)
    } else {
        ((distance - base).checked_div(sight - base), tuning.far_pct)
    };
    let whole = |percent: Fx| percent.round().saturating_to_num();
    Some(Exposure {
        distance: whole(from_base.unwrap_or(Fx::ZERO).lerp(Fx::ONE, limit.fraction()) * 100),
        angle,
        speed: whole(
            (intruder.velocity.length() * TICKS_PER_SECOND as i32)
                .saturating_mul_int(tuning.pct_per_m_s.into())
                .saturating_add(Fx::from_num(100)),
        ),
        light,
        stealth: intruder.stealth_pct,
    })
}
