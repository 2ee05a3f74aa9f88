//! Players' sticks and triggers become intents.

use crate::math::{Angle, Fx, Vec2};
use crate::rules::Rules;
use crate::sim::things::{Intent, Trigger};
use crate::sim::{
    Attempt, Axis, Body, Events, Figure, Gait, Giveaway, Happening, Input, LiveDeck, Refusal, Rig,
};

pub fn steer_players(inputs: &[Input], deck: &mut LiveDeck, events: &mut Events, rules: &Rules) {
    let LiveDeck { things, space, .. } = deck;
    things.for_each_player(|id, body, rig, pilot, intent| {
        let (input, me) = (inputs[id.0 as usize], Figure::droid(id, body, rig));
        *intent = Intent::default();
        rig.gait = Gait::Creep;
        if !rig.stands() || rig.stun_ticks > 0 || pilot.duel.is_some() {
            return;
        }
        if let Some(end) = pilot.lock.as_mut().and_then(|lock| lock.follow(&me, rig, space, rules)) {
            pilot.lock = None;
            events.push(me, Happening::LockEnded(end));
        }
        steer(input, body, rig, intent, rules);

        let by_hand = input.fire.map(|bearing| Trigger::Towards(body.heading + bearing.angle()));
        intent.trigger = by_hand.or(pilot.lock.map(|lock| Trigger::At(lock.target)));
        if let Some(direction) = intent.trigger.and_then(|trigger| space.direction_of(trigger, me.pos)) {
            let can_aim = swing_hull(direction - body.heading, rig, intent, rules);
            if !can_aim && by_hand.is_some() && rig.reload_ticks == 0 {
                // The reload keeps a held trigger from filling the log.
                rig.reload_ticks = rules.tuning.player.lock_lost_ms.ticks();
                events.push(me, Happening::Refused(Refusal::OutOfArc, Attempt::Fire));
            }
        }
    });
}

fn steer(input: Input, body: &Body, rig: &mut Rig, intent: &mut Intent, rules: &Rules) {
    let front = Vec2::unit(body.heading);
    let strafe = if rig.output.handling.sideways > 0 { input.strafe.fraction() } else { Fx::ZERO };
    intent.travel = (front * input.forward.fraction() + front.right() * strafe).capped(Fx::ONE);
    intent.turn = rig.output.handling.turn * i32::from(input.turn.steps()) / i32::from(Axis::STEPS);
    if intent.travel != Vec2::ZERO {
        if rig.is_dug_in(rules) {
            rig.exertion.stance_ticks = 0;
        }
        rig.gait = if input.gait == Gait::Sprint && rig.charge == 0 { Gait::Walk } else { input.gait };
    }
    if rig.gait == Gait::Sprint {
        rig.give_away(Giveaway::Sprinting, rules.tuning.cover.sprinting_ms.ticks());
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
