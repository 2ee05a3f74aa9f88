//! The story of a run, a station at a time, for its end screen.

use crate::render::voyage_words::station_title;
use crate::rules::{Aim, DroidKind, Rules, TICKS_PER_SECOND};
use crate::sim::{Happening, Outcome, Standing, Stats, View};

/// An endless run's end screen has room for its last few stations only.
const CHAPTERS_KEPT: usize = 6;

#[derive(Clone, Default)]
pub struct Chronicle {
    pub chapters: Vec<Chapter>,
}

#[derive(Clone)]
pub struct Chapter {
    pub arrival_tick: u32,
    /// As things last stood there.
    standing: Standing,
    stats_on_arrival: Stats,
    stats: Stats,
    last_host: Option<DroidKind>,
    is_left: bool,
}

impl Chronicle {
    pub fn observe(&mut self, view: &View) {
        let Some(standing) = view.voyage.clone() else { return };
        let Some(chapter) =
            self.chapters.last_mut().filter(|last| last.standing.station.level == standing.station.level)
        else {
            self.chapters.iter_mut().for_each(|chapter| chapter.is_left = true);
            self.chapters.drain(..self.chapters.len().saturating_sub(CHAPTERS_KEPT - 1));
            let (arrival_tick, stats) = (view.tick, view.stats);
            return self.chapters.push(Chapter {
                arrival_tick,
                standing,
                stats_on_arrival: stats,
                stats,
                last_host: None,
                is_left: false,
            });
        };
        (chapter.standing, chapter.stats) = (standing, view.stats);
        chapter.is_left = chapter.standing.is_tutorial() && view.outcome == Outcome::Won;
        for event in view.events.iter().filter(|event| event.subject == view.id) {
            if let Happening::TookHost { host } = event.what {
                chapter.last_host = Some(host);
            }
        }
    }
}

impl Chapter {
    /// A heading, and a sentence.
    pub fn words(&self, rules: &Rules) -> [String; 2] {
        let Standing { station, aim, is_met, escape_ticks, .. } = self.standing;
        let kills = self.stats.kills - self.stats_on_arrival.kills;
        let deed = match aim {
            Aim::Drain if self.standing.is_tutorial() && self.stats.objectives_met == 0 => "blew up the core",
            Aim::Drain => "drained the core",
            Aim::Steal => "stole the archive",
            Aim::Destroy => "stopped the target",
            Aim::Clear => "cleared the deck",
            Aim::Command => "took the command core",
        };
        let escape = escape_ticks.filter(|_| self.is_left).map(|ticks| match ticks / TICKS_PER_SECOND {
            0 => "warped out of the meltdown".to_owned(),
            seconds => format!("left with {seconds} s to spare"),
        });
        let deeds = [
            self.last_host.map(|host| format!("wore the {}", rules[host].name)),
            (kills > 0).then(|| format!("destroyed {kills}")),
            (aim != station.aim).then(|| "wrecked the objective".to_owned()),
            Some(if is_met { deed } else { "got no further" }.to_owned()),
            escape,
        ];
        let title = station_title(&self.standing, rules);
        let heading = if self.standing.is_tutorial() {
            title
        } else {
            format!("{}. {title}, {}", station.level + 1, rules[station.kind].id)
        };
        [heading, format!("You {}.", deeds.into_iter().flatten().collect::<Vec<_>>().join(", "))]
    }
}
