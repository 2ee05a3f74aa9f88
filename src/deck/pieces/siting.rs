//! Finds room for set pieces in a layout, and joins the hall of each to the deck's floor.

use super::PieceOrder;
use super::stamp::{HALL_DEPTH, Placement};
use crate::deck::walk::Walk;
use crate::deck::{Deck, Occupant, Tile, Zone};
use crate::math::{Cell, Rng};
use crate::rules::{FixtureRole, LARGEST_PIECE, PieceKind, PieceSiting, Rules};
use crate::work::{self, Task};

/// In tiles: the passage from a hall to the rest of the deck.
const LONGEST_PASSAGE: i32 = 6;
const PASSAGE_LANES: i32 = 2;

/// What a generator lets a piece be built over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::deck) enum Ground {
    /// The space round the hull.
    Void,
    /// What has not been dug. The hall may take in a corridor.
    Undug,
    /// Floor and obstacles alike.
    Anything,
}

/// Leaves a block of hull for each piece that fits, with its hall before it. `entry` need not be marked yet.
pub(in crate::deck) fn site_pieces(
    deck: &mut Deck,
    order: &PieceOrder,
    ground: Ground,
    entry: Cell,
    rules: &Rules,
    rng: &mut Rng,
) {
    let Some(figures) = rules.decks.pieces.as_ref().filter(|_| order.count > 0) else { return };
    let mut sites: Vec<(Cell, Cell)> =
        deck.tiles.cells().flat_map(|cell| Cell::SIDES.map(|forward| (cell, forward))).collect();
    rng.shuffle(&mut sites);
    let lifts: Vec<Cell> = deck.cells_with(Occupant::Exit).collect();
    let cores = deck.fixtures_with(FixtureRole::Core, rules);
    let shut_rooms: Vec<Zone> = cores
        .into_iter()
        .chain([entry])
        .filter(|_| ground == Ground::Void)
        .map(|cell| deck.zones[cell])
        .collect();
    for &kind in &order.choices {
        if deck.pieces.len() == order.count {
            break;
        }
        let floor = Walk::everywhere(entry, deck, rules);
        let surveyor =
            Surveyor { deck, ground, floor, lifts: &lifts, shut_rooms: &shut_rooms, figures, rules };
        if let Some((placement, passage)) = surveyor.find(kind, &sites, rng.chance(50_u32)) {
            placement.reserve(deck, rules);
            for &cell in &passage {
                deck.tiles[cell] = Tile::Floor;
            }
            let [first, last] = placement.hall();
            for cell in first.through(last).chain(passage) {
                open_to_the_deck(deck, cell, ground);
            }
        }
    }
}

/// Seals new floor from space. A wreck is all one room, and elsewhere it is corridor.
fn open_to_the_deck(deck: &mut Deck, cell: Cell, ground: Ground) {
    if ground != Ground::Anything {
        deck.zones[cell] = Zone::Corridor;
    }
    for near in cell.ring() {
        if deck.tiles[near] == Tile::Void {
            deck.tiles[near] = Tile::Hull;
        }
    }
}

/// For a generator that fills its square: the corners of a plot for each piece, which the largest would fit with its hall.
pub(in crate::deck) fn keep_room_at_the_rim(count: usize, edge: i32, rng: &mut Rng) -> Vec<[Cell; 2]> {
    if count == 0 {
        return Vec::new();
    }
    let (width, depth) = (LARGEST_PIECE.x, LARGEST_PIECE.y + HALL_DEPTH + 1);
    let mut sides = Cell::SIDES;
    rng.shuffle(&mut sides);
    let plots = sides.into_iter().take(count).map(|side| {
        let along = rng.range(0..=edge - width);
        let inward = if side.x + side.y > 0 { edge - depth } else { 0 };
        if side.x == 0 {
            [Cell::new(along, inward), Cell::new(along + width - 1, inward + depth - 1)]
        } else {
            [Cell::new(inward, along), Cell::new(inward + depth - 1, along + width - 1)]
        }
    });
    plots.collect()
}

struct Surveyor<'a> {
    deck: &'a Deck,
    ground: Ground,
    /// From the entry.
    floor: Walk,
    lifts: &'a [Cell],
    /// The entry's room and a core's keep the doors that they have.
    shut_rooms: &'a [Zone],
    figures: &'a PieceSiting,
    rules: &'a Rules,
}

impl Surveyor<'_> {
    /// The first of `sites` that fits, and the tiles to dig from its hall.
    fn find(
        &self,
        kind: PieceKind,
        sites: &[(Cell, Cell)],
        is_mirrored: bool,
    ) -> Option<(Placement, Vec<Cell>)> {
        let rules = self.rules;
        let size = rules[kind].plan().size();
        let needs_space = rules
            .fixture_kinds()
            .any(|fixture| rules.opens_the_hull(fixture) && rules[kind].has(rules[fixture].glyph));
        sites.iter().find_map(|&(origin, forward)| {
            work::count(Task::VisitedTile, 1);
            let across = if is_mirrored { forward.right() } else { -forward.right() };
            let placement = Placement { kind, size, origin, across, forward };
            let has_space_behind =
                || (0..size.x).all(|x| self.deck.tile(placement.at(Cell::new(x, -1))) == Tile::Void);
            let fits = self.is_on_the_deck(placement)
                && (!needs_space || has_space_behind())
                && self.is_on_free_ground(placement)
                && self.is_apart(placement);
            Some((placement, fits.then(|| self.passage(placement))??))
        })
    }

    /// So is the wall round its hall.
    fn is_on_the_deck(&self, placement: Placement) -> bool {
        self.deck.tiles.contains(placement.at(placement.size + Cell::new(-1, HALL_DEPTH)))
    }

    fn is_on_free_ground(&self, placement: Placement) -> bool {
        let size = placement.size;
        let is_free = |x: i32, y: i32| {
            work::count(Task::VisitedTile, 1);
            let is_side = x == 0 || x == size.x - 1;
            let is_hall = y >= size.y;
            match (self.deck.tiles[placement.at(Cell::new(x, y))], self.ground) {
                _ if is_side && is_hall => true,
                // Its back and its sides are hull, which it can share.
                (Tile::Hull, _) => is_side || y == 0,
                (Tile::Void, Ground::Void) | (Tile::Wall, Ground::Undug) | (_, Ground::Anything) => true,
                (Tile::Floor, Ground::Undug) => is_hall,
                _ => false,
            }
        };
        (0..size.y + HALL_DEPTH).all(|y| (0..size.x).all(|x| is_free(x, y)))
    }

    fn is_apart(&self, placement: Placement) -> bool {
        let plot = placement.plot();
        let entry = self.floor.tiles[0];
        gap_between(plot, [entry; 2]) >= i32::from(self.figures.entry_gap_steps.max(1))
            && self.lifts.iter().all(|&lift| !placement.crowds(lift, self.figures))
            && self.deck.pieces.iter().all(|other| {
                // Two tiles keep the space behind a piece's windows open.
                gap_between(plot, other.plot()) > 2
                    && placement.middle_of_hall().steps_to(other.middle_of_hall())
                        >= i32::from(self.figures.gap_steps)
            })
    }

    /// The shortest straight way from the hall to the deck's floor. It is empty if they touch.
    fn passage(&self, placement: Placement) -> Option<Vec<Cell>> {
        let Placement { size, .. } = placement;
        let far_row = size.y + HALL_DEPTH - 1;
        let ahead = (1..size.x - PASSAGE_LANES).map(|x| (Cell::new(x, far_row), Cell::SOUTH, Cell::EAST));
        let sideways = (size.y..=far_row + 1 - PASSAGE_LANES).flat_map(|y| {
            [(Cell::new(1, y), Cell::WEST, Cell::SOUTH), (Cell::new(size.x - 2, y), Cell::EAST, Cell::SOUTH)]
        });
        let passages = ahead.chain(sideways).filter_map(|(start, step, aside)| {
            self.dig(placement.at(start), placement.turn(step), placement.turn(aside))
        });
        passages.min_by_key(Vec::len)
    }

    /// The tiles beyond `start` and those `aside` of it, up to the deck's floor. It must break into nothing on the way.
    fn dig(&self, start: Cell, step: Cell, aside: Cell) -> Option<Vec<Cell>> {
        let deck = self.deck;
        let row = |ahead: i32, lanes: std::ops::Range<i32>| {
            lanes.map(move |lane| start + step * ahead + aside * lane)
        };
        let is_solid = |cell: Cell| {
            deck.tiles.contains(cell)
                && matches!(deck.tiles[cell], Tile::Void | Tile::Hull | Tile::Wall)
                && !deck.pieces.iter().any(|piece| gap_between(piece.plot(), [cell; 2]) <= 1)
        };
        let length = (1..=LONGEST_PASSAGE)
            .take_while(|&ahead| row(ahead, -1..PASSAGE_LANES + 1).all(is_solid))
            .count() as i32;
        let arrives = row(length + 1, 0..PASSAGE_LANES).all(|cell| self.can_be_opened_on_to(cell));
        arrives.then(|| (1..=length).flat_map(|ahead| row(ahead, 0..PASSAGE_LANES)).collect())
    }

    fn can_be_opened_on_to(&self, cell: Cell) -> bool {
        self.floor.steps_to(cell).is_some()
            && self.deck.is_bare(cell)
            && !self.shut_rooms.contains(&self.deck.zones[cell])
    }
}

impl Placement {
    fn crowds(self, landing: Cell, figures: &PieceSiting) -> bool {
        gap_between(self.plot(), [landing; 2]) < i32::from(figures.lift_gap_steps)
    }
}

impl Deck {
    /// Whether a lift or a duct here would come out too near the machines of a set piece.
    pub(in crate::deck) fn is_by_a_piece(&self, cell: Cell, rules: &Rules) -> bool {
        rules.decks.pieces.iter().any(|figures| self.pieces.iter().any(|piece| piece.crowds(cell, figures)))
    }
}

/// The steps between two rectangles, each given by its least and its greatest corner.
fn gap_between([first, last]: [Cell; 2], [other_first, other_last]: [Cell; 2]) -> i32 {
    (first.x - other_last.x).max(other_first.x - last.x).max(0)
        + (first.y - other_last.y).max(other_first.y - last.y).max(0)
}
