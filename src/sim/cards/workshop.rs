//! At the warp pad, duel cards are upgraded or taken out of the deck. The first job is free, and each costs more.

use super::Hand;
use crate::rules::{CardKind, Rules};
use crate::sim::duel::Fatigue;
use crate::sim::{Cards, Command, Events, Figure, Happening, Item, Pilot, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Upgrade,
    Remove,
}

impl Job {
    pub fn of(command: Command) -> Self {
        if let Command::Upgrade(_) = command { Self::Upgrade } else { Self::Remove }
    }
}

/// Every duel card, in the order that a job names them: the stack from its top, then those that rest.
pub fn duel_deck(cards: &Cards, fatigue: &Fatigue, rules: &Rules) -> Vec<CardKind> {
    cards.all(Hand::Duel, rules).chain(fatigue.resting.iter().map(|resting| resting.card)).collect()
}

/// In scrap.
pub fn job_price(jobs_done: u8, rules: &Rules) -> usize {
    rules.open_duels().map_or(0, |open| usize::from(open.scrap_per_job) * usize::from(jobs_done))
}

/// The player is at a pad that offers a warp.
pub fn rework(
    me: Figure,
    job: Job,
    place: u8,
    pilot: &mut Pilot,
    events: &mut Events,
    rules: &Rules,
) -> Result<(), Refusal> {
    let open = rules.open_duels().ok_or(Refusal::NoTarget)?;
    let deck = duel_deck(&pilot.cards, &pilot.fatigue, rules);
    let card = *deck.get(usize::from(place)).ok_or(Refusal::EmptySlot)?;
    let result = match job {
        Job::Upgrade => Some(rules.upgrade_of(card).ok_or(Refusal::NoUpgrade)?),
        Job::Remove if deck.len() <= usize::from(open.least_cards) => return Err(Refusal::TooFewCards),
        Job::Remove => None,
    };
    let mut owed = job_price(pilot.jobs_done, rules);
    if pilot.cargo.iter().filter(|&&item| item == Item::Scrap).count() < owed {
        return Err(Refusal::NeedsScrap);
    }
    pilot.cargo.retain(|&item| {
        let is_paid = item == Item::Scrap && owed > 0;
        owed -= usize::from(is_paid);
        !is_paid
    });
    pilot.jobs_done = pilot.jobs_done.saturating_add(1);
    // Resting cards come back in the order that they were listed in, so every card keeps its place.
    pilot.fatigue.wake(&mut pilot.cards);
    pilot.cards.replace(place, result, rules);
    events.push(me, result.map_or(Happening::CardRemoved { card }, |card| Happening::CardUpgraded { card }));
    Ok(())
}
