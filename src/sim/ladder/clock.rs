//! A body's clock runs while it is worn or recruited, and at zero the body burns out.

use crate::rules::{Ladder, Rules};
use crate::sim::coherence::Coherence;
use crate::sim::crew::Mind;
use crate::sim::space::Through;
use crate::sim::{
    Blame, Body, Figure, Happening, HostExit, LiveDeck, Outbox, Pilot, Rig, Side, Strain, cargo, combat,
    hosts,
};

/// The pace is judged this seldom, since that takes lines of sight.
const TICKS_PER_WEAR: u32 = 10;

pub fn run_clocks(tick: u32, deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    let Some(ladder) = &rules.tuning.ladder else { return };
    for me in deck.standing_players() {
        count_down_last_chance(deck.things.get_mut(me.id));
    }
    let is_wear_due = tick.is_multiple_of(TICKS_PER_WEAR);
    if is_wear_due {
        for me in deck.standing_players() {
            wear_host(me, ladder, deck, outbox, rules);
        }
        let recruits = deck.space.sides.intruders.iter().filter(|presence| presence.side == Side::Recruit);
        let recruits: Vec<_> =
            recruits.filter_map(|presence| deck.space.crowd.get(presence.figure.id)).collect();
        for recruit in recruits {
            wear_recruit(recruit, ladder, deck, outbox, rules);
        }
    }
    for me in deck.standing_players() {
        // Only a host strains a player, so a mismatch means that they have just moved in or out.
        let pilot: &Pilot = deck.things.get(me.id);
        if is_wear_due || pilot.core.is_some() != pilot.coherence.strain.is_some() {
            show_as_coherence(me, deck, rules);
        }
    }
}

fn count_down_last_chance(pilot: &mut Pilot) {
    if let Some(chance) = &mut pilot.last_chance {
        chance.ticks_left = chance.ticks_left.saturating_sub(1);
        if chance.ticks_left == 0 && pilot.duel.is_none() {
            pilot.last_chance = None;
        }
    }
}

/// How fast this droid's clock runs where it is. It is never zero.
pub fn pace_pct(droid: Figure, ladder: &Ladder, deck: &LiveDeck, rules: &Rules) -> u32 {
    let (space, near) = (&deck.space, rules.tuning.coherence.near_cm.tiles());
    let mut has_ally = false;
    space.crowd.for_each_near(droid.pos, near, |other| {
        has_ally |= other.id != droid.id
            && deck.things.find::<Mind>(other.id).is_none_or(|mind| mind.loyalty.is_recruit())
            && space.shows(other, droid.pos, near, Through::Air);
    });
    let by_light =
        if space.terrain.square(droid.pos.cell()).is_lit() { ladder.light_pct } else { ladder.dark_pct };
    if has_ally { ladder.ally_pct.of(by_light.0) } else { by_light.0.into() }
}

/// Returns whether its clock has run out.
fn wear(droid: Figure, ladder: &Ladder, deck: &mut LiveDeck, rules: &Rules) -> bool {
    let parts = pace_pct(droid, ladder, deck, rules) * TICKS_PER_WEAR;
    let rig: &mut Rig = deck.things.get_mut(droid.id);
    rig.worn_parts += parts;
    rig.is_worn_out(rules)
}

/// A duel goes on, from the bare core.
fn wear_host(me: Figure, ladder: &Ladder, deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    if deck.things.get::<Pilot>(me.id).core.is_some() && wear(me, ladder, deck, rules) {
        let quirk = deck.things.get::<Rig>(me.id).quirk(rules);
        hosts::leave(me, HostExit::BurntOut, None, deck, &mut outbox.events, rules)
            .expect("the player is in a host");
        combat::blow_up_if_volatile(me, quirk, Blame::on_player(me), &deck.space, outbox, rules);
    }
}

fn wear_recruit(recruit: Figure, ladder: &Ladder, deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    // It may have been let go earlier in this tick.
    if deck.things.get::<Mind>(recruit.id).loyalty.is_recruit() && wear(recruit, ladder, deck, rules) {
        let (body, rig) = (*deck.things.get::<Body>(recruit.id), deck.things.get::<Rig>(recruit.id).clone());
        outbox.events.push(recruit, Happening::BurntOut);
        deck.remove(recruit.id);
        cargo::leave_wreck(&body, &rig, deck, rules);
        let blame = Blame::on_droid(recruit, Side::Recruit);
        combat::blow_up_if_volatile(recruit, rig.quirk(rules), blame, &deck.space, outbox, rules);
    }
}

/// The bare core has no clock, so its coherence is whole.
fn show_as_coherence(me: Figure, deck: &mut LiveDeck, rules: &Rules) {
    let is_lit = deck.space.terrain.square(me.pos.cell()).is_lit();
    let (_, rig, pilot) = deck.things.player_mut(me.id);
    let clock = pilot.core.as_ref().and(rig.stay_ticks(rules).zip(rig.stay_ticks_in_all(rules)));
    let full = u64::from(Coherence::parts(rules.tuning.coherence.full));
    pilot.coherence.parts =
        clock.map_or(full, |(left, in_all)| full * u64::from(left) / u64::from(in_all)) as u32;
    pilot.coherence.strain = clock.map(|_| if is_lit { Strain::Host } else { Strain::Darkness });
}
