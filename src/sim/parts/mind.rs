//! What one of the crew knows and is doing.

use serde::{Deserialize, Serialize};

use super::Id;
use crate::math::{Angle, Cell, Rng, Vec2};
use crate::rules::{Rules, TICKS_PER_SECOND};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mind {
    pub hostile: bool,
    /// Where it started.
    pub post: Cell,
    /// In the order of the intruders' ids. An intruder that it has forgotten has no entry.
    pub threats: Vec<Threat>,
    /// The intruder that it is chasing or searching for.
    pub target: Option<Id>,
    /// It has an alarm to raise at the nearest terminal.
    pub bears_alarm: bool,
    /// It holds fire for this long after giving chase.
    pub reaction_ticks: u16,
    pub task: Task,
    pub route: Route,
    pub rng: Rng,
}

/// One droid's suspicion of one intruder.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Threat {
    pub intruder: Id,
    /// In parts: see [`Threat::PARTS_PER_POINT`].
    pub score: u32,
    /// How plainly the intruder showed at the last look, as a percentage of the base rate; zero if unseen.
    pub exposure_pct: u16,
    /// Whether a shot could have reached it at the last look.
    pub in_line_of_fire: bool,
    pub chase_ticks: u16,
    pub last_known: Vec2,
}

impl Threat {
    /// A whole percentage of a whole rate adds a whole number of parts each tick, so nothing is rounded.
    pub const PARTS_PER_POINT: u32 = 100 * TICKS_PER_SECOND;

    pub fn parts(points: u16) -> u32 {
        u32::from(points) * Self::PARTS_PER_POINT
    }

    pub fn points(&self) -> u16 {
        (self.score / Self::PARTS_PER_POINT) as u16
    }
}

/// A step of a droid's peaceful routine, or of its search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    Choosing,
    Going {
        site: Cell,
    },
    Staying {
        ticks: u16,
        facing: Angle,
        machine: Option<Id>,
    },
    /// `drift` is the side on which the next lane lies.
    Sweeping {
        lane: Cell,
        drift: Cell,
        next: Cell,
    },
}

/// What a droid can be seen to be doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    AtWork,
    Suspicious,
    Hunting,
    Searching,
    RaisingAlarm,
}

/// The next few tiles of a path, and how the walk along it is going.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Route {
    pub goal: Option<Cell>,
    pub waypoint: Cell,
    /// Indices into [`Cell::RING`].
    pub steps: [u8; 24],
    pub steps_planned: u8,
    pub steps_taken: u8,
    /// A goal to which there was no path, and how many more times to take that on trust.
    pub unreachable: Option<(Cell, u8)>,
    /// Where it was when it last made headway, and for how long it has tried since.
    pub anchor: Vec2,
    pub anchored_ticks: u8,
    /// A way out of a jam, and for how long to take it.
    pub detour: Option<(Angle, u8)>,
}

impl Mind {
    pub fn new(hostile: bool, post: Cell, rng: Rng) -> Self {
        Self {
            hostile,
            post,
            threats: Vec::new(),
            target: None,
            bears_alarm: false,
            reaction_ticks: 0,
            task: Task::Choosing,
            route: Route::default(),
            rng,
        }
    }

    pub fn threat(&self, intruder: Id) -> Option<&Threat> {
        self.threats.iter().find(|threat| threat.intruder == intruder)
    }

    pub fn target_threat(&self) -> Option<&Threat> {
        self.threat(self.target?)
    }

    /// The entry for an intruder that has just been placed at `pos`.
    pub fn note(&mut self, intruder: Id, pos: Vec2) -> &mut Threat {
        let index =
            self.threats.binary_search_by_key(&intruder, |threat| threat.intruder).unwrap_or_else(|index| {
                let blank = Threat {
                    intruder,
                    score: 0,
                    exposure_pct: 0,
                    in_line_of_fire: false,
                    chase_ticks: 0,
                    last_known: pos,
                };
                self.threats.insert(index, blank);
                index
            });
        self.threats[index].last_known = pos;
        &mut self.threats[index]
    }

    /// Makes it sure of an intruder at `pos`, as a blow or an alarm does.
    pub fn convince(&mut self, intruder: Id, pos: Vec2, rules: &Rules) -> &mut Threat {
        let threat = self.note(intruder, pos);
        threat.score = threat.score.max(Threat::parts(rules.tuning.threat.chase_at));
        threat
    }

    pub fn activity(&self) -> Activity {
        match self.target_threat() {
            _ if self.bears_alarm => Activity::RaisingAlarm,
            Some(threat) if threat.chase_ticks > 0 => Activity::Hunting,
            Some(_) => Activity::Searching,
            None if self.threats.iter().any(|threat| threat.exposure_pct > 0) => Activity::Suspicious,
            None => Activity::AtWork,
        }
    }
}
