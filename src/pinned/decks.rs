//! Each generator must still make the decks that it made when it was released.

use xxhash_rust::xxh3::xxh3_64;

use super::listed_in;
use crate::rules::Rules;
use crate::{Generator, Setup, Sim};

/// The world's hash covers a deck's tiles, fixtures, loot and crew. It leaves out each tile's area, which decides
/// where a host trespasses, so `areas_hash` pins those of all the decks together.
fn check_decks(edition: u32, generator: Generator, areas_hash: &str) {
    let rules = Rules::of_edition(edition).unwrap();
    let mut areas = Vec::new();
    let mut checked = 0;
    for line in listed_in(edition, "decks.txt") {
        let [name, seed, size, droids, hash] = *line.split(' ').collect::<Vec<_>>() else {
            panic!("`{line}` does not have five words")
        };
        if name != generator.name() {
            continue;
        }
        let setup = Setup {
            generator,
            size: Some(size.parse().unwrap()),
            droids: Some(droids.parse().unwrap()),
            ..Setup::new(seed)
        };
        let sim = Sim::with_rules(&setup, rules.clone()).unwrap();
        assert_eq!(format!("{:016x}", sim.hash()), hash, "this deck has changed: {line}");
        sim.with_scenery(|scenery| {
            areas.extend(scenery.squares().iter().map(|(_, square)| square.area as u8))
        });
        checked += 1;
    }
    assert_eq!(checked, 300);
    assert_eq!(format!("{:016x}", xxh3_64(&areas)), areas_hash, "the decks' areas have changed");
}

#[test]
fn edition_1_digs_the_same_decks() {
    check_decks(1, Generator::Diggers, "4062594cca52c04c");
}

#[test]
fn edition_1_grows_the_same_frontier_decks() {
    check_decks(1, Generator::Frontier, "479b2a9fc4c877f9");
}

#[test]
fn edition_1_assembles_the_same_prefab_decks() {
    check_decks(1, Generator::Prefab, "8ac19fb1443cb272");
}

#[test]
fn edition_1_scatters_the_same_decks() {
    check_decks(1, Generator::Scatter, "75a5d1f073062518");
}

#[test]
fn edition_2_digs_the_same_decks() {
    check_decks(2, Generator::Diggers, "f1643be2edb0ce79");
}

#[test]
fn edition_2_grows_the_same_frontier_decks() {
    check_decks(2, Generator::Frontier, "7164d4c3df1a6f07");
}

#[test]
fn edition_2_assembles_the_same_prefab_decks() {
    check_decks(2, Generator::Prefab, "de9d0a2b9e20d5b0");
}

#[test]
fn edition_2_scatters_the_same_decks() {
    check_decks(2, Generator::Scatter, "6bba0a2d95d5c4a8");
}
