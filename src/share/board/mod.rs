//! Ranks runs of one course by the score that playing them gives. It trusts no score that a file may claim.

mod course;
mod page;

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub use self::course::{Course, Terms};
use crate::replay::{Author, Replay, Status, Verdict};
use crate::sim::Mode;

pub struct Entry {
    pub file: String,
    /// The error says why the file could not be played.
    pub run: Played,
    /// Its rank, or why it is left out.
    pub standing: Result<u32, String>,
}

/// The error says why it could not be.
type Played = Result<(Replay, Verdict), String>;

pub struct Board {
    /// `None` if no run is fit to set one.
    pub course: Option<Course>,
    /// The ranked ones in their order, and then the rest in that of their files.
    pub entries: Vec<Entry>,
}

impl Entry {
    pub fn verdict(&self) -> Option<&Verdict> {
        self.run.as_ref().ok().map(|(_, verdict)| verdict)
    }

    /// The lesser is the better.
    fn merit(&self) -> Option<(Reverse<u64>, u32)> {
        let verdict = self.verdict().filter(|_| self.standing.is_ok())?;
        Some((Reverse(verdict.score?), verdict.last_live_tick()))
    }

    fn eligible_run(&self) -> Option<&(Replay, Verdict)> {
        self.run.as_ref().ok().filter(|_| self.standing.is_ok())
    }
}

impl Board {
    pub fn rank(runs: Vec<(String, Played)>, terms: &Terms) -> Self {
        let entry = |(file, run): (String, Played)| {
            let fault = run
                .as_ref()
                .map_or_else(|why| Some(why.clone()), |(replay, verdict)| fault(replay, verdict, terms));
            Entry { file, run, standing: fault.map_or(Ok(0), Err) }
        };
        let mut entries: Vec<_> = runs.into_iter().map(entry).collect();
        leave_out_copies(&mut entries);
        let replays = entries.iter().filter_map(|entry| Some(&entry.eligible_run()?.0));
        let course = Course::commonest(replays);
        for entry in &mut entries {
            let run = entry.eligible_run();
            if let Some(why) = run.and_then(|(replay, _)| course.as_ref()?.difference(replay)) {
                entry.standing = Err(why);
            }
        }
        entries.sort_by_key(|entry| (entry.merit().is_none(), entry.merit()));
        let merits: Vec<_> = entries.iter().map_while(Entry::merit).collect();
        for (entry, merit) in entries.iter_mut().zip(&merits) {
            entry.standing = Ok(1 + merits.partition_point(|other| other < merit) as u32);
        }
        Self { course, entries }
    }
}

/// What keeps a run off this board, whatever the others are.
fn fault(replay: &Replay, verdict: &Verdict, terms: &Terms) -> Option<String> {
    let setup = replay.setup();
    let author = replay.author().filter(|&author| author != Author::Player && !terms.allows_bots);
    let faults = [
        replay.is_modded().then(|| "a mod: it was played under changed rules".to_owned()),
        (replay.edition() == 1).then(|| "another edition: edition 1 has no score".to_owned()),
        (verdict.status == Status::Crash).then(|| format!("a crash, in tick {}", verdict.ticks)),
        verdict.desync.as_ref().map(|desync| format!("a desync: it {desync}")),
        (matches!(setup.mode, Mode::Scenario | Mode::Tutorial) || verdict.score.is_none())
            .then(|| format!("another mode: a {} is not ranked", setup.mode.name())),
        terms.difference(replay),
        replay
            .branch_tick()
            .map(|tick| format!("a branch: it was taken over from another run at tick {tick}")),
        author.map(|author| {
            format!("a bot: it says that a {} played it; --allow-bots ranks it", author.name())
        }),
    ];
    faults.into_iter().flatten().next()
}

/// The first file keeps the run. A new title, a note or ticks after the end do not make another.
fn leave_out_copies(entries: &mut [Entry]) {
    let mut firsts = BTreeMap::new();
    for entry in entries {
        let Some((replay, verdict)) = entry.eligible_run() else { continue };
        let loadouts = replay.setup().has_chosen_loadout().then(|| format!("{:?}", replay.setup().loadouts));
        let key = (Course::of(replay), loadouts, replay.hash_of_inputs(verdict.last_live_tick()));
        match firsts.get(&key) {
            Some(first) => entry.standing = Err(format!("a copy of {first}")),
            None => _ = firsts.insert(key, entry.file.clone()),
        }
    }
}
