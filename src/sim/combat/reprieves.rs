//! How firmware keeps a blow off a player, or keeps it from being the last.

use super::Strike;
use crate::rules::{Perk, Rules};
use crate::sim::crew::{self, Loyalty, Mind};
use crate::sim::space::Victim;
use crate::sim::{Events, Figure, Id, Kind, LastChance, LiveDeck, Outbox, Pilot, Side};

/// Returns whether the strike was the bite of a field that has mended the player instead.
pub(super) fn feed_on_field(
    me: Figure,
    strike: Strike,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) -> bool {
    let Kind::Field(biter) = strike.blame.cause else { return false };
    let (_, rig, pilot) = deck.things.player_mut(me.id);
    let mending = |perk: &Perk| match perk {
        Perk::FieldMends { field, mends } if *field == rules[biter].id => Some(*mends),
        _ => None,
    };
    let Some((routine, points)) = pilot.firmware.find(rules, mending) else { return false };
    rig.mend(points, rules);
    pilot.firmware.take_effect(me, routine, events, rules);
    true
}

/// The recruit that takes this strike in the player's place: the nearest that is near enough.
pub(super) fn call_bodyguard(
    me: Figure,
    strike: Strike,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) -> Option<Figure> {
    let range = |perk: &Perk| match perk {
        Perk::RecruitTakesBlows { range_cm } if strike.blame.by() == Side::Crew => Some(range_cm.tiles()),
        _ => None,
    };
    let (routine, range) = deck.things.get::<Pilot>(me.id).firmware.find(rules, range)?;
    let is_mine = |id: Id| matches!(deck.things.find(id), Some(&Mind { loyalty: Loyalty::Recruit { master, .. }, .. }) if master == me.id);
    let near =
        deck.space.crowd.all().iter().filter(|droid| droid.pos.is_within(range, me.pos) && is_mine(droid.id));
    let guard = *near.min_by_key(|droid| (droid.pos - me.pos).length_squared())?;
    deck.things.get_mut::<Pilot>(me.id).firmware.take_effect(me, routine, events, rules);
    Some(guard)
}

/// For a player whose chassis a blow has just taken. Returns whether they stand after all.
pub(super) fn survive(me: Figure, deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) -> bool {
    if deck.things.get::<Pilot>(me.id).core.is_some() {
        hold_the_host_together(me, deck, &mut outbox.events, rules)
    } else {
        restore_the_core(me, deck, outbox, rules)
    }
}

fn hold_the_host_together(me: Figure, deck: &mut LiveDeck, events: &mut Events, rules: &Rules) -> bool {
    let (_, rig, pilot) = deck.things.player_mut(me.id);
    let is_due = |perk: &Perk| match perk {
        Perk::HostOutlastsBlows { last_s } => (rig.stay_ticks(rules)? <= last_s.ticks()).then_some(()),
        _ => None,
    };
    let Some((routine, ())) = pilot.firmware.find(rules, is_due) else { return false };
    rig.chassis = 1;
    pilot.firmware.take_effect(me, routine, events, rules);
    true
}

fn restore_the_core(me: Figure, deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) -> bool {
    let (_, rig, pilot) = deck.things.player_mut(me.id);
    let static_ticks = |perk: &Perk| match perk {
        Perk::CoreSurvives { static_ms } => Some(static_ms.ticks()),
        _ => None,
    };
    let Some((routine, ticks_left)) = pilot.firmware.find(rules, static_ticks) else { return false };
    rig.mend(u16::MAX, rules);
    pilot.last_chance = Some(LastChance { ticks_left, class: pilot.hacking_class(rig) });
    pilot.firmware.take_effect(me, routine, &mut outbox.events, rules);
    // The rest of a burst would undo it in the same tick.
    outbox.queues.ordered_strikes.retain(|strike| strike.victim != Victim::Thing(me.id));
    crew::lose_sight_of(me.id, deck, rules);
    true
}
