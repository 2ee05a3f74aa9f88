//! A summary of a run, a station at a time, for its end screen.

use super::voyage_words::station_title;
use crate::rules::{Aim, DroidKind, Rules, TICKS_PER_SECOND};
use crate::sim::{Event, Happening, Id, Outcome, Sim, Stats, View, VoyageStatus};

/// An endless run's end screen has room for its last few stations only.
const VISITS_KEPT: usize = 6;

#[derive(Clone, Default)]
pub struct RunSummary {
    pub visits: Vec<StationVisit>,
}

#[derive(Clone)]
pub struct StationVisit {
    pub arrival_tick: u32,
    /// How the objective stood in the last tick on that station.
    status: VoyageStatus,
    stats_on_arrival: Stats,
    stats: Stats,
    last_host: Option<DroidKind>,
    has_left: bool,
}

impl RunSummary {
    pub fn observe(&mut self, view: &View) {
        if let Some(status) = &view.voyage {
            self.note(status, view.tick, view.stats, view.outcome, host_taken(&view.events, view.id));
        }
    }

    /// As [`Self::observe`], without the cost of a view.
    pub fn observe_world(&mut self, sim: &Sim, player: Id) {
        if let Some(status) = sim.voyage_status() {
            self.note(status, sim.tick(), sim.stats(), sim.outcome(), host_taken(sim.events(), player));
        }
    }

    fn note(
        &mut self,
        status: &VoyageStatus,
        tick: u32,
        stats: Stats,
        outcome: Outcome,
        host: Option<DroidKind>,
    ) {
        let level = status.station.level;
        let Some(visit) = self.visits.last_mut().filter(|last| last.status.station.level == level) else {
            self.begin_visit(status.clone(), tick, stats);
            return;
        };
        visit.status.clone_from(status);
        visit.stats = stats;
        visit.has_left = status.is_tutorial() && outcome == Outcome::Won;
        visit.last_host = host.or(visit.last_host);
    }

    fn begin_visit(&mut self, status: VoyageStatus, tick: u32, stats: Stats) {
        for visit in &mut self.visits {
            visit.has_left = true;
        }
        self.visits.drain(..self.visits.len().saturating_sub(VISITS_KEPT - 1));
        self.visits.push(StationVisit {
            arrival_tick: tick,
            status,
            stats_on_arrival: stats,
            stats,
            last_host: None,
            has_left: false,
        });
    }
}

fn host_taken(events: &[Event], player: Id) -> Option<DroidKind> {
    events.iter().rev().find_map(|event| match event.what {
        Happening::TookHost { host, .. } if event.subject == player => Some(host),
        _ => None,
    })
}

impl StationVisit {
    /// A heading, and a sentence on what the player did there.
    pub fn words(&self, rules: &Rules) -> [String; 2] {
        let VoyageStatus { station, aim, is_met, escape_ticks, .. } = self.status;
        let kills = self.stats.kills - self.stats_on_arrival.kills;
        let achievement = match aim {
            Aim::Drain if self.status.is_tutorial() && self.stats.objectives_met == 0 => "blew up the core",
            Aim::Drain => "drained the core",
            Aim::Steal => "stole the archive",
            Aim::Destroy => "stopped the target",
            Aim::Clear => "cleared the deck",
            Aim::Command => "took the command core",
        };
        let escape = escape_ticks.filter(|_| self.has_left).map(|ticks| match ticks / TICKS_PER_SECOND {
            0 => "warped out of the meltdown".to_owned(),
            seconds => format!("left with {seconds} s to spare"),
        });
        let deeds = [
            self.last_host.map(|host| format!("last wore the {}", rules[host].name)),
            (kills > 0).then(|| format!("destroyed {kills}")),
            (aim != station.aim).then(|| "lost the objective".to_owned()),
            Some(if is_met { achievement } else { "got no further" }.to_owned()),
            escape,
        ];
        let title = station_title(&self.status, rules);
        let heading = if self.status.is_tutorial() {
            title
        } else {
            format!("{}. {title}, {}", station.level + 1, rules[station.kind].id)
        };
        [heading, format!("You {}.", deeds.into_iter().flatten().collect::<Vec<_>>().join(", "))]
    }
}
