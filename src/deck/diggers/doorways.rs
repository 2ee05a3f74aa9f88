//! Doorways, from shortest paths that may break through walls at a high, random cost.
//!
//! Paths run over a graph of rooms and short sections of corridor, not over tiles, which is what
//! makes all pairs of rooms affordable.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::rooms::Room;
use crate::deck::{Deck, Tile, Zone};
use crate::math::{Cell, Grid, Rng};
use crate::rules::Diggers;
use crate::work::{self, Task};

/// The edge of the squares that cut corridors into sections.
const SECTION_EDGE: i32 = 6;
const THICKEST_WALL: i32 = 3;

/// A room or a section of corridor. Rooms have the numbers of their zones, and sections come after them.
type Place = usize;

/// A way between two places, which may still be walled up.
struct Link {
    ends: [Place; 2],
    walk_cost: i32,
    wall: Option<Breach>,
}

/// A straight cut through a wall.
#[derive(Clone, Copy)]
struct Breach {
    start: Cell,
    step: Cell,
    thickness: i32,
    cost: i32,
}

pub(super) fn cut_doorways(deck: &mut Deck, rooms: &[Room], figures: &Diggers, rng: &mut Rng) {
    let mut graph = Graph::of_deck(deck, rooms.len(), figures, rng);
    let count = rooms.len() as u32;
    // Random pairs first lay down main routes, which the later paths then find cheap.
    for _ in 0..count / 2 {
        let (from, to) = (rng.below(count) as Place, rng.below(count) as Place);
        graph.connect(deck, from, to..to + 1);
    }
    for from in 0..rooms.len() {
        graph.connect(deck, from, 0..rooms.len());
    }
}

struct Graph {
    links: Vec<Link>,
    /// The links that touch each place.
    exits: Vec<Vec<usize>>,
}

impl Graph {
    /// Finds the cheapest link between each two places that are side by side.
    fn of_deck(deck: &Deck, rooms: usize, figures: &Diggers, rng: &mut Rng) -> Self {
        let (places, centres) = number_places(deck, rooms);
        let mut cheapest: BTreeMap<[Place; 2], Link> = BTreeMap::new();
        for (cell, here) in places.iter().filter_map(|(cell, place)| Some((cell, place?))) {
            for step in [Cell::EAST, Cell::SOUTH] {
                let is_wall = |depth: &i32| deck.tile(cell + step * *depth) == Tile::Wall;
                let thickness = (1..=THICKEST_WALL).take_while(is_wall).count() as i32;
                let beyond = cell + step * (thickness + 1);
                let Some(there) = places[beyond].filter(|&there| there != here) else { continue };
                let mut breach = Breach { start: cell + step, step, thickness, cost: 0 };
                if !breach.has_walls_on_both_sides(deck) {
                    continue;
                }
                breach.cost = (0..thickness).map(|_| figures.wall_cost.draw(rng)).sum::<i32>()
                    * if breach.is_at_a_corner(deck) { 2 } else { 1 };
                let link = Link {
                    ends: [here.min(there), here.max(there)],
                    walk_cost: centres[here].steps_to(cell) + thickness + 1 + beyond.steps_to(centres[there]),
                    wall: (thickness > 0).then_some(breach),
                };
                if cheapest.get(&link.ends).is_none_or(|known| link.cost() < known.cost()) {
                    cheapest.insert(link.ends, link);
                }
            }
        }
        let links: Vec<Link> = cheapest.into_values().collect();
        let mut exits = vec![Vec::new(); centres.len()];
        for (index, link) in links.iter().enumerate() {
            for end in link.ends {
                exits[end].push(index);
            }
        }
        Self { links, exits }
    }

    /// Breaks through the walls on the shortest paths from one room to each of `goals`.
    fn connect(&mut self, deck: &mut Deck, from: Place, goals: std::ops::Range<Place>) {
        let mut arrivals = self.shortest_paths(from, goals.clone());
        for mut place in goals {
            // Taking each arrival stops the walk where it joins a path that is already open.
            while let Some(index) = arrivals[place].take() {
                let link = &mut self.links[index];
                match link.wall.take() {
                    Some(breach) if breach.has_walls_on_both_sides(deck) => breach.cut(deck),
                    // A doorway cut since the graph was built has removed a wall beside this one.
                    Some(_) => {
                        for &end in &link.ends {
                            self.exits[end].retain(|&exit| exit != index);
                        }
                    }
                    None => {}
                }
                place = link.other_end(place);
            }
        }
    }

    /// The last link on the shortest path to each place (Dijkstra), for as far as the furthest of `goals`.
    fn shortest_paths(&self, from: Place, goals: std::ops::Range<Place>) -> Vec<Option<usize>> {
        let mut arrivals = vec![None; self.exits.len()];
        let mut costs = vec![i32::MAX; self.exits.len()];
        // The cost and the place are packed into one number, which compares faster than a pair.
        let ranked = |cost: i32, place: Place| Reverse((cost as u64) << 32 | place as u64);
        let mut frontier = BinaryHeap::from([ranked(0, from)]);
        costs[from] = 0;
        let mut unreached = goals.len();
        while let Some(Reverse(rank)) = frontier.pop() {
            work::count(Task::DoorwayPlace, 1);
            let (cost, place) = ((rank >> 32) as i32, rank as u32 as Place);
            if cost > costs[place] {
                continue;
            }
            unreached -= usize::from(goals.contains(&place));
            if unreached == 0 {
                break;
            }
            for &index in &self.exits[place] {
                let (next, cost) = (self.links[index].other_end(place), cost + self.links[index].cost());
                if cost < costs[next] {
                    costs[next] = cost;
                    arrivals[next] = Some(index);
                    frontier.push(ranked(cost, next));
                }
            }
        }
        arrivals
    }
}

/// The place of each floor tile, and the middle of each place.
fn number_places(deck: &Deck, rooms: usize) -> (Grid<Option<Place>>, Vec<Cell>) {
    let sections_across = deck.tiles.width() / SECTION_EDGE + 1;
    let mut sums = vec![(Cell::default(), 0); rooms + (sections_across * sections_across) as usize];
    let places = deck.tiles.map(|cell, tile| {
        let place = match deck.zones[cell] {
            _ if tile != Tile::Floor => return None,
            Zone::Room(number, _) => number.into(),
            Zone::Corridor | Zone::Piece(..) => {
                rooms + (cell.y / SECTION_EDGE * sections_across + cell.x / SECTION_EDGE) as usize
            }
        };
        sums[place] = (sums[place].0 + cell, sums[place].1 + 1);
        Some(place)
    });
    let centres = sums.into_iter().map(|(sum, count)| Cell::new(sum.x / count.max(1), sum.y / count.max(1)));
    (places, centres.collect())
}

impl Link {
    fn cost(&self) -> i32 {
        self.walk_cost + self.wall.map_or(0, |breach| breach.cost)
    }

    fn other_end(&self, place: Place) -> Place {
        if self.ends[0] == place { self.ends[1] } else { self.ends[0] }
    }
}

impl Breach {
    fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.thickness).map(move |depth| self.start + self.step * depth)
    }

    /// Whether it still runs through wall, with wall on both sides.
    fn has_walls_on_both_sides(self, deck: &Deck) -> bool {
        self.cells()
            .all(|cell| deck.tile(cell) == Tile::Wall && self.walls_beside(cell, deck).eq([true, true]))
    }

    fn is_at_a_corner(self, deck: &Deck) -> bool {
        let mouths = [self.start - self.step, self.start + self.step * self.thickness];
        mouths.into_iter().flat_map(|mouth| self.walls_beside(mouth, deck)).any(|is_wall| is_wall)
    }

    /// Whether a wall stands to the right of `cell`, then to its left.
    fn walls_beside(self, cell: Cell, deck: &Deck) -> impl Iterator<Item = bool> {
        [cell + self.step.right(), cell - self.step.right()]
            .map(|side| deck.tile(side).is_structure())
            .into_iter()
    }

    fn cut(self, deck: &mut Deck) {
        for cell in self.cells() {
            deck.tiles[cell] = Tile::Floor;
        }
        deck.tiles[self.start + self.step * (self.thickness / 2)] = Tile::Door;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Look, Rules, Span};

    #[test]
    fn a_wall_costs_double_at_a_corner() {
        let rules = Rules::newest();
        let figures = Diggers { wall_cost: Span(30, 30), ..rules.decks.diggers.clone() };
        let wall_cost = |rows: usize| {
            let text = format!("%%%%%%%\n{}%%%%%%%", "%..#..%\n".repeat(rows));
            let mut deck = Deck::from_text(&text, &rules);
            deck.zones = deck.zones.map(|cell, _| Zone::Room((cell.x > 3).into(), Look::Plain));
            Graph::of_deck(&deck, 2, &figures, &mut Rng::stream(0, "")).links[0].wall.unwrap().cost
        };
        // Two rows are both corners; a third gives a middle.
        assert_eq!([wall_cost(2), wall_cost(3)], [60, 30]);
    }
}
