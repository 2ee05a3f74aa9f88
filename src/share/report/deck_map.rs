//! Where runs went and died, on each deck that several of them share.
//!
//! A path is kept as its steps from tile to tile, so a map is no larger for a thousand runs than for ten.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use maud::{Markup, html};
use xxhash_rust::xxh3::xxh3_64;

use crate::deck::Tile;
use crate::math::{Cell, Grid};
use crate::sim::{Happening, MAX_PLAYERS, Outcome, Setup, Sim};
use crate::story::naming::counted;

const MOST_MAPS: usize = 12;
/// How many weights of line a map has.
const SHADES: u32 = 5;
/// A player who moves further in a tick has not walked there.
const LONGEST_STEP: i32 = 3;

type Step = (Cell, Cell);

/// One run's part in each deck that it entered, by station and deck.
pub struct Walks {
    run_name: String,
    decks: BTreeMap<Option<(u16, u8)>, Walk>,
    deck: Option<(u16, u8)>,
    last_cells: [Option<Cell>; MAX_PLAYERS as usize],
}

struct Walk {
    name: String,
    /// As they were on arrival.
    tiles: Grid<Tile>,
    entry: Option<Cell>,
    steps: BTreeSet<Step>,
    death: Option<Cell>,
}

impl Walks {
    pub fn of(setup: &Setup) -> Self {
        let run_name = format!("{}, seed {}", setup.mode.name(), setup.seed);
        Self { run_name, decks: BTreeMap::new(), deck: None, last_cells: Default::default() }
    }

    /// Call it at the start and after every tick.
    pub fn observe(&mut self, sim: &Sim) {
        let deck = sim.voyage_status().map(|status| (status.station.level, status.deck));
        if std::mem::replace(&mut self.deck, deck) != deck {
            self.last_cells = Default::default();
        }
        let walk = self.decks.entry(deck).or_insert_with(|| {
            let place = deck.map_or_else(String::new, |(level, deck)| {
                format!(", station {}, deck {}", level + 1, deck + 1)
            });
            Walk {
                name: format!("{}{place}", self.run_name),
                tiles: sim.tiles(),
                entry: sim.players_cells().next().map(|(_, cell)| cell),
                steps: BTreeSet::new(),
                death: None,
            }
        });
        for (id, cell) in sim.players_cells() {
            let last = self.last_cells[id.0 as usize].replace(cell);
            if let Some(last) = last.filter(|&last| last != cell && last.steps_to(cell) <= LONGEST_STEP) {
                walk.steps.insert((last.min(cell), last.max(cell)));
            }
        }
        if sim.outcome() == Outcome::Lost && walk.death.is_none() {
            let fell = sim.events().iter().rfind(|event| {
                event.subject.is_player() && matches!(event.what, Happening::Destroyed { .. })
            });
            walk.death = fell.map(|event| event.at.cell()).or(self.last_cells[0]);
        }
    }
}

#[derive(Default)]
pub struct DeckMaps(BTreeMap<u64, DeckMap>);

struct DeckMap {
    /// The first run's, less its steps and its death.
    deck: Walk,
    /// How many decks were met before it.
    order: usize,
    runs: u32,
    steps: BTreeMap<Step, u32>,
    deaths: BTreeMap<Cell, u32>,
}

impl DeckMaps {
    pub fn add(&mut self, walks: Walks) {
        for mut walk in walks.decks.into_values() {
            let (steps, death) = (std::mem::take(&mut walk.steps), walk.death);
            let layout = postcard::to_stdvec(&walk.tiles).expect("tiles are plain data");
            let order = self.0.len();
            let empty =
                DeckMap { deck: walk, order, runs: 0, steps: BTreeMap::new(), deaths: BTreeMap::new() };
            let map = self.0.entry(xxh3_64(&layout)).or_insert(empty);
            map.runs += 1;
            for step in steps {
                *map.steps.entry(step).or_default() += 1;
            }
            if let Some(cell) = death {
                *map.deaths.entry(cell).or_default() += 1;
            }
        }
    }

    /// The decks that most runs share.
    pub fn figures(&self) -> Vec<Markup> {
        let mut shared: Vec<_> = self.0.values().filter(|map| map.runs > 1).collect();
        shared.sort_by_key(|map| (Reverse(map.runs), map.order));
        shared.into_iter().take(MOST_MAPS).map(DeckMap::figure).collect()
    }
}

impl DeckMap {
    fn figure(&self) -> Markup {
        let (tiles, deaths) = (&self.deck.tiles, self.deaths.values().sum::<u32>());
        html! {
            figure {
                svg viewBox={ "0 0 " (tiles.width()) " " (tiles.height()) } role="img" aria-label="A map of the runs' paths" {
                    path d=(outline(tiles, |tile| tile != Tile::Void)) fill="#33444e" shape-rendering="crispEdges" {}
                    path d=(outline(tiles, |tile| tile == Tile::Floor)) fill="#0c1318" shape-rendering="crispEdges" {}
                    path d=(outline(tiles, Tile::is_door)) fill="#7a6428" shape-rendering="crispEdges" {}
                    g transform="translate(.5 .5)" stroke-linecap="round" {
                        @for shade in 1..=SHADES {
                            @let strength = shade as f32 / SHADES as f32;
                            path d=(self.lines_of(shade)) stroke="#4fd6e8" stroke-width=(0.1 + 0.3 * strength) opacity=(0.2 + 0.8 * strength) {}
                        }
                        @if let Some(entry) = self.deck.entry {
                            circle cx=(entry.x) cy=(entry.y) r="0.6" fill="#6fe08a" { title { "The entry" } }
                        }
                        @for (cell, &count) in &self.deaths {
                            circle cx=(cell.x) cy=(cell.y) r=(0.4 + 0.15 * (count as f32).sqrt().min(8.0)) fill="#ff7a6b" opacity="0.8" {
                                title { (counted(count, "death")) " at " (cell.x) "," (cell.y) }
                            }
                        }
                    }
                }
                figcaption { bdi { (self.deck.name) } ": " (counted(self.runs, "run")) ", " (counted(deaths, "death")) }
            }
        }
    }

    fn lines_of(&self, shade: u32) -> String {
        let steps = self.steps.iter().filter(|&(_, &runs)| (runs * SHADES).div_ceil(self.runs) == shade);
        steps.fold(String::new(), |mut path, ((from, to), _)| {
            _ = write!(path, "M{} {}L{} {}", from.x, from.y, to.x, to.y);
            path
        })
    }
}

/// An SVG path round the tiles that are `wanted`, with a rectangle for each stretch of a row.
fn outline(tiles: &Grid<Tile>, wanted: fn(Tile) -> bool) -> String {
    let has = |cell: Cell| tiles.get(cell).is_some_and(wanted);
    let mut path = String::new();
    for Cell { x, y } in tiles.cells().filter(|&cell| has(cell) && !has(cell + Cell::WEST)) {
        let width = (x..).take_while(|&x| has(Cell::new(x, y))).count();
        _ = write!(path, "M{x} {y}h{width}v1h-{width}z");
    }
    path
}
