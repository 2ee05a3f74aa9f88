//! Players' sticks and triggers become intents.

use legion::system;

use crate::math::{Angle, Fx, Vec2};
use crate::rules::Rules;
use crate::sim::parts::{Intent, Lock, Pilot, Trigger};
use crate::sim::queues::Events;
use crate::sim::space::{Figure, Space};
use crate::sim::{Axis, Body, Gait, Giveaway, Happening, Id, Input, LockEnd, MAX_PLAYERS, Refusal, Rig};

#[derive(Default)]
pub struct Inputs(pub [Input; MAX_PLAYERS as usize]);

#[system(for_each)]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub fn steer_players(
    id: &Id,
    body: &Body,
    rig: &mut Rig,
    pilot: &mut Pilot,
    intent: &mut Intent,
    #[resource] inputs: &Inputs,
    #[resource] rules: &Rules,
    #[resource] space: &Space,
    #[resource] events: &mut Events,
) {
    let (input, me) = (inputs.0[id.0 as usize], Figure::droid(*id, body, rig));
    (*intent, rig.gait) = (Intent::default(), Gait::Creep);
    if !rig.stands() || rig.stun_ticks > 0 || pilot.duel.is_some() {
        return;
    }
    if let Some(end) = pilot.lock.as_mut().and_then(|lock| follow(lock, &me, rig, space, rules)) {
        pilot.lock = None;
        events.push(me, Happening::LockEnded(end));
    }

    let front = Vec2::unit(body.heading);
    let strafe = if rig.output.handling.sideways > 0 { input.strafe.fraction() } else { Fx::ZERO };
    intent.travel = (front * input.forward.fraction() + front.right() * strafe).capped(Fx::ONE);
    intent.turn = rig.output.handling.turn * i32::from(input.turn.steps()) / i32::from(Axis::STEPS);
    if intent.travel != Vec2::ZERO {
        rig.gait = if input.gait == Gait::Sprint && rig.charge == 0 { Gait::Walk } else { input.gait };
    }
    if rig.gait == Gait::Sprint {
        rig.give_away(Giveaway::Sprinting, rules.tuning.cover.sprinting_ms.ticks());
    }

    let by_hand = input.fire.map(|bearing| Trigger::Towards(body.heading + bearing.angle()));
    intent.trigger = by_hand.or(pilot.lock.map(|lock| Trigger::At(lock.target)));
    if let Some(direction) = intent.trigger.and_then(|trigger| space.direction_of(trigger, me.pos)) {
        let bearing = direction - body.heading;
        if !swing_hull(bearing, rig, intent, rules) && by_hand.is_some() && rig.reload_ticks == 0 {
            // The reload keeps a held trigger from filling the log.
            rig.reload_ticks = rules.tuning.player.lock_lost_ms.ticks();
            events.push(me, Happening::Refused(Refusal::OutOfArc));
        }
    }
}

/// Turns the body for a hull-fixed weapon, unless the player is steering. Returns false if the drive cannot.
fn swing_hull(bearing: Angle, rig: &Rig, intent: &mut Intent, rules: &Rules) -> bool {
    if !rig.must_turn_for(bearing, rules) || intent.turn != 0 {
        return true;
    }
    intent.turn = bearing.signed();
    !rig.output.handling.turns_only_on_the_move || intent.travel != Vec2::ZERO
}

/// Keeps a lock up to date, and says if it has ended.
fn follow(lock: &mut Lock, me: &Figure, rig: &Rig, space: &Space, rules: &Rules) -> Option<LockEnd> {
    let Some(target) = space.figure(lock.target) else { return Some(LockEnd::Destroyed) };
    if rig.output.weapon.is_none() {
        return Some(LockEnd::Unarmed);
    }
    let is_seen = space.sighting(&target, me.pos, &rig.output.senses, rules).is_some();
    lock.unseen_ticks = if is_seen { 0 } else { lock.unseen_ticks + 1 };
    (lock.unseen_ticks >= rules.tuning.player.lock_lost_ms.ticks()).then_some(LockEnd::Lost)
}
