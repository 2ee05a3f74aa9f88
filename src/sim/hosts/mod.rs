//! A player moves into a droid's body, and out again.
//!
//! The player's entity stays, and takes the host's place and rig. Brain, Charge, boons and habits are moved across.

#[cfg(test)]
mod tests;

use std::mem;

use super::coherence::Coherence;
use super::crew::{self, Loyalty, Mind, News};
use super::space::{Terrain, Through};
use super::{
    Body, Events, Figure, Gait, Giveaway, Happening, HostExit, LastChance, LiveDeck, Outbox, Refusal, Rig,
    Sink, Stats, Things, WorldPart, cargo,
};
use crate::math::{Angle, Fx, Vec2};
use crate::rules::Rules;

/// Any host that the player is in is left where it stands.
pub fn take(
    me: Figure,
    droid: Figure,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    let (place, host) = (*deck.things.get::<Body>(droid.id), deck.things.get::<Rig>(droid.id).clone());
    let mind: &Mind = deck.things.get(droid.id);
    let is_new = mind.loyalty != Loyalty::Vacant && !mind.was_worn;
    stats.hosts_taken += u32::from(is_new);
    deck.remove(droid.id);

    let (body, rig, pilot) = deck.things.player_mut(me.id);
    let old_host = pilot.core.take().map(|core| (*body, change_body(rig, core, rules)));
    let kind = host.kind;
    pilot.core = Some(change_body(rig, host, rules));
    (pilot.lock, pilot.last_chance) = (None, None);
    let old_id = mem::replace(&mut pilot.host_id, droid.id);
    *body = Body::at_rest(place.pos, place.heading);
    if let Some((body, rig)) = old_host {
        let host = rig.kind;
        let new_id = crew::spawn_droid(body, rig, Loyalty::Vacant, deck, rules).id;
        outbox.events.push(me, Happening::SwappedHost { id: old_id, new_id, host });
    }
    let me = deck.index_droid(me.id);
    outbox.queues.news.push(me.id, News::ChangedHost(me.id));
    outbox.events.push(me, Happening::TookHost { id: droid.id, host: kind, is_new });
}

/// The core comes out in the direction given, or else behind the host, if there is room.
pub fn leave(
    me: Figure,
    how: HostExit,
    direction: Option<Angle>,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let (body, rig, pilot) = deck.things.player_mut(me.id);
    let host = change_body(rig, pilot.core.take().ok_or(Refusal::NoHost)?, rules);
    let place = *body;
    let direction = direction.unwrap_or(place.heading + Angle::HALF);
    let spot = spot_for_core(me, direction, rig.output.radius, &deck.space.terrain, rules);
    *body = Body::at_rest(spot.unwrap_or(me.pos), place.heading);
    pilot.lock = None;
    if how == HostExit::Ejected {
        pilot.coherence.parts = Coherence::parts(rules.tuning.coherence.after_ejection);
    }
    let is_thrown = matches!(how, HostExit::ThrownClear | HostExit::BurntOut);
    pilot.last_chance = rules
        .tuning
        .ladder
        .as_ref()
        .filter(|_| is_thrown)
        .map(|ladder| LastChance { ticks_left: ladder.static_ms.ticks(), class: host.output.class });
    let (id, kind) = (pilot.host_id, host.kind);
    if pilot.last_chance.is_some() {
        crew::lose_sight_of(me.id, deck, rules);
    }
    let me = deck.index_droid(me.id);

    let left = match how {
        HostExit::AtWill => Some(crew::spawn_droid(place, host, Loyalty::Vacant, deck, rules)),
        HostExit::Ejected => Some(crew::spawn_droid(place, host, Loyalty::Hostile, deck, rules)),
        HostExit::ThrownClear | HostExit::BurntOut => {
            cargo::leave_wreck(&place, &host, deck, rules);
            None
        }
    };
    events.push(me, Happening::LeftHost { id, new_id: left.map(|droid| droid.id), host: kind, how });
    if let (HostExit::Ejected, Some(woken)) = (how, left) {
        deck.state.crew_left += 1;
        crew::rouse(woken, me.id, Giveaway::Hacked, deck, events, rules);
    }
    Ok(())
}

/// Tries the directions nearest to `direction` first, at a throw's distance and then close by.
fn spot_for_core(
    host: Figure,
    direction: Angle,
    radius: Fx,
    terrain: &Terrain,
    rules: &Rules,
) -> Option<Vec2> {
    let turns = [0, 1, -1, 2, -2, 3, -3, 4].map(|eighths| direction + Angle::from_degrees(45 * eighths));
    let distances = [rules.tuning.combat.thrown_cm.tiles(), host.radius + radius];
    let mut spots =
        distances.into_iter().flat_map(|distance| turns.map(|turn| host.pos + Vec2::unit(turn) * distance));
    spots.find(|&spot| terrain.has_room(spot, radius) && terrain.has_line(host.pos, spot, Through::Air))
}

/// Makes `next` the player's rig, and returns the one that was.
pub fn change_body(rig: &mut Rig, mut next: Rig, rules: &Rules) -> Rig {
    mem::swap(rig.brain_mut(rules), next.brain_mut(rules));
    mem::swap(&mut rig.charge, &mut next.charge);
    mem::swap(&mut rig.boons, &mut next.boons);
    mem::swap(&mut rig.habits, &mut next.habits);
    let mut last = mem::replace(rig, next);
    for rig in [rig, &mut last] {
        rig.stun_ticks = 0;
        rig.slip = None;
        rig.gait = Gait::Walk;
        rig.exertion.settle();
        rig.refresh(rules);
    }
    last
}

pub(super) fn project(things: &Things, sink: &mut impl Sink) {
    for (id, pilot) in things.pilots() {
        if let Some(core) = &pilot.core {
            core.project(sink.id(id));
            sink.file(WorldPart::Modules, "core", 1);
        }
    }
}
