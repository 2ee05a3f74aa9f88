//! Makes an ordinary deck a weapon: things that burst or spill, devices wired to its terminals, and a watch on its objective.
//!
//! Nothing here cuts a path. Only a watch goes off by itself, and it is out of sight of every landing.

mod sites;
#[cfg(test)]
mod tests;
mod watches;

use self::sites::Armourer;
use super::density::is_posted;
use super::walk::Walk;
use super::{Deck, Occupant, Tile, Zone};
use crate::math::{Cell, Rng};
use crate::rules::{FixtureRole, Hazard, Hazards, Look, Rules};

/// A terminal's hazard is at least this far from it, so that whoever sets it off is not under it.
const NEAREST_WIRED_STEPS: u16 = 5;
/// How near each other two wired hazards may be aimed.
const WIRED_GAP_STEPS: i32 = 3;
/// How many places are tried for one wired hazard.
const WIRED_TRIES: usize = 3;

pub(super) fn arm(deck: &mut Deck, objective: Option<Cell>, figures: &Hazards, rules: &Rules, rng: &mut Rng) {
    let mut armourer = Armourer::new(deck, objective, figures, rules, rng);
    if let Some(objective) = objective {
        armourer.watch_over(objective);
    }
    armourer.wire_terminals();
    armourer.strew();
}

impl<'a> Armourer<'a> {
    /// Lowest for where the crew are most often found: at a post, where one starts, before a door, and in a corridor.
    fn rank(&self, cell: Cell) -> u8 {
        match self.deck.occupants[cell] {
            Some(Occupant::Droid(kind)) if is_posted(kind, self.rules) => 0,
            Some(Occupant::Droid(_)) => 1,
            _ if cell.sides().iter().any(|&side| self.deck.tile(side) == Tile::Door) => 2,
            _ if self.deck.zones[cell] == Zone::Corridor => 3,
            _ => 4,
        }
    }

    /// The floor among `tiles` that a hazard may be aimed at, the busiest first.
    fn targets(&mut self, mut tiles: Vec<Cell>) -> Vec<Cell> {
        tiles.retain(|&cell| self.deck.tiles[cell] == Tile::Floor && !self.is_spared[cell]);
        self.rng.shuffle(&mut tiles);
        tiles.sort_by_cached_key(|&cell| self.rank(cell));
        tiles
    }

    /// Puts one of `hazards` that suits the place and fits it. Returns the tiles of its fixtures.
    fn put_one_of(&mut self, hazards: &'a [Hazard], target: Cell) -> Option<Vec<Cell>> {
        let look = match self.deck.zones[target] {
            Zone::Room(_, look) | Zone::Piece(_, look) => look,
            Zone::Corridor => Look::Plain,
        };
        let mut untried: Vec<_> =
            hazards.iter().filter(|hazard| hazard.looks.is_empty() || hazard.looks.contains(&look)).collect();
        loop {
            let odds = untried.iter().enumerate().map(|(at, hazard)| (at, hazard.odds.into()));
            let chosen = self.rng.pick_weighted(odds)?;
            if let Some(sites) = self.put(untried.swap_remove(chosen), target) {
                return Some(sites);
            }
        }
    }

    fn strew(&mut self) {
        let floor =
            Walk::everywhere(self.deck.entry().expect("a valid deck has an entry"), self.deck, self.rules);
        let mut is_served = self.deck.tiles.like(false);
        for target in self.targets(floor.tiles) {
            if is_served[target] && self.rank(target) > 0 {
                continue;
            }
            // A place where nothing fits is given up together with its neighbours.
            let is_armed = self.put_one_of(&self.figures.strewn, target).is_some();
            let steps = if is_armed { self.figures.spacing_steps } else { 1 };
            for cell in Walk::within(steps, target, self.deck, self.rules).tiles {
                is_served[cell] = true;
            }
        }
    }

    fn wire_terminals(&mut self) {
        let mut aimed_at = Vec::new();
        for terminal in self.deck.fixtures_with(FixtureRole::Terminal, self.rules) {
            if !self.rng.chance(self.figures.wired_pct.0) {
                continue;
            }
            let walk = Walk::within(self.figures.wire_steps, terminal, self.deck, self.rules);
            let is_clear_of_it = |&cell: &Cell| walk.steps_to(cell) >= Some(NEAREST_WIRED_STEPS);
            let targets = self.targets(walk.tiles.iter().copied().filter(is_clear_of_it).collect());
            let mut wanted = self.figures.per_terminal.draw(self.rng) as usize;
            let mut tries = wanted * WIRED_TRIES;
            for target in targets {
                if wanted == 0 || tries == 0 {
                    break;
                }
                if aimed_at.iter().any(|&other| target.steps_to(other) <= WIRED_GAP_STEPS) {
                    continue;
                }
                tries -= 1;
                let Some(sites) = self.put_one_of(&self.figures.wired, target) else { continue };
                self.wire(terminal, &sites, self.figures.wire_steps);
                aimed_at.push(target);
                wanted -= 1;
            }
        }
    }
}
