//! Players leave the world and come back to it: by departing and returning, or by falling and being rebooted.

use serde::{Deserialize, Serialize};

use crate::rules::{Rules, TICKS_PER_SECOND};
use crate::sim::reach::Reach;
use crate::sim::{
    Body, Command, DuelResult, Events, Figure, Happening, Id, Input, Item, LiveDeck, Outbox, Pilot, Refusal,
    Stats, Usable, duel,
};

/// Whether a player takes part. One who does not still has a body to see from, which nothing else meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SeatState {
    Standing,
    Fallen,
    Departed,
}

/// Obeys `Return` before `Depart`, so that a player can return beside one who leaves in the same tick.
pub fn obey_comings_and_goings(
    inputs: &[Input],
    deck: &mut LiveDeck,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    let giving = |command| Id::seats().zip(inputs).filter(move |(_, input)| input.command == Some(command));
    for (id, _) in giving(Command::Return) {
        come_back(id, deck, &mut outbox.events);
    }
    for (id, _) in giving(Command::Depart) {
        depart(id, deck, stats, outbox, rules);
    }
}

/// The last player stays, so a run that everyone leaves is suspended and not lost.
fn depart(id: Id, deck: &mut LiveDeck, stats: &mut Stats, outbox: &mut Outbox, rules: &Rules) {
    let is_here = |id| deck.things.seat_state(id).is_some_and(|state| state != SeatState::Departed);
    if !is_here(id) || !Id::seats().any(|other| other != id && is_here(other)) {
        return;
    }
    let me = deck.things.droid_figure(id);
    duel::end(me, DuelResult::Broken, deck, stats, outbox, rules);
    withdraw(id, deck);
    let (_, rig, pilot) = deck.things.player_mut(id);
    rig.is_departed = true;
    pilot.lock = None;
    pilot.ping = None;
    outbox.events.push(me, Happening::Departed);
}

/// A player who had fallen comes back fallen.
fn come_back(id: Id, deck: &mut LiveDeck, events: &mut Events) {
    if deck.things.seat_state(id) != Some(SeatState::Departed) {
        return;
    }
    let Some(other) = deck.standing_players().next() else { return };
    let (body, rig, _) = deck.things.player_mut(id);
    *body = Body::at_rest(deck.space.spot_beside(other.pos), body.heading);
    rig.is_departed = false;
    let me = Figure::droid(id, body, rig);
    if rig.stands() {
        deck.space.crowd.put(me);
    }
    events.push(me, Happening::Returned);
}

/// Takes a player who no longer stands out of the crowd, and out of what they had begun.
pub fn withdraw(id: Id, deck: &mut LiveDeck) {
    deck.space.crowd.remove(id);
    let (_, rig, pilot) = deck.things.player_mut(id);
    rig.exertion.settle();
    pilot.last_chance = None;
    pilot.vote = None;
    pilot.chore = None;
    pilot.coherence.phantom = None;
}

pub fn reboot_nearest(
    me: Figure,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let fallen = Reach::of(me, deck, rules).usables().into_iter().find_map(|usable| match usable {
        Usable::Fallen(id) => Some(id),
        _ => None,
    });
    reboot(me, fallen.ok_or(Refusal::NobodyFallen)?, deck, events, rules)
}

pub fn reboot(
    me: Figure,
    id: Id,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    if !Reach::of(me, deck, rules).usables().contains(&Usable::Fallen(id)) {
        return Err(Refusal::NobodyFallen);
    }
    let cargo = &mut deck.things.get_mut::<Pilot>(me.id).cargo;
    let injector = cargo.iter().position(|&item| item == Item::Injector).ok_or(Refusal::NoInjector)?;
    cargo.remove(injector);

    let (tuning, (body, rig, pilot)) = (&rules.tuning.company, deck.things.player_mut(id));
    rig.chassis = tuning.reboot_chassis_pct.of(rules.build(rig.kind).chassis.integrity).max(1) as u16;
    rig.charge = rig.charge.max(u32::from(tuning.reboot_kj.min(rig.output.capacity_kj)) * TICKS_PER_SECOND);
    rig.stun_ticks = 0;
    rig.refresh(rules);
    pilot.lock = None;
    // A door may have shut on the core, or a barricade been built over it.
    if !deck.space.terrain.has_room(body.pos, rig.output.radius) {
        *body = Body::at_rest(deck.space.spot_beside(me.pos), body.heading);
    }
    events.push(deck.index_droid(id), Happening::Rebooted { by: me.id });
    Ok(())
}
