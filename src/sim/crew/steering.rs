//! How one of the crew gets from here to there.

use super::{Mind, Route, Task};
use crate::math::{Angle, Cell, Fx, Vec2, ratio};
use crate::rules::{AlertLevel, Rules};
use crate::sim::space::Routes;
use crate::sim::things::{Intent, Trigger};
use crate::sim::{Body, Events, Figure, Id, Queues, Rig, Space};

const WAYPOINT_RADIUS: Fx = ratio(2, 5);
/// A site with a fixture on it is reached from the next tile.
const MACHINE_RADIUS: Fx = ratio(11, 10);
/// Shoved this far from its waypoint, a droid plans again.
const STRAYED: Fx = ratio(2, 1);
/// A goal with no path is not searched for again for this long.
const RETRY_TICKS: u8 = 45;
/// A droid that has not got this far in this long is jammed. The time is longer than the slowest about-turn.
const JAM_DISTANCE: Fx = ratio(2, 5);
const JAM_TICKS: u8 = 60;

/// One droid deciding what to do, with all that it may consult.
pub struct Crewman<'a> {
    pub me: Figure,
    pub body: &'a Body,
    pub rig: &'a Rig,
    pub mind: &'a mut Mind,
    pub intent: &'a mut Intent,
    pub rules: &'a Rules,
    pub space: &'a Space,
    pub routes: &'a mut Routes,
    pub queues: &'a mut Queues,
    pub events: &'a mut Events,
    pub tick: u32,
    pub alert: &'a AlertLevel,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Headway {
    OnTheWay,
    Arrived,
    NoPath,
}

impl Crewman<'_> {
    pub fn face(&mut self, direction: Angle) {
        self.intent.turn = (direction - self.body.heading).signed();
    }

    pub fn head_for(&mut self, point: Vec2, pace: Fx) {
        let direction = (point - self.me.pos).angle();
        // Wheels must roll to turn, and turn tightest when they roll slowly.
        let must_wheel_round = self.rig.output.handling.turns_only_on_the_move
            && !self.body.heading.is_within(Angle::from_degrees(25), direction);
        self.intent.travel = if must_wheel_round {
            Vec2::unit(self.body.heading) * ratio(1, 4)
        } else {
            Vec2::unit(direction) * pace
        };
        self.face(direction);
    }

    pub fn pause(&mut self, facing: Angle, machine: Option<Id>) {
        let ticks = self.rules.tuning.work.pause_ms.draw_ticks(&mut self.mind.rng);
        self.mind.task = Task::Staying { ticks, facing, machine };
    }

    /// Waits out a pause; returns whether it is over.
    pub fn stay(&mut self) -> bool {
        let Task::Staying { ticks: ticks @ 1.., facing, machine } = self.mind.task else {
            self.mind.task = Task::Choosing;
            return true;
        };
        let ticks = ticks.saturating_sub(self.intent.stride.ticks().into());
        self.mind.task = Task::Staying { ticks, facing, machine };
        self.face(facing);
        false
    }

    pub fn walk_to(&mut self, goal: Cell, pace: Fx) -> Headway {
        let radius =
            if self.space.terrain.square(goal).obstacle.is_some() { MACHINE_RADIUS } else { WAYPOINT_RADIUS };
        if self.me.pos.is_within(radius, goal.centre()) {
            return Headway::Arrived;
        }
        if self.is_jammed() {
            let rng = &mut self.mind.rng;
            let back = (self.me.pos - self.mind.route.waypoint.centre()).angle();
            self.mind.route.detour =
                Some((back + Angle::from_degrees(rng.range(-100..=100)), rng.range(15..=55) as u8));
        }
        if let Some((direction, ticks)) = self.mind.route.detour {
            self.mind.route.detour =
                ticks.checked_sub(self.intent.stride.ticks()).map(|ticks| (direction, ticks));
            self.mind.route.goal = None;
            self.head_for(self.me.pos + Vec2::unit(direction), pace);
            return Headway::OnTheWay;
        }
        let Some(waypoint) = self.waypoint(goal).and_then(|next| self.safe_waypoint(next, goal)) else {
            return Headway::NoPath;
        };
        if self.space.terrain.square(waypoint).is_barricaded {
            return self.break_through(waypoint);
        }
        self.head_for(waypoint.centre(), pace);
        Headway::OnTheWay
    }

    /// `next`, unless it shuns that tile or one whose corner it would cut. Then it plans a way round, if there is one.
    fn safe_waypoint(&mut self, next: Cell, goal: Cell) -> Option<Cell> {
        let here = self.me.pos.cell();
        let is_clear = |cell| !self.shuns(cell);
        if is_clear(next)
            && (next.x == here.x
                || next.y == here.y
                || is_clear(Cell::new(next.x, here.y)) && is_clear(Cell::new(here.x, next.y)))
        {
            return Some(next);
        }
        let Some(steps) = self.way_round() else {
            self.mind.route.goal = None;
            self.mind.route.unreachable = Some((goal, RETRY_TICKS));
            return None;
        };
        let route = &mut self.mind.route;
        route.plan(here, goal, steps.into_iter());
        route.take_a_step();
        Some(route.waypoint)
    }

    /// A droid at peace leaves a barrier alone.
    fn break_through(&mut self, barrier: Cell) -> Headway {
        if self.mind.target.is_none() || self.rig.output.weapon.is_none() {
            return Headway::NoPath;
        }
        self.mind.route.anchored_ticks = 0;
        self.head_for(barrier.centre(), Fx::ONE);
        self.intent.trigger = Some(Trigger::Towards((barrier.centre() - self.me.pos).angle()));
        Headway::OnTheWay
    }

    /// Call once in each tick of trying to move.
    pub fn is_jammed(&mut self) -> bool {
        let route = &mut self.mind.route;
        route.anchored_ticks += self.intent.stride.ticks();
        let is_jammed = route.anchored_ticks > JAM_TICKS;
        if is_jammed || !self.me.pos.is_within(JAM_DISTANCE, route.anchor) {
            route.anchor = self.me.pos;
            route.anchored_ticks = 0;
        }
        is_jammed
    }

    fn waypoint(&mut self, goal: Cell) -> Option<Cell> {
        let (route, pos) = (&mut self.mind.route, self.me.pos);
        let is_at_waypoint = pos.is_within(WAYPOINT_RADIUS, route.waypoint.centre());
        let is_stale = route.goal != Some(goal)
            || !pos.is_within(STRAYED, route.waypoint.centre())
            || is_at_waypoint && route.steps_taken == route.steps_planned;
        if is_stale {
            if let Some((_, wait_ticks @ 1..)) = route.unreachable.as_mut().filter(|(cell, _)| *cell == goal)
            {
                *wait_ticks = wait_ticks.saturating_sub(self.intent.stride.ticks());
                return None;
            }
            let Some(path) = self.routes.path(&self.space.terrain, pos.cell(), goal, self.rig.output.class)
            else {
                route.unreachable = Some((goal, RETRY_TICKS));
                return None;
            };
            route.plan(pos.cell(), goal, path);
        }
        if (is_stale || is_at_waypoint) && route.steps_taken < route.steps_planned {
            route.take_a_step();
        }
        Some(route.waypoint)
    }
}

impl Route {
    fn take_a_step(&mut self) {
        self.waypoint = self.waypoint + Cell::RING[usize::from(self.steps[usize::from(self.steps_taken)])];
        self.steps_taken += 1;
    }

    fn plan(&mut self, start: Cell, goal: Cell, path: impl Iterator<Item = u8>) {
        self.goal = Some(goal);
        self.waypoint = start;
        self.steps_taken = 0;
        self.steps_planned = 0;
        for (slot, step) in self.steps.iter_mut().zip(path) {
            *slot = step;
            self.steps_planned += 1;
        }
    }
}
