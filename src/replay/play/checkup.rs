//! A verdict in brief, for a page. It is reached away from the screens, where a panic or a slow tick does no harm.

use serde::{Deserialize, Serialize};

use super::verify::crash_words;
use crate::replay::{Replay, Status};

/// A page has no thread to spare, so it refuses a replay with a tick that counts for more than this.
#[cfg(any(test, feature = "web"))]
const SLOWEST_TICK_NS: u64 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkup {
    /// As in the summary. A crash leaves no world to hash.
    pub status: String,
    pub hash: Option<String>,
    pub score: Option<u64>,
    pub problems: Vec<String>,
    /// The tick that panics, and its message.
    pub crash: Option<(u32, String)>,
}

impl Checkup {
    /// `on_tick` is given each tick that has been played. An error says why the replay is not to be opened.
    #[cfg(any(test, feature = "web"))]
    pub fn of(replay: &Replay, mut on_tick: impl FnMut(u32)) -> Result<Self, String> {
        use super::playback::{PlayOptions, Playback};

        let mut stopwatch = crate::work::Stopwatch::start();
        let playback =
            Playback::new(replay.clone(), PlayOptions::default()).map_err(|error| error.to_string())?;
        let mut slow_tick = None;
        let verdict = playback.verify_watching(|playback| {
            if stopwatch.lap_ns() > SLOWEST_TICK_NS {
                slow_tick.get_or_insert(playback.tick());
            }
            on_tick(playback.tick());
        });
        let verdict = verdict.map_err(|error| error.to_string())?;
        if let Some(tick) = slow_tick {
            return Err(format!(
                "tick {tick} alone is so much work that it would freeze this tab; use the desktop game"
            ));
        }
        Ok(Self {
            status: verdict.status.name().to_owned(),
            hash: Some(format!("{:016x}", verdict.hash)),
            score: verdict.score,
            problems: verdict.problems(replay),
            crash: verdict.crash.map(|message| (verdict.ticks, message)),
        })
    }

    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    pub fn of_crash(tick: u32, message: String) -> Self {
        Self {
            status: Status::Crash.name().to_owned(),
            hash: None,
            score: None,
            problems: vec![crash_words(tick, &message)],
            crash: Some((tick, message)),
        }
    }
}

impl Replay {
    /// Whether a page must check it before it plays any of it.
    pub(crate) fn may_hang_or_crash(&self) -> bool {
        self.ended_in_a_crash() || self.is_modded() || !self.rules().is_ok_and(|rules| self.is_stock(&rules))
    }
}
