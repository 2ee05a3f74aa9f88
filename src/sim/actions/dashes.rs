//! The actions that carry the body: a charge, a pounce and a leap. `movement` moves it, and this is what it meets.

use super::aim::dash_footprint;
use super::blows;
use super::plan::Plan;
use crate::math::{Fx, Ray, Vec2, ratio};
use crate::rules::{Effect, FixtureRole, Rules};
use crate::sim::rigs::{Mark, Thrust};
use crate::sim::space::Through;
use crate::sim::{Body, Figure, Footprint, Happening, LiveDeck, Outbox, Rig, Stats, combat};

/// A dash meets what is this near its front.
const TOUCH: Fx = ratio(1, 10);

pub(super) fn begin(plan: &Plan<'_>, speed: Fx, deck: &mut LiveDeck) {
    let (me, direction) = (plan.me, plan.mark.direction);
    let end = match plan.footprint {
        // Its front stops at the lane's end.
        Footprint::Lane { from, to, .. } => {
            Ray::between(from, to).at(((to - from).length() - me.radius).max(Fx::ZERO))
        }
        landing => landing.origin(),
    };
    deck.things.get_mut::<Body>(me.id).heading = direction;
    let thrust = Thrust { dash_to: Some(end), ..Thrust::over(end - me.pos, speed) };
    deck.things.get_mut::<Rig>(me.id).exertion.thrust = Some(thrust);
}

/// Call after each tick's move.
pub(super) fn follow(me: Figure, deck: &mut LiveDeck, stats: &mut Stats, outbox: &mut Outbox, rules: &Rules) {
    let Some(thrust @ Thrust { dash_to: Some(end), .. }) = deck.things.get::<Rig>(me.id).exertion.thrust
    else {
        return;
    };
    let action = me.kind.action(rules).expect("only an action begins a dash");
    let direction = deck.things.get::<Body>(me.id).heading;
    let front = Vec2::unit(direction);
    let ahead = |length| Footprint::Lane { from: me.pos, to: me.pos + front * length, half_width: me.radius };
    let mark = Mark { direction, distance: Fx::ZERO };
    let plan = Plan { footprint: ahead(TOUCH), ..Plan::on_the_floor(me, action, mark, deck) };
    let is_spent = thrust.ticks_left == 0;
    let blow = match action.effect {
        Effect::Leap { attack, .. } => is_spent.then(|| {
            let landing = Plan { footprint: dash_footprint(me, action, end), ..plan };
            blows::strike(&landing, attack, 0, deck, outbox);
            landing.footprint
        }),
        Effect::Pounce { attack, stun_ms, .. } => ram(&plan, attack, stun_ms.ticks(), deck, outbox),
        Effect::Charge { attack, .. } => {
            if !is_spent {
                smash(
                    &Plan { footprint: ahead(thrust.step.length() + TOUCH), ..plan },
                    attack,
                    deck,
                    stats,
                    outbox,
                    rules,
                );
            }
            ram(&plan, attack, 0, deck, outbox)
        }
        _ => unreachable!("no other action begins a dash"),
    };
    if let Some(footprint) = blow {
        outbox.events.push(me, Happening::DashEnded(footprint));
    }
    if blow.is_some() || is_spent {
        deck.things.get_mut::<Rig>(me.id).exertion.thrust = None;
    }
}

/// Strikes the droids that it has run into, and returns where if there are any.
fn ram(
    plan: &Plan<'_>,
    attack: u16,
    stun_ticks: u16,
    deck: &LiveDeck,
    outbox: &mut Outbox,
) -> Option<Footprint> {
    let victims = plan.droids_under(deck);
    for &victim in &victims {
        blows::strike_one(plan, victim, plan.me.pos, attack, stun_ticks, outbox);
    }
    victims.first().map(|victim| Footprint::Disc { centre: victim.pos, radius: victim.radius })
}

/// Clears the way for the next tick. Machines are left whole, since an objective may need them.
fn smash(
    plan: &Plan<'_>,
    attack: u16,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    let Footprint::Lane { from, to, half_width } = plan.footprint else { return };
    let reach = Vec2::new(half_width, half_width);
    for cell in (to - reach).cell().through((to + reach).cell()) {
        if deck.space.terrain.square(cell).is_solid()
            && let Some(toughness) = deck.space.terrain.toughness(cell, rules)
        {
            deck.space.terrain.damage.insert(cell, toughness.integrity);
            combat::break_tile(cell, plan.blame(), &mut deck.space, stats, &mut outbox.events);
        }
    }
    let gives_way = |thing: &Figure| {
        thing.role(rules).is_some_and(|role| role.blocks() && !FixtureRole::is_machine(role))
    };
    let space = &deck.space;
    for fixture in space.furniture.within(Fx::ONE * 2, from).filter(gives_way) {
        if space.is_under(plan.footprint, &fixture, Through::Air) {
            blows::strike_one(plan, fixture, from, attack, 0, outbox);
        }
    }
}
