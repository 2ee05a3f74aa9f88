//! A replay's card: a picture of the run, with the replay inside its file.

use std::collections::BTreeMap;

use crate::jobs::Progress;
use crate::render::{Bitmap, Poster, palette, shortened};
use crate::replay::{PlayError, PlayOptions, Playback, Replay, catch_crash_quietly, clock, picture};
use crate::rules::Sense;
use crate::sim::{Allegiance, Outcome, Stats, View};
use crate::story::Story;

/// The run is sampled this often, for its route and its best moment.
const TICKS_PER_SAMPLE: u32 = 10;

const CARD_ADVICE: &str = "This picture is the replay. Drop it on the game's window to watch.";

pub struct Card {
    pub canvas: Bitmap,
    pub headline: String,
    /// Each number, with the name of what it counts.
    pub figures: [(String, &'static str); 4],
    pub score: Option<u64>,
    /// The outcome and the tick that decided it, if any did.
    pub decided: Option<(Outcome, u32)>,
}

/// The PNG, with the replay in it.
pub async fn card_file(
    replay: &Replay,
    options: PlayOptions,
    progress: Progress,
) -> Result<Vec<u8>, PlayError> {
    let card = draw_card(replay, options, progress).await?;
    Ok(picture::embed(&card.canvas.to_png(), &replay.to_bytes()))
}

/// How good a picture a moment makes: droids near but not in one's face, shots in the air, and light to see by.
fn drama(view: &View) -> u32 {
    let droids = view.contacts.iter().filter(|contact| contact.is_identified).filter_map(|contact| {
        let nearness = 9_u32.saturating_sub(view.distance_to(contact.body.pos).to_num::<u32>().abs_diff(2));
        Some(nearness * if contact.allegiance? == Allegiance::Hostile { 3 } else { 1 })
    });
    let action = 1 + droids.sum::<u32>() + 8 * view.tracers.len().min(3) as u32;
    action
        * u32::from(view.rig.output.senses[Sense::Optics].integrity_pct / 25)
        * if view.is_lit { 3 } else { 1 }
}

fn figures(ticks: u32, stats: Stats) -> [(String, &'static str); 4] {
    [
        (clock(ticks), "game time"),
        (stats.kills.to_string(), "destroyed"),
        (stats.hosts_taken.to_string(), if stats.hosts_taken == 1 { "body stolen" } else { "bodies stolen" }),
        (stats.duels_won.to_string(), if stats.duels_won == 1 { "duel won" } else { "duels won" }),
    ]
}

pub async fn draw_card(replay: &Replay, options: PlayOptions, progress: Progress) -> Result<Card, PlayError> {
    draw_card_saying(CARD_ADVICE, replay, options, progress).await
}

/// The card shows the moment that the replay opens at, or else the most dramatic of its clip or of all of it.
pub(super) async fn draw_card_saying(
    advice: &str,
    replay: &Replay,
    options: PlayOptions,
    progress: Progress,
) -> Result<Card, PlayError> {
    let mut playback = Playback::new(replay.clone(), options)?;
    let opening = replay.opening().map(|bookmark| bookmark.tick.min(replay.ticks()));
    let mut last = playback.sim().view(0);
    let mut best_moment = playback.keyframe();
    let mut best_merit = 0;
    // For each place: the route through it, and the last view there, which has the most of its map.
    let mut visits = BTreeMap::from([(last.place(), (vec![last.body.pos], last.clone()))]);
    let mut has_crashed = false;
    let shown_ticks = replay.clip().unwrap_or(0..u32::MAX);
    // Where a panic cannot be caught, a tick that is known to have crashed is left unplayed.
    let last_tick =
        replay.ticks().saturating_sub((cfg!(panic = "abort") && replay.ended_in_a_crash()).into());
    while playback.tick() < last_tick && !has_crashed {
        let played = catch_crash_quietly(|| {
            playback.step();
            let tick = playback.tick();
            if tick.is_multiple_of(TICKS_PER_SAMPLE) || opening == Some(tick) || tick == last_tick {
                last = playback.budget().spend(|| playback.sim().view(0));
                let (route, charted) =
                    visits.entry(last.place()).or_insert_with(|| (Vec::new(), last.clone()));
                route.push(last.body.pos);
                charted.clone_from(&last);
                let merit = match opening {
                    Some(opening) => u32::from(tick == opening),
                    None if shown_ticks.contains(&tick) => 1 + drama(&last),
                    None => 0,
                };
                if merit > best_merit {
                    best_merit = merit;
                    best_moment = playback.budget().spend(|| playback.keyframe());
                }
            }
        });
        playback.check_work()?;
        has_crashed = played.is_err();
        progress.report(playback.tick(), replay.ticks()).await;
    }

    let crash_tick =
        has_crashed.then(|| playback.tick()).or(replay.ended_in_a_crash().then(|| replay.ticks()));
    playback.restore(&best_moment);
    let (setup, stats) = (replay.setup(), last.stats);
    let story = Story::new(setup, playback.sim().view(0));
    let place = last
        .voyage
        .as_ref()
        .map_or(String::new(), |status| format!(" AT STATION {}", status.station.level + 1));
    let headline = match (crash_tick, opening, last.outcome) {
        (Some(tick), ..) => (format!("CRASH IN TICK {tick}"), palette::RED),
        (_, Some(tick), _) => (format!("NOTE AT {}, TICK {tick}", clock(tick)), palette::YELLOW),
        (.., Outcome::Won) => (format!("{} WON", setup.mode.name().to_uppercase()), palette::GREEN),
        (.., Outcome::Lost) if last.rig.is_departed => (format!("LOST{place}"), palette::RED),
        (.., Outcome::Lost) => (format!("DESTROYED{place}"), palette::RED),
        (.., Outcome::Playing) => (format!("STILL ABOARD{place}"), palette::CYAN),
    };
    let circumstances: String = replay.circumstances().iter().map(|words| format!(" · {words}")).collect();
    let (route, charted) = &visits[&story.view.place()];
    let poster = Poster {
        story: &story,
        charted,
        route,
        headline,
        advice,
        words: replay.opening().map_or(replay.title(), |bookmark| &bookmark.note),
        details: format!("{} · seed {}{circumstances}", setup.mode.name(), shortened(&setup.seed, 24)),
        figures: figures(last.ended_tick.unwrap_or(replay.ticks()), stats),
    };
    let canvas = playback.sim().with_scenery(|scenery| poster.draw(scenery));
    Ok(Card {
        canvas,
        headline: poster.headline.0,
        figures: poster.figures,
        score: last.total_score(),
        decided: last.ended_tick.map(|tick| (last.outcome, tick)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_card_counts_one_body_and_one_duel_in_the_singular() {
        let words = |count| {
            let stats = Stats { hosts_taken: count, duels_won: count, ..Stats::default() };
            figures(0, stats).map(|(figure, name)| format!("{figure} {name}"))[2..].join(", ")
        };
        assert_eq!([1, 2].map(words), ["1 body stolen, 1 duel won", "2 bodies stolen, 2 duels won"]);
    }
}
