//! Roaming the deck with no droid to deal with: following leads, looting, and looking for Charge.

use std::collections::BTreeSet;

use super::navigator::{Goal, Navigator, steer};
use crate::deck::Tile;
use crate::math::{Angle, Cell, Fx, Rng, ratio};
use crate::rules::{FixtureRole, Utility};
use crate::sim::{Bearing, Command, Contact, Hand, Input, Kind, Usable, View};

/// How far it goes out of its way for a container.
const DETOUR: Fx = ratio(6, 1);
/// With less Charge than this, it goes to drain a core.
const HUNGRY_KJ: u32 = 120;

pub struct Explorer {
    pub navigator: Navigator,
    /// Where it last saw a droid, or else a place that it has chosen to look at again.
    pub lead: Option<Cell>,
    /// The tiles of the things that it has been to, or has given up on.
    visited: BTreeSet<Cell>,
    errand: Option<Cell>,
}

/// The slot of the first utility card in the hand that suits.
pub fn utility_slot(view: &View, suits: impl Fn(Utility) -> bool) -> Option<u8> {
    view.cards
        .hand(Hand::Utility, &view.rules)
        .position(|card| view.rules[card].utility().is_some_and(&suits))
        .map(|slot| slot as u8)
}

impl Explorer {
    pub fn new(rng: Rng) -> Self {
        Self { navigator: Navigator::new(rng), lead: None, visited: BTreeSet::new(), errand: None }
    }

    pub fn roam(&mut self, view: &View) -> Input {
        let travel = self.run_errand(view).or_else(|| self.follow_lead(view));
        let is_hungry = view.rig.charge_kj() < HUNGRY_KJ;
        let drain =
            (is_hungry && matches!(view.usables.first(), Some(Usable::Core(_)))).then_some(Command::Use);
        Input { command: drain, ..steer(view, travel, travel) }
    }

    fn run_errand(&mut self, view: &View) -> Option<Angle> {
        self.errand = self.errand.or_else(|| self.next_errand(view));
        let site = self.errand?;
        let travel = self.navigator.direction_to(Goal::Near(site), view);
        if travel.is_none() {
            self.visited.insert(site);
            self.errand = None;
        }
        travel
    }

    fn next_errand(&self, view: &View) -> Option<Cell> {
        let rules = &view.rules;
        if view.rig.charge_kj() < HUNGRY_KJ {
            let cores = view.chart.iter().filter(|(_, charted)| {
                charted
                    .and_then(|charted| charted.obstacle)
                    .is_some_and(|kind| rules[kind].role == FixtureRole::Core)
            });
            let cores = cores.map(|(cell, _)| cell).filter(|cell| !self.visited.contains(cell));
            if let Some(core) = cores.min_by_key(|core| core.steps_to(view.body.pos.cell())) {
                return Some(core);
            }
        }
        let has_order = utility_slot(view, |utility| matches!(utility, Utility::Order(_))).is_some();
        let is_worth_a_look = |contact: &&Contact| match contact.kind {
            Kind::Fixture(kind) if rules[kind].role == FixtureRole::Terminal => {
                has_order && !contact.is_spent
            }
            Kind::Fixture(kind) => rules[kind].role.is_container(),
            kind => kind == Kind::Wreck(None),
        };
        let near = view
            .contacts
            .iter()
            .filter(is_worth_a_look)
            .filter(|contact| contact.body.pos.is_within(DETOUR, view.body.pos));
        near.map(|contact| contact.body.pos.cell()).find(|cell| !self.visited.contains(cell))
    }

    fn follow_lead(&mut self, view: &View) -> Option<Angle> {
        // It keeps to one lead until it gets there, or it would dither between two droids.
        let revealed = view.revealed.iter().min_by_key(|&&pos| view.distance_to(pos));
        self.lead = self.lead.or(revealed.map(|pos| pos.cell()));
        let travel = self.lead.and_then(|cell| self.navigator.direction_to(Goal::Near(cell), view));
        let travel = travel.or_else(|| {
            self.lead = None;
            self.navigator.direction_to(Goal::Unexplored, view)
        });
        if travel.is_none() && revealed.is_none() {
            self.lead = Some(self.navigator.anywhere(&view.chart));
        }
        travel
    }

    /// Shoots at a door that a lockdown has shut across its way.
    pub fn force_doors(&self, input: Input, view: &View) -> Input {
        let in_the_way = view.usables.iter().find_map(|usable| match *usable {
            Usable::LockedDoor(cell)
                if view.chart[cell]?.tile == Tile::Door && self.navigator.leads_through(cell) =>
            {
                Some(cell)
            }
            _ => None,
        });
        Input { fire: in_the_way.map(|door| Bearing::nearest(view.body.bearing_of(door.centre()))), ..input }
    }
}
