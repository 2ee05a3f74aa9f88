//! Deals the set pieces of a run out to its decks, so that it meets few of them twice.

use crate::math::Rng;
use crate::rules::{PieceKind, Rules};

/// How many pieces beyond its own a deck may try, when those do not fit.
const SPARES: usize = 2;

/// The set pieces that a deck is to have.
#[derive(Clone, Debug, Default)]
pub struct PieceOrder {
    pub count: usize,
    /// The first that fit are taken.
    pub choices: Vec<PieceKind>,
}

impl PieceOrder {
    /// For a deck of the station at `level`. It follows from the run's seed, whichever stations came before.
    /// A deck that is to be cleared gets no piece with a droid in it, since the run would need what is inside.
    pub fn dealt(run_seed: u64, level: u16, deck: u8, edge: u16, is_cleared: bool, rules: &Rules) -> Self {
        let mut dealer = Dealer::new(run_seed, rules);
        for earlier in 0..=level {
            let decks = if earlier == level { deck.into() } else { rules.campaign.level(earlier).most_decks };
            for _ in 0..decks {
                dealer.deal(earlier, u16::MAX, false);
            }
        }
        dealer.deal(level, edge, is_cleared)
    }

    /// A skirmish is to be cleared, and may have the pieces of any station.
    pub fn of_skirmish(seed: u64, edge: u16, rules: &Rules) -> Self {
        Dealer::new(seed, rules).deal(u16::MAX, edge, true)
    }
}

struct Dealer<'a> {
    /// What is dealt goes to the back.
    queue: Vec<PieceKind>,
    rng: Rng,
    rules: &'a Rules,
}

impl<'a> Dealer<'a> {
    fn new(seed: u64, rules: &'a Rules) -> Self {
        let (mut queue, mut rng) = (Vec::from_iter(rules.piece_kinds()), Rng::stream(seed, "pieces"));
        rng.shuffle(&mut queue);
        Self { queue, rng, rules }
    }

    fn deal(&mut self, level: u16, edge: u16, is_cleared: bool) -> PieceOrder {
        let rules = self.rules;
        let Some(figures) = &rules.decks.pieces else { return PieceOrder::default() };
        let has_crew = |kind: PieceKind| rules.droids.iter().any(|droid| rules[kind].has(droid.glyph));
        let mut choices = self.queue.clone();
        choices.retain(|&kind| rules[kind].least_level <= level && !(is_cleared && has_crew(kind)));
        let room = usize::from(edge).pow(2) / usize::from(figures.area_per_piece);
        let count = (figures.per_deck.draw(&mut self.rng) as usize).min(room).min(choices.len());
        // The spares are those that the next deck will not be dealt.
        let next_deck = usize::from(figures.per_deck.1).min((choices.len() - count).saturating_sub(SPARES));
        choices.drain(count..count + next_deck);
        choices.truncate(count + SPARES);
        self.queue.sort_by_key(|kind| choices[..count].contains(kind));
        PieceOrder { count, choices }
    }
}
