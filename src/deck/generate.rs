//! From an order to a furnished, crewed and validated deck.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::crew::place_crew;
use super::furnish::furnish;
use super::vaults::lock_vaults;
use super::windows::glaze;
use super::{Deck, diggers, scatter};
use crate::math::Rng;
use crate::rules::{MAX_DECK_EDGE, MAX_DROIDS, Rules};

/// The edges that a deck may have, in tiles.
const DECK_EDGES: RangeInclusive<u16> = 24..=MAX_DECK_EDGE;
const MAX_ATTEMPTS: u32 = 200;

/// A way of laying out a deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Generator {
    /// A military deck: corridors, with rooms packed between them.
    #[default]
    Diggers,
    /// A wreck: obstacles strewn over an open floor.
    Scatter,
}

impl Generator {
    pub(crate) const ALL: [Self; 2] = [Self::Diggers, Self::Scatter];

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Diggers => "diggers",
            Self::Scatter => "scatter",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct DeckOrder {
    pub generator: Generator,
    pub seed: u64,
    pub edge: u16,
    pub droids: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeckError {
    #[error("a deck's size must be from {least} to {MAX_DECK_EDGE}, not {0}", least = DECK_EDGES.start())]
    Edge(u16),
    #[error("{0} droids are past the limit of {MAX_DROIDS} on a deck")]
    TooManyDroids(u16),
    #[error("this deck has room for {room} droids, not {asked}; ask for fewer, or for a larger size")]
    Crowded { asked: u16, room: u16 },
    #[error("no valid deck came of {MAX_ATTEMPTS} attempts; try another seed or size")]
    Exhausted,
}

pub fn generate(order: DeckOrder, rules: &Rules) -> Result<Deck, DeckError> {
    if !DECK_EDGES.contains(&order.edge) {
        return Err(DeckError::Edge(order.edge));
    }
    if order.droids > MAX_DROIDS {
        return Err(DeckError::TooManyDroids(order.droids));
    }
    let mut rng = Rng::stream(order.seed, "layout");
    let mut deck =
        (0..MAX_ATTEMPTS).find_map(|_| attempt(order, rules, &mut rng)).ok_or(DeckError::Exhausted)?;
    place_crew(&mut deck, order.droids, rules, &mut Rng::stream(order.seed, "crew"))?;
    Ok(deck)
}

fn attempt(order: DeckOrder, rules: &Rules, rng: &mut Rng) -> Option<Deck> {
    let (edge, decks) = (order.edge.into(), &rules.decks);
    let (mut deck, furnishing) = match order.generator {
        Generator::Diggers => (diggers::lay_out(edge, &decks.diggers, rng)?, &decks.diggers.furnishing),
        Generator::Scatter => (scatter::lay_out(edge, &decks.scatter, rng)?, &decks.scatter.furnishing),
    };
    glaze(&mut deck, furnishing, rng);
    furnish(&mut deck, furnishing, rules, rng)?;
    lock_vaults(&mut deck, furnishing, rules, rng)?;
    deck.validate(rules).is_ok().then_some(deck)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::deck::{Mark, Tile};
    use crate::properties::seeded;
    use crate::rules::FixtureRole;

    fn deck(generator: Generator, seed: u64, edge: u16, droids: u16) -> Result<Deck, DeckError> {
        generate(DeckOrder { generator, seed, edge, droids }, &Rules::current())
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn every_generated_deck_is_valid(
            generator in prop::sample::select(&Generator::ALL[..]),
            seed: u64,
            edge in 24..=100_u16,
            droids in 0..40_u16,
        ) {
            let rules = Rules::current();
            let text = deck(generator, seed, edge, droids)?.to_text(&rules);
            let deck = Deck::from_text(&text, &rules);
            prop_assert_eq!(deck.validate(&rules), Ok(()), "\n{}", text);

            let count = |wanted: &dyn Fn(Mark) -> bool| deck.marked().filter(|&(_, mark)| wanted(mark)).count();
            let with_role = |role| count(&|mark| matches!(mark, Mark::Fixture(kind) if rules[kind].role == role));
            prop_assert_eq!(count(&|mark| matches!(mark, Mark::Droid(_))), usize::from(droids));
            prop_assert!(count(&|mark| mark == Mark::Exit) >= 1);
            prop_assert!(with_role(FixtureRole::Core) >= 1 && with_role(FixtureRole::Terminal) >= 2);
        }
    }

    #[test]
    fn the_largest_decks_hold_the_most_droids() {
        for generator in Generator::ALL {
            let deck = deck(generator, 1, MAX_DECK_EDGE, MAX_DROIDS).unwrap();
            assert_eq!(deck.validate(&Rules::current()), Ok(()));
        }
    }

    #[test]
    fn impossible_orders_are_refused() {
        let refusal = |edge, droids| deck(Generator::Diggers, 1, edge, droids).unwrap_err();
        assert_eq!(refusal(257, 1), DeckError::Edge(257));
        assert_eq!(refusal(50, 2001), DeckError::TooManyDroids(2001));
        assert!(matches!(refusal(24, 2000), DeckError::Crowded { asked: 2000, .. }));
    }

    #[test]
    fn a_third_of_a_wreck_is_obstacles() {
        let deck = deck(Generator::Scatter, 5, 202, 0).unwrap();
        let walls = deck.tiles.iter().filter(|&(_, tile)| tile == Tile::Wall).count();
        assert!((12_900..13_500).contains(&walls), "{walls} of 40,000");
    }

    #[test]
    fn the_diggers_entry_is_at_the_bottom_middle() {
        let entry = deck(Generator::Diggers, 3, 60, 0).unwrap().entry().unwrap();
        assert_eq!((entry.x, entry.y), (30, 58));
    }
}
