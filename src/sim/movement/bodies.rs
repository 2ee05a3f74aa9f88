//! Bodies are circles that move freely, shove each other and slide along walls.
//!
//! A body meets the others where they stood at the start of the tick, so order does not matter.
//! It never moves as far as its radius in a tick, so it cannot pass through anything.

use crate::deck::Tile;
use crate::math::{Angle, Cell, Fx, Vec2, ratio};
use crate::rules::{Effect, Rules};
use crate::sim::crew::{News, Noise};
use crate::sim::rigs::Thrust;
use crate::sim::space::Terrain;
use crate::sim::things::{Intent, Stride};
use crate::sim::{Body, Figure, Id, LiveDeck, Outbox, Queues, Rig, Space, fields, rigs};
use crate::work::{self, Task};

const LONGEST_STEP: Fx = ratio(21, 100);
/// How deep a body may press into another. The overlap is what shoves the other along.
const GIVE: Fx = ratio(5, 100);
/// The distances ahead at which a moving body sets off a door, within `Square::DOOR_REACH`.
const DOOR_PROBES: [Fx; 2] = [ratio(55, 100), ratio(130, 100)];

/// Wheels turn at their full rate from this share of their speed up.
const FULL_TURN_THROTTLE: Fx = ratio(1, 4);
const TICKS_PER_FOOTFALL: u32 = 15;

/// Each body runs its modules, and then moves.
pub fn run_bodies(tick: u32, deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    let (LiveDeck { things, space, .. }, Outbox { queues, events }) = (deck, outbox);
    let is_footfall = tick.is_multiple_of(TICKS_PER_FOOTFALL);
    things.for_each_droid(|id, body, rig, intent| {
        body.last_pos = body.pos;
        body.last_heading = body.heading;
        if intent.stride == Stride::Rest || !rig.stands() {
            return;
        }
        rigs::run_modules(id, body, rig, intent.stride.ticks(), events, rules);
        let me = Figure::droid(id, body, rig);
        if let Some(thrust) = rig.exertion.thrust {
            return carry_body(me, body, rig, thrust, space, queues, rules);
        }
        if intent.travel != Vec2::ZERO {
            let is_exposed = is_exposed_player(id, space);
            let is_shut_out = is_exposed && space.terrain.is_locked_down;
            if space.terrain.square(me.pos.cell()).is_near_a_door && !is_shut_out {
                call_doors(&me, rig.door_class(), intent.travel, &space.terrain, queues);
            }
            // The crew pay no heed to the sound of what they take for one of their own.
            if is_exposed && is_footfall {
                make_noise(&me, rig, rules, queues);
            }
        }
        match intent.stride {
            Stride::Long => take_a_long_stride(me, body, rig, intent, &space.terrain, rules),
            _ => move_body(&me, body, rig, intent, space, rules),
        }
        if body.pos.cell() != me.pos.cell() && !space.terrain.square(body.pos.cell()).fields.is_clear() {
            queues.wadings.push(id, ());
        }
    });
}

fn is_exposed_player(id: Id, space: &Space) -> bool {
    id.is_player()
        && space.sides.intruder(id).is_some_and(|presence| presence.giveaway.is_some() && !presence.is_hidden)
}

fn move_body(me: &Figure, body: &mut Body, rig: &Rig, intent: &Intent, space: &Space, rules: &Rules) {
    let mut step = drive(intent.travel, body.heading, rig, rules);
    let most_turn = most_turn(intent.travel, body.heading, rig);
    body.heading = body.heading.turned(intent.turn.clamp(-most_turn, most_turn));
    if !space.terrain.patches.is_empty() && !rig.is_dug_in(rules) {
        step += fields::drag_on(me, &space.terrain, rules);
    }
    step += jostle(me, step, space);
    body.pos = after_step(me, step, &space.terrain, rules);
}

/// Nobody is there to see, so it passes through other droids. They part once they are observed.
fn take_a_long_stride(
    mut me: Figure,
    body: &mut Body,
    rig: &Rig,
    intent: &Intent,
    terrain: &Terrain,
    rules: &Rules,
) {
    let (ticks, most_turn) = (i32::from(Stride::LONG_TICKS), most_turn(intent.travel, body.heading, rig));
    let heading_after =
        |ticks: i32| body.heading.turned(intent.turn.clamp(-most_turn * ticks, most_turn * ticks));
    let way = drive(intent.travel, heading_after(ticks / 2), rig, rules) * Fx::from_num(ticks);
    body.heading = heading_after(ticks);
    let steps = ((way.x.abs() + way.y.abs()) / LONGEST_STEP).to_num::<i32>() + 1;
    for _ in 0..steps {
        me.pos = after_step(&me, Vec2::new(way.x / steps, way.y / steps), terrain, rules);
    }
    body.pos = me.pos;
}

/// In one tick, in the units of [`Angle`].
#[inline]
fn most_turn(travel: Vec2, heading: Angle, rig: &Rig) -> i32 {
    let handling = rig.output.handling;
    if !handling.turns_only_on_the_move {
        return handling.turn;
    }
    let throttle = Fx::from_num(travel.dot(Vec2::unit(heading))).abs();
    ((throttle / FULL_TURN_THROTTLE).min(Fx::ONE) * handling.turn).to_num()
}

/// A thrust may be faster than any drive, so it is made in as many steps as that takes.
fn carry_body(
    mut me: Figure,
    body: &mut Body,
    rig: &mut Rig,
    thrust: Thrust,
    space: &Space,
    queues: &mut Queues,
    rules: &Rules,
) {
    let is_dash = thrust.dash_to.is_some();
    let is_airborne =
        is_dash && matches!(rig.action(rules).map(|action| action.effect), Some(Effect::Leap { .. }));
    let steps = (thrust.step.length() / LONGEST_STEP).to_num::<i32>() + 1;
    let step = thrust.step * (Fx::ONE / steps);
    for _ in 0..steps {
        let correction = if is_airborne { Vec2::ZERO } else { jostle(&me, step, space) };
        me.pos = after_step(&me, step + correction, &space.terrain, rules);
    }
    body.pos = me.pos;
    // A dash is ended by its action, later in the tick.
    let thrust = Thrust { ticks_left: thrust.ticks_left - 1, ..thrust };
    rig.exertion.thrust = (is_dash || thrust.ticks_left > 0).then_some(thrust);
    if is_dash {
        queues.dashes.push(me.id, ());
    }
}

#[inline]
fn after_step(me: &Figure, mut step: Vec2, terrain: &Terrain, rules: &Rules) -> Vec2 {
    if step == Vec2::ZERO {
        return me.pos;
    }
    step += round_fixtures(me.pos + step, me.radius, terrain, rules);
    out_of_walls(me.pos + step.capped(LONGEST_STEP), me.radius, terrain)
}

/// How far its own drive takes it in one tick.
#[inline]
fn drive(travel: Vec2, heading: Angle, rig: &Rig, rules: &Rules) -> Vec2 {
    if travel == Vec2::ZERO {
        return Vec2::ZERO;
    }
    let (front, handling) = (Vec2::unit(heading), rig.output.handling);
    let (ahead, aside) = (Fx::from_num(travel.dot(front)), Fx::from_num(travel.dot(front.right())));
    let speed = if ahead < 0 { handling.reverse } else { handling.forward };
    let step = front * (ahead * speed) + front.right() * (aside * handling.sideways);
    let step = step * rig.gait.pace(rules).speed_pct.fraction();
    rig.boons.haste.share().map_or(step, |haste| step * haste.fraction())
}

fn make_noise(me: &Figure, rig: &Rig, rules: &Rules, queues: &mut Queues) {
    let threat = rig.gait.pace(rules).threat;
    if threat > 0 {
        queues.news.push(
            me.id,
            News::Noise(Noise {
                at: me.pos,
                intruder: me.id,
                range: rig.earshot(rules),
                threat,
                is_gunfire: false,
            }),
        );
    }
}

fn call_doors(me: &Figure, class: u8, travel: Vec2, terrain: &Terrain, queues: &mut Queues) {
    // Cheaper than a square root, and near enough: a probe is up to √2 longer on a diagonal.
    let direction = travel * (Fx::ONE / travel.x.abs().max(travel.y.abs()).max(ratio(1, 16)));
    for distance in DOOR_PROBES {
        let cell = (me.pos + direction * distance).cell();
        let square = terrain.square(cell);
        match square.tile {
            Tile::Door if square.class <= class => return queues.door_calls.push(me.id, cell),
            Tile::Floor => {}
            _ => return,
        }
    }
}

/// The offset that takes a circle at `pos` out to `clearance` from `centre`.
fn push_out(pos: Vec2, centre: Vec2, clearance: Fx) -> Vec2 {
    let offset = pos - centre;
    if pos.is_within(clearance, centre) { offset.with_length(clearance) - offset } else { Vec2::ZERO }
}

/// Stops a step at other droids, and parts those that overlap, the lighter moving more.
fn jostle(me: &Figure, step: Vec2, space: &Space) -> Vec2 {
    let mut correction = Vec2::ZERO;
    space.crowd.for_each_near(me.pos, me.radius + LONGEST_STEP, |other| {
        let touching = me.radius + other.radius;
        if (other.id != me.id) & me.pos.is_within(touching + LONGEST_STEP, other.pos) {
            correction += collide(me, step, other);
        }
    });
    correction
}

#[inline(never)]
fn collide(me: &Figure, step: Vec2, other: &Figure) -> Vec2 {
    work::count(Task::Collision, 1);
    let touching = me.radius + other.radius;
    // Two bodies on one spot have no line between them, so their ids give them one.
    let nudge = if me.pos == other.pos { Vec2::new(Fx::DELTA, Fx::ZERO) } else { Vec2::ZERO };
    let centre = if me.id < other.id { other.pos + nudge } else { other.pos - nudge };
    let my_share = ratio(other.mass_kg.into(), i32::from(me.mass_kg) + i32::from(other.mass_kg));
    let parting = push_out(me.pos, centre, touching) * my_share;
    let nearest = (touching - GIVE).min((me.pos - centre).length());
    parting + push_out(me.pos + step + parting, centre, nearest)
}

fn round_fixtures(pos: Vec2, radius: Fx, terrain: &Terrain, rules: &Rules) -> Vec2 {
    // Only the four tiles that meet at the nearest corner have a centre within one tile.
    let first = (pos - Cell::default().centre()).cell();
    let mut correction = Vec2::ZERO;
    for cell in [first, first + Cell::EAST, first + Cell::SOUTH, first + Cell::new(1, 1)] {
        if let Some(kind) = terrain.square(cell).obstacle {
            correction += push_out(pos, cell.centre(), radius + rules[kind].radius_cm.tiles());
        }
    }
    correction
}

/// A circle can touch only the two faces and the corner on its own side of its tile.
fn out_of_walls(mut pos: Vec2, radius: Fx, terrain: &Terrain) -> Vec2 {
    let (cell, centre) = (pos.cell(), pos.cell().centre());
    let side = Cell::new(if pos.x < centre.x { -1 } else { 1 }, if pos.y < centre.y { -1 } else { 1 });
    let is_solid = |x, y| terrain.square(cell + Cell::new(x, y)).is_solid();
    let (across, along) = (is_solid(side.x, 0), is_solid(0, side.y));
    let room = ratio(1, 2) - radius;
    if across {
        pos.x = pos.x.clamp(centre.x - room, centre.x + room);
    }
    if along {
        pos.y = pos.y.clamp(centre.y - room, centre.y + room);
    }
    if !across && !along && is_solid(side.x, side.y) {
        pos += push_out(pos, centre + side.corner() * ratio(1, 2), radius);
    }
    pos
}
