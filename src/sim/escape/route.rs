//! Chooses where the way in is cut, and keeps a cut only if a way round it is found.
//!
//! The way that is left needs no key, class or weapon: every door on it is released and every wall on it blown out.
//! Any body fits through any free tile, so it holds for the bare core and for every host.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use serde::{Deserialize, Serialize};

use crate::deck::{Tile, Zone};
use crate::math::{Cell, Fx, Grid};
use crate::rules::{Collapse, Layer, Rules};
use crate::sim::space::{Terrain, Through};
use crate::work::{self, Task};

/// What a tile counts as, in steps. Harm costs more than any detour, so no cut leads the way into it.
const BARRIER_STEPS: u32 = 8;
const LOCK_STEPS: u32 = 12;
const PIECE_STEPS: u32 = 6;
const HARM_STEPS: u32 = 200;
/// How many places are tried for each cut.
const MOST_TRIES: usize = 10;
/// A cut must take the way off this many tiles of the way in. A door counts for this many more than a blaze.
const LEAST_GAIN: usize = 4;
const DOOR_BONUS: usize = 6;
/// No wall is blown out this near a cut, or the way round would be the same way.
const WALLS_KEPT_TILES: i32 = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Route {
    /// From the first start to the exit, a side at a time.
    pub way: Vec<Cell>,
    /// The tiles of the ways from the other starts.
    pub side_ways: Vec<Cell>,
    pub seals: Vec<Cell>,
    /// The tiles of each blaze, its middle first.
    pub blazes: Vec<Vec<Cell>>,
    /// The doors to release and the walls to blow out.
    pub openings: Vec<Cell>,
    /// The steps of the longest of the ways, and the most time that the doors and the debris of any take.
    steps: u32,
    delay_ticks: u32,
}

#[derive(Clone)]
enum Cut {
    Seal(Cell),
    Blaze(Vec<Cell>),
}

/// The way from each start, and the cost of the dearest.
struct Ways {
    each: Vec<Vec<Cell>>,
    cost: u32,
}

/// A cost and a tile as one number, which a heap compares without a branch. The cheapest comes out first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Queued(Reverse<u64>);

impl Queued {
    fn new(cost: u32, cell: Cell) -> Self {
        Self(Reverse(u64::from(cost) << 32 | (cell.x as u64) << 16 | cell.y as u64))
    }

    fn parts(self) -> (u32, Cell) {
        let Self(Reverse(bits)) = self;
        ((bits >> 32) as u32, Cell::new(((bits >> 16) as u16).into(), (bits as u16).into()))
    }
}

struct Planner<'a> {
    starts: &'a [Cell],
    exit: Cell,
    terrain: &'a Terrain,
    figures: &'a Collapse,
    rules: &'a Rules,
}

impl Route {
    /// `None` if some start has no way to the exit even now. The cuts are made on the way from the first.
    pub fn plan(
        starts: &[Cell],
        exit: Cell,
        terrain: &Terrain,
        figures: &Collapse,
        rules: &Rules,
    ) -> Option<Self> {
        starts.first()?;
        let planner = Planner { starts, exit, terrain, figures, rules };
        let costs = terrain.squares().map(|cell, _| planner.cost(cell));
        let standing = costs.map(|cell, cost| cost.filter(|_| !planner.is_a_wall(cell)));
        let mut ways = planner.search(&standing).or_else(|| planner.search(&costs))?;
        let way_in = ways.each[0].clone();
        let most_cost = ways.cost + u32::from(figures.detour_steps);
        let (mut cuts, mut costs) = (Vec::new(), costs);
        for _ in 0..figures.most_cuts {
            let Some((cut, rest)) = planner.best_cut(&way_in, &ways, &cuts, &costs, most_cost) else { break };
            planner.apply(&cut, &mut costs);
            cuts.push(cut);
            ways = rest;
        }
        Some(planner.route(&way_in, ways, cuts))
    }

    /// How long the slowest of its ways takes, at so many ticks a tile.
    pub fn walk_ticks(&self, pace: Fx) -> u32 {
        ((i64::from(pace.to_bits()) * i64::from(self.steps)) >> Fx::FRAC_NBITS) as u32 + self.delay_ticks
    }
}

/// Whether a fire of this reach would meet nothing that blows up, bursts or carries it further than its warning.
pub fn is_safe_to_burn(middle: Cell, reach: u8, terrain: &Terrain, rules: &Rules) -> bool {
    let near =
        middle.around(i32::from(reach) + 1).filter(|cell| cell.steps_to(middle) <= i32::from(reach) + 1);
    near.map(|cell| terrain.square(cell)).all(|square| {
        let is_volatile = square.obstacle.map(|kind| &rules[kind]).is_some_and(|fixture| {
            fixture.blast.is_some() || fixture.spills.is_some() || fixture.fuel_for.is_some()
        });
        !is_volatile && square.fields.kind(Layer::Floor).is_none()
    })
}

impl Cut {
    fn middle(&self) -> Cell {
        match self {
            Self::Seal(door) => *door,
            Self::Blaze(cells) => cells[0],
        }
    }
}

impl Planner<'_> {
    fn is_a_wall(&self, cell: Cell) -> bool {
        matches!(self.terrain.square(cell).tile, Tile::Wall | Tile::Window)
    }

    /// `None` for a tile that the way cannot lead through.
    fn cost(&self, cell: Cell) -> Option<u32> {
        let (square, rules) = (self.terrain.square(cell), self.rules);
        let own = match square.tile {
            Tile::Void | Tile::Hull => return None,
            _ if self.starts.contains(&cell) => 1,
            // A door needs the walls that it hangs from.
            Tile::Wall | Tile::Window
                if cell.sides().iter().any(|&side| self.terrain.square(side).tile.is_door()) =>
            {
                return None;
            }
            Tile::Wall | Tile::Window => self.figures.wall_steps.into(),
            Tile::LockedDoor => LOCK_STEPS,
            Tile::Floor if square.is_barricaded => BARRIER_STEPS,
            Tile::Floor if square.obstacle.is_some() => return None,
            Tile::Floor | Tile::Door => 1,
        };
        let is_harmful = square.is_rigged
            || square.fields.kinds().any(|field| {
                let patch = self.terrain.patches.get(cell, rules[field].layer);
                rules[field].attack > 0 && patch.is_some_and(|patch| patch.steps_left.is_none())
            });
        let is_in_a_piece = matches!(square.zone, Zone::Piece(..));
        Some(own + u32::from(is_harmful) * HARM_STEPS + u32::from(is_in_a_piece) * PIECE_STEPS)
    }

    /// The cheapest way from every start, by Dijkstra's search out from the exit.
    fn search(&self, costs: &Grid<Option<u32>>) -> Option<Ways> {
        work::count(Task::VisitedTile, costs.area());
        let mut next = costs.like(None);
        next[self.exit] = Some(self.exit);
        let mut frontier = BinaryHeap::from([Queued::new(0, self.exit)]);
        let mut unreached = self.starts.to_vec();
        let cost = loop {
            let (spent, cell) = frontier.pop()?.parts();
            work::count(Task::Lookup, 1);
            unreached.retain(|&start| start != cell);
            if unreached.is_empty() {
                break spent;
            }
            // A tile costs the same from any side, so the first way to reach it is the cheapest.
            for side in cell.sides() {
                if let Some(cost) = costs.get(side).flatten().filter(|_| next[side].is_none()) {
                    next[side] = Some(cell);
                    frontier.push(Queued::new(spent + cost, side));
                }
            }
        };
        let way = |&start| {
            std::iter::successors(Some(start), |&cell| next[cell].filter(|_| cell != self.exit)).collect()
        };
        Some(Ways { each: self.starts.iter().map(way).collect(), cost })
    }

    /// The cut that takes the way furthest off the way in, and the ways that it leaves.
    fn best_cut(
        &self,
        way_in: &[Cell],
        ways: &Ways,
        cuts: &[Cut],
        costs: &Grid<Option<u32>>,
        most_cost: u32,
    ) -> Option<(Cut, Ways)> {
        let beside_the_way_in = BTreeSet::from_iter(way_in.iter().flat_map(|cell| cell.around(1)));
        let shared =
            |ways: &Ways| ways.each[0].iter().filter(|cell| beside_the_way_in.contains(cell)).count();
        let tried = self.candidates(&ways.each[0], &beside_the_way_in, cuts).into_iter().filter_map(|cut| {
            let mut costs = costs.clone();
            self.apply(&cut, &mut costs);
            let rest = self.search(&costs).filter(|rest| rest.cost <= most_cost)?;
            let gain = shared(ways).checked_sub(shared(&rest)).filter(|&gain| gain >= LEAST_GAIN)?;
            Some((gain + if matches!(cut, Cut::Seal(_)) { DOOR_BONUS } else { 0 }, cut, rest))
        });
        tried.max_by_key(|(worth, _, rest)| (*worth, Reverse(rest.cost))).map(|(_, cut, rest)| (cut, rest))
    }

    /// The doors of `way` that are on the way in, and then spots for a blaze, spread along it.
    fn candidates(&self, way: &[Cell], way_in: &BTreeSet<Cell>, cuts: &[Cut]) -> Vec<Cut> {
        let kept_clear = Vec::from_iter(
            self.starts.iter().copied().chain([self.exit]).chain(cuts.iter().map(Cut::middle)),
        );
        let is_clear = |cell: &Cell| {
            kept_clear.iter().all(|kept| kept.steps_to(*cell) >= i32::from(self.figures.clear_steps))
        };
        let sites = way.iter().copied().filter(|cell| way_in.contains(cell));
        let doors = sites.clone().filter(|&cell| self.can_be_sealed(cell));
        let mut candidates = Vec::from_iter(doors.take(MOST_TRIES * 2 / 3).map(Cut::Seal));
        let spots = Vec::from_iter(sites.filter(is_clear).filter(|&cell| {
            self.terrain.square(cell).tile == Tile::Floor
                && is_safe_to_burn(cell, self.figures.blaze.reach, self.terrain, self.rules)
        }));
        let gap = spots.len().div_ceil(MOST_TRIES - candidates.len()).max(1);
        candidates
            .extend(spots.into_iter().skip(gap / 2).step_by(gap).map(|spot| Cut::Blaze(self.blaze_at(spot))));
        candidates
    }

    fn can_be_sealed(&self, cell: Cell) -> bool {
        self.terrain.square(cell).tile.is_door() && self.starts.iter().all(|start| start.steps_to(cell) > 1)
    }

    /// Only floor that is in plain view of its middle, since walls cut its warning short.
    fn blaze_at(&self, middle: Cell) -> Vec<Cell> {
        let (terrain, reach) = (self.terrain, i32::from(self.figures.blaze.reach));
        let mut cells = Vec::from_iter(middle.around(reach).filter(|&cell| {
            let square = terrain.square(cell);
            cell.steps_to(middle) <= reach
                && square.tile == Tile::Floor
                && square.obstacle.is_none()
                && terrain.has_line(middle.centre(), cell.centre(), Through::Air)
        }));
        cells.sort_by_key(|cell| cell.steps_to(middle));
        cells
    }

    fn apply(&self, cut: &Cut, costs: &mut Grid<Option<u32>>) {
        let closed = match cut {
            Cut::Seal(door) => vec![*door],
            // The way keeps a tile clear of the flames.
            Cut::Blaze(cells) => cells.iter().flat_map(|cell| cell.sides()).chain([cells[0]]).collect(),
        };
        let walls = cut.middle().around(WALLS_KEPT_TILES).filter(|&cell| self.is_a_wall(cell));
        for cell in walls.chain(closed) {
            if costs.contains(cell) {
                costs[cell] = None;
            }
        }
    }

    /// Every door of the way in that no way needs is sealed too.
    fn route(&self, way_in: &[Cell], mut ways: Ways, cuts: Vec<Cut>) -> Route {
        let (terrain, tuning) = (self.terrain, &self.rules.tuning);
        let needed = BTreeSet::from_iter(ways.each.iter().flatten().copied());
        let mut seals = BTreeSet::from_iter(
            way_in.iter().copied().filter(|&door| self.can_be_sealed(door) && !needed.contains(&door)),
        );
        let mut blazes = Vec::new();
        for cut in cuts {
            match cut {
                Cut::Seal(door) => _ = seals.insert(door),
                Cut::Blaze(cells) => blazes.push(cells),
            }
        }
        let is_shut = |&cell: &Cell| {
            let square = terrain.square(cell);
            square.tile != Tile::Floor && (square.tile != Tile::Door || square.class > 0)
        };
        let delay = |&cell: &Cell| match terrain.square(cell) {
            square if square.tile.is_door() => u32::from(tuning.structure.door_slide_ms.ticks()),
            square if square.is_barricaded => u32::from(tuning.chores.clear_ms.ticks()),
            _ => 0,
        };
        Route {
            seals: seals.into_iter().collect(),
            blazes,
            openings: needed.iter().copied().filter(is_shut).collect(),
            steps: ways.each.iter().map(|way| way.len() as u32).max().unwrap_or(0),
            delay_ticks: ways.each.iter().map(|way| way.iter().map(delay).sum()).max().unwrap_or(0),
            way: ways.each.remove(0),
            side_ways: ways.each.concat(),
        }
    }
}
