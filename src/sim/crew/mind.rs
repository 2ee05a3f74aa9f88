//! What one of the crew knows and is doing.

use serde::{Deserialize, Serialize};

use super::{Giveaway, Threat};
use crate::math::{Angle, Cell, Rng, Vec2};
use crate::rules::{DroidKind, FieldKind, Rules};
use crate::sim::{Id, Item};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mind {
    pub loyalty: Loyalty,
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
    /// It is in a duel, and does nothing else.
    pub is_linked: bool,
    /// No duel can be opened with it, or by it, for this long.
    pub relink_ticks: u16,
    /// It has lately taken an intruder for crew.
    pub fooled_ticks: u16,
    /// Though of a kind that looks out for intruders, it does not.
    pub is_oblivious: bool,
    /// It is a recruit that was a host before, so it is no new one.
    pub was_worn: bool,
    /// The loot that it has collected.
    pub hoard: Vec<Item>,
    pub task: Task,
    pub route: Route,
    pub rng: Rng,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loyalty {
    /// A civilian that has not been harmed.
    Neutral,
    Hostile,
    /// It follows its master, unless it has a spot to hold.
    Recruit {
        master: Id,
        holds: Option<Cell>,
    },
    /// A host that a player has left.
    Vacant,
}

impl Loyalty {
    /// As a droid of this kind starts.
    pub fn of_crew(kind: DroidKind, rules: &Rules) -> Self {
        if rules[kind].civilian { Self::Neutral } else { Self::Hostile }
    }

    /// Whether it is still the station's.
    pub fn is_crew(self) -> bool {
        matches!(self, Self::Neutral | Self::Hostile)
    }

    pub fn is_recruit(self) -> bool {
        matches!(self, Self::Recruit { .. })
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
    Hauling {
        is_reversing: bool,
    },
    /// A report has sent it to `site`, where it stays for `ticks`.
    Sent {
        site: Cell,
        ticks: u16,
    },
    /// It goes to clear the patch at `site`.
    Mopping {
        site: Cell,
        field: FieldKind,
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
    /// It sees an intruder, and takes it for crew.
    Fooled,
    Duelling,
    Stunned,
    Following,
    Holding,
    Fighting,
    Vacant,
    /// It is not sure of what it has seen or heard, and goes to look.
    Checking,
    /// It has turned on a droid that was denounced.
    Feuding,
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
    /// A goal to which there was no path, and the ticks until it is searched for again.
    pub unreachable: Option<(Cell, u8)>,
    /// Where it was when it last made headway, and for how long it has tried since.
    pub anchor: Vec2,
    pub anchored_ticks: u8,
    /// A way out of a jam, and for how long to take it.
    pub detour: Option<(Angle, u8)>,
    /// A stalker that could not slide past a wall follows a path, until its way is clear.
    pub is_going_round: bool,
}

impl Mind {
    pub fn new(loyalty: Loyalty, post: Cell, rng: Rng) -> Self {
        Self {
            loyalty,
            post,
            threats: Vec::new(),
            target: None,
            bears_alarm: false,
            reaction_ticks: 0,
            is_linked: false,
            relink_ticks: 0,
            fooled_ticks: 0,
            is_oblivious: false,
            was_worn: false,
            hoard: Vec::new(),
            task: Task::Choosing,
            route: Route::default(),
            rng,
        }
    }

    /// It forgets all that it knew and was doing.
    pub fn start_afresh(&mut self, loyalty: Loyalty) {
        *self = Self::new(loyalty, self.post, self.rng.clone());
    }

    pub fn threat(&self, intruder: Id) -> Option<&Threat> {
        self.threats.iter().find(|threat| threat.intruder == intruder)
    }

    pub fn target_threat(&self) -> Option<&Threat> {
        self.threat(self.target?)
    }

    /// The entry for an intruder that has just been placed at `pos`.
    pub fn note(&mut self, intruder: Id, pos: Vec2, cause: Giveaway) -> &mut Threat {
        let index =
            self.threats.binary_search_by_key(&intruder, |threat| threat.intruder).unwrap_or_else(|index| {
                let blank = Threat {
                    intruder,
                    score: 0,
                    cause,
                    exposure: None,
                    in_line_of_fire: false,
                    chase_ticks: 0,
                    is_doubt: false,
                    last_known: pos,
                    last_sensed: pos,
                };
                self.threats.insert(index, blank);
                index
            });
        let threat = &mut self.threats[index];
        threat.last_known = pos;
        threat.last_sensed = pos;
        threat.cause = cause;
        threat
    }

    /// Makes it sure of an intruder at `pos`, as a blow or an alarm does.
    pub fn convince(&mut self, intruder: Id, pos: Vec2, cause: Giveaway, rules: &Rules) {
        let threat = self.note(intruder, pos, cause);
        threat.score = threat.score.max(Threat::parts(rules.tuning.threat.chase_at));
        threat.is_doubt = false;
    }

    /// Whether it looks out for intruders.
    pub fn keeps_watch(&self, kind: DroidKind, rules: &Rules) -> bool {
        match self.loyalty {
            Loyalty::Hostile => true,
            Loyalty::Neutral => rules[kind].witness && !self.is_oblivious,
            Loyalty::Recruit { .. } | Loyalty::Vacant => false,
        }
    }

    /// Whether it is ready for this intruder, and so has its whole firewall. One that only doubts is not.
    pub fn is_aware_of(&self, intruder: Id, rules: &Rules) -> bool {
        if rules.tuning.threat.doubt_at.is_none() {
            return self.recognises(intruder, rules);
        }
        self.threat(intruder)
            .is_some_and(|threat| threat.chase_ticks > 0 || self.target == Some(intruder) && !threat.is_doubt)
    }

    /// Whether it knows this intruder for what it is, whatever the intruder looks like.
    pub fn recognises(&self, intruder: Id, rules: &Rules) -> bool {
        self.threat(intruder).is_some_and(|threat| {
            threat.chase_ticks > 0 || threat.score >= Threat::parts(rules.tuning.threat.chase_at)
        })
    }

    pub fn is_hunting(&self) -> bool {
        self.bears_alarm || self.target_threat().is_some_and(|threat| threat.chase_ticks > 0)
    }

    /// It is in a duel, or has just been in one.
    pub fn blocks_link(&self) -> bool {
        self.is_linked || self.relink_ticks > 0
    }

    pub fn activity(&self) -> Activity {
        match (self.loyalty, self.target_threat()) {
            (Loyalty::Vacant, _) => Activity::Vacant,
            (Loyalty::Recruit { .. }, Some(_)) => Activity::Fighting,
            (Loyalty::Recruit { holds: Some(_), .. }, None) => Activity::Holding,
            (Loyalty::Recruit { holds: None, .. }, None) => Activity::Following,
            _ if self.is_linked => Activity::Duelling,
            _ if self.bears_alarm => Activity::RaisingAlarm,
            (_, Some(threat)) if threat.cause == Giveaway::Denounced && !threat.intruder.is_player() => {
                Activity::Feuding
            }
            (_, Some(threat)) if threat.chase_ticks > 0 => Activity::Hunting,
            (_, Some(threat)) if threat.is_doubt => Activity::Checking,
            (_, Some(_)) => Activity::Searching,
            _ if self.threats.iter().any(|threat| threat.exposure.is_some()) => Activity::Suspicious,
            _ if matches!(self.task, Task::Sent { .. }) => Activity::Checking,
            _ if self.fooled_ticks > 0 => Activity::Fooled,
            _ => Activity::AtWork,
        }
    }
}
