//! Puts sensors round the objective, each wired to a device.

use super::sites::Armourer;
use crate::deck::Tile;
use crate::deck::walk::Walk;
use crate::math::{Cell, Grid};
use crate::rules::{Sensor, Watch};

/// How many steps from the objective a watch's sensor and its device are.
const NEAREST_STEPS: u16 = 2;
const FURTHEST_STEPS: u16 = 8;
/// In tiles. A longer beam would bar a thoroughfare to the crew.
const LONGEST_BEAM: i32 = 9;

impl Armourer<'_> {
    pub(super) fn watch_over(&mut self, objective: Cell) {
        let is_near_a_landing = match &self.rules.decks.density {
            Some(density) => self.deck.within_reach_of(&self.deck.landings(self.rules), density, self.rules),
            None => self.is_spared.clone(),
        };
        let mut unused: Vec<_> = self.figures.watches.iter().collect();
        let mut wanted = self.figures.per_objective.draw(self.rng);
        while wanted > 0
            && let Some(chosen) =
                self.rng.pick_weighted(unused.iter().enumerate().map(|(at, watch)| (at, watch.odds.into())))
        {
            wanted -= i32::from(
                self.put_watch(unused.swap_remove(chosen), objective, &is_near_a_landing).is_some(),
            );
        }
    }

    fn put_watch(&mut self, watch: &Watch, objective: Cell, is_near_a_landing: &Grid<bool>) -> Option<()> {
        let (trigger, device) =
            (self.rules.fixture_named(&watch.trigger)?, self.rules.fixture_named(&watch.device)?);
        let sensor = self.rules[trigger].trigger?;
        let walk = Walk::within(FURTHEST_STEPS, objective, self.deck, self.rules);
        let mut sites = walk.tiles.clone();
        sites.retain(|&cell| {
            walk.steps_to(cell) >= Some(NEAREST_STEPS)
                && !is_near_a_landing[cell]
                && self.deck.has_a_view(cell, objective)
        });
        self.rng.shuffle(&mut sites);
        let from_entry = Walk::everywhere(self.deck.entry()?, self.deck, self.rules);
        let way_in = from_entry.way_to(objective)?;

        let (post, facing) = sites.iter().find_map(|&cell| {
            let facing = match sensor {
                Sensor::Camera { .. } => Some(objective - cell),
                Sensor::Beam { .. } => self.beam_across(&way_in, cell),
                Sensor::Plate { .. } => way_in.contains(&cell).then_some(Cell::EAST),
            };
            let is_by_a_wall = !matches!(sensor, Sensor::Plate { .. });
            Some((cell, facing.filter(|_| self.suits(trigger, cell, is_by_a_wall))?))
        })?;
        let site = sites.into_iter().find(|&cell| {
            cell.steps_to(post) > 1 && self.suits(device, cell, true) && self.deck.has_a_view(cell, post)
        })?;
        self.fix(trigger, post);
        self.deck.facings.insert(post, facing.corner().angle());
        self.fix(device, site);
        self.wire(post, &[site], 2 * FURTHEST_STEPS);
        Some(())
    }

    /// The way that a beam at `start` would face to cross `way` from wall to wall, with nothing standing in it.
    fn beam_across(&self, way: &[Cell], start: Cell) -> Option<Cell> {
        let deck = &*self.deck;
        let is_solid = |cell| matches!(deck.tile(cell), Tile::Wall | Tile::Hull);
        Cell::SIDES.into_iter().filter(|&step| is_solid(start - step)).find(|&step| {
            let length =
                (0..LONGEST_BEAM).take_while(|&ahead| deck.is_bare(start + step * ahead)).count() as i32;
            is_solid(start + step * length) && (0..length).any(|ahead| way.contains(&(start + step * ahead)))
        })
    }
}
