//! The perks that change an open duel. Each works as the duel opens or is won, so every preview stays exact.

use super::{Reaction, only_if};
use crate::sim::{Board, DuelResult, Event, Happening, Pilot};

impl Reaction<'_> {
    /// The player, if a duel of theirs has just opened.
    fn at_the_opening(&mut self, event: Event) -> Option<&mut Pilot> {
        only_if(event.subject == self.me.id && matches!(event.what, Happening::LinkOpened { .. }))?;
        Some(self.deck.things.get_mut(self.me.id))
    }

    fn at_the_win(&mut self, event: Event) -> Option<&mut Pilot> {
        let is_a_win = matches!(event.what, Happening::DuelEnded { result: DuelResult::Won, .. });
        only_if(event.subject == self.me.id && is_a_win)?;
        Some(self.deck.things.get_mut(self.me.id))
    }

    fn opening_board(&mut self, event: Event) -> Option<&mut Board> {
        Some(&mut self.at_the_opening(event)?.duel.as_mut()?.board)
    }

    /// A win keeps the chain, and the next duel takes it up.
    pub(super) fn carry_the_chain(&mut self, event: Event) -> Option<()> {
        if let Some(Pilot { duel: Some(duel), firmware, .. }) = self.at_the_win(event) {
            let suit = duel.board.exchanges.last()?.mine().exploit.suit;
            firmware.kept_chain = Some((suit, duel.board.effects.links));
            return None;
        }
        let Pilot { duel, firmware, .. } = self.at_the_opening(event)?;
        let (effects, (suit, links)) = (&mut duel.as_mut()?.board.effects, firmware.kept_chain.take()?);
        (effects.carried, effects.links) = (Some(suit), links);
        Some(())
    }

    pub(super) fn wake_the_cards(&mut self, event: Event) -> Option<()> {
        let rules = self.rules;
        let Pilot { duel, cards, fatigue, .. } = self.at_the_win(event)?;
        let duel = duel.as_mut().filter(|duel| duel.board.is_flawless())?;
        let any_would_rest =
            !fatigue.resting.is_empty() || duel.spent.iter().any(|&card| rules[card].rests > 0);
        fatigue.wake(cards);
        cards.0.append(&mut duel.spent);
        only_if(any_would_rest)
    }

    pub(super) fn infect_through_the_field(&mut self, event: Event, points: u8) -> Option<()> {
        let Happening::LinkOpened { opponent, .. } = event.what else { return None };
        let space = &self.deck.space;
        only_if(!space.terrain.square(space.crowd.get(opponent)?.pos.cell()).fields.is_clear())?;
        let infection = &mut self.opening_board(event)?.effects.infection;
        *infection = infection.saturating_add(points);
        Some(())
    }

    pub(super) fn note_a_muted_rule(&mut self, event: Event) -> Option<()> {
        let board = self.opening_board(event)?;
        only_if(board.effects.is_muted && board.rule.is_some())
    }
}
