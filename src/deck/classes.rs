//! Gives doors their classes, and proves that the bodies aboard can open them.

use std::collections::BTreeSet;

use super::{Deck, Flaw, Occupant, Tile, Zone};
use crate::math::{Cell, Grid, Rng};
use crate::rules::{MAX_CLASS, Rules};

/// A piece of floor with more doors than this is a thoroughfare, and is left open.
const MOST_SIDE_ROOM_DOORS: usize = 2;

/// Shuts the objective's room behind doors of `class`, and some other rooms behind doors of that or less.
/// A room whose doors the bodies outside it could not open gets a lower class, or none.
pub(super) fn secure(deck: &mut Deck, objective: Option<Cell>, class: u8, seed: u64, rules: &Rules) {
    let Some(ladder) = rules.tuning.ladder.as_ref().filter(|_| class > 0) else { return };
    let mut rooms = deck.tiles.map(|_, tile| tile == Tile::Floor).into_pieces();
    rooms.retain(|room| room.iter().all(|&cell| deck.occupants[cell] != Some(Occupant::Entry)));
    if let Some(place) = rooms.iter().position(|room| objective.is_some_and(|cell| room.contains(&cell))) {
        let doors = doors_of(&rooms.remove(place), deck);
        give_class(&doors, class, deck, rules);
    }
    let mut rng = Rng::stream(seed, "classes");
    for room in rooms {
        let doors = doors_of(&room, deck);
        let is_a_side_room = doors.len() <= MOST_SIDE_ROOM_DOORS
            && room.iter().any(|&cell| deck.zones[cell] != Zone::Corridor)
            && room.iter().any(|&cell| holds_loot(cell, deck, rules))
            && room.iter().all(|&cell| deck.occupants[cell] != Some(Occupant::Exit));
        if is_a_side_room && rng.chance(ladder.side_rooms_pct.0) {
            give_class(&doors, 1 + rng.below(class.into()) as u8, deck, rules);
        }
    }
}

fn holds_loot(cell: Cell, deck: &Deck, rules: &Rules) -> bool {
    matches!(deck.occupants[cell], Some(Occupant::Fixture(kind)) if rules[kind].role.is_container())
}

/// Those that have no class yet.
fn doors_of(room: &[Cell], deck: &Deck) -> BTreeSet<Cell> {
    let sides = room.iter().flat_map(|cell| cell.sides());
    sides.filter(|side| deck.tile(*side) == Tile::Door && !deck.door_classes.contains_key(side)).collect()
}

pub(super) fn give_class(doors: &BTreeSet<Cell>, highest: u8, deck: &mut Deck, rules: &Rules) {
    for class in (1..=highest).rev() {
        deck.door_classes.extend(doors.iter().map(|&door| (door, class)));
        if deck.check_ladder(rules).is_ok() {
            return;
        }
    }
    deck.door_classes.retain(|door, _| !doors.contains(door));
}

impl Deck {
    /// A bare core that climbs a class at a time, with no key and no force, comes to all the floor that the class
    /// doors shut off.
    pub(super) fn check_ladder(&self, rules: &Rules) -> Result<(), Flaw> {
        let Some(entry) = self.entry().filter(|_| !self.door_classes.is_empty()) else { return Ok(()) };
        let (mut class, mut reached) = (0, self.open_to(0, entry, rules));
        while self.has_body_of(class + 1, &reached, rules) {
            class += 1;
            reached = self.open_to(class, entry, rules);
        }
        let everywhere = self.open_to(MAX_CLASS, entry, rules);
        let is_missed = |&cell: &Cell| everywhere[cell] && !reached[cell];
        let bars_the_way = |door: &&Cell| is_missed(door) && door.sides().iter().any(is_missed);
        self.door_classes.keys().find(bars_the_way).map_or(Ok(()), |&door| Err(Flaw::NoBodyFor(door)))
    }

    /// The least class that walks up to `site` from the entry, a lift or a duct. `None` if none does without a key.
    #[cfg(test)]
    pub(super) fn class_needed_for(&self, site: Cell, rules: &Rules) -> Option<u8> {
        let landings = self.landings(rules);
        let leads_there = |reached: Grid<bool>| site.sides().iter().any(|&side| reached[side]);
        (0..=MAX_CLASS)
            .find(|&class| landings.iter().any(|&landing| leads_there(self.open_to(class, landing, rules))))
    }

    /// Debris is no bar, since any body can clear it.
    fn open_to(&self, class: u8, entry: Cell, rules: &Rules) -> Grid<bool> {
        let mut reached = self.tiles.like(false);
        reached.flood(entry, |cell, reached| {
            let is_open = match self.tiles[cell] {
                _ if self.is_in_a_piece(cell) => false,
                Tile::Floor => !self.is_obstructed(cell, rules) || self.has_a_barrier(cell, rules),
                Tile::Door => self.door_classes.get(&cell).is_none_or(|&needed| needed <= class),
                _ => false,
            };
            is_open && !std::mem::replace(reached, true)
        });
        reached
    }

    fn has_body_of(&self, class: u8, reached: &Grid<bool>, rules: &Rules) -> bool {
        self.occupied().any(|(cell, occupant)| {
            matches!(occupant, Occupant::Droid(kind) if reached[cell] && rules[kind].class == class && rules.can_move(kind))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The row's doors get these classes, from the left.
    fn check(row: &str, classes: &[u8]) -> Result<(), Flaw> {
        let (rules, hull) = (Rules::newest(), "%".repeat(row.len()));
        let mut deck = Deck::from_text(&format!("{hull}\n{row}\n{hull}"), &rules);
        let doors = deck.tiles.iter().filter(|&(_, tile)| tile == Tile::Door).map(|(cell, _)| cell);
        deck.door_classes = doors.zip(classes.iter().copied()).collect();
        deck.check_ladder(&rules)
    }

    #[test]
    fn a_door_needs_a_body_of_its_class_outside_it_and_every_rung_below() {
        let door_at = |x| Err(Flaw::NoBodyFor(Cell::new(x, 1)));
        assert_eq!(check("%@cp+.%", &[2]), Ok(()));
        assert_eq!(check("%@c+p+.%", &[1, 2]), Ok(()));
        assert_eq!(check("%@c+p%", &[2]), door_at(3), "the body is behind the door");
        assert_eq!(check("%@cl+.%", &[3]), door_at(4), "a rung is missing");
        assert_eq!(check("%@z+.%", &[1]), door_at(3), "the body cannot walk to the door");
    }

    #[test]
    fn a_door_with_a_way_round_needs_no_body() {
        let rules = Rules::newest();
        let mut deck = Deck::from_text("%%%%%%\n%@+..%\n%.#..%\n%....%\n%%%%%%", &rules);
        deck.door_classes.insert(Cell::new(2, 1), MAX_CLASS);
        assert_eq!(deck.check_ladder(&rules), Ok(()));
    }

    #[test]
    fn the_objectives_doors_get_the_highest_class_that_can_be_opened() {
        let rules = Rules::newest();
        let mut deck = Deck::from_text("%%%%%%%%\n%@cp+lC%\n%%%%%%%%", &rules);
        secure(&mut deck, Some(Cell::new(6, 1)), 4, 0, &rules);
        assert_eq!(Vec::from_iter(deck.door_classes), [(Cell::new(4, 1), 2)]);
    }
}
