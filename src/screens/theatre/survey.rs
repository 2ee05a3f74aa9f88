//! Goes through a replay in a job, leaving keyframes, marks and an index of events behind it.

use std::sync::{Arc, Mutex, MutexGuard};

use super::events::EventIndex;
use crate::jobs::{JobHandle, Progress, Runner};
use crate::render::{Moment, TimelineMark};
use crate::replay::{Desync, Keyframe, Keyframes, Playback, catch_crash_quietly};
use crate::rules::TICKS_PER_SECOND;
use crate::sim::{Happening, Kind, Outcome, Passage, View};
use crate::story::StorySnapshot;
use crate::viewer::ReplayViewer;
use crate::work;

/// With the rest of the game, ten hours stay under 256 MB.
pub const KEYFRAME_BUDGET_BYTES: usize = 112 << 20;
/// Past this many, only warps, deaths and notes are marked.
const MOST_MARKS: usize = 4000;

/// A tick that counts for more work than this is too slow for the window's thread.
const SLOW_TICK_NS: u64 = 15_000_000;

pub struct SurveyResults {
    pub keyframes: Keyframes<StorySnapshot>,
    /// In the order of their ticks.
    pub marks: Vec<TimelineMark>,
    pub events: EventIndex,
    /// How far the survey has come.
    pub tick: u32,
    /// In order.
    slow_ticks: Vec<u32>,
    pub desync: Option<Desync>,
    /// The tick that panics, and its message.
    pub crash: Option<(u32, String)>,
}

/// Its results can be read while its job is still adding to them.
pub struct Survey {
    results: Arc<Mutex<SurveyResults>>,
    job: JobHandle<()>,
}

impl Survey {
    /// `viewer` is at tick zero.
    pub fn start(viewer: &ReplayViewer, budget_bytes: usize, jobs: &(dyn Runner + 'static)) -> Self {
        let (replay, options) = (Arc::clone(viewer.playback.replay()), viewer.playback.options());
        let mut marks: Vec<_> = replay
            .bookmarks
            .iter()
            .map(|bookmark| TimelineMark { tick: bookmark.tick, moment: Moment::Bookmark })
            .collect();
        marks.sort_by_key(|mark| mark.tick);
        let keyframes = Keyframes::new(viewer.keyframe(), budget_bytes, StorySnapshot::BYTES);
        let results = Arc::new(Mutex::new(SurveyResults {
            keyframes,
            marks,
            events: EventIndex::default(),
            tick: 0,
            slow_ticks: Vec::new(),
            desync: None,
            crash: None,
        }));
        let shared = Arc::clone(&results);
        let seat = viewer.seat();
        let job = jobs.start(|progress| async move {
            let playback = Playback::new(replay, options).expect("the theatre has started the same playback");
            survey(ReplayViewer::of_seat(playback, seat, 0), &shared, progress).await;
        });
        Self { results, job }
    }

    pub fn results(&self) -> MutexGuard<'_, SurveyResults> {
        lock(&self.results)
    }

    /// Whether the survey is still on its way to this tick.
    pub fn has_yet_to_reach(&self, tick: u32) -> bool {
        self.results().tick < tick && !self.job.has_result()
    }

    /// Whether the survey has played this tick, and found that it fits in a frame.
    pub fn is_quick(&self, tick: u32) -> bool {
        let results = self.results();
        tick <= results.tick && results.slow_ticks.binary_search(&tick).is_err()
    }

    pub fn keyframe_before(&self, tick: u32) -> (Keyframe, StorySnapshot) {
        self.results().keyframes.before(tick).clone()
    }
}

fn lock(results: &Mutex<SurveyResults>) -> MutexGuard<'_, SurveyResults> {
    results.lock().expect("nothing panics while it holds the results")
}

async fn survey(mut viewer: ReplayViewer, shared: &Mutex<SurveyResults>, progress: Progress) {
    let ticks = viewer.playback.replay().ticks();
    lock(shared).events.note(viewer.playback.sim());
    while lock(shared).crash.as_ref().is_none_or(|&(tick, _)| viewer.tick() + 1 < tick) {
        match catch_crash_quietly(|| work::measure_ns(|| viewer.play_tick())) {
            Ok((true, cost_ns)) => note_tick(&viewer, cost_ns, shared),
            Ok((false, _)) => return,
            Err(message) => {
                lock(shared).crash = Some((viewer.tick(), message));
                return;
            }
        }
        progress.report(viewer.tick(), ticks).await;
    }
}

/// Adds the tick that `viewer` has just played to the results.
fn note_tick(viewer: &ReplayViewer, cost_ns: u64, shared: &Mutex<SurveyResults>) {
    // Packing a keyframe takes a while, so it is done without the lock, for which the theatre would wait.
    let is_due = lock(shared).keyframes.next_tick() == viewer.tick();
    let keyframe = is_due.then(|| viewer.keyframe());
    let mut results = lock(shared);
    if let Some(keyframe) = keyframe {
        results.keyframes.push(keyframe);
    }
    for moment in moments(&viewer.story.view) {
        results.mark(TimelineMark { tick: viewer.tick(), moment });
    }
    results.events.note(viewer.playback.sim());
    if cost_ns > SLOW_TICK_NS {
        results.slow_ticks.push(viewer.tick());
    }
    results.tick = viewer.tick();
    results.desync = viewer.playback.desync().cloned();
}

fn moments(view: &View) -> impl Iterator<Item = Moment> {
    view.events.iter().filter_map(|event| match event.what {
        Happening::TookHost { .. } => Some(Moment::Takeover),
        Happening::RaisedAlarm => Some(Moment::Alarm),
        Happening::Destroyed { .. } if matches!(event.kind, Kind::Droid(_)) && !event.subject.is_player() => {
            Some(Moment::Kill)
        }
        Happening::Arrived { by: Passage::Warp, .. } => Some(Moment::Warp),
        Happening::Destroyed { .. } if event.subject.is_player() => Some(Moment::Death),
        Happening::Ended(Outcome::Lost, _) => Some(Moment::Death),
        _ => None,
    })
}

impl SurveyResults {
    /// Adds a mark, unless the last second has one of its kind.
    pub fn mark(&mut self, mark: TimelineMark) {
        let place = self.marks.partition_point(|other| other.tick <= mark.tick);
        let mut last_second =
            self.marks[..place].iter().rev().take_while(|other| other.tick + TICKS_PER_SECOND > mark.tick);
        let has_room = self.marks.len() < MOST_MARKS || matches!(mark.moment, Moment::Warp | Moment::Death);
        if has_room && last_second.all(|other| other.moment != mark.moment) {
            self.marks.insert(place, mark);
        }
    }
}
