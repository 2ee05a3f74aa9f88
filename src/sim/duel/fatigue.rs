//! What one open duel leaves for the next: a worn firewall, and cards that must rest.

use serde::{Deserialize, Serialize};

use super::Firewall;
use crate::rules::{CardKind, OpenDuels, Rules};
use crate::sim::{Cards, Sink};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fatigue {
    /// What is missing from the firewall.
    pub worn: u8,
    /// How long its next point has been mending.
    pub mend_ticks: u16,
    pub resting: Vec<Resting>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Resting {
    pub card: CardKind,
    pub duels_left: u8,
}

impl Fatigue {
    /// The firewall that a duel would start with, for a player who has `full` when whole.
    pub fn firewall(&self, full: u8, rules: &Rules) -> Firewall {
        let least = rules.open_duels().map_or(0, |open| open.least_firewall);
        let full = full.max(least);
        Firewall { left: full.saturating_sub(self.worn).max(least), ..Firewall::new(full) }
    }

    pub(super) fn mend(&mut self, open: &OpenDuels) {
        if self.worn == 0 {
            return;
        }
        self.mend_ticks += 1;
        if self.mend_ticks >= open.mend_ms.ticks() {
            (self.worn, self.mend_ticks) = (self.worn - 1, 0);
        }
    }

    /// A duel in which cards were played has closed. Those that are `spent` go to rest, or else to the bottom.
    pub(super) fn after_duel(
        &mut self,
        firewall: Firewall,
        spent: &[CardKind],
        cards: &mut Cards,
        open: &OpenDuels,
        rules: &Rules,
    ) {
        self.worn = firewall.full.saturating_sub(firewall.left.max(open.least_firewall));
        for resting in &mut self.resting {
            resting.duels_left -= 1;
        }
        self.resting.extend(spent.iter().map(|&card| Resting { card, duels_left: rules[card].rests }));
        cards.0.extend(
            self.resting.extract_if(.., |resting| resting.duels_left == 0).map(|resting| resting.card),
        );
    }

    /// Every resting card goes to the bottom of the stack.
    pub fn wake(&mut self, cards: &mut Cards) {
        cards.0.extend(self.resting.drain(..).map(|resting| resting.card));
    }

    pub(in crate::sim) fn project(&self, sink: &mut impl Sink) {
        sink.put("worn", self.worn).put("mend_ticks", self.mend_ticks);
        for resting in &self.resting {
            sink.put("card", resting.card).put("duels_left", resting.duels_left);
        }
    }
}
