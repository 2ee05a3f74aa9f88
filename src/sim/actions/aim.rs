//! The floor that an action covers, given where it is aimed.

use crate::math::{Angle, Cell, Fx, Ray, Vec2, cells_between, ratio};
use crate::rules::{Action, Effect};
use crate::sim::rigs::Mark;
use crate::sim::space::{Terrain, Through};
use crate::sim::{FRONT_ARC, Figure, Footprint, Space};

/// The width, to either side, of a line that picks one droid out.
const POINTING_HALF_WIDTH: Fx = ratio(1, 2);
const BOLT_HALF_WIDTH: Fx = ratio(1, 5);
const SPOT_RADIUS: Fx = ratio(1, 2);
/// What is thrown comes down this far short of a wall.
const STAND_OFF: Fx = ratio(1, 10);

/// A player aims by a bearing alone, so the mark is on the first thing along it, or else at the action's range.
pub fn players_mark(me: Figure, action: &Action, direction: Angle, space: &Space) -> Mark {
    Mark { direction, distance: (space.landing(&me, direction, action.range_cm.tiles()) - me.pos).length() }
}

/// What an action passes through on its way.
pub(super) fn medium(effect: Effect) -> Through {
    if matches!(effect, Effect::Bolt { .. } | Effect::Link | Effect::Swap) {
        Through::Glass
    } else {
        Through::Air
    }
}

pub fn footprint(me: Figure, action: &Action, mark: Mark, terrain: &Terrain) -> Footprint {
    let (from, range) = (me.pos, action.range_cm.tiles());
    let ray = Ray { origin: from, direction: Vec2::unit(mark.direction), length: range };
    let clear_length = || terrain.clear_length(&ray, medium(action.effect));
    let lane = |length, half_width| Footprint::Lane { from, to: ray.at(length), half_width };
    let fan = |half_angle| Footprint::Fan { from, direction: mark.direction, half_angle, length: range };
    let disc_at_the_mark = |radius, stand_off: Fx| {
        let distance = mark.distance.min(clear_length() - stand_off).max(Fx::ZERO);
        Footprint::Disc { centre: ray.at(distance), radius }
    };
    match action.effect {
        Effect::Charge { .. } => lane(terrain.length_to_hull(&ray), me.radius),
        Effect::Pounce { .. } => lane(clear_length(), me.radius),
        Effect::Bolt { .. } => lane(clear_length(), BOLT_HALF_WIDTH),
        Effect::Command if !me.id.is_player() => Footprint::Disc { centre: from, radius: range },
        Effect::Link | Effect::Denounce { .. } | Effect::Command | Effect::Swap | Effect::Pour { .. } => {
            lane(clear_length(), POINTING_HALF_WIDTH)
        }
        Effect::Pull { spread_deg, .. } => fan(spread_deg.angle()),
        Effect::DigIn { .. } | Effect::Reflect { .. } => fan(FRONT_ARC),
        Effect::Report { .. } => disc_at_the_mark(SPOT_RADIUS, SPOT_RADIUS),
        Effect::Fog { radius_cm, .. } | Effect::Lob { radius_cm, .. } => {
            disc_at_the_mark(radius_cm.tiles(), STAND_OFF)
        }
        Effect::Leap { radius_cm, .. } => disc_at_the_mark(radius_cm.tiles(), me.radius),
        Effect::Swallow { .. } => disc_at_the_mark(range, STAND_OFF),
        Effect::Tend { .. }
        | Effect::Shock { .. }
        | Effect::Douse
        | Effect::Raise { .. }
        | Effect::Track { .. }
        | Effect::Seal => Footprint::Disc { centre: from, radius: range },
    }
}

/// The tiles on which an action leaves its spill.
pub(super) fn spill_sites(me: Figure, effect: Effect, footprint: Footprint) -> Vec<Cell> {
    match (effect, footprint) {
        (Effect::Pour { .. }, Footprint::Lane { from, to, .. }) => {
            cells_between(from, to).filter(|&cell| cell != me.pos.cell()).collect()
        }
        _ => vec![footprint.origin().cell()],
    }
}

/// What is left to come of a dash to `end`.
pub fn dash_footprint(me: Figure, action: &Action, end: Vec2) -> Footprint {
    match action.effect {
        Effect::Leap { radius_cm, .. } => Footprint::Disc { centre: end, radius: radius_cm.tiles() },
        _ => Footprint::Lane { from: me.pos, to: end, half_width: me.radius },
    }
}
