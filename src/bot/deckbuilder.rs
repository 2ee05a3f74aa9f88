//! Building a deck round one suit. A change is judged by sparring with the deck as it would be.

use super::lookahead;
use crate::math::Rng;
use crate::rules::{CardKind, Rules, Suit};
use crate::sim::{Board, Cards, Command, Firewall, Item, Position, View, duel_deck, job_price};

const BOUTS: u64 = 8;
const SPARRING_DEPTH: u8 = 2;
/// A mod's cards could draw a bout out for ever.
const MOST_EXCHANGES: usize = 12;
/// Its partner never falls in a bout.
const AMPLE_FIREWALL: u8 = 100;

#[derive(Clone, Copy)]
pub struct Deckbuilder {
    pub suit: Suit,
}

impl Deckbuilder {
    /// The place of the card to take, or one past the last. `played` are its cards that are out of the stack.
    pub fn pick(self, offer: &[CardKind], played: &[CardKind], view: &View) -> u8 {
        let rules = &view.rules;
        let deck = [&duel_deck(&view.cards, &view.fatigue, rules), played].concat();
        let has_room = view.cards.0.len() + view.fatigue.resting.len() + played.len()
            < usize::from(rules.tuning.hacking.most_cards);
        let wanted = (0..).zip(offer).filter(|&(_, &card)| has_room && self.is_of_its_suit(card, rules));
        let rated = wanted.map(|(place, &card)| (strength(&[&deck[..], &[card]].concat(), view), place));
        // Until most of the deck is of its suit, a card of that suit is worth taking for the chains to come.
        let is_mixed =
            3 * deck.iter().filter(|&&card| self.is_of_its_suit(card, rules)).count() < 2 * deck.len();
        let best = rated.max().filter(|&(with, _)| is_mixed || with > strength(&deck, view));
        best.map_or(offer.len() as u8, |(_, place)| place)
    }

    /// At the warp pad: the best job that it can pay for.
    pub fn job(self, view: &View) -> Option<Command> {
        let (rules, open) = (&view.rules, view.rules.open_duels()?);
        if view.cargo.iter().filter(|&&item| item == Item::Scrap).count() < job_price(view.jobs_done, rules) {
            return None;
        }
        let deck = duel_deck(&view.cards, &view.fatigue, rules);
        let jobs = (0..).zip(&deck).filter_map(|(place, &card)| {
            let (command, result) = match self.is_of_its_suit(card, rules) {
                true => (Command::Upgrade(place), Some(rules.upgrade_of(card)?)),
                false if deck.len() > usize::from(open.least_cards) => (Command::RemoveCard(place), None),
                false => return None,
            };
            let mut changed = deck.clone();
            changed.splice(usize::from(place)..=usize::from(place), result);
            Some((command, strength(&changed, view)))
        });
        jobs.max_by_key(|&(_, strength)| strength).map(|(command, _)| command)
    }

    fn is_of_its_suit(self, card: CardKind, rules: &Rules) -> bool {
        rules[card].exploit().is_some_and(|exploit| exploit.suit == self.suit)
    }
}

/// What a deck deals and saves over some bouts against the cards of a bare core.
fn strength(deck: &[CardKind], view: &View) -> i32 {
    let (rules, kind) = (&view.rules, view.rules.player_droid());
    let their_cards: Vec<_> = rules[kind].cards.iter().map(|id| rules.card(id)).collect();
    let board = Board::new(kind, [view.firewall().full, AMPLE_FIREWALL].map(Firewall::new), true, rules);
    let bout = |number| {
        let mut position = Position::of(&board, &their_cards, &Cards(deck.to_vec()), view.class(), rules);
        let mut rng = Rng::stream(number, "sparring");
        rng.shuffle(&mut position.their_cards);
        rng.shuffle(&mut position.stack);
        while position.board.result().is_none() && position.board.exchanges.len() < MOST_EXCHANGES {
            let (slot, _) = lookahead::best_slot(&position, SPARRING_DEPTH, rules);
            position.play(slot, rules, &mut |_| {});
        }
        let [mine, theirs] = position.board.firewalls().map(i32::from);
        mine - 2 * theirs
    };
    (0..BOUTS).map(bout).sum()
}
