//! A duel of cards between a player and a droid. `board` has its rules, and `link` its course in the world.

mod board;
mod link;
mod odds;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::board::{Board, DuelResult, Exchange, Firewall, Phase, Played};
pub use self::link::{
    advance, check_link, check_wearable, disconnect, end, hack, hack_target, in_phase, move_in, open,
    play_card, recruit,
};
pub use self::odds::Odds;
use super::{Id, Sink};
use crate::rules::CardKind;

/// A player's link with one droid.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Duel {
    pub opponent: Id,
    pub board: Board,
    /// The opponent plays the first, which then goes to the back.
    pub their_cards: Vec<CardKind>,
    /// The cards that the player has played. They go to the bottom of the stack when the link closes.
    pub spent: Vec<CardKind>,
}

impl Duel {
    pub(super) fn project(&self, sink: &mut impl Sink) {
        sink.put("opponent", self.opponent.0);
        sink.put("firewall", self.board.mine.left).put("opponent_firewall", self.board.theirs.left);
        for &card in &self.their_cards {
            sink.put("card", card);
        }
    }
}
