//! One page on many runs. Each is played once, and leaves only its tallies unless it is the shortest of its kind.

mod deck_map;
mod failures;
mod page;
mod plots;
mod run;

use std::collections::BTreeMap;

use self::deck_map::DeckMaps;
use self::failures::Failures;
pub use self::run::Run;
use crate::replay::{Category, Replay, Status};
use crate::sim::Outcome;

/// How often each thing came up.
type Tally = BTreeMap<String, u32>;

#[derive(Default)]
pub struct Report {
    /// Files, whether they could be played or not.
    pub files: u32,
    pub failed: u32,
    pub unreadable: u32,
    failures: Failures,
    outcomes: Tally,
    /// Each played run's ticks.
    lengths: Vec<u32>,
    deaths: BTreeMap<String, Deaths>,
    /// By the station's number.
    stations: BTreeMap<u32, Visits>,
    station_kinds: BTreeMap<String, Visits>,
    bodies: Tally,
    cards: Tally,
    /// In how many runs each thing is used.
    coverage: BTreeMap<Category, Tally>,
    maps: DeckMaps,
}

/// A replay that the page holds, and the tick at which it opens.
struct Exhibit {
    file: String,
    replay: Replay,
    tick: u32,
}

struct Deaths {
    runs: u32,
    shortest: Exhibit,
}

#[derive(Clone, Copy, Default)]
struct Visits {
    runs: u32,
    lost: u32,
}

/// A death opens this long before it, to show how it came about.
const LEAD_IN_TICKS: u32 = 150;

impl Report {
    /// The error says why the file could not be played.
    pub fn add(&mut self, file: String, run: Result<Run, String>) {
        self.files += 1;
        match run {
            Ok(run) => {
                if run.verdict.status != Status::Ok {
                    self.failed += 1;
                    self.failures.add(&file, &run);
                }
                self.tally(file, run);
            }
            Err(why) => {
                self.unreadable += 1;
                self.failures.add_unreadable(file, why);
            }
        }
    }

    fn tally(&mut self, file: String, run: Run) {
        let (verdict, is_lost) = (&run.verdict, run.verdict.outcome == Outcome::Lost);
        let outcome = if verdict.outcome == Outcome::Playing { "undecided" } else { verdict.outcome.name() };
        *self.outcomes.entry(outcome.to_owned()).or_default() += 1;
        self.lengths.push(verdict.last_live_tick());
        for (place, (number, kind)) in run.stations.iter().enumerate() {
            let both = [
                self.stations.entry(*number).or_default(),
                self.station_kinds.entry(kind.clone()).or_default(),
            ];
            for visits in both {
                visits.runs += 1;
                visits.lost += u32::from(is_lost && place + 1 == run.stations.len());
            }
        }
        for (total, own) in [(&mut self.bodies, run.bodies), (&mut self.cards, run.cards)] {
            for (id, count) in own {
                *total.entry(id).or_default() += count;
            }
        }
        for (category, id, first_tick) in run.coverage.entries() {
            let used = self.coverage.entry(category).or_default().entry(id.to_owned()).or_default();
            *used += u32::from(first_tick.is_some());
        }
        self.maps.add(run.walks);
        if let Some(cause) = &verdict.cause {
            let tick = verdict.last_live_tick().saturating_sub(LEAD_IN_TICKS);
            let exhibit = Exhibit { file, replay: run.replay, tick };
            let (runs, shortest) = match self.deaths.remove(cause) {
                Some(earlier) if earlier.shortest.tick <= tick => (earlier.runs, earlier.shortest),
                earlier => (earlier.map_or(0, |earlier| earlier.runs), exhibit),
            };
            self.deaths.insert(cause.clone(), Deaths { runs: runs + 1, shortest });
        }
    }

    /// How many different things are wrong.
    pub fn causes(&self) -> usize {
        self.failures.groups().len()
    }
}
