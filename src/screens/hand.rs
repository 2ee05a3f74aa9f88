//! What choosing a card does. One with an area is first armed, so that the area shows before it is played.

use crate::rules::Utility;
use crate::sim::{Bearing, Command, Hand, Phase, View};

#[derive(Default)]
pub struct HandControl {
    pub armed: Option<usize>,
}

impl HandControl {
    /// `slot` is a place in the row of cards, and `aim` the cursor's bearing.
    pub fn choose(&mut self, slot: usize, aim: Bearing, view: &View) -> Option<Command> {
        let (rules, was_armed) = (&view.rules, self.armed.take() == Some(slot));
        match view.duel.as_ref().map(|duel| duel.board.phase) {
            Some(Phase::Resolving) => None,
            Some(Phase::Won) => [Command::MoveIn, Command::Recruit].get(slot).copied(),
            Some(Phase::Choosing) => {
                let is_there = slot == usize::from(rules.tuning.hacking.hand)
                    || slot < view.cards.hand(Hand::Duel, rules).count();
                is_there.then_some(Command::Play(slot as u8))
            }
            None => {
                let card = view.cards.hand(Hand::Utility, rules).nth(slot)?;
                if !was_armed && rules[card].utility().and_then(Utility::spread).is_some() {
                    self.armed = Some(slot);
                    return None;
                }
                Some(Command::Deploy(slot as u8, aim))
            }
        }
    }
}
