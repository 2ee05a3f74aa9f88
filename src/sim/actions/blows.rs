//! The actions that do something to every droid under their footprint.

use super::plan::Plan;
use crate::math::{Fx, Vec2, ratio};
use crate::sim::combat::Strike;
use crate::sim::rigs::Thrust;
use crate::sim::space::Victim;
use crate::sim::{Events, Figure, Happening, Kind, LiveDeck, Outbox, Rig};

/// In tiles a tick.
const PULL_SPEED: Fx = ratio(3, 10);
/// A droid is pulled until there is this gap between the two bodies.
const PULLED_GAP: Fx = ratio(3, 10);

/// A blow that does not stun also strikes the fixtures that stand there.
pub(super) fn strike(plan: &Plan<'_>, attack: u16, stun_ticks: u16, deck: &LiveDeck, outbox: &mut Outbox) {
    let stands = |thing: &Figure| {
        matches!(thing.kind, Kind::Fixture(_))
            && deck.space.terrain.square(thing.pos.cell()).obstacle.is_some()
    };
    let fixtures =
        deck.space.furniture_under(plan.footprint).filter(|thing| stun_ticks == 0 && stands(thing));
    for victim in plan.droids_under(deck).into_iter().chain(fixtures) {
        strike_one(plan, victim, plan.footprint.origin(), attack, stun_ticks, outbox);
    }
}

pub(super) fn strike_one(
    plan: &Plan<'_>,
    victim: Figure,
    from: Vec2,
    attack: u16,
    stun_ticks: u16,
    outbox: &mut Outbox,
) {
    // A blow that lands right on its victim has no side of its own.
    let from = if from.is_within(victim.radius, victim.pos) { plan.me.pos } else { from };
    let (towards, victim) = ((from - victim.pos).angle(), Victim::Thing(victim.id));
    outbox.queues.ordered_strikes.push_back(Strike {
        victim,
        attack,
        stun_ticks,
        blame: plan.blame(),
        towards,
    });
}

/// They arrive stunned, and none the wiser.
pub(super) fn pull_droids(
    plan: &Plan<'_>,
    most_kg: u16,
    stun_ticks: u16,
    deck: &mut LiveDeck,
    events: &mut Events,
) {
    for droid in plan.droids_under(deck).into_iter().filter(|droid| droid.mass_kg <= most_kg) {
        let offset = plan.me.pos - droid.pos;
        let distance = (offset.length() - plan.me.radius - droid.radius - PULLED_GAP).max(Fx::ZERO);
        let thrust = Thrust::over(offset.with_length(distance), PULL_SPEED);
        let rig: &mut Rig = deck.things.get_mut(droid.id);
        rig.exertion.settle();
        rig.exertion.thrust = Some(thrust);
        rig.stun_ticks = rig.stun_ticks.max(thrust.ticks_left + stun_ticks);
        events.push(droid, Happening::Stunned);
    }
}
