//! A replay's card: a picture of the run, with the replay inside its file.

use std::collections::BTreeMap;

use crate::jobs::Progress;
use crate::render::{Canvas, Poster, palette, shortened};
use crate::replay::{PlayError, PlayOptions, Playback, Replay, catch_crash_quietly, clock, picture};
use crate::rules::Sense;
use crate::sim::{Allegiance, Outcome, Stats, View};
use crate::story::Story;

/// The run is sampled this often, for its route and its best moment.
const TICKS_PER_SAMPLE: u32 = 10;

pub(super) struct Card {
    pub canvas: Canvas,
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

pub(super) fn figures(ticks: u32, stats: Stats) -> [(String, &'static str); 4] {
    [
        (clock(ticks), "game time"),
        (stats.kills.to_string(), "destroyed"),
        (stats.hosts_taken.to_string(), if stats.hosts_taken == 1 { "body stolen" } else { "bodies stolen" }),
        (stats.duels_won.to_string(), if stats.duels_won == 1 { "duel won" } else { "duels won" }),
    ]
}

/// The card shows the moment that the replay opens at, or else its most dramatic.
pub(super) async fn draw_card(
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
    while playback.tick() < replay.ticks() && !has_crashed {
        let played = catch_crash_quietly(|| {
            playback.step();
            let tick = playback.tick();
            if tick.is_multiple_of(TICKS_PER_SAMPLE) || opening == Some(tick) || tick == replay.ticks() {
                last = playback.budget().spend(|| playback.sim().view(0));
                let (route, charted) =
                    visits.entry(last.place()).or_insert_with(|| (Vec::new(), last.clone()));
                route.push(last.body.pos);
                charted.clone_from(&last);
                let merit = opening.map_or_else(|| drama(&last), |opening| u32::from(tick == opening));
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

    let crash_tick = (has_crashed || replay.ended_in_a_crash()).then(|| playback.tick());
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
        words: replay.opening().map_or(replay.title(), |bookmark| &bookmark.note),
        details: format!("{} · seed {}{circumstances}", setup.mode.name(), shortened(&setup.seed, 24)),
        figures: figures(last.ended_tick.unwrap_or(replay.ticks()), stats),
    };
    let canvas = playback.sim().with_scenery(|scenery| poster.draw(scenery));
    Ok(Card { canvas, decided: last.ended_tick.map(|tick| (last.outcome, tick)) })
}
