//! What the crew do at peace.

use super::Task;
use super::steering::{Crewman, Headway};
use crate::deck::Tile;
use crate::math::{Angle, Cell, Fx, Vec2, ratio};
use crate::rules::{Duty, FixtureRole};
use crate::sim::things::Stride;
use crate::sim::{Figure, Happening, Id};

/// A courier does not pick the terminal that it is standing at.
const NEAREST_DELIVERY: Fx = ratio(3, 1);
/// How far a wanderer goes at a time, and a droid that steps at random.
const WANDER_TILES: i32 = 6;
const JITTER_TILES: i32 = 1;

impl Crewman<'_> {
    pub fn work(&mut self) {
        if self.tends_fields() {
            return;
        }
        let urgency =
            if self.rules[self.rig.kind].civilian { Fx::ONE } else { self.alert.patrol_pct.fraction() };
        let pace = (self.rules.tuning.work.pace_pct.fraction() * urgency).min(Fx::ONE);
        // To choose, to arrive or to end a pause takes one tick, and not the whole of a long stride.
        for _ in 0..self.intent.stride.ticks() {
            let has_stay_left = matches!(self.mind.task, Task::Staying { ticks: 1.., .. });
            self.work_at_task(pace);
            if has_stay_left || self.intent.travel != Vec2::ZERO {
                return;
            }
        }
    }

    fn work_at_task(&mut self, pace: Fx) {
        match self.mind.task {
            Task::Choosing | Task::Mopping { .. } => self.mind.task = self.choose(),
            Task::Going { site } => match self.walk_to(site, pace) {
                Headway::OnTheWay => {}
                Headway::Arrived => self.arrive(site),
                Headway::NoPath => self.pause(self.body.heading, None),
            },
            Task::Staying { machine, .. } => {
                self.mend(machine);
                self.stay();
            }
            Task::Sweeping { lane, drift, next } => self.sweep(lane, drift, next, pace),
            Task::Hauling { .. } => self.haul(pace),
            Task::Sent { ticks: 0, .. } => self.mind.task = Task::Choosing,
            Task::Sent { site, ticks } => {
                if self.walk_to(site, Fx::ONE) != Headway::OnTheWay {
                    self.mind.task = Task::Sent { site, ticks: ticks - 1 };
                }
            }
        }
    }

    fn choose(&mut self) -> Task {
        let (rules, furniture, pos) = (self.rules, &self.space.furniture, self.me.pos);
        let range = rules.tuning.work.errand_range_cm.tiles();
        let nearby = furniture.within(range, pos);
        let rng = &mut self.mind.rng;
        let duty = rules[self.rig.kind].duty;
        let machine = match duty {
            Duty::Patrol | Duty::Wander | Duty::Jitter => None,
            Duty::Haul => return Task::Hauling { is_reversing: false },
            Duty::Stand => {
                return Task::Staying { ticks: u16::MAX, facing: self.body.heading, machine: None };
            }
            Duty::Guard | Duty::Gate => return Task::Going { site: self.mind.post },
            Duty::Sweep => {
                let lane = Cell::SIDES[rng.below(4) as usize];
                return Task::Sweeping { lane, drift: lane.right(), next: pos.cell() };
            }
            Duty::Courier => rng.pick(nearby.filter(|figure| {
                figure.role(rules) == Some(FixtureRole::Terminal)
                    && !figure.pos.is_within(NEAREST_DELIVERY, pos)
            })),
            Duty::Collect => {
                rng.pick(nearby.filter(|figure| figure.role(rules) == Some(FixtureRole::Container)))
            }
            Duty::Stoke => rng.pick(nearby.filter(|figure| {
                matches!(figure.role(rules), Some(FixtureRole::Core | FixtureRole::Decoration))
            })),
            Duty::Escort => {
                let is_a_leader = |droid: &&Figure| {
                    droid.kind.class(rules) > self.rig.output.class && droid.pos.is_within(range, pos)
                };
                let crew = self.space.crowd.all().iter().filter(|droid| !droid.id.is_player());
                crew.filter(is_a_leader).min_by_key(|leader| (leader.pos - pos).length_squared()).copied()
            }
            Duty::Mend => {
                let machines =
                    nearby.filter(|figure| figure.role(rules).is_some_and(FixtureRole::is_machine));
                let damaged = machines.clone().find(|machine| furniture.damaged.contains(&machine.id));
                damaged.or_else(|| rng.pick(machines))
            }
        };
        // With no machine in range it roams, and a draw that lands in a wall is made again next tick.
        let reach = match duty {
            Duty::Jitter => JITTER_TILES,
            Duty::Wander => self.alert.patrol_pct.of(WANDER_TILES as u32) as i32,
            Duty::Patrol => (range * self.alert.patrol_pct.fraction()).to_num(),
            _ => range.to_num(),
        };
        let roam = pos.cell() + Cell::new(rng.range(-reach..=reach), rng.range(-reach..=reach));
        match machine {
            Some(machine) => Task::Going { site: machine.pos.cell() },
            None if self.space.terrain.square(roam).is_walkable() => Task::Going { site: roam },
            None => Task::Choosing,
        }
    }

    fn arrive(&mut self, site: Cell) {
        let machine =
            self.space.terrain.square(site).obstacle.and_then(|_| self.space.furniture.fixture_at(site));
        if let Some(machine) = machine {
            self.events.push(self.me, Happening::Worked);
            self.leak();
            self.pause((machine.pos - self.me.pos).angle(), Some(machine.id));
            if self.rules[self.rig.kind].duty == Duty::Collect && self.rig.ready_action(self.rules).is_some()
            {
                self.wind_up_at(machine.pos);
            }
        } else if self.rules[self.rig.kind].duty == Duty::Jitter {
            self.mind.task = Task::Choosing;
        } else {
            let glance = self.mind.rng.range(-100..=100);
            self.pause(self.body.heading + Angle::from_degrees(glance), None);
        }
    }

    fn mend(&mut self, machine: Option<Id>) {
        let period_ticks = u32::from(self.rules.tuning.work.mend_point_ms.ticks());
        let is_due = || self.tick % period_ticks < u32::from(self.intent.stride.ticks());
        if let Some(machine) = machine.filter(|_| self.rules[self.rig.kind].duty == Duty::Mend && is_due()) {
            self.queues.mends.push(self.me.id, machine);
        }
    }

    /// Forward until something is in the way, then backward, without ever turning.
    pub fn haul(&mut self, pace: Fx) {
        let was_reversing = self.mind.task == Task::Hauling { is_reversing: true };
        let front = Vec2::unit(self.body.heading);
        let way = |is_reversing: bool| if is_reversing { -front } else { front };
        let next = (self.me.pos + way(was_reversing) * (self.me.radius + ratio(1, 8))).cell();
        let ahead = self.space.terrain.square(next);
        let is_barred = ahead.tile != Tile::Floor || ahead.obstacle.is_some() || self.shuns(next);
        let is_reversing = was_reversing != (is_barred || self.is_jammed());
        self.mind.task = Task::Hauling { is_reversing };
        self.intent.travel = way(is_reversing) * pace;
    }

    /// Up one lane and down the next, and back across the room when it runs out of lanes.
    fn sweep(&mut self, lane: Cell, drift: Cell, next: Cell, pace: Fx) {
        // A long stride would overshoot each turn, so it turns sooner.
        let near = if self.intent.stride == Stride::Long { ratio(9, 20) } else { ratio(1, 4) };
        if !self.me.pos.is_within(ratio(2, 1), next.centre()) || self.is_jammed() {
            self.mind.task = Task::Choosing;
        } else if self.me.pos.is_within(near, next.centre()) {
            let turns =
                [(lane, lane, drift), (drift, -lane, drift), (-drift, -lane, -drift), (-lane, -lane, drift)];
            let open = turns.into_iter().find(|&(step, ..)| {
                self.space.terrain.square(next + step).is_walkable() && !self.shuns(next + step)
            });
            if let Some((step, new_lane, new_drift)) = open {
                // Out of lanes, it sometimes starts afresh, or it would sweep one nook for ever.
                let is_cornered = step != lane && step != drift;
                self.mind.task = if is_cornered && self.mind.rng.chance(50_u32) {
                    Task::Choosing
                } else {
                    Task::Sweeping { lane: new_lane, drift: new_drift, next: next + step }
                };
            }
        }
        self.head_for(next.centre(), pace);
    }
}
