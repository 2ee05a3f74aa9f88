//! Roaming the deck with no droid to deal with: following leads, looting, and looking for Charge.

use std::collections::BTreeSet;

use super::navigator::{Goal, Navigator, steer};
use super::teamwork;
use super::travel::{is_escaping, must_be_defeated, wants_core};
use crate::deck::Tile;
use crate::math::{Angle, Cell, Fx, Rng, Vec2, ratio};
use crate::rules::{Boon, FixtureRole, Utility};
use crate::sim::{Bearing, Command, Contact, Hand, Input, Kind, Usable, View};

/// How far it goes out of its way for a container.
const DETOUR: Fx = ratio(6, 1);
/// With less Charge than this, it goes to drain a core.
const LOW_CHARGE_KJ: u32 = 120;
/// It gives up on an errand after this long, and a little more for each step to the site.
const ERRAND_TICKS: u32 = 150;
const ERRAND_TICKS_PER_STEP: u32 = 30;

pub struct Explorer {
    pub navigator: Navigator,
    /// Where it last saw a droid, or else a place that it has chosen to look at again.
    pub lead: Option<Cell>,
    /// The tiles of the things that it has been to, or has given up on.
    visited: BTreeSet<(Option<(u16, u8)>, Cell)>,
    /// The core, container or pickup that it is going to, and the tick at which it will give up.
    errand: Option<(Cell, u32)>,
    /// The station and the deck that it is on.
    place: Option<(u16, u8)>,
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
        Self {
            navigator: Navigator::new(rng),
            lead: None,
            visited: BTreeSet::new(),
            errand: None,
            place: None,
        }
    }

    /// Forgets what belonged to the last deck, if this is another.
    pub fn notice_change_of_deck(&mut self, view: &View) {
        if self.place != view.place() {
            self.place = view.place();
            self.lead = None;
            self.errand = None;
            self.navigator.forget();
        }
    }

    /// If the droid must be dealt with, it will be looked for where it was last seen.
    pub fn follow(&mut self, droid: &Contact, view: &View) {
        if must_be_defeated(droid, view) {
            self.lead = Some(droid.body.pos.cell());
        }
    }

    fn has_visited(&self, cell: Cell) -> bool {
        self.visited.contains(&(self.place, cell))
    }

    pub fn roam(&mut self, view: &View) -> Input {
        let rescue = teamwork::rescue_site(view).filter(|_| !is_escaping(view));
        let travel = rescue.and_then(|site| self.navigator.direction_to(Goal::Near(site), view));
        // Once it has voted for a warp, it waits for the other players.
        if travel.is_none() && view.vote.is_some() {
            return Input::default();
        }
        let travel = travel.or_else(|| self.run_errand(view)).or_else(|| self.follow_lead(view));
        let wanted = view.usables.iter().find(|usable| match usable {
            Usable::Core(_) => view.voyage.is_none() && needs_charge(view),
            Usable::Jammed(_) => !is_escaping(view),
            _ => false,
        });
        Input {
            command: wanted.and_then(|usable| usable.thing()).map(Command::Operate),
            ..steer(view, travel, travel)
        }
    }

    /// Goes where it has not been, to see who is there. `None` if it has been everywhere.
    pub fn search(&mut self, view: &View) -> Option<Input> {
        let nearest = view.blips.iter().copied().chain(view.trails.iter().map(|trail| trail.pos));
        let unmet =
            nearest.filter(|pos| view.chart[pos.cell()].is_none()).min_by_key(|&pos| view.distance_to(pos));
        let travel = unmet.and_then(|pos| self.navigator.direction_to(Goal::Near(pos.cell()), view));
        let travel = travel.or_else(|| self.navigator.direction_to(Goal::Unexplored, view))?;
        Some(steer(view, Some(travel), Some(travel)))
    }

    fn run_errand(&mut self, view: &View) -> Option<Angle> {
        let deadline = |site: Cell| {
            view.tick + ERRAND_TICKS + ERRAND_TICKS_PER_STEP * site.steps_to(view.body.pos.cell()) as u32
        };
        self.errand = self.errand.or_else(|| self.next_errand(view).map(|site| (site, deadline(site))));
        let (site, deadline) = self.errand?;
        let travel = self.navigator.direction_to(Goal::Near(site), view);
        // No errand is worth tripping a set piece for.
        let travel = travel.filter(|_| view.tick < deadline && !self.navigator.is_risky());
        if travel.is_none() {
            self.visited.insert((self.place, site));
            self.errand = None;
        }
        travel
    }

    fn next_errand(&self, view: &View) -> Option<Cell> {
        let rules = &view.rules;
        if is_escaping(view) {
            return None;
        }
        if needs_charge(view) {
            let cores = view.chart.iter().filter(|(_, charted)| {
                charted
                    .and_then(|charted| charted.obstacle)
                    .is_some_and(|kind| rules[kind].role == FixtureRole::Core)
            });
            let cores = cores.map(|(cell, _)| cell).filter(|cell| !self.has_visited(*cell));
            if let Some(core) = cores.min_by_key(|core| core.steps_to(view.body.pos.cell())) {
                return Some(core);
            }
        }
        let has_order = utility_slot(view, |utility| matches!(utility, Utility::Order(_))).is_some();
        let is_worth_a_look = |contact: &&Contact| match contact.kind {
            Kind::Fixture(kind) if rules[kind].role == FixtureRole::Terminal => {
                has_order && !contact.is_spent
            }
            Kind::Fixture(kind) => match rules[kind].boon {
                Some(Boon::FullRepair | Boon::Repair { .. }) => {
                    view.rig.chassis < rules.build(view.rig.kind).chassis.integrity
                }
                boon => boon.is_some() || rules[kind].role.is_container(),
            },
            kind => kind == Kind::Wreck(None),
        };
        let near = view
            .contacts
            .iter()
            .filter(is_worth_a_look)
            .filter(|contact| contact.body.pos.is_within(DETOUR, view.body.pos));
        near.map(|contact| contact.body.pos.cell()).find(|cell| !self.has_visited(*cell))
    }

    fn follow_lead(&mut self, view: &View) -> Option<Angle> {
        // It keeps to one lead until it gets there, or it would dither between two droids.
        let revealed = view.revealed.iter().min_by_key(|&&pos| view.distance_to(pos));
        self.lead = view.waypoint.map(Vec2::cell).or(self.lead).or(revealed.map(|pos| pos.cell()));
        // A place that it has merely chosen to look at again is not worth forcing a door for.
        let goal = if view.waypoint.is_some() || revealed.is_some() { Goal::ByForce } else { Goal::Near };
        let travel = self.lead.and_then(|cell| self.navigator.direction_to(goal(cell), view));
        let travel = travel.or_else(|| {
            self.lead = None;
            self.navigator.direction_to(Goal::Unexplored, view)
        });
        if travel.is_none() && revealed.is_none() {
            self.lead = Some(self.navigator.anywhere(&view.chart));
        }
        travel
    }

    /// Clears debris from its way, and shoots at or forces a door that is shut across it.
    pub fn force_doors(&self, input: Input, view: &View) -> Input {
        let in_the_way = view.usables.iter().find_map(|usable| match *usable {
            Usable::LockedDoor(cell)
                if view.chart[cell]?.tile == Tile::Door && self.navigator.leads_through(cell) =>
            {
                Some(cell)
            }
            Usable::WeldedDoor(cell) if self.navigator.leads_through(cell) => Some(cell),
            _ => None,
        });
        let barrier = view.usables.iter().find_map(|usable| match *usable {
            Usable::Barrier(id) if self.navigator.leads_through(view.contact(id)?.body.pos.cell()) => {
                Some(Command::Operate(id))
            }
            _ => None,
        });
        // Where bodies are weak, forcing a door is quicker than shooting it.
        let forces = view.rig.output.weapon.is_none() || view.rules.tuning.ladder.is_some();
        let force = in_the_way
            .filter(|&door| forces && view.usables[0].barred_door() == Some(door))
            .map(|_| Command::Use);
        let class_door = self.navigator.class_door_ahead(view).map(Usable::ClassDoor);
        let force =
            force.or(class_door.filter(|door| view.usables.first() == Some(door)).map(|_| Command::Use));
        Input {
            fire: in_the_way
                .filter(|_| force.is_none())
                .map(|door| Bearing::nearest(view.body.bearing_of(door.centre()))),
            command: input.command.or(barrier).or(force),
            ..input
        }
    }
}

fn needs_charge(view: &View) -> bool {
    view.voyage.as_ref().map_or(view.rig.charge_kj() < LOW_CHARGE_KJ, |status| wants_core(status, view))
}
