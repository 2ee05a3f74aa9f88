//! The replay that a run is racing. It has a world of its own, so it cannot touch the player's.

use crate::jobs::Progress;
use crate::render::Ghost;
use crate::replay::{PlayOptions, Playback, Replay, catch_crash_quietly};
use crate::rules::TICKS_PER_SECOND;
use crate::sim::{Outcome, View};

const NEWS_TICKS: u32 = 3 * TICKS_PER_SECOND;

pub struct GhostRun {
    /// `None` once its replay has ended.
    playback: Option<Playback>,
    view: View,
    /// What it last did that the player cannot see, and in which tick.
    news: Option<(String, u32)>,
}

impl GhostRun {
    pub fn new(playback: Playback) -> Self {
        Self { view: playback.sim().view(0), playback: Some(playback), news: None }
    }

    /// The ghost that `race` has stored, played as far as `tick`.
    pub async fn of_race(race: &Replay, tick: u32, progress: Progress) -> Option<Self> {
        let options = PlayOptions::TRUSTED;
        let mut playback = Playback::new(race.ghost()?, options).ok()?;
        while playback.tick() < tick && catch_crash_quietly(|| playback.step()).ok()? {
            progress.report(playback.tick(), tick).await;
        }
        Some(Self::new(playback))
    }

    pub fn step(&mut self) {
        let Some(playback) = &mut self.playback else { return };
        let news = if catch_crash_quietly(|| playback.step()) == Ok(true) {
            let before = std::mem::replace(&mut self.view, playback.sim().view(0));
            (before.stats.stations != self.view.stats.stations)
                .then(|| format!("The ghost has warped to station {}", self.view.stats.stations))
        } else {
            self.playback = None;
            Some(format!(
                "The ghost {}",
                match self.view.outcome {
                    Outcome::Won => "has won",
                    Outcome::Lost => "is destroyed",
                    Outcome::Playing => "went no further",
                }
            ))
        };
        if let Some(news) = news {
            self.news = Some((news, self.view.tick));
        }
    }

    /// What to draw, while the ghost is on the player's deck.
    pub fn figure(&self, player: &View) -> Option<Ghost> {
        let deck = |view: &View| view.voyage.as_ref().map(|status| (status.station, status.deck));
        (self.playback.is_some() && deck(&self.view) == deck(player))
            .then(|| Ghost { kind: self.view.rig.as_kind(), body: self.view.body })
    }

    pub fn news(&self, tick: u32) -> Option<String> {
        self.news.clone().filter(|(_, since)| tick < since + NEWS_TICKS).map(|(news, _)| news)
    }
}
