//! What choosing a card does. One with an area is first armed, so that the area shows before it is played.

use crate::render::prize_slots;
use crate::rules::Utility;
use crate::sim::{Bearing, Command, Hand, Phase, View};

#[derive(Default)]
pub struct HandControl {
    pub armed: Option<usize>,
    /// The slot that a pad is on.
    chosen: usize,
}

/// The slots that can be chosen, from the left.
fn slots(view: &View) -> Vec<usize> {
    let size = usize::from(view.rules.tuning.hacking.hand);
    let held = |hand| (0..view.cards.hand(hand, &view.rules).count().min(size)).chain([size]);
    let position = view.duel.as_ref().and_then(|duel| view.position(duel));
    match view.duel.as_ref().map(|duel| duel.board.phase) {
        Some(Phase::Won) => prize_slots(view),
        Some(_) => match position {
            Some(position) => position.choices(&view.rules).map(|(slot, _)| slot.into()).collect(),
            None => held(Hand::Duel).collect(),
        },
        None => held(Hand::Utility).collect(),
    }
}

impl HandControl {
    pub fn chosen(&self, view: &View) -> usize {
        let slots = slots(view);
        if slots.contains(&self.chosen) { self.chosen } else { slots[0] }
    }

    pub fn move_along(&mut self, steps: i32, view: &View) {
        let slots = slots(view);
        let place = slots.iter().position(|&slot| slot == self.chosen).unwrap_or(0);
        self.chosen = slots[(place as i32 + steps).rem_euclid(slots.len() as i32) as usize];
        self.armed = None;
    }

    /// `slot` is a place in the row of cards, and `aim` the cursor's bearing.
    pub fn choose(&mut self, slot: usize, aim: Bearing, view: &View) -> Option<Command> {
        let (rules, was_armed) = (&view.rules, self.armed.take() == Some(slot));
        match view.duel.as_ref().map(|duel| duel.board.phase) {
            Some(Phase::Resolving) => None,
            Some(Phase::Won) if view.duel.as_ref().is_some_and(|duel| !duel.offer.is_empty()) => {
                self.chosen = 0;
                slots(view).contains(&slot).then_some(Command::Pick(slot as u8))
            }
            Some(Phase::Won) => {
                [Command::MoveIn, Command::Recruit].get(slot).copied().filter(|_| slots(view).contains(&slot))
            }
            Some(Phase::Choosing) => {
                // So that a won duel's choice starts on moving in.
                self.chosen = 0;
                slots(view).contains(&slot).then_some(Command::Play(slot as u8))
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
