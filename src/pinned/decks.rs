//! Each generator must still make the decks that it made when it was released.

use xxhash_rust::xxh3::xxh3_64;

use super::listed_in;
use super::unhashed::Unhashed;
use crate::rules::Rules;
use crate::{Generator, Setup, Sim};

/// The world's hash covers a deck's tiles, fixtures, loot and crew. It leaves out each tile's area, which decides
/// where a host trespasses, and where the wires run. So `areas_and_wires_hash` pins those of all the decks together.
fn check_decks(edition: u32, generator: Generator, areas_and_wires_hash: &str) {
    let rules = Rules::of_edition(edition).unwrap();
    let mut areas_and_wires = Vec::new();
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
            areas_and_wires.extend(scenery.squares().iter().map(|(_, square)| square.area as u8))
        });
        areas_and_wires.extend(Unhashed::of(&sim).wire_tiles);
        checked += 1;
    }
    assert_eq!(checked, 300);
    assert_eq!(
        format!("{:016x}", xxh3_64(&areas_and_wires)),
        areas_and_wires_hash,
        "the decks' areas or wires have changed"
    );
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
    check_decks(2, Generator::Diggers, "0c8af94f4e5b6f08");
}

#[test]
fn edition_2_grows_the_same_frontier_decks() {
    check_decks(2, Generator::Frontier, "21adf7fff33bda53");
}

#[test]
fn edition_2_assembles_the_same_prefab_decks() {
    check_decks(2, Generator::Prefab, "54df18d819304608");
}

#[test]
fn edition_2_scatters_the_same_decks() {
    check_decks(2, Generator::Scatter, "9fe657ecea53ea7b");
}
