//! Goes through a replay on a thread of its own, leaving keyframes and marks behind it.

use std::sync::{Arc, Mutex, MutexGuard, Weak};

use crate::render::{Mark, Memory, Moment};
use crate::replay::{Desync, Keyframe, Keyframes, Playback, catch_crash_quietly};
use crate::rules::TICKS_PER_SECOND;
use crate::screens::reel::Reel;
use crate::sim::{Happening, Kind, Outcome, Passage, View};

/// With the rest of the game, ten hours stay under 256 MB.
pub const KEYFRAME_BUDGET_BYTES: usize = 112 << 20;
/// Past this many, only warps, deaths and notes are marked.
const MOST_MARKS: usize = 4000;

pub struct Findings {
    pub keyframes: Keyframes<Memory>,
    /// In the order of their ticks.
    pub marks: Vec<Mark>,
    pub tick: u32,
    pub desync: Option<Desync>,
    /// The tick that panics, and its message.
    pub crash: Option<(u32, String)>,
}

/// Its thread ends with the replay, or once it is dropped.
pub struct Survey(Arc<Mutex<Findings>>);

impl Survey {
    /// `reel` is at tick zero.
    pub fn start(reel: &Reel, budget_bytes: usize) -> Self {
        let (replay, options) = (Arc::clone(reel.playback.replay()), reel.playback.options());
        let mut marks: Vec<_> = replay
            .bookmarks
            .iter()
            .map(|bookmark| Mark { tick: bookmark.tick, moment: Moment::Bookmark })
            .collect();
        marks.sort_by_key(|mark| mark.tick);
        let keyframes = Keyframes::new(reel.still(), budget_bytes, Memory::BYTES);
        let findings =
            Arc::new(Mutex::new(Findings { keyframes, marks, tick: 0, desync: None, crash: None }));
        let shared = Arc::downgrade(&findings);
        let seat = reel.seat();
        std::thread::spawn(move || {
            survey(Reel::of_seat(Playback::new(replay, options).ok()?, seat, 0), &shared)
        });
        Self(findings)
    }

    pub fn findings(&self) -> MutexGuard<'_, Findings> {
        lock(&self.0)
    }

    pub fn still_before(&self, tick: u32) -> (Keyframe, Memory) {
        self.findings().keyframes.before(tick).clone()
    }
}

fn lock(findings: &Mutex<Findings>) -> MutexGuard<'_, Findings> {
    findings.lock().expect("nothing panics while it holds the findings")
}

fn survey(mut reel: Reel, shared: &Weak<Mutex<Findings>>) -> Option<()> {
    loop {
        let (stepped, shared) = (catch_crash_quietly(|| reel.skip_a_tick()), shared.upgrade()?);
        if stepped != Ok(true) {
            lock(&shared).crash = stepped.err().map(|message| (reel.tick(), message));
            return Some(());
        }
        // Packing takes a while, and the theatre must not wait for it.
        let is_due = lock(&shared).keyframes.next_tick() == reel.tick();
        let still = is_due.then(|| reel.still());
        let mut findings = lock(&shared);
        still.into_iter().for_each(|still| findings.keyframes.push(still));
        moments(&reel.stage.view).for_each(|moment| findings.mark(Mark { tick: reel.tick(), moment }));
        (findings.tick, findings.desync) = (reel.tick(), reel.playback.desync().cloned());
    }
}

fn moments(view: &View) -> impl Iterator<Item = Moment> {
    view.events.iter().filter_map(|event| match event.what {
        Happening::TookHost { .. } => Some(Moment::Takeover),
        Happening::RaisedAlarm => Some(Moment::Alarm),
        Happening::Destroyed if matches!(event.kind, Kind::Droid(_)) && !event.subject.is_player() => {
            Some(Moment::Kill)
        }
        Happening::Arrived { by: Passage::Warp, .. } => Some(Moment::Warp),
        Happening::Destroyed if event.subject.is_player() => Some(Moment::Death),
        Happening::Ended(Outcome::Lost) => Some(Moment::Death),
        _ => None,
    })
}

impl Findings {
    fn mark(&mut self, mark: Mark) {
        let place = self.marks.partition_point(|other| other.tick <= mark.tick);
        let mut last_second =
            self.marks[..place].iter().rev().take_while(|other| other.tick + TICKS_PER_SECOND > mark.tick);
        let has_room = self.marks.len() < MOST_MARKS || matches!(mark.moment, Moment::Warp | Moment::Death);
        if has_room && last_second.all(|other| other.moment != mark.moment) {
            self.marks.insert(place, mark);
        }
    }
}
