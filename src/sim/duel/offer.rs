//! The cards on offer after an open duel is won.

use super::{Phase, in_phase};
use crate::rules::{CardKind, Rules};
use crate::sim::cargo::{self, loot};
use crate::sim::crew::Mind;
use crate::sim::{Events, Figure, Item, Pilot, Refusal, Things};

/// The first is the one that the droid teaches. It comes upgraded if the player's firewall never fell.
pub(super) fn make(me: Figure, things: &mut Things, rules: &Rules) {
    let (Some(open), Some(duel)) = (rules.open_duels(), &things.get::<Pilot>(me.id).duel) else { return };
    let (opponent, is_flawless) = (duel.opponent, duel.board.is_flawless());
    let taught = rules[duel.board.kind].teaches.as_ref().map(|id| rules.card(id));
    let rng = &mut things.get_mut::<Mind>(opponent).rng;
    let mut cards = loot::draw_choice(taught, open.offered_cards.into(), rules, rng);
    if let Some(first) = cards.first_mut().filter(|_| is_flawless) {
        *first = rules.upgrade_of(*first).unwrap_or(*first);
    }
    if let Some(duel) = &mut things.get_mut::<Pilot>(me.id).duel {
        duel.offer = cards;
    }
}

/// A slot past the last takes none.
pub fn pick(
    me: Figure,
    slot: u8,
    things: &mut Things,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    if let Some(card) = check_pick(slot, things.get(me.id), rules)? {
        cargo::receive(me, Item::Card(card), things, events, rules)?;
    }
    let duel = in_phase(&mut things.get_mut::<Pilot>(me.id).duel, Phase::Won)?;
    duel.offer.clear();
    duel.board.phase_ticks_left = rules.tuning.hacking.choice_ms.ticks();
    Ok(())
}

/// The card that a pick would take.
pub fn check_pick(slot: u8, pilot: &Pilot, rules: &Rules) -> Result<Option<CardKind>, Refusal> {
    let duel = pilot.duel.as_ref().ok_or(Refusal::NoLink)?;
    if duel.offer.is_empty() {
        return Err(Refusal::NotYourTurn);
    }
    let card = duel.offer.get(usize::from(slot)).copied();
    if card.is_some() && !pilot.has_room_for_a_card(rules) { Err(Refusal::TooManyCards) } else { Ok(card) }
}
