//! A page that plays one run. Its card and its summary show until the game has started, or if it cannot.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::html;

use super::card::draw_card_saying;
use super::template::{Template, stored_replay};
use crate::jobs::Progress;
use crate::replay::{PlayError, PlayOptions, Replay, clock, page};
use crate::story::score_words::grouped;

const CARD_QUALITY_PCT: u8 = 78;

pub async fn page_file(
    template: &Template,
    replay: &Replay,
    options: PlayOptions,
    progress: Progress,
) -> Result<Vec<u8>, PlayError> {
    let card =
        draw_card_saying("This page is the replay, and the whole game.", replay, options, progress).await?;
    let picture =
        format!("data:image/jpeg;base64,{}", STANDARD.encode(card.canvas.to_jpeg(CARD_QUALITY_PCT)));
    let setup = replay.setup();
    let title = if replay.title().is_empty() { &card.headline } else { replay.title() };
    let mut details = vec![setup.mode.name().to_owned(), format!("seed {}", setup.seed)];
    details.extend(replay.circumstances());
    let content = html! {
        main.run {
            img src=(picture) alt=(card.headline) width="1200" height="630";
            h1 { bdi { (title) } }
            dl {
                dt { "outcome" } dd { (card.headline.to_lowercase()) }
                dt { "run" } dd { @for words in &details { bdi { (words) } " " } }
                @if let Some(score) = card.score { dt { "score" } dd { (grouped(score)) } }
                @for (figure, name) in &card.figures { dt { (name) } dd { (figure) } }
                @if let Some(clip) = replay.clip() { dt { "clip" } dd { (clock(clip.start)) " to " (clock(clip.end)) } }
                @for note in replay.bookmarks.iter().filter(|bookmark| !bookmark.note.is_empty()) {
                    dt { "note at " (clock(note.tick)) } dd { bdi { (note.note) } }
                }
            }
            noscript { p { "With scripts on, the run plays here. The desktop game opens this file too." } }
        }
        (stored_replay(page::OWN_RUN_ID, replay))
    };
    Ok(template.fill(&format!("{title} · Stowaway"), &details.join(" · "), &content).into_bytes())
}
