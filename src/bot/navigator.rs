//! Finds the way over a player's own map, and steers as a player does with keys.

use std::collections::VecDeque;

use super::hazards::{Hazards, Peril};
use crate::math::{Angle, Cell, Fx, Grid, Ray, Rng, Vec2, ratio};
use crate::sim::{Axis, Chart, Charted, Gait, Input, Known, View};

/// A plan is made again this often, since the map grows as the bot walks.
const TICKS_PER_PLAN: u32 = 30;
/// How many tiles of the path it looks along for a short cut.
const LOOKAHEAD: usize = 5;
/// It counts as stuck if it has not got this far in this many ticks of trying.
const STUCK_DISTANCE: Fx = ratio(1, 2);
const STUCK_TICKS: u32 = 70;
const DODGE_TICKS: u32 = 14;
/// A class door this many steps from a goal is taken to be in the way of it.
const GUARDING_STEPS: i32 = 14;
const BERTH_STEPS: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The nearest tile beside one that has never been seen.
    Unexplored,
    /// This tile, or one beside it; where the map shows no way there, the edge of the map that is nearest to it.
    Near(Cell),
    /// As `Near`, but through the doors above its class that stand round that tile, or any if there is no other way.
    ByForce(Cell),
}

pub struct Navigator {
    rng: Rng,
    plan: Option<Plan>,
    /// Where it was when it was last asked the way.
    pos: Vec2,
    /// Where it last made progress, and how long it has tried to get away from there.
    anchor: Vec2,
    anchored_ticks: u32,
    asked_at: u32,
    /// A random direction to get unstuck in, and the tick until which to keep to it.
    dodge: Option<(Angle, u32)>,
    /// The droids that it gives a wide berth, where there is a way that does.
    pub shunned: Vec<Cell>,
    pub hazards: Hazards,
}

struct Plan {
    goal: Goal,
    made_at: u32,
    /// The next tile is last. It is empty if there is no way.
    path: Vec<Cell>,
}

pub fn is_walkable(chart: &Chart, cell: Cell) -> bool {
    // A welded door is a barrier like debris, which can be got through.
    let is_welded = |charted: Charted| charted.is_barrier && charted.known != Known::Hinted;
    chart.get(cell).flatten().is_some_and(|charted| charted.is_walkable() || is_welded(charted))
}

impl Navigator {
    pub fn new(rng: Rng) -> Self {
        Self {
            rng,
            plan: None,
            pos: Vec2::ZERO,
            anchor: Vec2::ZERO,
            anchored_ticks: 0,
            asked_at: 0,
            dodge: None,
            shunned: Vec::new(),
            hazards: Hazards::default(),
        }
    }

    /// The direction to go in; `None` on arrival, or if the map shows no way.
    pub fn direction_to(&mut self, goal: Goal, view: &View) -> Option<Angle> {
        let (chart, pos) = (&*view.chart, view.body.pos);
        self.pos = pos;
        let plan =
            self.plan.take().filter(|plan| plan.goal == goal && view.tick < plan.made_at + TICKS_PER_PLAN);
        let plan =
            plan.unwrap_or_else(|| Plan { goal, made_at: view.tick, path: self.wary_path(goal, view) });
        let path = &mut self.plan.insert(plan).path;
        let is_clear = |cell: &Cell| {
            has_clear_run(chart, pos, cell.centre(), view.rig.output.radius)
                && self.hazards.peril_between(pos, cell.centre())
                    <= self.hazards.peril(*cell).min(Peril::Slippery)
        };
        let skipped = path.iter().rev().skip(1).take(LOOKAHEAD).take_while(|cell| is_clear(cell)).count();
        path.truncate(path.len() - skipped);
        if path.last().is_some_and(|next| pos.is_within(ratio(3, 10), next.centre())) {
            path.pop();
            if path.is_empty() {
                self.plan = None;
                return None;
            }
        }
        let direction = (path.last()?.centre() - pos).angle();
        Some(self.get_unstuck(view).unwrap_or(direction))
    }

    fn wary_path(&self, goal: Goal, view: &View) -> Vec<Cell> {
        let here = view.body.pos.cell();
        let is_clear = |cell: Cell| {
            self.shunned.iter().all(|droid| droid.steps_to(cell) >= droid.steps_to(here).min(BERTH_STEPS))
        };
        let passes = |cell| {
            door_class(&view.chart, cell) <= view.class()
                && is_clear(cell)
                && self.hazards.peril(cell) != Peril::Lasting
        };
        let wary = (!self.shunned.is_empty()).then(|| search(goal, passes, &self.hazards, view));
        wary.filter(|path| !path.is_empty()).unwrap_or_else(|| plan_path(goal, &self.hazards, view))
    }

    pub fn forget(&mut self) {
        self.plan = None;
        self.dodge = None;
    }

    /// The length of the rest of its path, in tiles.
    pub fn steps_left(&self) -> i32 {
        self.plan.as_ref().map_or(0, |plan| plan.path.len() as i32)
    }

    /// Whether it was given a way to go in this tick.
    pub fn is_under_way(&self, view: &View) -> bool {
        self.asked_at == view.tick && self.plan.is_some()
    }

    /// Whether `cell` is on the rest of its path.
    pub fn goes_by(&self, cell: Cell) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.path.contains(&cell))
    }

    /// Whether the rest of its path crosses a plate, a beam or harm that will not pass.
    pub fn is_risky(&self) -> bool {
        let mut path = self.plan.iter().flat_map(|plan| &plan.path);
        path.any(|&cell| matches!(self.hazards.peril(cell), Peril::Rigged | Peril::Lasting))
    }

    /// The highest class of door that it would have to force on its way to `site`, as far as its map shows.
    pub fn doors_class_on_the_way(&self, site: Cell, view: &View) -> u8 {
        let path = plan_path(Goal::ByForce(site), &self.hazards, view);
        path.into_iter().map(|cell| door_class(&view.chart, cell)).max().unwrap_or(0)
    }

    /// Whether `cell` lies between it and its next waypoints.
    pub fn leads_through(&self, cell: Cell) -> bool {
        let mut waypoints = self.plan.iter().flat_map(|plan| plan.path.iter().rev().take(2));
        waypoints
            .any(|next| Ray::between(self.pos, next.centre()).cells().any(|(crossed, _)| crossed == cell))
    }

    /// A door above its class that it is about to come to.
    pub fn class_door_ahead(&self, view: &View) -> Option<Cell> {
        let next = self.plan.as_ref()?.path.last()?.centre();
        let plan = self.plan.iter().flat_map(|plan| plan.path.iter().rev().take(2)).copied();
        let mut ahead = Ray::between(view.body.pos, next).cells().map(|(cell, _)| cell).chain(plan);
        ahead.find(|&cell| door_class(&view.chart, cell) > view.class())
    }

    /// Some tile that it knows, for when there is nowhere better to go.
    pub fn anywhere(&mut self, chart: &Chart) -> Cell {
        self.rng.pick(chart.cells().filter(|&cell| is_walkable(chart, cell))).unwrap_or_default()
    }

    fn get_unstuck(&mut self, view: &View) -> Option<Angle> {
        // Time in which it was not asked the way is no sign of being stuck, so little of that counts.
        self.anchored_ticks += (view.tick - self.asked_at).min(3);
        self.asked_at = view.tick;
        let is_stuck = self.anchored_ticks > STUCK_TICKS;
        if is_stuck {
            self.dodge = Some((Angle(self.rng.below(1 << 16) as u16), view.tick + DODGE_TICKS));
        }
        if is_stuck || !view.body.pos.is_within(STUCK_DISTANCE, self.anchor) {
            self.anchor = view.body.pos;
            self.anchored_ticks = 0;
        }
        self.dodge.filter(|&(_, until)| view.tick < until).map(|(direction, _)| direction)
    }
}

fn door_class(chart: &Chart, cell: Cell) -> u8 {
    chart.get(cell).flatten().map_or(0, |charted| charted.class)
}

fn leads_to(site: Cell, path: &[Cell]) -> bool {
    path.first().is_some_and(|end| end.steps_to(site) <= 1)
}

fn plan_path(goal: Goal, hazards: &Hazards, view: &View) -> Vec<Cell> {
    // Through the doors that this body opens, and those others that it `forces`.
    let path_by = |forces: &dyn Fn(Cell) -> bool| {
        let opens = |cell| door_class(&view.chart, cell) <= view.class() || forces(cell);
        // It looks everywhere else for a way before it walks through harm that will not pass.
        let is_harmless = |cell| opens(cell) && hazards.peril(cell) != Peril::Lasting;
        let unharmed = hazards.has(Peril::Lasting).then(|| search(goal, is_harmless, hazards, view));
        unharmed.filter(|path| !path.is_empty()).unwrap_or_else(|| search(goal, opens, hazards, view))
    };
    let path = path_by(&|_| false);
    match goal {
        Goal::ByForce(site) if view.rules.tuning.ladder.is_some() && !leads_to(site, &path) => {
            let forced = path_by(&|door| door.steps_to(site) <= GUARDING_STEPS);
            if forced.is_empty() { path_by(&|_| true) } else { forced }
        }
        Goal::Unexplored if path.is_empty() && view.is_clearing() => path_by(&|_| true),
        _ => path,
    }
}

/// Breadth first over charted floor, where a tile waits its toll in the queue. The start is not in the path unless it is the goal.
fn search(goal: Goal, passes: impl Fn(Cell) -> bool, hazards: &Hazards, view: &View) -> Vec<Cell> {
    let (chart, start) = (&*view.chart, view.body.pos.cell());
    let is_edge = |cell: Cell| {
        cell != start
            && cell.sides().iter().any(|&side| {
                chart.get(side).is_some_and(|side| side.is_none_or(|side| side.known == Known::Hinted))
            })
    };
    let mut came_by: Grid<Option<u8>> = chart.like(None);
    let mut frontier = VecDeque::from([(start, 0)]);
    let mut end: Option<Cell> = None;
    while let Some((cell, toll)) = frontier.pop_front() {
        if toll > 0 {
            frontier.push_back((cell, toll - 1));
            continue;
        }
        let (is_goal, is_nearest_yet) = match goal {
            Goal::Unexplored => (is_edge(cell), false),
            Goal::Near(site) | Goal::ByForce(site) => (
                cell == site
                    || cell.steps_to(site) == 1
                        && chart[site].is_some_and(|site| site.known != Known::Hinted && !site.is_walkable()),
                is_edge(cell) && end.is_none_or(|end| cell.steps_to(site) < end.steps_to(site)),
            ),
        };
        if is_goal || is_nearest_yet {
            end = Some(cell);
        }
        if is_goal {
            break;
        }
        for (next, side) in cell.sides().into_iter().zip(0..) {
            if next != start && is_walkable(chart, next) && came_by[next].is_none() && passes(next) {
                came_by[next] = Some(side);
                frontier.push_back((next, hazards.peril(next).toll()));
            }
        }
    }
    let back =
        |&cell: &Cell| Some(cell - Cell::SIDES[usize::from(came_by[cell]?)]).filter(|&cell| cell != start);
    std::iter::successors(end, back).collect()
}

/// Whether a body of this radius can go straight there.
pub fn has_clear_run(chart: &Chart, from: Vec2, to: Vec2, radius: Fx) -> bool {
    let aside = (to - from).right().with_length(radius * ratio(9, 10));
    [aside, -aside].into_iter().all(|offset| {
        Ray::between(from + offset, to + offset)
            .cells()
            .all(|(cell, _)| cell == from.cell() || is_walkable(chart, cell))
    })
}

/// The keys that move nearest to `travel` while turning towards `facing`.
pub fn steer(view: &View, travel: Option<Angle>, facing: Option<Angle>) -> Input {
    let heading = view.body.heading;
    let mut keys = travel.map_or(Cell::default(), |travel| {
        Cell::RING[usize::from((travel - heading + Angle::from_degrees(45 / 2)).0 >> 13)]
    });
    // Small errors are left alone, which keeps the picture steady and the replay short.
    let error = facing.map_or(0, |facing| (facing - heading).signed());
    let turn = if error.abs() > i32::from(Angle::from_degrees(9).0) { error.signum() } else { 0 };
    let full = |sign: i32| Axis::new(sign * i32::from(Axis::STEPS));
    let handling = view.rig.output.handling;
    let mut gait = Gait::Walk;
    if handling.sideways < handling.forward / 2 && facing == travel {
        // A drive that is poor sideways turns first, and goes once it points the right way.
        keys =
            Cell::new(i32::from(travel.is_some() && error.abs() < i32::from(Angle::from_degrees(30).0)), 0);
    }
    if handling.turns_only_on_the_move && turn != 0 && keys.x == 0 {
        keys.x = 1;
        gait = Gait::Creep;
    }
    Input { forward: full(keys.x), strafe: full(keys.y), turn: full(turn), gait, ..Input::default() }
}
