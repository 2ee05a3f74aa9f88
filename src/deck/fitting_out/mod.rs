//! Takes a deck from its order to ready for play: a skirmish's, or one of a station's.
//!
//! Set pieces are drawn last. Until then each is a block of hull, so nothing that the run needs can land in one.

#[cfg(test)]
pub(super) mod tests;

use super::classes::secure;
use super::density::thin_out_containers;
use super::dressing::{Dressing, dress};
use super::generate::{fall_back, generate};
use super::{Deck, DeckError, DeckOrder, Flaw, hazards};
use crate::math::{Cell, Rng};
use crate::rules::{FixtureRole, Rules};

/// How many decks are made, at most, in search of one that has the rules' `density`.
const MOST_TRIES: usize = 40;

/// One deck of a station.
#[derive(Clone, Debug)]
pub struct StationOrder {
    pub deck: DeckOrder,
    pub dressing: Dressing,
    pub door_class: u8,
    /// The stream that the dressing draws from.
    pub rng: Rng,
}

pub struct StationDeck {
    pub deck: Deck,
    /// Why each try failed. If this deck is flawed itself, the last is its own.
    pub flaws: Vec<Flaw>,
    pub is_sound: bool,
    /// The generator could not meet the order.
    pub is_a_bare_hold: bool,
}

impl StationOrder {
    /// The middle of a run cannot be refused, so rules that no deck can satisfy get the last one that was tried.
    pub fn build(&self, rules: &Rules) -> StationDeck {
        let (mut order, mut rng) = (self.deck.clone(), self.rng.clone());
        let mut flaws = Vec::new();
        loop {
            let generated = generate(&order, rules);
            let is_a_bare_hold = generated.is_err();
            let mut deck = generated.unwrap_or_else(|_| fall_back(&order, rules));
            thin_out(&mut deck, order.seed, rules);
            let objective = dress(&mut deck, self.dressing, rules, &mut rng);
            finish(&mut deck, objective, self.door_class, order.seed, rules);
            let flaw = rules.decks.density.as_ref().and_then(|_| self.check(&deck, objective, rules).err());
            flaws.extend(flaw);
            if flaw.is_none() || is_a_bare_hold || flaws.len() == MOST_TRIES {
                return StationDeck { deck, flaws, is_sound: flaw.is_none(), is_a_bare_hold };
            }
            order.seed = u64::from(rng.below(u32::MAX)) << 32 | u64::from(rng.below(u32::MAX));
        }
    }

    fn check(&self, deck: &Deck, objective: Option<Cell>, rules: &Rules) -> Result<(), Flaw> {
        deck.validate(rules)?;
        let ducts = deck.fixtures_with(FixtureRole::Duct, rules).len();
        let lacks_objective = objective.is_none() && self.dressing.has_an_objective();
        if lacks_objective || ducts < usize::from(self.dressing.ducts) {
            return Err(Flaw::Incomplete);
        }
        deck.check_density(objective, rules)
    }
}

pub fn skirmish_deck(order: &DeckOrder, rules: &Rules) -> Result<Deck, DeckError> {
    let mut deck = generate(order, rules)?;
    thin_out(&mut deck, order.seed, rules);
    finish(&mut deck, None, rules.decks.skirmish.security.door_class, order.seed, rules);
    Ok(deck)
}

fn thin_out(deck: &mut Deck, seed: u64, rules: &Rules) {
    if let Some(density) = &rules.decks.density {
        thin_out_containers(deck, density, rules, &mut Rng::stream(seed, "containers"));
        deck.has_common_rooms = true;
    }
}

fn finish(deck: &mut Deck, objective: Option<Cell>, door_class: u8, seed: u64, rules: &Rules) {
    if let Some(figures) = &rules.decks.hazards {
        hazards::arm(deck, objective, figures, rules, &mut Rng::stream(seed, "hazards"));
    }
    secure(deck, objective, door_class, seed, rules);
    for placement in deck.pieces.clone() {
        placement.stamp(deck, rules);
    }
}
