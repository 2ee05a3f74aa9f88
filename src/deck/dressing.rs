//! Makes a generated deck part of a station: its one core, its objective, its ducts and its encounter.
//!
//! Anything for which there is no site is left out. Nothing here cuts a path, except debris, which anyone can clear.

use super::density::guard_objective;
use super::furnish::{pick_fixture, walls_beside};
use super::walk::Walk;
use super::{Deck, Occupant, Tile, Zone};
use crate::math::{Cell, Rng};
use crate::rules::{Aim, Density, Encounter, FixtureRole, Rules};

/// What a station adds to one of its decks.
#[derive(Clone, Copy, Debug)]
pub struct Dressing {
    /// The station's aim, on the deck where it is met. That deck has the station's core.
    pub aim: Option<Aim>,
    pub ducts: u16,
    pub encounter: Option<Encounter>,
}

impl Dressing {
    pub(super) fn has_an_objective(self) -> bool {
        self.aim.is_some_and(|aim| aim != Aim::Clear)
    }
}

/// Returns the tile of the thing that the aim is about.
pub(super) fn dress(deck: &mut Deck, dressing: Dressing, rules: &Rules, rng: &mut Rng) -> Option<Cell> {
    let floor = deck.reachable_from(deck.entry().expect("a valid deck has an entry"), rules);
    let mut dresser = Dresser { deck, floor, rules, rng };
    dresser.thin_out_cores(dressing.aim.is_some());
    let fixture = |role| Some(Occupant::Fixture(rules.fixture_for(role)));
    let objective = match dressing.aim {
        Some(Aim::Steal) => dresser.place_objective(fixture(FixtureRole::Archive)),
        Some(Aim::Destroy) => {
            dresser.place_objective(rules.droid_named(&rules.campaign.target).map(Occupant::Droid))
        }
        Some(Aim::Drain | Aim::Command) => dresser.deck.fixtures_with(FixtureRole::Core, rules).pop(),
        Some(Aim::Clear) | None => None,
    };
    if let Some(density) = &rules.decks.density {
        if let Some(objective) = objective {
            guard_objective(dresser.deck, objective, density, rules);
        }
        dresser.place_safe_ducts(dressing.ducts, objective, density);
    } else {
        // A duct comes out near the objective, which makes it a short cut.
        let duct_pct = if dressing.aim.is_some() { FAR_PCT } else { NEAR_PCT };
        for _ in 0..dressing.ducts {
            dresser.place(fixture(FixtureRole::Duct), duct_pct);
        }
    }
    match dressing.encounter {
        Some(Encounter::Debris) => dresser.block_doors(),
        Some(Encounter::JammedVault) => dresser.place(fixture(FixtureRole::Safe), NEAR_PCT),
        Some(Encounter::Nanites) => dresser.place(fixture(FixtureRole::Growth), NEAR_PCT),
        Some(Encounter::Purge) | None => {}
    }
    objective
}

/// How far from the entry something goes, as the share of the floor that is nearer than it. Its site is drawn from the
/// next quarter of the floor.
const NEAR_PCT: usize = 15;
const FAR_PCT: usize = 70;
/// A duct that must be safe is drawn from so many of the best sites.
const DUCT_CHOICES: usize = 20;

struct Dresser<'a> {
    deck: &'a mut Deck,
    /// Nearest the entry first.
    floor: Vec<Cell>,
    rules: &'a Rules,
    rng: &'a mut Rng,
}

impl Dresser<'_> {
    /// Turns cores into decoration. One that is kept is the furthest from the entry.
    fn thin_out_cores(&mut self, keeps_one: bool) {
        let mut cores = self.deck.fixtures_with(FixtureRole::Core, self.rules);
        cores.sort_by_cached_key(|core| self.floor.iter().position(|cell| cell.steps_to(*core) == 1));
        if keeps_one {
            cores.pop();
        }
        for core in cores {
            self.deck.occupants[core] = pick_fixture(FixtureRole::Decoration, self.rules, self.rng);
        }
    }

    fn place(&mut self, occupant: Option<Occupant>, from_pct: usize) {
        if let Some(site) = self.draw_site(from_pct, |_| true).or_else(|| self.furthest_site()) {
            self.deck.occupants[site] = occupant;
        }
    }

    /// Each comes out beyond the reach of every guard, and as near the objective as it may, which makes it a short cut.
    /// On a deck with no objective it is a short walk from the entry.
    fn place_safe_ducts(&mut self, count: u16, objective: Option<Cell>, density: &Density) {
        let (deck, rules) = (&mut *self.deck, self.rules);
        let is_guarded = deck.within_reach_of(&deck.posts(rules), density, rules);
        let mut sites = match objective {
            Some(objective) => {
                let (walk, least) =
                    (Walk::everywhere(objective, deck, rules), deck.least_objective_steps(density, rules));
                walk.tiles.iter().copied().filter(|&cell| walk.steps_to(cell) > Some(least)).collect()
            }
            None => self.floor[self.floor.len() * NEAR_PCT / 100..].to_vec(),
        };
        sites.retain(|&cell| {
            !is_guarded[cell] && walls_beside(deck, cell) == 1 && !deck.is_by_a_piece(cell, rules)
        });
        for _ in 0..count {
            let (landings, gap) = (deck.landings(rules), i32::from(rules.decks.lift_gap_steps));
            let suitable = sites.iter().filter(|&&cell| {
                landings.iter().all(|landing| landing.steps_to(cell) >= gap)
                    && deck.can_be_filled(cell, rules)
            });
            if let Some(&site) = self.rng.pick(suitable.take(DUCT_CHOICES)) {
                deck.occupants[site] = Some(Occupant::Fixture(rules.fixture_for(FixtureRole::Duct)));
            }
        }
    }

    fn place_objective(&mut self, occupant: Option<Occupant>) -> Option<Cell> {
        let far = self.rules.decks.density.as_ref().and_then(|density| self.draw_far_site(density));
        let site = far
            .or_else(|| self.draw_site_to_shut_in())
            .or_else(|| self.draw_site(FAR_PCT, |_| true))
            .or_else(|| self.furthest_site())?;
        self.deck.occupants[site] = occupant;
        Some(site)
    }

    /// One in a room, where doors have classes.
    fn draw_site_to_shut_in(&mut self) -> Option<Cell> {
        self.rules.tuning.ladder.as_ref()?;
        self.draw_site(FAR_PCT, |zone| zone != Zone::Corridor)
    }

    /// One by the wall of a room, as far from the entry as the objective must be.
    fn draw_far_site(&mut self, density: &Density) -> Option<Cell> {
        let (deck, rules) = (&*self.deck, self.rules);
        let (walk, least) =
            (Walk::everywhere(self.floor[0], deck, rules), deck.least_objective_steps(density, rules));
        let mut sites = self.floor[self.floor.len() * FAR_PCT / 100..].to_vec();
        sites.retain(|&cell| {
            walk.steps_to(cell) > Some(least)
                && deck.zones[cell] != Zone::Corridor
                && walls_beside(deck, cell) == 1
                && deck.can_be_filled(cell, rules)
        });
        self.rng.pick(sites.into_iter())
    }

    /// One by a wall.
    fn draw_site(&mut self, from_pct: usize, suits: fn(Zone) -> bool) -> Option<Cell> {
        let (deck, at) = (&*self.deck, |percent| self.floor.len() * percent / 100);
        let stretch = self.floor[at(from_pct)..at(from_pct + 25)].iter().copied();
        self.rng.pick(stretch.filter(|&cell| {
            deck.can_be_filled(cell, self.rules) && walls_beside(deck, cell) == 1 && suits(deck.zones[cell])
        }))
    }

    fn furthest_site(&self) -> Option<Cell> {
        self.floor.iter().copied().rfind(|&cell| self.deck.can_be_filled(cell, self.rules))
    }

    /// Piles debris in front of doors, or on a deck with none, in gaps between walls.
    fn block_doors(&mut self) {
        let deck = &*self.deck;
        let bare = self.floor[self.floor.len() * NEAR_PCT / 200..]
            .iter()
            .copied()
            .filter(|&cell| deck.is_bare(cell));
        let mut sites: Vec<Cell> = bare
            .clone()
            .filter(|cell| cell.sides().iter().any(|&side| deck.tile(side) == Tile::Door))
            .collect();
        if sites.is_empty() {
            sites.extend(bare.filter(|&cell| deck.door_span(cell).is_some()));
        }
        self.rng.shuffle(&mut sites);
        for site in sites.into_iter().take(self.rules.campaign.encounters.debris_piles.into()) {
            self.deck.occupants[site] = Some(Occupant::Fixture(self.rules.fixture_for(FixtureRole::Debris)));
        }
    }
}
