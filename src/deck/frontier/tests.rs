use std::collections::BTreeSet;

use super::*;
use crate::deck::tests::sample;
use crate::deck::{Generator, Occupant};
use crate::rules::Look;

fn habitats() -> impl Iterator<Item = Habitat> {
    let (rules, mut rng) = (Rules::newest(), Rng::stream(1, "stations"));
    (30..80).filter_map(move |edge| Habitat::grow(edge, &[], &rules.decks.frontier, &mut rng))
}

#[test]
fn each_chamber_is_attached_by_a_door_in_a_straight_wall_of_an_earlier_one() {
    for habitat in habitats() {
        assert_eq!(habitat.doors.len() + 1, habitat.chambers.len());
        for (door, new) in habitat.doors.iter().zip(1..) {
            assert!(door.joins[0] < new && door.joins[1] == new);
            let holds =
                |end: usize, cell| habitat.chambers[door.joins[end]].floor().any(|floor| floor == cell);
            assert!(Cell::SIDES.iter().any(|&out| holds(0, door.cell - out) && holds(1, door.cell + out)));
        }
    }
}

#[test]
fn corridors_are_long_and_thin_and_lead_somewhere() {
    let mut corridors = 0;
    for habitat in habitats() {
        for (chamber, doors) in habitat.chambers.iter().zip(habitat.door_counts()) {
            let (short, long) =
                (chamber.size().x.min(chamber.size().y), chamber.size().x.max(chamber.size().y));
            assert!(if chamber.kind == ChamberKind::Corridor {
                long >= 4 * short && doors >= 2
            } else {
                short >= 5
            });
            corridors += u32::from(chamber.kind == ChamberKind::Corridor);
        }
    }
    assert!(corridors >= 50, "{corridors}");
}

#[test]
fn the_hangar_comes_last_and_holds_the_entry() {
    for deck in sample(Generator::Frontier) {
        let last = deck.zones.iter().map(|(_, zone)| zone).max().unwrap();
        assert!(matches!(last, Zone::Room(_, Look::Hangar)));
        assert_eq!(deck.zones[deck.entry().unwrap()], last);
    }
}

#[test]
fn rooms_have_themes_with_their_own_furniture_and_windows() {
    let rules = Rules::newest();
    let bunk = Occupant::Fixture(rules.fixture_named("bunk").unwrap());
    let look = |zone| if let Zone::Room(_, look) = zone { Some(look) } else { None };
    let (mut looks, mut bunk_looks, mut glazed_decks) = (BTreeSet::new(), BTreeSet::new(), 0);
    for deck in sample(Generator::Frontier) {
        looks.extend(deck.zones.iter().filter_map(|(_, zone)| look(zone)));
        bunk_looks.extend(deck.cells_with(bunk).map(|cell| look(deck.zones[cell])));
        glazed_decks += u32::from(deck.tiles.iter().any(|(_, tile)| tile == Tile::Window));
    }
    assert_eq!(looks.len(), 6);
    assert_eq!(bunk_looks, [Some(Look::Quarters)].into());
    assert!(glazed_decks >= 25, "{glazed_decks} of 30");
}
