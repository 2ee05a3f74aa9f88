//! What the crew do about fields, plates and beams: they go round them, run out of them, and clear them away.

use std::collections::BTreeMap;

use super::Task;
use super::steering::{Crewman, Headway};
use crate::math::{Cell, Fx, Vec2, ratio};
use crate::rules::{Caution, FieldKind, TICKS_PER_SECOND};
use crate::sim::fields::{self, Spillage};
use crate::sim::space::Through;
use crate::sim::{Blame, Side};
use crate::work::{self, Task as Work};

/// A way round, or out, is looked for within so many steps.
const LONGEST_DETOUR: usize = 14;
/// A droid clears a patch from this near, which is from outside it, and takes this long over each.
const MOP_REACH: Fx = ratio(8, 5);
const TICKS_PER_MOP: u32 = 15;
/// It stops this far short of a field that it always avoids.
const HARM_MARGIN: Fx = ratio(1, 5);

impl Crewman<'_> {
    fn caution_at(&self, cell: Cell) -> Caution {
        let square = self.space.terrain.square(cell);
        if square.fields.is_clear() && !square.is_rigged {
            return Caution::Never;
        }
        square.caution_for(self.rig.kind, self.rig.output.handling.hovers(), self.rules)
    }

    /// Whether it would not step there now. One that is already in something no better just goes on.
    pub fn shuns(&self, cell: Cell) -> bool {
        let caution = self.caution_at(cell);
        let is_careless = self.mind.target.is_some() || matches!(self.mind.task, Task::Sent { .. });
        let least = if is_careless { Caution::Always } else { Caution::AtPeace };
        caution >= least && caution > self.caution_at(self.me.pos.cell())
    }

    /// Returns whether it is running out of a field or being swept along by one, in which case it does nothing else.
    pub fn flees(&mut self) -> bool {
        let is_deadly = |cell| self.caution_at(cell) == Caution::Always;
        if !is_deadly(self.me.pos.cell()) || !self.rules.can_move(self.rig.kind) {
            return false;
        }
        if fields::drag_at(&self.me, &self.space.terrain, self.rules).is_some() {
            return true;
        }
        let way_out =
            self.local_path(|_| true, |cell| !is_deadly(cell)).and_then(|path| path.first().copied());
        let Some(step) = way_out else { return false };
        self.mind.route.goal = None;
        self.head_for((self.me.pos.cell() + Cell::RING[usize::from(step)]).centre(), Fx::ONE);
        true
    }

    /// Whatever it was doing, it stops at the edge of a field that it always avoids.
    pub fn keep_out_of_harm(&mut self) {
        if self.space.terrain.patches.is_empty() || self.intent.travel == Vec2::ZERO {
            return;
        }
        // The exact point takes a square root, so the tiles that it could be on are looked at first.
        let (here, Vec2 { x, y }) = (self.me.pos.cell(), self.intent.travel);
        let furthest = (self.me.pos + Vec2::new(x.signum(), y.signum()) * HARM_MARGIN).cell();
        let beside = [furthest, Cell::new(furthest.x, here.y), Cell::new(here.x, furthest.y)];
        if furthest == here || beside.iter().all(|&cell| self.caution_at(cell) != Caution::Always) {
            return;
        }
        let ahead = (self.me.pos + self.intent.travel.with_length(HARM_MARGIN)).cell();
        if self.caution_at(ahead) == Caution::Always && self.shuns(ahead) {
            self.intent.travel = Vec2::ZERO;
        }
    }

    /// For a route whose next tile it shuns: the steps to a later tile of the route, by a way that it does not.
    pub fn way_round(&self) -> Option<Vec<u8>> {
        let route = &self.mind.route;
        let steps = &route.steps[usize::from(route.steps_taken)..usize::from(route.steps_planned)];
        let later = steps.iter().scan(route.waypoint, |cell, &step| {
            *cell = *cell + Cell::RING[usize::from(step)];
            Some(*cell)
        });
        let (later, here) = (Vec::from_iter(later), self.me.pos.cell());
        self.local_path(|cell| !self.shuns(cell), |cell| cell != here && later.contains(&cell))
    }

    /// The shortest walk by sides to a tile that `is_goal`, as indices into [`Cell::RING`].
    fn local_path(
        &self,
        may_cross: impl Fn(Cell) -> bool,
        is_goal: impl Fn(Cell) -> bool,
    ) -> Option<Vec<u8>> {
        let (start, terrain) = (self.me.pos.cell(), &self.space.terrain);
        let mut came_by = BTreeMap::from([(start, 0)]);
        let mut front = vec![start];
        for _ in 0..LONGEST_DETOUR {
            work::count(Work::Lookup, 4 * front.len());
            for from in std::mem::take(&mut front) {
                for step in [0_u8, 2, 4, 6] {
                    let next = from + Cell::RING[usize::from(step)];
                    let square = terrain.square(next);
                    let is_open = square.is_walkable() && square.class <= self.rig.output.class;
                    if !is_open || came_by.contains_key(&next) || !may_cross(next) {
                        continue;
                    }
                    came_by.insert(next, step);
                    if is_goal(next) {
                        return Some(steps_back(next, start, &came_by));
                    }
                    front.push(next);
                }
            }
        }
        None
    }

    /// Returns whether it is at a patch that its kind clears, or on its way to one. It looks for one once a second.
    pub fn tends_fields(&mut self) -> bool {
        let turn = self.tick + self.me.id.0;
        if let Task::Mopping { site, field } = self.mind.task {
            if !self.space.terrain.square(site).fields.kinds().any(|kind| kind == field) {
                self.mind.task = self.nearest_mess().unwrap_or(Task::Choosing);
            } else if self.me.pos.is_within(MOP_REACH, site.centre()) {
                self.mop(site, field, turn);
            } else if self.walk_to(site, Fx::ONE) != Headway::OnTheWay {
                self.pause(self.body.heading, None);
            }
            return true;
        }
        let is_free = !matches!(self.mind.task, Task::Sent { .. });
        if turn.is_multiple_of(TICKS_PER_SECOND)
            && is_free
            && let Some(task) = self.nearest_mess()
        {
            self.mind.task = task;
            return true;
        }
        false
    }

    /// A body whose action spills what quenches the field uses that.
    fn mop(&mut self, site: Cell, field: FieldKind, turn: u32) {
        let rules = self.rules;
        let spill = self.rig.ready_action(rules).and_then(|action| action.spill.as_ref());
        let quenches =
            spill.is_some_and(|spill| rules.meetings(rules.field(&spill.field)).quenches.has(field));
        self.face((site.centre() - self.me.pos).angle());
        if quenches && rules[field].attack > 0 {
            self.wind_up_at(site.centre());
        } else if turn.is_multiple_of(TICKS_PER_MOP) {
            self.queues.mops.push(self.me.id, (site, field));
        }
    }

    /// Standing pools belong where they are. It sees or smells the rest from as far as an errand takes it.
    fn nearest_mess(&self) -> Option<Task> {
        let (rules, terrain, here) = (self.rules, &self.space.terrain, self.me.pos.cell());
        let is_drawn_by = |kind: FieldKind| rules[kind].draws.contains(&rules[self.rig.kind].id);
        if terrain.patches.is_empty() || !rules.field_kinds().any(is_drawn_by) {
            return None;
        }
        let near = terrain.patches.near(here, rules.tuning.work.errand_range_cm.tiles().to_num());
        let messes = near.filter(|(_, patch)| patch.steps_left.is_some() && is_drawn_by(patch.kind));
        let is_behind_a_wall = |cell: Cell| {
            self.me.pos.is_within(MOP_REACH, cell.centre())
                && !terrain.has_line(self.me.pos, cell.centre(), Through::Air)
        };
        let (site, patch) = messes
            .filter(|&(cell, _)| !is_behind_a_wall(cell))
            .min_by_key(|&(cell, patch)| (rules[patch.kind].attack == 0, cell.steps_to(here)))?;
        Some(Task::Mopping { site, field: patch.kind })
    }

    /// For a droid that has stopped to work.
    pub fn leak(&mut self) {
        if let Some(spill) = &self.rules[self.rig.kind].leaks {
            let blame = Blame::on_droid(self.me, Side::Crew);
            self.queues.spills.push(self.me.id, Spillage::new(spill, self.me.pos.cell(), blame, self.rules));
        }
    }
}

fn steps_back(goal: Cell, start: Cell, came_by: &BTreeMap<Cell, u8>) -> Vec<u8> {
    let (mut steps, mut cell) = (Vec::new(), goal);
    while cell != start {
        steps.push(came_by[&cell]);
        cell = cell - Cell::RING[usize::from(came_by[&cell])];
    }
    steps.reverse();
    steps
}
