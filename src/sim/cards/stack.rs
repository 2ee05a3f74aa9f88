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

    pub fn hand(&self, hand: Hand, rules: &Rules) -> impl Iterator<Item = CardKind> {
        self.places(hand, rules).take(rules.tuning.hacking.hand.into()).map(|place| self.0[place])
    }

    pub fn take(&mut self, hand: Hand, slot: u8, rules: &Rules) -> Option<CardKind> {
        let place = self.places(hand, rules).take(rules.tuning.hacking.hand.into()).nth(slot.into())?;
        Some(self.0.remove(place))
    }

    /// The place in the stack of the strongest duel card.
    pub fn strongest(&self, rules: &Rules) -> Option<usize> {
        self.places(Hand::Duel, rules)
            .max_by_key(|&place| rules[self.0[place]].exploit().map(|exploit| exploit.strength))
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
