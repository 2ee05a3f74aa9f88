//! What makes a deck worth crossing: a far and guarded objective, safe landings, and few containers that are all worth it.

use std::collections::BTreeMap;

use super::walk::Walk;
use super::{Deck, Flaw, Occupant, Zone};
use crate::math::{Cell, Grid, Rng};
use crate::rules::{Density, DroidKind, Duty, FixtureRole, Rules};
use crate::work::{self, Task};

/// How many steps from the objective its guard stands, if it can, and at most.
const POST_STEPS: u16 = 3;
const FURTHEST_POST_STEPS: u16 = 6;

/// Whether a droid of this kind stays where it starts.
pub(super) fn is_posted(kind: DroidKind, rules: &Rules) -> bool {
    matches!(rules[kind].duty, Duty::Guard | Duty::Gate | Duty::Stand)
}

impl Deck {
    /// Where players arrive: the entry, the lifts and the ducts.
    pub(super) fn landings(&self, rules: &Rules) -> Vec<Cell> {
        let is_a_landing = |occupant| match occupant {
            Occupant::Entry | Occupant::Exit => true,
            Occupant::Fixture(kind) => rules[kind].role.leads_off_the_deck(),
            Occupant::Key | Occupant::Droid(_) => false,
        };
        self.occupied().filter(|&(_, occupant)| is_a_landing(occupant)).map(|(cell, _)| cell).collect()
    }

    pub(super) fn posts(&self, rules: &Rules) -> Vec<Cell> {
        let has_a_post = |occupant| matches!(occupant, Occupant::Droid(kind) if is_posted(kind, rules));
        self.occupied().filter(|&(_, occupant)| has_a_post(occupant)).map(|(cell, _)| cell).collect()
    }

    /// The tiles that are within a guard's reach of any of `places`, on foot or by sight.
    pub(super) fn within_reach_of(&self, places: &[Cell], density: &Density, rules: &Rules) -> Grid<bool> {
        let sight = rules.tuning.threat.sight_cm.tiles();
        let mut is_near = self.tiles.like(false);
        for &place in places {
            for cell in Walk::within(density.guard_reach_steps, place, self, rules).tiles {
                is_near[cell] = true;
            }
            for cell in place.around(sight.to_num()).filter(|&cell| self.tile(cell).is_walkable()) {
                is_near[cell] = is_near[cell]
                    || place.centre().is_within(sight, cell.centre()) && self.has_a_view(place, cell);
            }
        }
        is_near
    }

    /// The fewest steps that may lie between the objective and a landing. The deck's longest walk is taken to be
    /// the longest from the tile that is furthest from the entry.
    pub(super) fn least_objective_steps(&self, density: &Density, rules: &Rules) -> u16 {
        let from_entry = Walk::everywhere(self.entry().expect("a valid deck has an entry"), self, rules);
        let (_, longest) = Walk::everywhere(from_entry.furthest().0, self, rules).furthest();
        (u32::from(longest) * u32::from(density.objective_walk_pct.0)).div_ceil(100) as u16
    }

    /// What the validator asks of a station's deck besides, under rules with a `density`.
    pub(super) fn check_density(&self, objective: Option<Cell>, rules: &Rules) -> Result<(), Flaw> {
        let Some(density) = &rules.decks.density else { return Ok(()) };
        let landings = self.landings(rules);
        let is_near_a_landing = self.within_reach_of(&landings, density, rules);
        if let Some(post) = self.posts(rules).into_iter().find(|&post| is_near_a_landing[post]) {
            return Err(Flaw::GuardAtLanding(post));
        }
        if let Some(&landing) = landings.iter().find(|&&landing| self.is_by_a_piece(landing, rules)) {
            return Err(Flaw::LandingByAPiece(landing));
        }
        let Some(objective) = objective else { return Ok(()) };
        let (walk, least) =
            (Walk::everywhere(objective, self, rules), self.least_objective_steps(density, rules));
        for landing in landings {
            if walk.steps_to(landing).ok_or(Flaw::Unreachable(objective))? < least {
                return Err(Flaw::ObjectiveNear(landing));
            }
        }
        if self.is_guarded(objective, density, rules) { Ok(()) } else { Err(Flaw::Unguarded(objective)) }
    }

    fn is_guarded(&self, objective: Cell, density: &Density, rules: &Rules) -> bool {
        let guards = [rules.droid_named(&density.guard), Some(rules.finale_guard())];
        Walk::within(FURTHEST_POST_STEPS, objective, self, rules).tiles[1..].iter().any(|&cell| {
            matches!(self.occupants[cell], Some(Occupant::Droid(kind)) if guards.contains(&Some(kind)))
        })
    }
}

/// Posts a guard in view of the objective, on the side from which an intruder comes. It is taken from the crew, if
/// they have one of its kind.
pub(super) fn guard_objective(
    deck: &mut Deck,
    objective: Cell,
    density: &Density,
    rules: &Rules,
) -> Option<()> {
    if deck.is_guarded(objective, density, rules) {
        return Some(());
    }
    let guard = Occupant::Droid(rules.droid_named(&density.guard)?);
    let walk = Walk::within(FURTHEST_POST_STEPS, objective, deck, rules);
    let from_entry = Walk::everywhere(deck.entry()?, deck, rules);
    let sites = walk.tiles.iter().copied().filter(|&cell| deck.is_bare(cell));
    let post = sites.min_by_key(|&cell| {
        let is_astray = !deck.has_a_view(cell, objective) || deck.zones[cell] != deck.zones[objective];
        let off_by = walk.steps_to(cell).map(|steps| steps.abs_diff(POST_STEPS));
        (is_astray, !deck.can_be_filled(cell, rules), off_by, from_entry.steps_to(cell))
    })?;
    let relieved =
        deck.cells_with(guard).filter(|&cell| cell != objective).min_by_key(|cell| cell.steps_to(post));
    if let Some(cell) = relieved {
        deck.occupants[cell] = None;
    }
    deck.occupants[post] = Some(guard);
    Some(())
}

/// Keeps the containers that lie furthest from the entry and from each other, so that no part of the deck is bare.
pub(super) fn thin_out_containers(deck: &mut Deck, density: &Density, rules: &Rules, rng: &mut Rng) {
    let floor = Walk::everywhere(deck.entry().expect("a valid deck has an entry"), deck, rules);
    let mut spare: Vec<(Cell, i32)> =
        deck.fixtures_with(FixtureRole::Container, rules).into_iter().map(|cell| (cell, i32::MAX)).collect();
    let keep_away_from = |place: Cell, spare: &mut Vec<(Cell, i32)>| {
        work::count(Task::Scan, 2 * spare.len());
        for (cell, gap) in spare {
            *gap = cell.steps_to(place).min(*gap);
        }
    };
    keep_away_from(floor.tiles[0], &mut spare);
    for _ in 0..floor.tiles.len().div_ceil(density.floor_per_container.into()) {
        let in_reach = (0..spare.len()).filter(|&at| floor.steps_up_to(spare[at].0).is_some());
        let Some(furthest) = in_reach.max_by_key(|&at| spare[at].1) else { break };
        keep_away_from(spare.swap_remove(furthest).0, &mut spare);
    }

    let mut stand_ins = BTreeMap::<Zone, _>::new();
    for (cell, _) in spare {
        let stand_in = stand_ins.entry(deck.zones[cell]).or_insert_with(|| {
            let id = rng.pick_weighted(density.stand_ins.iter().map(|(id, odds)| (id, (*odds).into())))?;
            rules.fixture_named(id)
        });
        deck.occupants[cell] = stand_in.map(Occupant::Fixture);
    }
}
