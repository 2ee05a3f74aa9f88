//! Finds the stretches of a run that are most worth showing, from its events.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::assets;
use crate::deck::Tile;
use crate::jobs::Progress;
use crate::replay::Playback;
use crate::rules::{DroidKind, Rules, TICKS_PER_SECOND};
use crate::sim::{Blame, Event, Happening, HostExit, Kind, Outcome, Side, Sim};
use crate::story::naming::{name_of, with_article};

/// `assets/moments.ron` says what each means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Taste {
    most: usize,
    seconds_before: u32,
    seconds_after: u32,
    least_points: u32,
    class_points: u32,
    takeover_points: u32,
    last_chance_points: u32,
    last_chance_seconds: u32,
    kill_points: u32,
    trap_points: u32,
    crossfire_points: u32,
    wall_points: u32,
    escape_points: u32,
    close_escape_points: u32,
    close_escape_seconds: u32,
    guardian_points: u32,
    win_points: u32,
    loss_points: u32,
}

static TASTE: LazyLock<Taste> =
    LazyLock::new(|| assets::parse("moments.ron", include_str!("../../assets/moments.ron")));

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestMoment {
    pub ticks: Range<u32>,
    pub words: String,
}

struct Feat {
    tick: u32,
    points: u32,
    words: String,
}

/// What has to be remembered from one tick to the next to know a feat.
#[derive(Default)]
struct Watcher {
    thrown_out_tick: Option<u32>,
    escape_seconds_left: Option<u32>,
}

/// In the order of their ticks. They do not overlap.
pub async fn best_moments(mut playback: Playback, progress: Progress) -> Vec<BestMoment> {
    let replay = playback.replay();
    // The tick of a crash has no moment to show.
    let ticks = replay.ticks().saturating_sub(replay.ended_in_a_crash().into());
    let (mut watcher, mut feats) = (Watcher::default(), Vec::new());
    while playback.tick() < ticks && playback.step() {
        let sim = playback.sim();
        let found = sim.events().iter().filter_map(|event| watcher.feat(event, sim));
        feats.extend(found.map(|(points, words)| Feat { tick: sim.tick(), points, words }));
        let escape_ticks = sim.voyage_status().and_then(|status| status.escape_ticks);
        watcher.escape_seconds_left = escape_ticks.map(|ticks| ticks / TICKS_PER_SECOND);
        progress.report(playback.tick(), ticks).await;
    }
    choose(&feats, ticks)
}

impl Watcher {
    fn feat(&mut self, event: &Event, sim: &Sim) -> Option<(u32, String)> {
        let (rules, taste) = (sim.rules(), &*TASTE);
        Some(match (event.what, event.kind) {
            (Happening::LeftHost { how: HostExit::ThrownClear | HostExit::BurntOut, .. }, _) => {
                self.thrown_out_tick = Some(sim.tick());
                return None;
            }
            (Happening::TookHost { host, is_new: true, .. }, _) => {
                let (name, points) = droid_words_and_points(host, rules);
                let window_ticks = taste.last_chance_seconds * TICKS_PER_SECOND;
                if self.thrown_out_tick.take().is_some_and(|tick| sim.tick() - tick <= window_ticks) {
                    (taste.last_chance_points + points, format!("Thrown out, and into {name}"))
                } else {
                    (taste.takeover_points + points, format!("Stealing {name}"))
                }
            }
            (Happening::Destroyed { blame: Some(blame), was_crew: true }, Kind::Droid(victim)) => {
                kill(victim, blame, rules)?
            }
            (Happening::Destroyed { blame: Some(blame), .. }, Kind::Structure(Tile::Wall))
                if blame.side == Side::Player =>
            {
                (taste.wall_points, "Through the wall".to_owned())
            }
            (Happening::EscapeBegan { .. }, _) => (taste.escape_points, "The collapse begins".to_owned()),
            (Happening::Boarded { .. }, _) => {
                let seconds = self.escape_seconds_left.filter(|&left| left <= taste.close_escape_seconds)?;
                (taste.close_escape_points, format!("Out with {seconds} s to spare"))
            }
            (Happening::GuardianBeaten(guardian), _) => {
                let droid = rules.droids.iter().find(|droid| droid.id == rules[guardian].id)?;
                (taste.guardian_points, format!("The {} falls", droid.name))
            }
            (Happening::Ended(Outcome::Won, _), _) => (taste.win_points, "The win".to_owned()),
            (Happening::Ended(Outcome::Lost, _), _) => (taste.loss_points, "The end".to_owned()),
            _ => return None,
        })
    }
}

fn droid_words_and_points(kind: DroidKind, rules: &Rules) -> (String, u32) {
    (with_article(&rules[kind].name), TASTE.class_points * u32::from(rules[kind].class))
}

fn kill(victim: DroidKind, blame: Blame, rules: &Rules) -> Option<(u32, String)> {
    let (name, points) = droid_words_and_points(victim, rules);
    let (base_points, words) = match (blame.side, blame.by()) {
        // The player may never have seen what the station does by itself.
        (Side::Station, _) => return None,
        (Side::Crew, _) => (TASTE.crossfire_points, format!("The crew destroy {name}")),
        (_, Side::Station) => (TASTE.trap_points, format!("{} gets {name}", name_of(blame.cause, rules))),
        _ => (TASTE.kill_points, format!("Destroying {name}")),
    };
    Some((base_points + points, words))
}

/// A moment is named for its greatest feat, and no two have the same name. `feats` are in the order of their ticks.
fn choose(feats: &[Feat], ticks: u32) -> Vec<BestMoment> {
    let candidates = feats.iter().filter_map(|feat| {
        let start = feat.tick.saturating_sub(TASTE.seconds_before * TICKS_PER_SECOND);
        let end = ticks.min(feat.tick + TASTE.seconds_after * TICKS_PER_SECOND);
        let within = &feats[feats.partition_point(|other| other.tick < start)..];
        let within = &within[..within.partition_point(|other| other.tick <= end)];
        // Its own feat counts twice, so that one great deed beats a string of small ones.
        let points = feat.points + within.iter().map(|other| other.points).sum::<u32>();
        let is_greatest = within.iter().all(|other| other.points <= feat.points);
        (is_greatest && points >= TASTE.least_points).then_some((points, start..end, &feat.words))
    });
    let mut candidates = Vec::from_iter(candidates);
    candidates.sort_by_key(|&(points, ..)| Reverse(points));
    let mut chosen: Vec<BestMoment> = Vec::new();
    for (_, ticks, words) in candidates {
        let clashes = |other: &BestMoment| {
            other.words == *words || other.ticks.start < ticks.end && ticks.start < other.ticks.end
        };
        if chosen.len() < TASTE.most && !chosen.iter().any(clashes) {
            chosen.push(BestMoment { ticks, words: words.clone() });
        }
    }
    chosen.sort_by_key(|moment| moment.ticks.start);
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moments_are_the_richest_stretches_and_neither_overlap_nor_repeat() {
        let feats = [
            (30, 2, "dull"),
            (900, 5, "small"),
            (930, 9, "great"),
            (1000, 4, "late"),
            (2000, 9, "great"),
            (2990, 8, "last"),
        ];
        let feats = feats.map(|(tick, points, words)| Feat { tick, points, words: words.to_owned() });
        let chosen = choose(&feats, 3000).into_iter().map(|moment| (moment.ticks, moment.words));
        assert_eq!(
            Vec::from_iter(chosen),
            [(720..1020, "great".to_owned()), (2780..3000, "last".to_owned())]
        );
    }
}
