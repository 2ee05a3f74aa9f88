//! Generates a furnished, crewed and validated deck.

use std::ops::RangeInclusive;

use super::crew::{place_crew, post_guard};
use super::furnish::{furnish, pick_core};
use super::vaults::lock_vaults;
use super::windows::add_windows;
use super::{Deck, Occupant, PieceOrder, Tile, diggers, frontier, pickups, prefab, scatter};
use crate::math::{Cell, Rng};
use crate::rules::{DroidKind, Furnishing, Generator, MAX_DECK_EDGE, MAX_DROIDS, Rules};

/// The edges that a deck may have, in tiles.
const DECK_EDGES: RangeInclusive<u16> = 24..=MAX_DECK_EDGE;
const MAX_ATTEMPTS: u32 = 200;
/// How many valid decks may prove too small for the crew before the order is refused.
const MAX_CROWDED_DECKS: usize = 12;
/// After each so many attempts, a set piece is given up.
const ATTEMPTS_PER_PIECE: u32 = 20;
const MAX_EXITS: u16 = 64;

/// What deck to generate.
#[derive(Clone, Debug)]
pub struct DeckOrder {
    pub generator: Generator,
    pub seed: u64,
    pub edge: u16,
    /// Exactly these droids are placed.
    pub crew: Vec<DroidKind>,
    /// Exactly this many exit lifts, spread apart, or `None` for as many as suit the deck.
    pub exits: Option<u16>,
    /// The deck's only core is the finale's, and its guard is posted there, whether or not `crew` lists it.
    pub is_finale: bool,
    /// Room is left for them, but they are not drawn.
    pub pieces: PieceOrder,
}

impl DeckOrder {
    /// A deck with this many droids, dealt from the skirmish's list.
    pub fn skirmish(generator: Generator, seed: u64, edge: u16, droids: u16, rules: &Rules) -> Self {
        let kinds = rules.decks.skirmish.crew.iter().filter_map(|id| rules.droid_named(id));
        let crew = kinds.cycle().take(droids.into()).collect();
        Self {
            generator,
            seed,
            edge,
            crew,
            exits: None,
            is_finale: false,
            pieces: PieceOrder::of_skirmish(seed, edge, rules),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeckError {
    #[error("a deck's size must be from {least} to {MAX_DECK_EDGE}, not {0}", least = DECK_EDGES.start())]
    Edge(u16),
    #[error("{0} droids are past the limit of {MAX_DROIDS} on a deck")]
    TooManyDroids(u16),
    #[error("{0} exit lifts are past the limit of {MAX_EXITS} on a deck")]
    TooManyExits(u16),
    #[error("this deck has room for {room} of the {asked} droids; ask for fewer, or for a larger size")]
    Crowded { asked: u16, room: u16 },
    #[error("no valid deck came of {MAX_ATTEMPTS} attempts; try another seed or size")]
    Exhausted,
}

pub(super) fn generate(order: &DeckOrder, rules: &Rules) -> Result<Deck, DeckError> {
    let mut crew = order.crew.clone();
    if order.is_finale
        && let Some(listed) = crew.iter().position(|&kind| kind == rules.finale_guard())
    {
        crew.remove(listed);
    }
    let posted = usize::from(order.is_finale);
    let asked = u16::try_from(crew.len() + posted).unwrap_or(u16::MAX);
    if !DECK_EDGES.contains(&order.edge) {
        return Err(DeckError::Edge(order.edge));
    }
    if asked > MAX_DROIDS {
        return Err(DeckError::TooManyDroids(asked));
    }
    if let Some(exits) = order.exits.filter(|&exits| exits > MAX_EXITS) {
        return Err(DeckError::TooManyExits(exits));
    }
    let mut rng = Rng::stream(order.seed, "layout");
    let mut most_room = None;
    let mut eased = order.clone();
    let decks = (0..MAX_ATTEMPTS).filter_map(|number| {
        eased.pieces.count = order.pieces.count.saturating_sub((number / ATTEMPTS_PER_PIECE) as usize);
        attempt(&eased, rules, &mut rng)
    });
    for (mut deck, spawns) in decks.take(MAX_CROWDED_DECKS) {
        match place_crew(&mut deck, &crew, &spawns, rules, &mut Rng::stream(order.seed, "crew")) {
            Ok(()) => {
                pickups::place_pickups(&mut deck, rules, &mut Rng::stream(order.seed, "pickups"));
                return Ok(deck);
            }
            Err(room) => most_room = most_room.max(Some((room + posted) as u16)),
        }
    }
    Err(most_room.map_or(DeckError::Exhausted, |room| DeckError::Crowded { asked, room }))
}

/// For an order that cannot be met: an open hold, with its lifts, a core and as much of the crew as fits.
pub(super) fn fall_back(order: &DeckOrder, rules: &Rules) -> Deck {
    let edge = i32::from(order.edge.clamp(*DECK_EDGES.start(), *DECK_EDGES.end()));
    let (mut deck, mut rng) = (Deck::inside_a_hull(edge, Tile::Floor), Rng::stream(order.seed, "hold"));
    deck.occupants[Cell::new(edge / 2, edge - 2)] = Some(Occupant::Entry);
    deck.occupants[Cell::new(edge / 2, 2)] = pick_core(order, rules, &mut rng);
    for x in [1, edge - 2].into_iter().take(order.exits.unwrap_or(0).into()) {
        deck.occupants[Cell::new(x, edge / 2)] = Some(Occupant::Exit);
    }
    if order.is_finale {
        post_guard(&mut deck, rules);
    }
    if let Err(room) = place_crew(&mut deck, &order.crew, &[], rules, &mut rng) {
        place_crew(&mut deck, &order.crew[..room], &[], rules, &mut rng).expect("so many fit");
    }
    deck
}

/// Returns a valid deck that lacks only its crew, and the spawn points of its room templates.
fn attempt(order: &DeckOrder, rules: &Rules, rng: &mut Rng) -> Option<(Deck, Vec<Cell>)> {
    let decks = &rules.decks;
    let furnished = |mut deck: Deck, figures: &Furnishing, rng: &mut Rng| {
        add_windows(&mut deck, figures.windows_pct, rng);
        furnish(&mut deck, order, figures, rules, rng)?;
        lock_vaults(&mut deck, figures, rules, rng)?;
        Some((deck, Vec::new()))
    };
    let (mut deck, spawns) = match order.generator {
        Generator::Diggers => {
            furnished(diggers::lay_out(order, &decks.diggers, rules, rng)?, &decks.diggers.furnishing, rng)?
        }
        Generator::Scatter => {
            furnished(scatter::lay_out(order, rules, rng)?, &decks.scatter.furnishing, rng)?
        }
        Generator::Frontier => (frontier::build(order, rules, rng)?, Vec::new()),
        Generator::Prefab => prefab::build(order, rules, rng)?,
    };
    if order.is_finale {
        post_guard(&mut deck, rules)?;
    }
    let least_pieces =
        decks.pieces.as_ref().map_or(0, |figures| order.pieces.count.min(figures.per_deck.0.into()));
    (deck.pieces.len() >= least_pieces && deck.validate(rules).is_ok()).then_some((deck, spawns))
}
