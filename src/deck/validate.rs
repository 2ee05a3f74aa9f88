//! The one validator that every deck must pass.

use super::{Deck, Occupant, Tile};
use crate::math::{Cell, Grid};
use crate::rules::{PASSAGE_WIDTH, Rules};

/// Why a deck is not fit to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("it needs exactly one entry")]
    Entry,
    #[error("the hull is open to space at {0:?}")]
    Unsealed(Cell),
    #[error("the door at {0:?} does not stand between two walls with floor on both sides")]
    LooseDoor(Cell),
    #[error("the door at {0:?} shares its passage with another")]
    DoubledDoor(Cell),
    #[error("what is at {0:?} cannot be reached")]
    Unreachable(Cell),
    #[error("the lock at {0:?} can be met without a key for it")]
    KeyBehindLock(Cell),
    #[error("no body that can be reached opens the door at {0:?}, and there is no way round it")]
    NoBodyFor(Cell),
    #[error("the hall of the set piece at {0:?} is cut off")]
    HallCutOff(Cell),
    #[error("the window or airlock at {0:?} has no space behind it")]
    NoSpaceBehind(Cell),
    #[error("it has no site for its objective or for a duct")]
    Incomplete,
    #[error("the objective is too near the lift or duct at {0:?}")]
    ObjectiveNear(Cell),
    #[error("the objective at {0:?} has no guard")]
    Unguarded(Cell),
    #[error("the lift or duct at {0:?} comes out beside a set piece")]
    LandingByAPiece(Cell),
    #[error("a lift or a duct comes out within the reach of the guard at {0:?}")]
    GuardAtLanding(Cell),
}

impl Deck {
    /// A set piece counts as solid: its own scenarios prove the ways into it, and nothing else may depend on those.
    pub fn validate(&self, rules: &Rules) -> Result<(), Flaw> {
        let entries = self.occupied().filter(|&(_, occupant)| occupant == Occupant::Entry).count();
        let entry = self.entry().filter(|_| entries == 1).ok_or(Flaw::Entry)?;
        for (cell, tile) in self.tiles.iter() {
            if self.is_open_to_space(cell) {
                return Err(Flaw::Unsealed(cell));
            }
            if tile.is_door() && !self.is_in_a_piece(cell) {
                self.check_door(cell)?;
            }
        }
        let reached = self.explore(entry, rules)?;
        let in_reach = |cell: Cell| {
            reached[cell] || self.is_obstructed(cell, rules) && cell.sides().iter().any(|&side| reached[side])
        };
        if let Some(hall) =
            self.pieces.iter().map(|piece| piece.middle_of_hall()).find(|&hall| !reached[hall])
        {
            return Err(Flaw::HallCutOff(hall));
        }
        if rules.decks.hazards.is_some() {
            self.check_outer_windows(rules)?;
        }
        match self.occupied().find(|&(cell, _)| !self.is_in_a_piece(cell) && !in_reach(cell)) {
            Some((cell, _)) => Err(Flaw::Unreachable(cell)),
            None => self.check_ladder(rules),
        }
    }

    /// Whatever is not hull can be broken, so only hull may touch the void.
    pub fn is_open_to_space(&self, cell: Cell) -> bool {
        !matches!(self.tile(cell), Tile::Void | Tile::Hull)
            && cell.ring().into_iter().any(|near| self.tile(near) == Tile::Void)
    }

    fn check_outer_windows(&self, rules: &Rules) -> Result<(), Flaw> {
        let opens_the_hull =
            |occupant| matches!(occupant, Occupant::Fixture(kind) if rules.opens_the_hull(kind));
        let blind = self
            .occupied()
            .find(|&(cell, occupant)| opens_the_hull(occupant) && self.way_to_space(cell).is_none());
        blind.map_or(Ok(()), |(cell, _)| Err(Flaw::NoSpaceBehind(cell)))
    }

    fn check_door(&self, door: Cell) -> Result<(), Flaw> {
        let span = self.door_span(door).ok_or(Flaw::LooseDoor(door))?;
        for step in [span.right(), -span.right()] {
            let mut cell = door + step;
            while self.tile(cell) == Tile::Floor && self.door_span(cell) == Some(span) {
                cell = cell + step;
            }
            if self.tile(cell).is_door() {
                return Err(Flaw::DoubledDoor(door));
            }
            if self.tile(door + step) != Tile::Floor {
                return Err(Flaw::LooseDoor(door));
            }
        }
        if self.doors_in_wide_passage(door, span) > 1 { Err(Flaw::DoubledDoor(door)) } else { Ok(()) }
    }

    /// Counts the doors of the hull-sided passage that `door` stands across. It is zero for a door in no such passage.
    fn doors_in_wide_passage(&self, door: Cell, span: Cell) -> usize {
        let across = |side: Cell| (1..=PASSAGE_WIDTH).map(move |lane| side + span * lane);
        let is_hull = |cell| self.tile(cell) == Tile::Hull;
        let is_passage = |&side: &Cell| {
            is_hull(side) && is_hull(side + span * (PASSAGE_WIDTH + 1)) && !across(side).all(is_hull)
        };
        let doors_from = |start: Cell, step: Cell| {
            let sides = (0..).map(|ahead| start + step * ahead).take_while(is_passage);
            sides.flat_map(across).filter(|&cell| self.tile(cell).is_door()).count()
        };
        // The bulkhead may itself be hull, so the passage's side could be at any of these.
        let sides = (1..=PASSAGE_WIDTH).map(|lane| door - span * lane).filter(is_passage);
        let step = span.right();
        sides.map(|side| doors_from(side, step) + doors_from(side - step, -step)).max().unwrap_or(0)
    }

    /// The tiles that can be reached. A key fits any lock and is used up, so there must be a key for
    /// every lock in reach: then no order of opening them strands the player.
    fn explore(&self, entry: Cell, rules: &Rules) -> Result<Grid<bool>, Flaw> {
        let mut reached = self.tiles.like(false);
        let (mut keys, mut starts) = (0, vec![entry]);
        while !starts.is_empty() {
            let mut locks = Vec::new();
            for start in starts {
                let found = reached.flood(start, |cell, reached| {
                    let tile = if self.is_in_a_piece(cell) { Tile::Hull } else { self.tiles[cell] };
                    if tile == Tile::LockedDoor && cell != start && !*reached && !locks.contains(&cell) {
                        locks.push(cell);
                    }
                    // Only rules with a `density` validate a deck once its debris is down.
                    let is_debris = rules.decks.density.is_some() && self.has_a_barrier(cell, rules);
                    let open = cell == start
                        || tile.is_walkable() && (is_debris || !self.is_obstructed(cell, rules));
                    open && !std::mem::replace(reached, true)
                });
                keys += found.iter().filter(|&&cell| self.occupants[cell] == Some(Occupant::Key)).count();
            }
            locks.retain(|&lock| !reached[lock]);
            keys = keys.checked_sub(locks.len()).ok_or_else(|| Flaw::KeyBehindLock(locks[0]))?;
            starts = locks;
        }
        Ok(reached)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Validates one row between two rows of hull.
    fn check(row: &str) -> Result<(), Flaw> {
        let (rules, hull) = (Rules::newest(), "%".repeat(row.len()));
        Deck::from_text(&format!("{hull}\n{row}\n{hull}"), &rules).validate(&rules)
    }

    fn at(x: i32) -> Cell {
        Cell::new(x, 1)
    }

    #[test]
    fn sound_decks_pass() {
        assert_eq!(check("%@.+.l>T%"), Ok(()));
        assert_eq!(check("%@k.L.>%"), Ok(()));
    }

    #[test]
    fn each_flaw_is_found() {
        assert_eq!(check("%..>%"), Err(Flaw::Entry));
        assert_eq!(check("%@.@%"), Err(Flaw::Entry));
        assert_eq!(check("%@.. %"), Err(Flaw::Unsealed(at(3))));
        assert_eq!(check("%@.#"), Err(Flaw::Unsealed(at(3))));
        assert_eq!(check("%@.+#%"), Err(Flaw::LooseDoor(at(3))));
        assert_eq!(check("%@+..+.%"), Err(Flaw::DoubledDoor(at(2))));
        assert_eq!(check("%@.#l%"), Err(Flaw::Unreachable(at(4))));
        assert_eq!(check("%@.=>%"), Err(Flaw::Unreachable(at(4))));
        assert_eq!(check("%@.X.l%"), Err(Flaw::Unreachable(at(5))));
        assert_eq!(check("%@.L.k%"), Err(Flaw::KeyBehindLock(at(3))));
    }

    fn check_map(text: &str) -> Result<(), Flaw> {
        let rules = Rules::newest();
        Deck::from_text(text, &rules).validate(&rules)
    }

    #[test]
    fn a_key_behind_its_own_door_is_caught() {
        let map = "
            %%%%%%%
            %@.#.k%
            %..L.$%
            %%%%%%%";
        assert_eq!(check_map(map), Err(Flaw::KeyBehindLock(Cell::new(3, 2))));
        assert_eq!(check_map(&map.replace("@.#.k", "@k#..")), Ok(()));
    }

    #[test]
    fn a_room_open_to_space_is_caught_even_at_a_corner() {
        let map = "
            %%%%
            %@.%%
            %...%
            %%%%";
        assert_eq!(check_map(map), Err(Flaw::Unsealed(Cell::new(3, 2))));
        assert_eq!(check_map(&format!("{map}%")), Ok(()));
    }

    #[test]
    fn two_doors_in_one_wide_passage_are_caught() {
        let map = "
            %%%%%%%%%
            %@.#.%..%
            %..+.+..%
            %..#.%..%
            %..=.%..%
            %%%%%%%%%";
        assert_eq!(check_map(map), Err(Flaw::DoubledDoor(Cell::new(3, 2))));
        assert_eq!(check_map(&map.replace("+.+", "+..")), Ok(()));
        let side_by_side = map.replace("+.+", "+..").replace('=', "+");
        assert_eq!(check_map(&side_by_side), Err(Flaw::DoubledDoor(Cell::new(3, 2))));
    }

    #[test]
    fn a_droid_that_cannot_be_reached_is_caught() {
        let map = "
            %%%%%%
            %@.#l%
            %...#%
            %%%%%%";
        assert_eq!(check_map(map), Err(Flaw::Unreachable(Cell::new(4, 1))));
        assert_eq!(check_map(&map.replace("...#", "....")), Ok(()));
    }
}
