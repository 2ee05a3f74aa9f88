//! What the clauses of the player's card do.

use super::{Clash, Factor, printed};
use crate::rules::{Amount, CardDeed, Clause, Twist, When};

fn add(to: &mut u8, points: u8) {
    *to = to.saturating_add(points);
}

impl Clash<'_> {
    /// The suit is settled before anything else, since the chain and the other clauses go by it.
    pub(super) fn take_suit(&mut self) {
        self.obey(|clause| matches!(clause.then, CardDeed::KeepSuit));
    }

    pub(super) fn change_the_card(&mut self) {
        self.obey(|clause| clause.then.comes_first() && !matches!(clause.then, CardDeed::KeepSuit));
    }

    pub(super) fn do_deeds(&mut self) {
        self.obey(|clause| !clause.then.comes_first() && clause.when != When::Wins);
    }

    pub(super) fn do_winning_deeds(&mut self) {
        self.obey(|clause| clause.when == When::Wins);
    }

    fn obey(&mut self, is_due: fn(&Clause) -> bool) {
        let rules = self.rules;
        for (place, clause) in rules[self.card].does.iter().enumerate() {
            if is_due(clause) && self.holds(clause.when) {
                self.carry_out(&clause.then);
                (self.note)(Factor::Clause(place));
            }
        }
    }

    fn holds(&self, when: When) -> bool {
        let board = &self.position.board;
        match when {
            When::Always => true,
            When::Attack => self.is_attack,
            When::Counter => !self.is_attack,
            When::First => board.exchanges.is_empty(),
            When::Last => self.is_attack && board.exchanges_left <= 2,
            When::Switched => self.has_switched(),
            When::SameSuit => self.mine.suit == self.theirs.suit,
            When::Hurt => board.mine.left <= board.mine.full / 2,
            When::Through => self.is_attack && self.through > 0,
            When::Wins => board.theirs.left == 0,
        }
    }

    pub(super) fn has_switched(&self) -> bool {
        self.position.last_card().is_some_and(|last| last.suit != self.mine.suit)
    }

    fn measure(&self, amount: Amount) -> u8 {
        let (position, board) = (&*self.position, &self.position.board);
        match amount {
            Amount::Points(points) => points,
            Amount::Links(each) => each.saturating_mul(self.links),
            Amount::Kin => self.kin,
            Amount::LastCard => position.last_card().map_or(0, |last| last.strength),
            Amount::ItsCard => self.theirs.strength,
            Amount::Wounds => board.mine.full - board.mine.left,
            Amount::Class => position.class,
            Amount::Played => board.exchanges.len().try_into().unwrap_or(u8::MAX),
            Amount::Infection => board.effects.infection,
            Amount::Shield => board.effects.shield,
            Amount::Blocked => {
                let counters = board.exchanges.iter().filter(|exchange| !exchange.player_attacked);
                counters.fold(0, |sum, exchange| sum.saturating_add(exchange.blocked))
            }
            Amount::Stopped if self.is_attack => 0,
            Amount::Stopped => self.blocked,
            Amount::Through if self.is_attack => self.through,
            Amount::Through => 0,
        }
    }

    fn carry_out(&mut self, deed: &CardDeed) {
        let points = deed.amount().map_or(0, |amount| self.measure(amount));
        let (rules, last_card, hand) =
            (self.rules, self.position.last_card(), self.position.hand(self.rules).len());
        let (board, stack) = (&mut self.position.board, &mut self.position.stack);
        let effects = &mut board.effects;
        match *deed {
            CardDeed::Add(_) => add(&mut self.mine.strength, points),
            CardDeed::Double => self.mine.strength = self.mine.strength.saturating_mul(2),
            CardDeed::Pierce if self.is_attack => self.mine.twist = Some(Twist::Pierce),
            CardDeed::MatchAny if !self.is_attack => self.mine.twist = Some(Twist::Wild),
            CardDeed::Pierce | CardDeed::MatchAny => {}
            CardDeed::KeepSuit => self.mine.suit = last_card.map_or(self.mine.suit, |last| last.suit),
            CardDeed::Strike(_) => self.strike(points),
            CardDeed::Mend(_) => board.mine.mend(points),
            CardDeed::Burn(cost) => self.pay(cost),
            CardDeed::Infect(_) => add(&mut effects.infection, points),
            CardDeed::Rupture(times) => {
                let harm = std::mem::take(&mut effects.infection).saturating_mul(times);
                self.strike(harm);
            }
            CardDeed::Shield(_) => add(&mut effects.shield, points),
            CardDeed::Prime(_) => add(&mut effects.primed, points),
            CardDeed::Empower(more) => add(&mut effects.empowered[self.mine.suit as usize], more),
            CardDeed::Thorns(more) => add(&mut effects.thorns, more),
            CardDeed::Weaken(more) => add(&mut effects.weakened, more),
            CardDeed::Stun => board.theirs.is_stunned = true,
            CardDeed::Skip => self.position.their_cards.rotate_left(1),
            CardDeed::Dye => effects.dyed = Some(self.mine.suit),
            CardDeed::Mute => effects.is_muted = true,
            CardDeed::Reveal => effects.is_revealed = true,
            CardDeed::Linger => add(&mut board.exchanges_left, 2),
            CardDeed::Again => self.attacks_again = true,
            CardDeed::Fetch => {
                let below = hand.saturating_sub(1)..stack.len();
                // Of equals, the nearest to the top.
                if let Some(place) = below.rev().max_by_key(|&place| printed(stack[place], rules).strength) {
                    stack[..=place].rotate_right(1);
                }
            }
            CardDeed::Redraw => stack.rotate_left(hand.saturating_sub(1)),
            CardDeed::Stay if self.slot != rules.tuning.hacking.hand && !self.has_stayed => {
                stack.insert(usize::from(self.slot).min(stack.len()), self.card);
                self.has_stayed = true;
            }
            CardDeed::Stay => {}
            CardDeed::Silence => board.is_silenced = true,
            // The caller has the world, and hears of this as a factor.
            CardDeed::Outside(_) => {}
        }
    }
}
