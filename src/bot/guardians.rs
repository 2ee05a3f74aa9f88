//! When a bot is ready for a guardian, and its footwork in the room, where several attacks overlap and one of them must not be taken.

use super::dodge::{keys_of, velocity, with_keys};
use super::hazards::{Hazards, Peril};
use super::navigator::{has_clear_run, steer};
use super::victim::Victim;
use crate::math::{Angle, Cell, Fx, Vec2, ratio};
use crate::rules::{Layer, Mount, Pool, TICKS_PER_SECOND};
use crate::sim::{Fight, Footprint, Gait, Input, View};

/// What a fight and the walk to it are likely to take.
const FIGHT_TICKS: u32 = 55 * TICKS_PER_SECOND;
/// It gets this much clear of a footprint, to allow for its own errors.
const MARGIN: Fx = ratio(1, 6);
/// The lengths of run that it tries, the longest first.
const RUN_TICKS: [u16; 5] = [42, 30, 20, 12, 6];
/// A volley goes on for about this long after its wind-up.
const VOLLEY_TICKS: u16 = 14;
/// What it minds each of these, against a step away from the keys that it wanted.
const BLOW_COST: i32 = 60;
const SHOT_COST: i32 = 12;
const FIRE_COST: i32 = 25;
const POOL_COST: i32 = 4;
const SPRINT_COST: i32 = 5;

/// Whether a guardian is still to be faced, in a body that would not see the fight out.
pub fn is_unready(view: &View) -> bool {
    let whole = view.rules.build(view.rig.kind).chassis.integrity;
    let is_worn = view.stay.is_none_or(|stay| stay.ticks_left < FIGHT_TICKS) || view.rig.chassis < whole / 2;
    view.fight.is_some() && view.fight_at_hand().is_none() && is_worn
}

/// The way towards the door, from floor that this phase sets alight. The nearest safe tile may be a dead end.
pub fn way_to_fall_back(fight: Fight, view: &View) -> Option<Angle> {
    let (rules, pos) = (&view.rules, view.body.pos);
    let is_a_danger = |pool: &Pool| {
        Victim::player(view).is_harmed_by(rules.field(&pool.field), rules)
            && pool.cells().any(|cell| fight.origin + cell == pos.cell())
    };
    let door = fight.origin + Cell::new(0, rules[fight.kind].door_row()?);
    fight.phase_spec(rules)?.lays.iter().any(is_a_danger).then(|| (door.centre() - pos).angle())
}

/// `input`, with its keys changed to those that cost least.
pub fn weave(input: Input, fight: Fight, hazards: &Hazards, view: &View) -> Input {
    let input = stand_side_on(input, fight, view);
    let wanted = keys_of(input);
    let choices = Cell::RING.into_iter().chain([Cell::default()]);
    let choices =
        choices.filter(|keys| keys.y == 0 || view.rig.output.handling.sideways > 0 || *keys == wanted);
    let moves = choices.flat_map(|keys| [(keys, Gait::Walk), (keys, Gait::Sprint)]);
    let best = moves.min_by_key(|&(keys, gait)| {
        let step = velocity(keys, view) * gait.pace(&view.rules).speed_pct.fraction();
        cost_of(step, hazards, view)
            + keys.steps_to(wanted)
            + if gait == Gait::Sprint { SPRINT_COST } else { 0 }
    });
    match best {
        Some((keys, gait)) if keys != wanted || gait == Gait::Sprint => {
            Input { gait, ..with_keys(input, keys) }
        }
        _ => input,
    }
}

/// A body that cannot sidestep, and need not face its target, can roll out of a line only if it stands across it.
fn stand_side_on(input: Input, fight: Fight, view: &View) -> Input {
    let has_a_turret = view
        .rig
        .weapon(&view.rules)
        .is_some_and(|(_, weapon, _)| matches!(weapon.mount, Mount::Turret { .. }));
    let is_placed = keys_of(input) == Cell::default() && view.lock.is_some_and(|lock| lock.has_shot);
    match view.contact(fight.guardian) {
        Some(guardian) if has_a_turret && is_placed && view.rig.output.handling.sideways == 0 => {
            let towards = (guardian.body.pos - view.body.pos).angle();
            let sides = [towards + Angle::QUARTER, towards - Angle::QUARTER];
            let facing = sides.into_iter().min_by_key(|&side| (side - view.body.heading).signed().abs());
            Input { command: input.command, ..steer(view, None, facing) }
        }
        _ => input,
    }
}

/// What would come of going on at `step` tiles a tick, as far as the walls allow.
fn cost_of(step: Vec2, hazards: &Hazards, view: &View) -> i32 {
    let (pos, radius, rules) = (view.body.pos, view.rig.output.radius, &view.rules);
    let after = |ticks: u16| pos + step * Fx::from_num(ticks);
    let run = RUN_TICKS
        .into_iter()
        .find(|&ticks| has_clear_run(&view.chart, pos, after(ticks), radius))
        .unwrap_or(0);
    let at = |ticks: u16| after(ticks.min(run));
    let attacks = view.warnings.iter().filter(|warning| warning.is_attack).map(|warning| {
        let covers = |ticks| i32::from(warning.footprint.covers(at(ticks), radius + MARGIN));
        match warning.footprint {
            Footprint::Disc { .. } => BLOW_COST * covers(warning.ticks_left),
            _ => SHOT_COST * (covers(warning.ticks_left) + covers(warning.ticks_left + VOLLEY_TICKS)),
        }
    });
    let floor = [6, 14].map(|ticks| at(ticks).cell()).map(|cell| {
        let conducts = hazards.field(cell, Layer::Floor).is_some_and(|field| rules[field].conducts.is_some());
        match hazards.peril(cell) {
            Peril::Passing | Peril::Lasting => FIRE_COST,
            _ if conducts && !view.rig.output.handling.hovers() => POOL_COST,
            _ => 0,
        }
    });
    attacks.chain(floor).sum()
}
