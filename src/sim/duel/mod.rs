//! A duel of cards between a player and a droid. `link` has its course in the world. The rules choose how its cards
//! meet: as in edition 1, which is in `board`, or as an `open` duel.

mod board;
mod fatigue;
mod link;
mod odds;
mod offer;
mod open;
mod side_effects;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::board::{Board, DuelResult, Exchange, Firewall, Phase, Played};
pub use self::fatigue::Fatigue;
pub use self::link::{
    advance, check_link, check_wearable, disconnect, end, end_if_alone, hack, hack_target, in_phase, move_in,
    open, play_card, recruit,
};
pub use self::odds::Odds;
pub use self::offer::{check_pick, pick};
pub use self::open::{Effects, Factor, Position};
pub use self::side_effects::Outreach;
use super::{Cards, Hand, Id, Sink, WorldPart};
use crate::rules::{CardKind, Rules};

/// A player's link with one droid.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Duel {
    pub opponent: Id,
    pub board: Board,
    /// The opponent plays the first, which then goes to the back.
    pub their_cards: Vec<CardKind>,
    /// The cards that the player has played. They go to the bottom of the stack when the link closes.
    pub spent: Vec<CardKind>,
    /// The cards to choose from, once an open duel is won and until the player has chosen.
    pub offer: Vec<CardKind>,
}

impl Position {
    /// For a player with these cards, in a body of this class.
    pub fn of(board: &Board, their_cards: &[CardKind], cards: &Cards, class: u8, rules: &Rules) -> Self {
        Self {
            board: board.clone(),
            stack: cards.all(Hand::Duel, rules).collect(),
            their_cards: their_cards.to_vec(),
            built_in: rules.card(&rules.tuning.hacking.built_in),
            class,
        }
    }
}

impl Duel {
    /// Files what only an open duel has.
    pub(super) fn project_open(&self, player: Id, sink: &mut impl Sink) {
        if self.board.effects != Effects::default() || !self.offer.is_empty() {
            self.board.effects.project(sink.id(player));
            for &card in &self.offer {
                sink.put("offered", card);
            }
            sink.file(WorldPart::Minds, "open duel", 1);
        }
    }

    pub(super) fn project(&self, sink: &mut impl Sink) {
        sink.put("opponent", self.opponent.0);
        sink.put("firewall", self.board.mine.left).put("opponent_firewall", self.board.theirs.left);
        for &card in &self.their_cards {
            sink.put("card", card);
        }
    }
}
