//! Finds the tiles for a hazard's fixtures, its pool and its wires.

use crate::deck::walk::Walk;
use crate::deck::{Deck, Occupant, Tile};
use crate::math::{Cell, Grid, Rng};
use crate::rules::{DeviceWork, FixtureKind, Hazard, Hazards, Rules};

/// A fixture is this near the place that it is aimed at, which is as far as a spill reaches.
const SITE_STEPS: u16 = 3;
/// Nothing that bursts or burns is put this near the objective, which it could ruin.
const OBJECTIVE_GAP: i32 = 4;
/// A wire may be this much longer than the way to its hazard's target, to get round what has been put there since.
const WIRE_SLACK_STEPS: u16 = 20;

pub(super) struct Armourer<'a> {
    pub deck: &'a mut Deck,
    pub figures: &'a Hazards,
    pub rules: &'a Rules,
    pub rng: &'a mut Rng,
    /// The tiles round the landings, and the halls of set pieces.
    pub is_spared: Grid<bool>,
    objective: Option<Cell>,
    pools_left: u16,
}

impl<'a> Armourer<'a> {
    pub fn new(
        deck: &'a mut Deck,
        objective: Option<Cell>,
        figures: &'a Hazards,
        rules: &'a Rules,
        rng: &'a mut Rng,
    ) -> Self {
        let mut is_spared = deck.tiles.map(|cell, _| deck.is_in_a_hall(cell));
        for landing in deck.landings(rules) {
            for cell in Walk::within(figures.clear_steps, landing, deck, rules).tiles {
                is_spared[cell] = true;
            }
        }
        Self { deck, figures, rules, rng, is_spared, objective, pools_left: figures.most_pools }
    }

    /// All of the hazard is put near `target`, or none of it. Returns the tiles of its fixtures.
    pub fn put(&mut self, hazard: &Hazard, target: Cell) -> Option<Vec<Cell>> {
        if hazard.pool.is_some() && self.pools_left == 0 {
            return None;
        }
        let mut near = Walk::within(SITE_STEPS, target, self.deck, self.rules).tiles;
        // A shut door would keep a spill from its target.
        near.retain(|&cell| self.deck.has_a_view(cell, target));
        let by_walls = hazard.by_walls.iter().map(|id| (id, true));
        let mut sites = Vec::new();
        let mut pool = Vec::new();
        for (id, is_by_a_wall) in by_walls.chain(hazard.in_the_open.iter().map(|id| (id, false))) {
            let kind = self.rules.fixture_named(id).expect("validation found each fixture of a hazard");
            let needs_a_pool = hazard.pool.is_some() && sites.is_empty();
            let is_clear_of_the_pool = |cell: Cell| !cell.around(1).any(|near| pool.contains(&near));
            let site = near.iter().copied().find(|&cell| {
                self.suits(kind, cell, is_by_a_wall)
                    && sites.first().is_none_or(|&first| cell.steps_to(first) <= i32::from(SITE_STEPS))
                    && (!self.rules[kind].role.blocks() || is_clear_of_the_pool(cell))
                    && (!needs_a_pool || self.pool_round(cell).is_some())
            });
            let Some(site) = site else {
                self.take_back(&sites);
                return None;
            };
            if needs_a_pool {
                pool = self.pool_round(site).expect("the site was chosen for it");
            }
            self.fix(kind, site);
            sites.push(site);
        }
        if let Some(field) = &hazard.pool {
            self.deck.pools.extend(pool.into_iter().map(|cell| (cell, self.rules.field(field))));
            self.pools_left -= 1;
        }
        Some(sites)
    }

    pub fn fix(&mut self, kind: FixtureKind, site: Cell) {
        self.deck.occupants[site] = Some(Occupant::Fixture(kind));
        if self.rules.opens_the_hull(kind)
            && let Some(outward) = self.deck.way_to_space(site)
        {
            self.deck.facings.insert(site, (-outward).corner().angle());
        }
    }

    pub fn take_back(&mut self, sites: &[Cell]) {
        for site in sites {
            self.deck.occupants[*site] = None;
            self.deck.facings.remove(site);
        }
    }

    pub fn suits(&self, kind: FixtureKind, cell: Cell, is_by_a_wall: bool) -> bool {
        let (deck, spec) = (&*self.deck, &self.rules[kind]);
        let is_beside = |tile| cell.sides().iter().any(|&side| deck.tile(side) == tile);
        let is_round = |tile| cell.ring().iter().any(|&near| deck.tile(near) == tile);
        let is_a_gate = spec.device.as_ref().is_some_and(|device| matches!(device.work, DeviceWork::Gate));
        let is_near_the_objective = || {
            self.objective.is_some_and(|objective| cell.around(OBJECTIVE_GAP).any(|near| near == objective))
        };
        deck.is_bare(cell)
            && !self.is_spared[cell]
            && !deck.pools.contains_key(&cell)
            && (!is_by_a_wall || (is_beside(Tile::Wall) || is_beside(Tile::Hull)) && !is_beside(Tile::Window))
            && (!self.rules.opens_the_hull(kind) || deck.way_to_space(cell).is_some())
            && (!is_a_gate || is_round(Tile::Door) && !is_round(Tile::LockedDoor))
            && !(self.is_violent(kind) && is_near_the_objective())
            && (!spec.role.blocks() || self.can_be_blocked(cell))
    }

    /// The crew must still get by with dry feet.
    fn can_be_blocked(&self, cell: Cell) -> bool {
        self.deck.can_be_filled(cell, self.rules)
            && !cell.ring().iter().any(|near| self.deck.pools.contains_key(near))
    }

    /// Whether it can destroy a machine.
    fn is_violent(&self, kind: FixtureKind) -> bool {
        let burns = |work: &DeviceWork| matches!(work, DeviceWork::Pour(spill) if self.rules[self.rules.field(&spill.field)].attack > 0);
        self.rules[kind].blast.is_some() || self.rules[kind].device.iter().any(|device| burns(&device.work))
    }

    /// The floor round `middle`, if the crew, who keep out of pools, can go round it.
    fn pool_round(&self, middle: Cell) -> Option<Vec<Cell>> {
        let deck = &*self.deck;
        let is_open = |cell| deck.tile(cell) == Tile::Floor && !deck.is_obstructed(cell, self.rules);
        let is_in_the_way = |cell: Cell| {
            deck.tile(cell).is_door()
                || deck.pools.contains_key(&cell)
                || self.is_spared.get(cell) == Some(true)
        };
        // Clockwise, the tiles that touch the pool.
        let rim: Vec<bool> = (Cell::SIDES.into_iter())
            .flat_map(|side| (-2..2).map(move |along| middle + side * 2 + side.right() * along))
            .map(is_open)
            .collect();
        let arcs = (0..rim.len()).filter(|&at| rim[at] && !rim[(at + 1) % rim.len()]).count();
        let is_taken =
            |cell| matches!(deck.occupants.get(cell), Some(Some(Occupant::Droid(_) | Occupant::Key)));
        let pool: Vec<Cell> =
            middle.around(1).filter(|&cell| is_open(cell) && deck.has_a_view(cell, middle)).collect();
        let fits = arcs <= 1 && !middle.around(2).any(is_in_the_way) && !middle.around(1).any(is_taken);
        fits.then_some(pool)
    }

    /// Lays a wire from `trigger` to each device on `sites`, which are about `steps` away at most.
    pub fn wire(&mut self, trigger: Cell, sites: &[Cell], steps: u16) {
        let walk = Walk::within(steps + WIRE_SLACK_STEPS, trigger, self.deck, self.rules);
        for &site in sites {
            if matches!(self.deck.occupants[site], Some(Occupant::Fixture(kind)) if self.rules[kind].device.is_some())
            {
                self.deck.wires.extend(walk.way_to(site));
            }
        }
    }
}

impl Deck {
    /// The step from `cell` to a wall of hull that has space behind it.
    pub(in crate::deck) fn way_to_space(&self, cell: Cell) -> Option<Cell> {
        let leads_out =
            |&step: &Cell| self.tile(cell + step) == Tile::Hull && self.tile(cell + step * 2) == Tile::Void;
        Cell::SIDES.into_iter().find(leads_out)
    }
}
