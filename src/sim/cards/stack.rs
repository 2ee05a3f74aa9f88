//! A player's one stack of cards, and the hands that it shows.

use serde::{Deserialize, Serialize};

use crate::rules::{CardKind, Rules};

/// The top card is first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cards(pub Vec<CardKind>);

/// The cards that suit a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    Duel,
    Utility,
}

impl Cards {
    /// The places in the stack of all the cards of one sort.
    fn places(&self, hand: Hand, rules: &Rules) -> impl Iterator<Item = usize> {
        (0..self.0.len())
            .filter(move |&place| rules[self.0[place]].exploit().is_some() == (hand == Hand::Duel))
    }

    /// The places of the cards that can be played: the top few. With open duels, the pouch has a slot for each kind in it.
    fn slots(&self, hand: Hand, rules: &Rules) -> impl Iterator<Item = usize> {
        let is_pouch = hand == Hand::Utility && rules.open_duels().is_some();
        let places = self
            .places(hand, rules)
            .filter(move |&place| !is_pouch || !self.0[..place].contains(&self.0[place]));
        places.take(if is_pouch { usize::MAX } else { rules.tuning.hacking.hand.into() })
    }

    pub fn all(&self, hand: Hand, rules: &Rules) -> impl Iterator<Item = CardKind> {
        self.places(hand, rules).map(|place| self.0[place])
    }

    pub fn count(&self, card: CardKind) -> usize {
        self.0.iter().filter(|&&other| other == card).count()
    }

    pub fn hand(&self, hand: Hand, rules: &Rules) -> impl Iterator<Item = CardKind> {
        self.slots(hand, rules).map(|place| self.0[place])
    }

    pub fn take(&mut self, hand: Hand, slot: u8, rules: &Rules) -> Option<CardKind> {
        let first = self.slots(hand, rules).nth(slot.into())?;
        if hand == Hand::Duel || rules.open_duels().is_none() {
            return Some(self.0.remove(first));
        }
        // The last of its kind goes, so that the pouch's slots stay as they are.
        let last = self.0.iter().rposition(|&card| card == self.0[first])?;
        Some(self.0.remove(last))
    }

    /// Puts another card, or none, in place of the duel card that is so far from the top.
    pub(super) fn replace(&mut self, from_top: u8, card: Option<CardKind>, rules: &Rules) {
        let place = self.places(Hand::Duel, rules).nth(from_top.into()).expect("the caller found the card");
        self.0.splice(place..=place, card);
    }

    /// The duel cards become these, above the utility cards.
    pub fn restack(&mut self, duel_cards: &[CardKind], rules: &Rules) {
        self.0 = duel_cards.iter().copied().chain(self.all(Hand::Utility, rules)).collect();
    }

    /// Brings the strongest duel card that was below the hand, before one was played, to the top.
    pub fn draw_strongest(&mut self, rules: &Rules) {
        let below =
            self.places(Hand::Duel, rules).skip(usize::from(rules.tuning.hacking.hand).saturating_sub(1));
        if let Some(place) =
            below.max_by_key(|&place| rules[self.0[place]].exploit().map(|exploit| exploit.strength))
        {
            self.0[..=place].rotate_right(1);
        }
    }
}
