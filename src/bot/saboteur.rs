//! What the saboteur does that other climbers do not: it springs traps, lies in wait by them, and takes terminals.

use std::collections::BTreeMap;

use super::explorer::utility_slot;
use super::gunner::is_hunting;
use super::hazards::{Hazards, Peril};
use super::lines::{Flood, has_line_of_fire};
use super::navigator::{Goal, Navigator, has_clear_run, is_walkable, steer};
use super::traps::{KILL, Spring, Trap, traps};
use super::victim::Victim;
use crate::math::{Cell, Fx, Vec2, ratio};
use crate::rules::{
    Delivery, DroidKind, Effect, FixtureRole, ModuleKind, Part, Rules, TICKS_PER_SECOND, Utility,
};
use crate::sim::{Activity, Allegiance, Bearing, Command, Contact, Id, Input, Kind, Usable, View};

/// The least worth for which it springs a trap, and for which it goes out of its way to.
const WORTH_SPRINGING: i32 = KILL * 2 / 5;
const WORTH_A_WALK: i32 = KILL * 3 / 5;
/// How far it walks to a stance, and how far it expects a droid to follow.
const STANCE_STEPS: u8 = 10;
const PURSUIT_STEPS: u8 = 24;
const TICKS_PER_PLAN: u32 = 20;
/// It gives one trap this long, and then leaves it alone for so long.
const PATIENCE_TICKS: u32 = 6 * TICKS_PER_SECOND;
const REST_TICKS: u32 = 25 * TICKS_PER_SECOND;
/// It goes this far for a terminal, and gives each this long.
const TERMINAL_DETOUR_STEPS: i32 = 8;
const TERMINAL_TICKS: u32 = 7 * TICKS_PER_SECOND;
const AT_THE_STANCE: Fx = ratio(2, 5);

#[derive(Default)]
pub struct Saboteur {
    place: Option<(u16, u8)>,
    traps: Vec<Trap>,
    ambush: Option<Ambush>,
    planned_at: u32,
    /// The tick at which it began on the trap or the terminal at each tile.
    begun: BTreeMap<Cell, u32>,
}

#[derive(Clone, Copy)]
struct Ambush {
    trap: Vec2,
    stance: Cell,
    /// A lure has been sent, so it stays though nobody is in sight.
    is_baited: bool,
}

/// What a body adds to its worth, for what it can do to the station and the crew.
pub fn taste(kind: DroidKind, rules: &Rules) -> i32 {
    let reaches_far = |module: &ModuleKind| matches!(&rules[*module].part, Part::Weapon(gun) if matches!(gun.delivery, Delivery::Shot { pellets: 1, .. }));
    let for_its_action = match rules[kind].action.as_ref().map(|action| action.effect) {
        Some(Effect::Denounce { .. }) => 35,
        Some(Effect::Bolt { .. } | Effect::Report { .. }) => 10,
        _ => 0,
    };
    for_its_action + if rules.build(kind).modules.iter().any(reaches_far) { 35 } else { 0 }
}

impl Saboteur {
    /// Call it before the others, in each tick that they are asked. Unless it `may_wait`, it lays no ambush.
    pub fn survey(&mut self, may_wait: bool, hazards: &Hazards, view: &View) {
        if self.place != view.place() {
            *self = Self { place: view.place(), ..Self::default() };
        }
        self.ambush = self.ambush.filter(|_| may_wait);
        let has_prey = view.contacts.iter().any(Contact::is_crew);
        let is_planning = self.ambush.is_some() || may_wait && view.tick >= self.planned_at + TICKS_PER_PLAN;
        self.traps =
            if has_prey || self.ambush.is_some() { traps(is_planning, hazards, view) } else { Vec::new() };
    }

    /// The best trap that has the crew in its reach and the player out of it. `spared` is a body that it wants.
    pub fn spring(&self, spared: Option<Id>, view: &View) -> Option<(Command, Vec2)> {
        let ready = self.traps.iter().filter_map(|trap| Some((trap.command(view)?, trap)));
        let rated = ready.map(|(command, trap)| (trap.worth(spared, view), command, trap));
        let least = |trap: &Trap| {
            if let Spring::Actuate(_) = trap.spring { WORTH_SPRINGING / 2 } else { WORTH_SPRINGING }
        };
        let (_, command, trap) = rated
            .filter(|(worth, _, trap)| *worth >= least(trap) && !trap.is_ripening(spared, view))
            .max_by_key(|(worth, ..)| *worth)?;
        Some((command, trap.pos))
    }

    /// Sets the crew on the one of them that they are likeliest to destroy.
    pub fn denounce(&self, spared: Option<Id>, view: &View) -> Option<Command> {
        let action =
            view.rig.ready_action(&view.rules).filter(|it| matches!(it.effect, Effect::Denounce { .. }))?;
        let (here, range) = (view.body.pos, action.range_cm.tiles());
        let crew =
            view.contacts.iter().filter(|droid| droid.is_crew() && droid.body.pos.is_within(range, here));
        let might_of_the_rest = |mark: &Contact| {
            let rest =
                crew.clone().filter(|it| it.id != mark.id && it.allegiance == Some(Allegiance::Hostile));
            rest.map(|droid| u32::from(droid.kind.class(&view.rules))).sum::<u32>()
        };
        let marks = crew.clone().filter(|droid| {
            Some(droid.id) != spared
                && !droid.is_denounced
                && has_line_of_fire(&view.chart, here, droid.body.pos)
        });
        let odds = |mark: &Contact| {
            might_of_the_rest(mark) * 1000 / mark.integrity.map_or(100, |(left, _)| u32::from(left) + 1)
        };
        let mark = marks.max_by_key(|mark| odds(mark)).filter(|mark| odds(mark) > 0)?;
        Some(Command::Act(Bearing::nearest(view.body.bearing_of(mark.body.pos))))
    }

    /// Goes to where a trap can be sprung on one of the crew who is in its reach, or who will follow into it, and waits.
    pub fn lie_in_wait(
        &mut self,
        hunter: Option<&Contact>,
        spared: Option<Id>,
        navigator: &mut Navigator,
        view: &View,
    ) -> Option<Input> {
        let mut command = None;
        if view.tick >= self.planned_at + TICKS_PER_PLAN {
            self.planned_at = view.tick;
            let baited = self
                .ambush
                .filter(|it| it.is_baited && hunter.is_none() && self.has_time_for(it.trap.cell(), view));
            self.ambush = baited.or_else(|| self.plan(hunter, spared, &navigator.hazards, view));
            if self.ambush.is_none()
                && hunter.is_none()
                && let Some((ambush, lure)) = self.bait(spared, view)
            {
                (self.ambush, command) = (Some(ambush), Some(lure));
            }
        }
        let Ambush { trap, stance, .. } =
            self.ambush.filter(|ambush| self.traps.iter().any(|it| it.pos == ambush.trap))?;
        self.begin(trap.cell(), view);
        let (here, spot) = (view.body.pos, stance.centre());
        if here.is_within(AT_THE_STANCE, spot) {
            let unseen =
                navigator.hazards.machines().find(|it| it.pos == trap && view.contact(it.id).is_none());
            if let Some(machine) = unseen.filter(|it| view.rules[it.kind].device.is_none()) {
                navigator.hazards.forget(machine.id);
            }
            return Some(Input { command, ..steer(view, None, Some((trap - here).angle())) });
        }
        let is_a_step_away = here.cell().steps_to(stance) <= 1
            && has_clear_run(&view.chart, here, spot, view.rig.output.radius);
        let travel = if is_a_step_away {
            (spot - here).angle()
        } else {
            navigator.direction_to(Goal::Near(stance), view)?
        };
        Some(Input { command, ..steer(view, Some(travel), Some(travel)) })
    }

    /// Goes to a near terminal that has wires, and hacks it when nobody `is_watching`.
    pub fn take_a_terminal(
        &mut self,
        is_watching: bool,
        navigator: &mut Navigator,
        view: &View,
    ) -> Option<Input> {
        let here = view.body.pos.cell();
        let is_a_terminal = |cell: Cell| {
            view.chart[cell]
                .and_then(|it| it.obstacle)
                .is_some_and(|kind| view.rules[kind].role == FixtureRole::Terminal)
        };
        let untaken = view.wires.iter().filter(|wire| {
            let site = wire.path[0];
            !wire.is_cut
                && is_a_terminal(site)
                && view.devices.iter().all(|device| device.id != wire.device)
                && self.begun.get(&site).map_or(site.steps_to(here) <= TERMINAL_DETOUR_STEPS, |&since| {
                    view.tick < since + TERMINAL_TICKS
                })
        });
        let wire = untaken
            .min_by_key(|wire| (!self.begun.contains_key(&wire.path[0]), wire.path[0].steps_to(here)))?;
        self.begun.entry(wire.path[0]).or_insert(view.tick);
        if view.usables.contains(&Usable::Terminal(wire.trigger)) {
            let command = (!is_watching).then_some(Command::Operate(wire.trigger));
            return Some(Input { command, ..Input::default() });
        }
        let travel = navigator.direction_to(Goal::Near(wire.path[0]), view);
        if travel.is_none() || navigator.is_risky() {
            self.begun.insert(wire.path[0], view.tick.saturating_sub(TERMINAL_TICKS));
            return None;
        }
        Some(steer(view, travel, travel))
    }

    fn begin(&mut self, site: Cell, view: &View) {
        let since = self.begun.entry(site).or_insert(view.tick);
        if view.tick >= *since + PATIENCE_TICKS + REST_TICKS {
            *since = view.tick;
        }
    }

    fn has_time_for(&self, site: Cell, view: &View) -> bool {
        let resting = PATIENCE_TICKS..PATIENCE_TICKS + REST_TICKS;
        self.begun.get(&site).is_none_or(|since| !resting.contains(&(view.tick - since)))
    }

    fn untried(&self, view: &View) -> impl Iterator<Item = &Trap> {
        self.traps.iter().filter(|trap| self.has_time_for(trap.pos.cell(), view))
    }

    /// The nearest stance that would do.
    fn plan(
        &self,
        hunter: Option<&Contact>,
        spared: Option<Id>,
        hazards: &Hazards,
        view: &View,
    ) -> Option<Ambush> {
        let (chart, here) = (&*view.chart, view.body.pos.cell());
        let is_ripe =
            |trap: &Trap| !matches!(trap.spring, Spring::Trip(_)) && trap.worth(spared, view) >= WORTH_A_WALK;
        let could_serve = |trap: &&Trap| match hunter {
            Some(hunter) => trap.worth_on(hunter, trap.pos, view) >= WORTH_A_WALK || is_ripe(trap),
            None => is_ripe(trap),
        };
        let traps = Vec::from_iter(self.untried(view).filter(could_serve));
        if traps.is_empty() {
            return None;
        }
        let opens = |cell: Cell, class| {
            is_walkable(chart, cell) && chart[cell].is_some_and(|it| !it.is_barrier && it.class <= class)
        };
        let mine = Flood::new([here], STANCE_STEPS, |cell| {
            opens(cell, view.class()) && hazards.peril(cell) < Peril::Rigged
        });
        let pursuit = hunter.map(|hunter| {
            let class = hunter.kind.class(&view.rules);
            (hunter, Flood::new([hunter.body.pos.cell()], PURSUIT_STEPS, |cell| opens(cell, class)))
        });
        let would_catch = |trap: &Trap, stance: Cell| {
            let Some((hunter, theirs)) = &pursuit else { return true };
            let is_mine_first = theirs.steps_to(stance) > mine.steps_to(stance);
            is_mine_first
                && catches_on_the_way(trap, hunter, &approach(hunter, theirs, stance, view), hazards, view)
        };
        mine.cells().find_map(|stance| {
            let suits = |trap: &&&Trap| trap.suits_stance(stance.centre(), view) && would_catch(trap, stance);
            traps.iter().find(suits).map(|trap| Ambush { trap: trap.pos, stance, is_baited: false })
        })
    }

    /// A false report or a decoy, at a trap that would destroy a guard who came to look.
    fn bait(&self, spared: Option<Id>, view: &View) -> Option<(Ambush, Command)> {
        let (rules, here) = (&view.rules, view.body.pos);
        let is_free = |droid: &&Contact| {
            droid.allegiance == Some(Allegiance::Hostile)
                && !is_hunting(droid)
                && matches!(droid.kind, Kind::Droid(kind) if rules.can_move(kind))
        };
        let guard =
            view.contacts.iter().filter(is_free).min_by_key(|droid| view.distance_to(droid.body.pos))?;
        let report = view.rig.ready_action(rules).filter(|action| {
            matches!(action.effect, Effect::Report { .. })
                && guard.activity != Some(Activity::Checking)
                && here.is_within(action.range_cm.tiles(), guard.body.pos)
        });
        let suits = |trap: &&Trap| {
            Some(guard.id) != spared
                && matches!(trap.spring, Spring::Shoot(_) | Spring::Actuate(_))
                && trap.command(view).is_some()
                && has_line_of_fire(&view.chart, here, trap.pos)
                && trap.worth_on(guard, trap.pos + (here - trap.pos).with_length(Fx::ONE), view) >= KILL
        };
        self.untried(view).filter(suits).find_map(|trap| {
            let bearing = Bearing::nearest(view.body.bearing_of(trap.pos));
            let lands_there = |utility| matches!(utility, Utility::Decoy { throw_cm, .. } if here.is_within(throw_cm.tiles() + Fx::ONE, trap.pos));
            let decoy = || utility_slot(view, lands_there).map(|slot| Command::Deploy(slot, bearing));
            let lure = report.map(|_| Command::Act(bearing)).or_else(decoy)?;
            Some((Ambush { trap: trap.pos, stance: here.cell(), is_baited: true }, lure))
        })
    }
}

/// The tiles that a hunter would cross, until it is near enough to `stance` to stand and shoot or its leash is taut.
fn approach(hunter: &Contact, theirs: &Flood, stance: Cell, view: &View) -> Vec<Cell> {
    let (Kind::Droid(kind), start) = (hunter.kind, hunter.body.pos.cell()) else { return Vec::new() };
    let (roused, spot) = (&view.rules[kind].roused, stance.centre());
    let mut way = Vec::from_iter(theirs.way_back(stance, start));
    way.reverse();
    let stops = |cell: &Cell| {
        spot.is_within(roused.standoff_cm.tiles(), cell.centre())
            && has_line_of_fire(&view.chart, cell.centre(), spot)
            || roused
                .leash_cm
                .is_some_and(|leash| !hunter.body.pos.is_within(leash.tiles() / 2, cell.centre()))
            || !view.rules.can_move(kind)
    };
    way.truncate(way.iter().position(stops).map_or(way.len(), |last| last + 1));
    way
}

fn catches_on_the_way(trap: &Trap, hunter: &Contact, way: &[Cell], hazards: &Hazards, view: &View) -> bool {
    let is_sprung = match (trap.spring, Victim::of(hunter, &view.rules)) {
        (Spring::Trip(id), Some(victim)) => {
            let mut wires = view.wires.iter().filter(|wire| wire.id == id);
            wires.any(|wire| hazards.trip_tiles(wire, &victim, view).iter().any(|tile| way.contains(tile)))
        }
        _ => true,
    };
    is_sprung && way.iter().any(|cell| trap.worth_on(hunter, cell.centre(), view) >= WORTH_A_WALK)
}
