//! Personal bests, for runs that have a score.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::replay::clock;
use crate::sim::{Conduct, Mode, Outcome, Setup, View};
use crate::story::score_words::{conduct_words, grouped};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bests {
    /// By the kind of run, such as `campaign, normal`.
    pub runs: BTreeMap<String, Best>,
    /// The date of the latest daily run, and the best of that day by its kind.
    pub day: String,
    pub day_scores: BTreeMap<String, u64>,
    /// The conducts that have been kept through a campaign that was won.
    pub conducts: BTreeSet<String>,
}

/// Each figure may be from another run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Best {
    pub score: u64,
    /// Of the run that has the score.
    pub seed: String,
    pub stations: u32,
    pub fastest_win_ticks: Option<u32>,
}

/// What bests need to know of a run that is over.
pub struct ScoredRun {
    kind: String,
    seed: String,
    day: Option<String>,
    score: u64,
    stations: u32,
    win_ticks: Option<u32>,
    /// Empty unless it is a campaign that was won.
    conducts: Vec<Conduct>,
}

/// Runs of one kind are compared with each other.
pub fn kind_of_run(setup: &Setup, is_daily: bool) -> String {
    let company = if setup.players > 1 { "co-op " } else { "" };
    let mode = if is_daily { "daily run" } else { setup.mode.name() };
    format!("{company}{mode}, {}", setup.difficulty.name())
}

impl ScoredRun {
    /// `None` for a run with no score, for the tutorial, and for a skirmish whose deck was made to order.
    pub fn of(setup: &Setup, view: &View) -> Option<Self> {
        if setup.mode == Mode::Tutorial || setup.size.is_some() || setup.droids.is_some() {
            return None;
        }
        let day = setup.daily_date(&view.rules).map(|date| date.to_string());
        let win_ticks = view.ended_tick.filter(|_| view.outcome == Outcome::Won);
        let is_campaign_won = win_ticks.is_some() && setup.mode == Mode::Campaign;
        Some(Self {
            kind: kind_of_run(setup, day.is_some()),
            seed: setup.seed.clone(),
            day,
            score: view.total_score()?,
            stations: view.stats.stations,
            win_ticks,
            conducts: view.score?.kept().filter(|_| is_campaign_won).collect(),
        })
    }
}

impl Bests {
    pub fn count(&mut self, run: &ScoredRun) {
        let best = self.runs.entry(run.kind.clone()).or_default();
        if run.score > best.score {
            best.score = run.score;
            best.seed.clone_from(&run.seed);
        }
        best.stations = best.stations.max(run.stations);
        best.fastest_win_ticks = best.fastest_win_ticks.into_iter().chain(run.win_ticks).min();
        self.conducts.extend(run.conducts.iter().map(|conduct| conduct.name().to_owned()));
        if let Some(day) = &run.day {
            if self.day != *day {
                self.day.clone_from(day);
                self.day_scores.clear();
            }
            let score = self.day_scores.entry(run.kind.clone()).or_default();
            *score = run.score.max(*score);
        }
    }

    pub fn most_stations(&self) -> u32 {
        self.runs.values().map(|best| best.stations).max().unwrap_or(0)
    }

    /// How a run that has not been counted yet compares with these.
    pub fn remarks_on(&self, run: &ScoredRun) -> Vec<String> {
        let (best, kind) = (self.runs.get(&run.kind).cloned().unwrap_or_default(), &run.kind);
        let score = match best.score {
            0 if run.score == 0 => None,
            0 => Some(format!("{} is your first score ({kind}).", grouped(run.score))),
            old if run.score > old => Some(format!("A new best ({kind}), up from {}.", grouped(old))),
            old => Some(format!("Your best is {} ({kind}).", grouped(old))),
        };
        let furthest = (run.stations > best.stations.max(1) && run.win_ticks.is_none())
            .then(|| format!("Station {} is your furthest yet.", run.stations));
        let fastest = run.win_ticks.zip(best.fastest_win_ticks).filter(|(new, old)| new < old);
        let fastest = fastest.map(|(_, old)| format!("Your fastest win yet, down from {}.", clock(old)));
        let conducts = run.conducts.iter().filter(|conduct| !self.conducts.contains(conduct.name()));
        let conducts = conducts.map(|&conduct| format!("Your first win with {}.", conduct_words(conduct).0));
        [score, furthest, fastest].into_iter().flatten().chain(conducts).collect()
    }
}
