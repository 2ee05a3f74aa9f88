//! The score and the conducts, which the players share.
//!
//! Every term counts something that a station has only so much of, so neither time nor farming adds to it.

mod conduct;
mod counting;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use self::conduct::Conduct;
pub use self::counting::{count, count_warp, list_own_crew};
use super::{Id, Setup, Sim, Sink, WorldPart};
use crate::rules::{DroidKind, Rules, Scoring};

/// A line of the formula: a count, times a figure of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Objectives,
    Escapes,
    Victory,
    /// Seconds under par.
    Speed,
    /// This and the next two count classes, and not droids.
    Bodies,
    Crew,
    Traps,
}

impl Term {
    pub const ALL: [Self; 7] =
        [Self::Objectives, Self::Escapes, Self::Victory, Self::Speed, Self::Bodies, Self::Crew, Self::Traps];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Objectives => "objectives",
            Self::Escapes => "escapes",
            Self::Victory => "victory",
            Self::Speed => "speed",
            Self::Bodies => "bodies",
            Self::Crew => "crew",
            Self::Traps => "traps",
        }
    }

    pub fn points_each(self, scoring: &Scoring) -> u16 {
        match self {
            Self::Objectives => scoring.objective,
            Self::Escapes => scoring.escape,
            Self::Victory => scoring.victory,
            Self::Speed => scoring.second_saved,
            Self::Bodies => scoring.body_class,
            Self::Crew => scoring.crew_class,
            Self::Traps => scoring.trap_class,
        }
    }
}

/// What the players know of their score.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Score {
    counts: [u32; Term::ALL.len()],
    is_broken: [bool; Conduct::ALL.len()],
    /// `None` outside a daily run.
    pub conduct_of_the_day: Option<Conduct>,
    /// The tick in which the players came aboard this station.
    boarded_tick: u32,
}

impl Score {
    pub fn count(&self, term: Term) -> u32 {
        self.counts[term as usize]
    }

    pub fn points(&self, term: Term, scoring: &Scoring) -> u64 {
        u64::from(self.count(term)) * u64::from(term.points_each(scoring))
    }

    pub fn keeps(&self, conduct: Conduct) -> bool {
        !self.is_broken[conduct as usize]
    }

    pub fn kept(&self) -> impl Iterator<Item = Conduct> {
        Conduct::ALL.into_iter().filter(|&conduct| self.keeps(conduct))
    }

    /// The terms, before any conduct.
    pub fn subtotal(&self, scoring: &Scoring) -> u64 {
        Term::ALL.into_iter().map(|term| self.points(term, scoring)).sum()
    }

    /// What a conduct adds, which is nothing once it is broken.
    pub fn bonus(&self, conduct: Conduct, scoring: &Scoring) -> u64 {
        let pct = if self.keeps(conduct) { conduct.bonus_pct(self.conduct_of_the_day, scoring) } else { 0 };
        self.subtotal(scoring) * u64::from(pct) / 100
    }

    pub fn total(&self, scoring: &Scoring) -> u64 {
        let bonuses: u64 = Conduct::ALL.into_iter().map(|conduct| self.bonus(conduct, scoring)).sum();
        self.subtotal(scoring) + bonuses
    }

    fn add(&mut self, term: Term, count: u32) {
        self.counts[term as usize] = self.count(term).saturating_add(count);
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScoreKeeper {
    pub score: Score,
    /// The kinds of body that have been paid for.
    kinds_worn: BTreeSet<DroidKind>,
}

impl ScoreKeeper {
    /// `None` under rules with no score.
    pub fn new(setup: &Setup, rules: &Rules) -> Option<Self> {
        rules.tuning.score.as_ref()?;
        let conduct_of_the_day = setup.daily_date(rules).map(Conduct::of_the_day);
        Some(Self { score: Score { conduct_of_the_day, ..Score::default() }, kinds_worn: BTreeSet::new() })
    }

    pub(super) fn project(&self, own_crew: &OwnCrew, sink: &mut impl Sink) {
        let score = &self.score;
        for term in Term::ALL {
            sink.put(term.name(), score.count(term));
        }
        for conduct in Conduct::ALL {
            sink.put(conduct.name(), score.keeps(conduct));
        }
        sink.put("conduct_of_the_day", score.conduct_of_the_day.map_or(-1, |conduct| conduct as i64));
        sink.put("boarded_tick", score.boarded_tick);
        for &kind in &self.kinds_worn {
            sink.put("worn", kind);
        }
        for (&id, &is_paid) in &own_crew.is_paid {
            sink.other("own_crew", Some(id)).put("is_paid", is_paid);
        }
        sink.file(WorldPart::Things, "score", 0);
    }
}

/// The crew that a deck had when the players first came to it. A droid that is raised, is left as a host
/// or follows to another deck gets a new id, and so is not among them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct OwnCrew {
    is_paid: BTreeMap<Id, bool>,
}

impl Sim {
    /// The score so far, which no longer changes once the run is decided. Edition 1 has none.
    pub fn score(&self) -> Option<u64> {
        Some(self.progress.score.as_ref()?.score.total(self.rules.tuning.score.as_ref()?))
    }

    /// The names of the conducts that are unbroken so far. Edition 1 has none.
    pub fn conducts(&self) -> Vec<&'static str> {
        self.progress.score.iter().flat_map(|keeper| keeper.score.kept()).map(Conduct::name).collect()
    }
}
