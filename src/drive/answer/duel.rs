//! The duel's board, and the cards that can be played on it.

use serde::Serialize;

use super::Detail;
use super::items::Card;
use crate::rules::Name;
use crate::sim::{DuelView, Hand, Id, Phase, View};
use crate::story::card_words::suit_name;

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
    next_card: Option<Card>,
    hand: Vec<Card>,
}

impl Duel {
    pub fn of(duel: &DuelView, view: &View, detail: Detail) -> Self {
        let (board, rules) = (&duel.board, &view.rules);
        let hacking = &rules.tuning.hacking;
        let built_in = (hacking.hand, rules.card(&hacking.built_in));
        let hand = (0..).zip(view.cards.hand(Hand::Duel, rules)).chain([built_in]);
        Self {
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
            next_card: duel.next_card.map(|card| Card::of(card, rules, detail)),
            hand: hand.map(|(slot, card)| Card::of(card, rules, detail).in_slot(slot)).collect(),
        }
    }
}
