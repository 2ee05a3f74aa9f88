//! Each body's one action. A player's is done at once, and any other droid winds it up first.
//!
//! `aim` says what floor an action covers, `plan` what it would be done to, and the other files do it.

mod aim;
mod blows;
mod dashes;
mod plan;
mod salvage;
mod wiles;

pub use self::aim::{dash_footprint, footprint, players_mark};
use self::plan::{Plan, Subject};
pub(super) use self::salvage::raise;
pub(super) use self::wiles::{denounce, press_into_service};
use super::crew::{ActionStep, News, Noise};
use super::fields::{self, Spillage};
use super::rigs::{Deed, Mark, WindUp};
use super::{
    Bearing, Body, Events, Figure, Giveaway, Happening, LiveDeck, Outbox, Pilot, Refusal, Rig, Side, Stats,
};
use crate::math::Fx;
use crate::rules::{Action, Effect, Rules};

/// What this player's action would do on this bearing.
pub(super) fn players_plan<'r>(
    me: Figure,
    bearing: Bearing,
    deck: &LiveDeck,
    rules: &'r Rules,
) -> Result<Plan<'r>, Refusal> {
    let rig: &Rig = deck.things.get(me.id);
    let (me, action) = (rig.actor(me, rules), rig.action(rules).ok_or(Refusal::NoAction)?);
    let firmware = &deck.things.get::<Pilot>(me.id).firmware;
    if rig.ready_action(rules).is_none() && firmware.price_of_haste(rig, rules).is_none() {
        return Err(Refusal::Recharging);
    }
    let direction = deck.things.get::<Body>(me.id).heading + bearing.angle();
    Plan::new(me, action, players_mark(me, action, direction, &deck.space), deck, rules)
}

pub(super) fn act(
    me: Figure,
    bearing: Bearing,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) -> Result<(), Refusal> {
    let plan = players_plan(me, bearing, deck, rules)?;
    pay_for_haste(me, deck, &mut outbox.events, rules);
    carry_out(plan, deck, stats, outbox, rules);
    Ok(())
}

/// An action that is still recharging is paid for from the host's clock.
fn pay_for_haste(me: Figure, deck: &mut LiveDeck, events: &mut Events, rules: &Rules) {
    let (_, rig, pilot) = deck.things.player_mut(me.id);
    if let Some((routine, ticks)) = pilot.firmware.price_of_haste(rig, rules) {
        rig.worn_parts += ticks * Rig::WORN_PARTS_PER_TICK;
        pilot.firmware.take_effect(me, routine, events, rules);
    }
}

/// Dashes go on, and the actions of droids that are no player are wound up and let go.
pub(super) fn advance(deck: &mut LiveDeck, stats: &mut Stats, outbox: &mut Outbox, rules: &Rules) {
    // The queue is put back, so that a dash does not allocate in each of its ticks.
    let mut dashers = std::mem::take(&mut outbox.queues.dashes);
    for (id, ()) in dashers.drain() {
        let me = deck.things.get::<Rig>(id).actor(deck.things.droid_figure(id), rules);
        dashes::follow(me, deck, stats, outbox, rules);
    }
    outbox.queues.dashes = dashers;
    let steps: Vec<_> = outbox.queues.action_steps.drain().collect();
    for (id, step) in steps {
        let me = deck.things.droid_figure(id);
        let action = me.kind.action(rules).expect("it has asked to use its action");
        let rig: &mut Rig = deck.things.get_mut(id);
        match (step, rig.exertion.wind_up.take()) {
            (ActionStep::WindUp(mark), _) => {
                let least_ms = rules.tuning.combat.least_wind_up_ms.filter(|_| action.effect.is_attack());
                let ticks = action.wind_up_ms.max(least_ms.unwrap_or_default()).ticks();
                rig.exertion.wind_up = Some(WindUp::new(Deed::Action, mark, ticks));
                outbox.events.push(me, Happening::WoundUp { weapon: None, ticks });
            }
            (ActionStep::Release, Some(wind_up)) => {
                release(me, action, wind_up.mark, deck, stats, outbox, rules)
            }
            // An earlier droid's action has broken it off.
            (ActionStep::Release, None) => {}
        }
    }
}

/// If what it was for has gone meanwhile, the action is wasted.
fn release(
    me: Figure,
    action: &Action,
    mark: Mark,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    match Plan::new(me, action, mark, deck, rules) {
        Ok(plan) => carry_out(plan, deck, stats, outbox, rules),
        Err(_) => start_recharge(deck.things.get_mut(me.id), action, rules),
    }
}

fn start_recharge(rig: &mut Rig, action: &Action, rules: &Rules) {
    rig.exertion.recharge_ticks = rig.recharge_ticks_in_all(action, rules);
}

fn carry_out(plan: Plan<'_>, deck: &mut LiveDeck, stats: &mut Stats, outbox: &mut Outbox, rules: &Rules) {
    let Plan { me, side, action, footprint, subject, .. } = plan;
    let rig: &mut Rig = deck.things.get_mut(me.id);
    start_recharge(rig, action, rules);
    if action.effect.is_violent() && side != Side::Crew {
        rig.give_away(Giveaway::Firing, rules.tuning.cover.firing_ms.ticks());
        let (range, threat) = (action.sound.range_cm.tiles(), rules.tuning.threat.gunfire);
        let noise = Noise { at: me.pos, intruder: me.id, range, threat, is_gunfire: true };
        outbox.queues.news.push(me.id, News::Noise(noise));
    }
    let on = match subject {
        Subject::Thing(thing) => Some(thing),
        Subject::Door(door) => Some(deck.space.structure(door)),
        Subject::Floor => None,
    };
    outbox.events.push(me, Happening::Acted { side, footprint, on: on.map(|thing| (thing.id, thing.kind)) });
    if let (Some(spill), Subject::Floor) = (&action.spill, subject) {
        for cell in aim::spill_sites(me, action.effect, footprint) {
            // What is thrown at a shut door lands on the door's own tile, which takes no field.
            let (mark, is_shut_in) = (cell.centre(), deck.space.terrain.square(cell).is_solid());
            let spot = if is_shut_in { mark + (me.pos - mark).with_length(Fx::ONE) } else { mark };
            outbox.queues.spills.push(me.id, Spillage::new(spill, spot.cell(), plan.blame(), rules));
        }
    }
    let events = &mut outbox.events;
    match (action.effect, subject) {
        (Effect::Shock { attack, stun_ms }, _) => {
            blows::strike(&plan, attack, stun_ms.ticks(), deck, outbox);
            fields::conduct(me.pos.cell(), plan.blame(), Some(me.id), deck, outbox, rules);
        }
        (Effect::Bolt { attack }, _) => {
            blows::strike(&plan, attack, 0, deck, outbox);
            let is_wet = |droid: &Figure| !deck.space.terrain.square(droid.pos.cell()).fields.is_clear();
            if let Some(droid) = plan.droids_under(deck).into_iter().find(is_wet) {
                fields::conduct(droid.pos.cell(), plan.blame(), None, deck, outbox, rules);
            }
        }
        (Effect::Lob { attack, .. } | Effect::Pour { attack }, _) => {
            blows::strike(&plan, attack, 0, deck, outbox)
        }
        // These only spill.
        (Effect::Fog { .. }, _) | (Effect::Swallow { .. }, Subject::Floor) => {}
        (Effect::Pull { most_kg, stun_ms, .. }, _) => {
            blows::pull_droids(&plan, most_kg, stun_ms.ticks(), deck, events);
            salvage::pull_loot(&plan, deck, events, rules);
        }
        (
            Effect::Charge { speed_cm_s, .. }
            | Effect::Pounce { speed_cm_s, .. }
            | Effect::Leap { speed_cm_s, .. },
            _,
        ) => dashes::begin(&plan, speed_cm_s.tiles_per_tick(), deck),
        (Effect::DigIn { for_ms, .. } | Effect::Reflect { for_ms }, _) => {
            wiles::take_stance(&plan, for_ms.ticks(), deck)
        }
        (Effect::Track { for_ms }, _) => wiles::track(&plan, for_ms.ticks(), deck, events, rules),
        (Effect::Douse, _) => deck.space.terrain.kill_lamps(me.pos, action.range_cm.tiles()),
        (Effect::Seal, _) => wiles::seal(&plan, deck, events),
        (Effect::Command, Subject::Thing(droid)) => {
            wiles::press_into_service(me, droid, deck, stats, events, rules)
        }
        (Effect::Command, _) => wiles::rally(&plan, deck, events, rules),
        (Effect::Swallow { mends, charge_kj }, Subject::Thing(wreck)) => {
            salvage::swallow(me, wreck, mends, charge_kj, deck, events, rules)
        }
        (Effect::Raise { chassis_pct }, Subject::Thing(wreck)) => {
            salvage::raise(me, wreck, chassis_pct, deck, stats, events, rules)
        }
        (Effect::Tend { mends, .. }, Subject::Thing(ally)) => {
            deck.things.get_mut::<Rig>(ally.id).mend(mends, rules)
        }
        (Effect::Tend { cut_ms, .. }, Subject::Door(door)) => {
            wiles::tend_door(me, door, cut_ms.ticks(), deck, events, rules)
        }
        (Effect::Report { for_ms }, Subject::Thing(guard)) => {
            wiles::report(&plan, guard, for_ms.ticks(), deck, rules)
        }
        (Effect::Denounce { for_ms }, Subject::Thing(droid)) => {
            wiles::denounce(droid, (me.pos, action.range_cm.tiles()), for_ms.ticks(), deck, events, rules)
        }
        (Effect::Link, Subject::Thing(droid)) => wiles::link(me, droid, deck, outbox, rules),
        (Effect::Swap, Subject::Thing(droid)) => wiles::swap(me, droid, deck),
        // One of the crew has aimed at a droid that stepped aside.
        (Effect::Link | Effect::Denounce { .. } | Effect::Swap, _) => {}
        (Effect::Swallow { .. } | Effect::Raise { .. } | Effect::Tend { .. } | Effect::Report { .. }, _) => {
            unreachable!("there is no plan for these without a subject")
        }
    }
}
