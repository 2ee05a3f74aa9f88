//! The duel's board, and the cards that can be played on it.

use serde::Serialize;

use super::Detail;
use super::items::Card;
use crate::rules::{CardKind, Name};
use crate::sim::{DuelView, Hand, Id, Phase, View};
use crate::story::card_words::suit_name;
use crate::story::duel_words::{effects_words, rule_words};

#[derive(Serialize)]
pub struct Duel {
    opponent: Id,
    kind: Name,
    phase: &'static str,
    ticks_left: u16,
    attacking: bool,
    exchanges_left: u8,
    firewall: [u8; 2],
    opponent_firewall: [u8; 2],
    stunned: bool,
    opponent_stunned: bool,
    next_suit: &'static str,
    their_cards: Vec<Card>,
    rule: Option<String>,
    effects: Vec<String>,
    opponent_effects: Vec<String>,
    hand: Vec<Choice>,
    offer: Vec<Card>,
}

#[derive(Serialize)]
struct Choice {
    #[serde(flatten)]
    card: Card,
    /// In an open duel: the player's firewall and the droid's, if this card were played.
    #[serde(skip_serializing_if = "Option::is_none")]
    leaves: Option<[u8; 2]>,
}

impl Duel {
    pub fn of(duel: &DuelView, view: &View, detail: Detail) -> Self {
        let (board, rules) = (&duel.board, &view.rules);
        let hacking = &rules.tuning.hacking;
        let built_in = (hacking.hand, rules.card(&hacking.built_in));
        let hand = (0..).zip(view.cards.hand(Hand::Duel, rules)).chain([built_in]);
        let position = view.position(duel);
        let hand: Vec<_> =
            position.as_ref().map_or_else(|| hand.collect(), |open| open.choices(rules).collect());
        let leaves = |slot| {
            let mut position = position.clone().filter(|_| board.phase == Phase::Choosing)?;
            position.play(slot, rules, &mut |_| {}).map(|_| position.board.firewalls())
        };
        let choice =
            |(slot, card)| Choice { card: Card::of(card, rules, detail).in_slot(slot), leaves: leaves(slot) };
        let [effects, opponent_effects] = effects_words(board, rules)
            .map(|side| side.into_iter().filter(|_| position.is_some()).map(|(words, _)| words).collect());
        let cards = |cards: &[CardKind]| cards.iter().map(|&card| Card::of(card, rules, detail)).collect();
        Self {
            their_cards: cards(&duel.their_cards),
            rule: position.as_ref().and_then(|position| position.rule()).map(rule_words),
            effects,
            opponent_effects,
            offer: cards(&duel.offer),
            opponent: duel.opponent,
            kind: rules[board.kind].id.clone(),
            phase: match board.phase {
                Phase::Choosing => "choosing",
                Phase::Resolving => "resolving",
                Phase::Won => "won",
            },
            ticks_left: board.phase_ticks_left,
            attacking: board.is_attacking,
            exchanges_left: board.exchanges_left,
            firewall: [board.mine.left, board.mine.full],
            opponent_firewall: [board.theirs.left, board.theirs.full],
            stunned: board.mine.is_stunned,
            opponent_stunned: board.theirs.is_stunned,
            next_suit: suit_name(duel.next_suit),
            hand: hand.into_iter().map(choice).collect(),
        }
    }
}
