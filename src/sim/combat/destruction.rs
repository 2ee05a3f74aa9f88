//! What is left when a tile, a fixture, a droid or a player is destroyed.

use super::Strike;
use super::blasts::explode;
use crate::math::{Angle, Cell};
use crate::rules::{FixtureRole, Quirk, Rules};
use crate::sim::cargo::{self, Contents};
use crate::sim::fields::Spillage;
use crate::sim::space::Victim;
use crate::sim::{
    Blame, Body, DuelResult, Events, Figure, Happening, HostExit, LiveDeck, Outbox, Pilot, Rig, Space, Stats,
    company, duel, encounters, hosts,
};

pub fn break_tile(cell: Cell, blame: Blame, space: &mut Space, stats: &mut Stats, events: &mut Events) {
    events.push(space.structure(cell), Happening::Destroyed { blame: Some(blame), was_crew: false });
    space.terrain.clear(cell);
    stats.walls_broken += u32::from(blame.instigator.is_player());
}

pub fn destroy_fixture(
    fixture: Figure,
    blame: Blame,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    events: &mut Events,
    rules: &Rules,
) {
    let Contents(items) = std::mem::take(deck.things.get_mut(fixture.id));
    deck.remove(fixture.id);
    deck.space.terrain.clear(fixture.pos.cell());
    stats.fixtures_destroyed += u32::from(blame.instigator.is_player());
    events.push(fixture, Happening::Destroyed { blame: Some(blame), was_crew: false });
    match fixture.role(rules) {
        // A terminal's card is had only by hacking it.
        Some(FixtureRole::Terminal) => {}
        Some(FixtureRole::Growth) => encounters::leave_hoard_if_last(fixture, deck, events, rules),
        _ => cargo::leave_heap(fixture.pos, items, deck, rules),
    }
}

/// For any droid that no player is in.
pub fn destroy_droid(
    droid: Figure,
    blame: Blame,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    let was_crew = deck.things.is_crew(droid.id);
    if was_crew {
        deck.state.crew_left -= 1;
        stats.kills += u32::from(blame.instigator.is_player());
    }
    outbox.events.push(droid, Happening::Destroyed { blame: Some(blame), was_crew });
    let (body, rig) = (*deck.things.get::<Body>(droid.id), deck.things.get::<Rig>(droid.id).clone());
    cargo::spill_hoard(droid, deck, rules);
    deck.remove(droid.id);
    cargo::leave_wreck(&body, &rig, deck, rules);
    if let Some(spill) = &rules.fields.wreck {
        outbox.queues.spills.push(droid.id, Spillage::new(spill, droid.pos.cell(), blame, rules));
    }
    blow_up_if_volatile(droid, rig.quirk(rules), blame, &deck.space, outbox, rules);
}

/// For a body that has just come to its end. A core that was in it is spared.
pub fn blow_up_if_volatile(
    droid: Figure,
    quirk: Option<Quirk>,
    blame: Blame,
    space: &Space,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    if let Some(Quirk::Blast(blast)) = quirk {
        explode(droid, blast, blame, space, outbox, rules);
        outbox.queues.ordered_strikes.retain(|strike| strike.victim != Victim::Thing(droid.id));
    }
}

/// A core is thrown clear of its host, away from the `strike` if there was one. A bare core falls.
pub fn destroy_player(
    me: Figure,
    strike: Option<Strike>,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    // The last chance that follows a host's end holds for a duel that is under way too.
    if rules.tuning.ladder.is_none() || deck.things.get::<Pilot>(me.id).core.is_none() {
        duel::end(me, DuelResult::Broken, deck, stats, outbox, rules);
    }
    // A host that wastes away has no Charge left to blow up with.
    let quirk = strike.and(deck.things.get::<Rig>(me.id).quirk(rules));
    if let Some(core) = &mut deck.things.get_mut::<Pilot>(me.id).core {
        core.chassis = core.chassis.saturating_sub(rules.tuning.combat.thrown_damage).max(1);
        // The rest of this tick's strikes were aimed at the host, so they miss the core.
        outbox.queues.ordered_strikes.retain(|strike| strike.victim != Victim::Thing(me.id));
        let direction = strike.map(|strike| strike.towards + Angle::HALF);
        hosts::leave(me, HostExit::ThrownClear, direction, deck, &mut outbox.events, rules)
            .expect("the player is in a host");
        blow_up_if_volatile(me, quirk, Blame::on_player(me), &deck.space, outbox, rules);
    } else {
        // The body stays in the world, so that the player still has somewhere to see from.
        company::withdraw(me.id, deck);
        outbox
            .events
            .push(me, Happening::Destroyed { blame: strike.map(|strike| strike.blame), was_crew: false });
    }
}
