//! What holds for every generator.

use xxhash_rust::xxh3::xxh3_64;

use super::{Deck, DeckError, DeckOrder, Generator, Occupant, PieceOrder, Tile, generate};
use crate::math::{Cell, Rng};
use crate::rules::{FixtureRole, MAX_DECK_EDGE, MAX_DROIDS, Rules};

/// It has no set pieces, so the deck is all the generator's own.
pub(super) fn order(generator: Generator, seed: u64, edge: u16, droids: u16) -> DeckOrder {
    DeckOrder {
        pieces: PieceOrder::default(),
        ..DeckOrder::skirmish(generator, seed, edge, droids, &Rules::newest())
    }
}

pub(super) fn deck(order: &DeckOrder) -> Deck {
    generate(order, &Rules::newest()).unwrap_or_else(|error| panic!("{error}: {order:?}"))
}

/// Decks with no crew, from the smallest to well above the usual size.
pub(super) fn sample(generator: Generator) -> impl Iterator<Item = Deck> {
    (0..30).map(move |seed| deck(&order(generator, seed.into(), 24 + 2 * seed, 0)))
}

pub(super) fn with_role(deck: &Deck, role: FixtureRole) -> Vec<Cell> {
    deck.fixtures_with(role, &Rules::newest())
}

/// An order whose other terms follow from its seed.
fn any_order(generator: Generator, seed: u64, edge: u16) -> DeckOrder {
    let mut rng = Rng::stream(seed, "terms");
    let exits = [None, Some(0), Some(1), Some(2)][rng.below(4) as usize];
    let droids = rng.below(edge.into()) as u16;
    DeckOrder { exits, is_finale: rng.chance(25_u32), ..order(generator, seed, edge, droids) }
}

/// The order is met to the letter, by a deck that is valid when read back from its text.
fn check(order: &DeckOrder) {
    let (rules, deck) = (Rules::newest(), deck(order));
    let text = deck.to_text(&rules);
    let require = |holds: bool, what: &str| assert!(holds, "{what}: {order:?}\n{text}");
    assert_eq!(Deck::from_text(&text, &rules).validate(&rules), Ok(()), "{order:?}\n{text}");
    require([deck.tiles.width(), deck.tiles.height()] == [i32::from(order.edge); 2], "edge");

    for kind in rules.droid_kinds() {
        let posted = usize::from(order.is_finale && kind == rules.finale_guard());
        let listed = order.crew.iter().filter(|&&listed| listed == kind).count();
        require(deck.cells_with(Occupant::Droid(kind)).count() == listed.max(posted), "crew");
    }
    let mut lifts: Vec<Cell> = deck.cells_with(Occupant::Exit).collect();
    if let Some(exits) = order.exits {
        require(lifts.len() == usize::from(exits), "exits");
        lifts.extend(deck.entry());
        let gap = i32::from(rules.decks.lift_gap_steps);
        require(lifts.iter().all(|a| lifts.iter().all(|b| a == b || a.steps_to(*b) >= gap)), "spread");
    } else {
        require(!lifts.is_empty(), "exits");
    }

    let cores = with_role(&deck, FixtureRole::Core);
    let is_built = matches!(order.generator, Generator::Frontier | Generator::Prefab);
    require(if is_built || order.is_finale { cores.len() == 1 } else { !cores.is_empty() }, "cores");
    require(
        deck.cells_with(Occupant::Fixture(rules.finale_core())).count() == usize::from(order.is_finale),
        "finale",
    );
    if order.is_finale {
        let mut guards = deck.cells_with(Occupant::Droid(rules.finale_guard()));
        require(guards.any(|guard| deck.zones[guard] == deck.zones[cores[0]]), "guard");
    }
    require(with_role(&deck, FixtureRole::Terminal).len() >= 2, "terminals");
    if is_built {
        let locks = deck.tiles.iter().filter(|&(_, tile)| tile == Tile::LockedDoor).count();
        require(locks >= 1 && with_role(&deck, FixtureRole::Treasure).len() == locks, "vaults");
        require(!with_role(&deck, FixtureRole::Container).is_empty(), "containers");
    }
}

#[test]
fn every_order_is_met_with_a_valid_deck() {
    for generator in Generator::ALL {
        for (edge, seed) in (24..=90).chain([24; 30]).chain([129, 255]).zip(0..) {
            check(&any_order(generator, seed, edge));
        }
    }
}

#[test]
#[ignore = "it takes a minute or two"]
fn ten_thousand_seeds_of_each_generator_are_valid() {
    for generator in Generator::ALL {
        for seed in 0..10_000_u16 {
            // Every edge comes up, and the tightest decks most often.
            let edge = match seed {
                ..=232 => 24 + seed,
                233..3000 => 24 + seed % 4,
                _ => 24 + seed % 77,
            };
            check(&any_order(generator, seed.into(), edge));
        }
    }
}

/// Edition 1's replays depend on these decks.
#[test]
fn the_catalogue_of_seeds_is_pinned() {
    let rules = Rules::of_edition(1).unwrap();
    let order = |generator, seed, edge, droids| DeckOrder::skirmish(generator, seed, edge, droids, &rules);
    let pins = Generator::ALL.map(|generator| {
        let finale = DeckOrder { exits: Some(2), is_finale: true, ..order(generator, 4, 60, 15) };
        [order(generator, 1, 24, 3), order(generator, 2, 50, 12), order(generator, 3, 100, 50), finale]
            .map(|order| xxh3_64(generate(&order, &rules).unwrap().to_text(&rules).as_bytes()) as u32)
    });
    let expected = [
        [0x79f63931, 0xab354c6c, 0xc391f82d, 0x6657eebd],
        [0xcd8e2d25, 0x16fbb4f4, 0xbb2721dc, 0x9d601dde],
        [0xd256c26d, 0xefd2e36e, 0xe1a994e6, 0x118a53da],
        [0x5b1c7cfb, 0xb8d72f3d, 0xb01eb046, 0xcc66f561],
    ];
    assert_eq!(pins, expected, "{pins:#010x?}");
}

#[test]
fn the_largest_decks_hold_the_most_droids() {
    for generator in Generator::ALL {
        assert_eq!(deck(&order(generator, 1, MAX_DECK_EDGE, MAX_DROIDS)).validate(&Rules::newest()), Ok(()));
    }
}

#[test]
fn a_finale_has_one_guard_even_if_its_crew_lists_it() {
    let crew = vec![Rules::newest().finale_guard()];
    check(&DeckOrder { crew, is_finale: true, ..order(Generator::Prefab, 1, 50, 0) });
}

#[test]
fn impossible_orders_are_refused() {
    for generator in Generator::ALL {
        let refusal = |edge, droids, exits| {
            generate(&DeckOrder { exits, ..order(generator, 1, edge, droids) }, &Rules::newest()).unwrap_err()
        };
        assert_eq!(refusal(257, 1, None), DeckError::Edge(257));
        assert_eq!(refusal(50, 2001, None), DeckError::TooManyDroids(2001));
        assert_eq!(refusal(50, 1, Some(65)), DeckError::TooManyExits(65));
        assert_eq!(refusal(24, 1, Some(64)), DeckError::Exhausted);
        let DeckError::Crowded { asked: 2000, room } = refusal(24, 2000, None) else { panic!("not crowded") };
        check(&order(generator, 1, 24, room));
    }
}

#[test]
fn some_rooms_of_built_decks_are_dark_but_never_the_first() {
    for generator in [Generator::Frontier, Generator::Prefab] {
        let mut dark_decks = 0;
        for deck in sample(generator) {
            let lamps = with_role(&deck, FixtureRole::Lamp);
            let is_lit = |cell: Cell| lamps.iter().any(|&lamp| deck.zones[lamp] == deck.zones[cell]);
            assert!(is_lit(deck.entry().unwrap()));
            dark_decks +=
                u32::from(deck.tiles.iter().any(|(cell, tile)| tile == Tile::Floor && !is_lit(cell)));
        }
        assert!(dark_decks >= 15, "{dark_decks} of 30");
    }
}

#[test]
fn a_third_of_a_wreck_is_obstacles() {
    let deck = deck(&order(Generator::Scatter, 5, 202, 0));
    let walls = deck.tiles.iter().filter(|&(_, tile)| tile == Tile::Wall).count();
    assert!((12_900..13_500).contains(&walls), "{walls} of 40,000");
}

#[test]
fn the_diggers_entry_is_at_the_bottom_middle() {
    assert_eq!(deck(&order(Generator::Diggers, 3, 60, 0)).entry(), Some(Cell::new(30, 58)));
}

#[test]
fn the_first_five_pickup_sites_always_hold_one_and_half_of_the_rest_do() {
    let count = |floor_per_site, seed| {
        let rules =
            Rules::newest().edited(|rules| rules.decks.pickups.floor_per_site = floor_per_site).unwrap();
        let deck = generate(&order(Generator::Scatter, seed, 100, 0), &rules).unwrap();
        (
            deck.fixtures_with(FixtureRole::Pickup, &rules).len(),
            deck.reachable_from(deck.entry().unwrap(), &rules).len(),
        )
    };
    assert!((0..5).all(|seed| count(60_000, seed).0 == 5));
    let (pickups, floor) = count(10, 0);
    assert!((44..=56).contains(&((pickups - 5) * 100 / (floor / 10 - 5))), "{pickups} on {floor} tiles");
}
