//! Stepping out of an attack that is being wound up.

use super::navigator::has_clear_run;
use crate::math::{Cell, Fx, Vec2, ratio};
use crate::sim::{Axis, Gait, Input, View};

/// It gets this much clear of a footprint, to allow for its own errors.
const MARGIN: Fx = ratio(1, 8);
/// It looks at least this far ahead, since a volley goes on after its wind-up, and at most this far.
const FORESIGHT_TICKS: std::ops::RangeInclusive<u16> = 8..=20;

fn is_in_danger(pos: Vec2, view: &View) -> bool {
    let radius = view.rig.output.radius + MARGIN;
    view.warnings.iter().any(|warning| warning.is_attack && warning.footprint.covers(pos, radius))
}

/// `input`, with its keys changed to the nearest that end up out of every attack. Where none do, it is left alone.
pub fn dodge(input: Input, view: &View) -> Input {
    let attacks = view.warnings.iter().filter(|warning| warning.is_attack);
    let Some(ticks) = attacks.map(|warning| warning.ticks_left).min() else { return input };
    let ticks = ticks.clamp(*FORESIGHT_TICKS.start(), *FORESIGHT_TICKS.end());
    let wanted = keys_of(input);
    let is_safe = |&keys: &Cell| {
        let (pos, end) = (view.body.pos, view.body.pos + velocity(keys, view) * Fx::from_num(ticks));
        let crosses_one = !is_in_danger(pos, view) && is_in_danger((pos + end) * ratio(1, 2), view);
        !is_in_danger(end, view)
            && !crosses_one
            && has_clear_run(&view.chart, pos, end, view.rig.output.radius)
    };
    let choices = Cell::RING.into_iter().chain([Cell::default()]);
    match choices.filter(is_safe).min_by_key(|keys| keys.steps_to(wanted)) {
        Some(keys) if keys != wanted => with_keys(input, keys),
        _ => input,
    }
}

/// `x` is forward and `y` to the right.
pub fn keys_of(input: Input) -> Cell {
    Cell::new(input.forward.steps().signum().into(), input.strafe.steps().signum().into())
}

/// At a walk, and with no turn.
pub fn with_keys(input: Input, keys: Cell) -> Input {
    let full = |sign: i32| Axis::new(sign * i32::from(Axis::STEPS));
    Input { forward: full(keys.x), strafe: full(keys.y), turn: Axis::default(), gait: Gait::Walk, ..input }
}

/// In tiles a tick.
pub fn velocity(keys: Cell, view: &View) -> Vec2 {
    let (front, handling) = (Vec2::unit(view.body.heading), view.rig.output.handling);
    let ahead = if keys.x < 0 { handling.reverse } else { handling.forward };
    let share = if keys.x != 0 && keys.y != 0 && handling.sideways > 0 { ratio(7, 10) } else { Fx::ONE };
    (front * (ahead * keys.x) + front.right() * (handling.sideways * keys.y)) * share
}
