//! How each kind of droid bends a duel, at each point of an exchange.

use super::{Clash, Factor, Position};
use crate::rules::{DuelRule, Suit};
use crate::sim::duel::Board;

pub fn bend_opening(board: &mut Board) {
    match board.rule.filter(|_| !board.effects.is_muted) {
        Some(DuelRule::Hurries) => board.exchanges_left = board.exchanges_left.saturating_sub(2).max(2),
        Some(DuelRule::Pounces(_)) => board.is_attacking = false,
        _ => {}
    }
}

/// The suit of the droid's next card, from its printed one.
pub(super) fn own_suit(position: &Position, printed: Suit) -> Suit {
    let mimics = position.rule() == Some(DuelRule::Mimics) && position.board.is_attacking;
    position.last_card().filter(|_| mimics).map_or(printed, |last| last.suit)
}

/// The strength of the droid's next card, from its printed one.
pub(super) fn own_strength(position: &Position, printed: u8) -> u8 {
    let board = &position.board;
    let its_attacks = board.exchanges.iter().filter(|exchange| !exchange.player_attacked).count() as u8;
    let last_through = board.exchanges.last().filter(|last| last.player_attacked).map(|last| last.through);
    match position.rule() {
        Some(DuelRule::Accelerates(each)) => printed.saturating_add(each.saturating_mul(its_attacks)),
        Some(DuelRule::Hardens(each)) if board.is_attacking => {
            let hits =
                board.exchanges.iter().filter(|exchange| exchange.player_attacked && exchange.through > 0);
            printed.saturating_add(each.saturating_mul(hits.count() as u8))
        }
        // The rest change only its attacks.
        _ if board.is_attacking => printed,
        Some(DuelRule::Reuses) => position.last_card().map_or(printed, |last| last.strength),
        Some(DuelRule::Pounces(more)) if board.exchanges.is_empty() => printed.saturating_add(more),
        Some(DuelRule::Ambushes(least)) if last_through.is_some_and(|through| through < least) => {
            printed.saturating_mul(2)
        }
        Some(DuelRule::Rages) => printed.saturating_add(last_through.unwrap_or(0) / 2),
        Some(DuelRule::Tracks(each)) => printed.saturating_add(each.saturating_mul(board.effects.links)),
        _ => printed,
    }
}

impl Clash<'_> {
    fn rule(&self) -> Option<DuelRule> {
        self.position.rule()
    }

    /// Gives `bent`, and notes the rule if that is not what it would have been.
    fn bend(&mut self, usual: u8, bent: u8) -> u8 {
        if bent != usual {
            (self.note)(Factor::Rule);
        }
        bent
    }

    pub(super) fn bend_printed_strength(&mut self) {
        // The built-in card is always to hand, so it would be the answer every time.
        let is_built_in = self.slot == self.rules.tuning.hacking.hand;
        if let Some(DuelRule::Inverts(whole)) = self.rule().filter(|_| !is_built_in) {
            self.mine.strength = self.bend(self.mine.strength, whole.saturating_sub(self.mine.strength));
        }
    }

    pub(super) fn continues_the_chain(&self) -> bool {
        let last_suit =
            self.position.last_card().map(|last| last.suit).or(self.position.board.effects.carried);
        last_suit.is_some_and(|suit| (suit != self.mine.suit) == (self.rule() == Some(DuelRule::Reverses)))
    }

    pub(super) fn bend_attack(&mut self) {
        let strength = self.mine.strength;
        let bent = match self.rule().filter(|_| self.is_attack) {
            Some(DuelRule::Resists { suit, points }) if suit == self.mine.suit => {
                strength.saturating_sub(points)
            }
            Some(DuelRule::Audits(least)) if strength >= least => strength / 2,
            _ => strength,
        };
        self.mine.strength = self.bend(strength, bent);
    }

    /// `guard` is the most that the counter would block.
    pub(super) fn bend_guard(&mut self, guard: u8) -> u8 {
        let has_kept_suit = self.position.last_card().is_some() && !self.has_switched();
        let bent = match self.rule() {
            Some(DuelRule::Pierces) if !self.is_attack && !self.mine.matches(self.theirs.suit) => 0,
            Some(DuelRule::Learns) if self.is_attack && has_kept_suit => guard.saturating_mul(2),
            _ => guard,
        };
        self.bend(guard, bent)
    }

    pub(super) fn bend_through(&mut self, through: u8) -> u8 {
        match self.rule() {
            Some(DuelRule::Caps(most)) if self.is_attack => self.bend(through, through.min(most)),
            _ => through,
        }
    }

    pub(super) fn bend_aftermath(&mut self) {
        let theirs = self.position.board.theirs;
        match self.rule() {
            Some(DuelRule::Revives(points)) if theirs.left == 0 && !self.effects().has_revived => {
                self.position.board.theirs.mend(points);
                self.effects().has_revived = true;
            }
            // A beaten droid does nothing more.
            _ if theirs.left == 0 => return,
            Some(DuelRule::Mends(points)) if !self.is_attack && theirs.left < theirs.full => {
                self.position.board.theirs.mend(points)
            }
            Some(DuelRule::Zaps(points)) if self.has_switched() => self.pay(points),
            Some(DuelRule::Scorches(points)) if !self.is_attack && self.through > 0 => {
                self.effects().burning = self.effects().burning.saturating_add(points)
            }
            Some(DuelRule::Reflects) if self.is_attack && self.blocked > 0 => self.suffer(self.blocked),
            _ => return,
        }
        (self.note)(Factor::Rule);
    }
}
