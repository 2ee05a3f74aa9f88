//! How a run ended.

use std::path::Path;

use super::{Action, Medium};
use crate::devices::{Hints, Key};
use crate::render::{Sheet, palette, shortened};
use crate::replay::{Replay, clock};
use crate::sim::{Hazard, Kind, Mode, Outcome};
use crate::story::station_words::field_name;
use crate::story::voyage_words::deck_name;
use crate::story::{Harm, Story, advice_after_a_loss, tale};

const COLUMNS: usize = 72;
const VALUE_COLUMN: i32 = 19;

/// The head of the sheet that ends a run or a replay.
pub fn result(story: &Story, replay: &Replay) -> Sheet<Action> {
    let (view, stats) = (&story.view, story.view.stats);
    let (title, colour) = match view.outcome {
        Outcome::Won if story.setup.mode == Mode::Tutorial => ("YOU GOT AWAY", palette::GREEN),
        Outcome::Won if view.voyage.is_some() => ("THE COMMAND CORE IS YOURS", palette::GREEN),
        Outcome::Won => ("THE DECK IS YOURS", palette::GREEN),
        Outcome::Lost if view.rig.is_departed => ("THE RUN IS LOST", palette::RED),
        Outcome::Lost => ("YOU ARE DESTROYED", palette::RED),
        Outcome::Playing => ("THE RECORDING ENDS HERE", palette::CYAN),
    };
    let mut sheet = Sheet::new(title, colour);
    if story.setup.mode == Mode::Tutorial {
        return sheet;
    }
    if view.outcome == Outcome::Lost {
        sheet.line(cause_of_death(story), palette::TEXT).row();
    }
    if let Some(advice) = advice_after_a_loss(story) {
        sheet.paragraph(&advice, COLUMNS, palette::YELLOW).row();
    }
    if let Some(ending) = tale::ending(view) {
        sheet.paragraph(&ending.join(" "), COLUMNS, palette::VIOLET).row();
    }
    for visit in &story.summary.visits {
        let [title, sentence] = visit.words(&view.rules);
        sheet.line(clock(visit.arrival_tick), palette::DIM).text(7, title, palette::CYAN).row().text(
            7,
            sentence,
            palette::TEXT,
        );
    }
    if !story.summary.visits.is_empty() {
        sheet.row();
    }
    let rows = [
        ("Seed", format!("{} ({})", shortened(&story.setup.seed, 40), story.setup.mode.name())),
        ("Game time", clock(view.ended_tick.unwrap_or(view.tick))),
        ("Droids", format!("{} destroyed, {} turned", stats.kills, stats.hosts_taken + stats.recruits)),
        ("Duels", format!("{} won, {} lost", stats.duels_won, stats.duels_lost)),
        ("Damage taken", stats.damage_taken.to_string()),
    ];
    for (name, value) in rows {
        sheet.line(name, palette::DIM).text(VALUE_COLUMN, value, palette::TEXT);
    }
    let circumstances = replay.circumstances().join(" · ");
    if !circumstances.is_empty() {
        sheet.paragraph(&shortened(&circumstances, 2 * COLUMNS), COLUMNS, palette::TEXT);
    }
    sheet.put_beside(super::score::formula(view)).row();
    sheet
}

fn cause_of_death(story: &Story) -> String {
    let rules = &story.view.rules;
    let how = match story.last_harm {
        _ if story.view.rig.is_departed => "You had left, and nobody else was standing".to_owned(),
        // A co-op run that is hosted again has no story of what came before.
        None => "You fell".to_owned(),
        Some(Harm::Wasting) => "You wasted away for want of Charge".to_owned(),
        Some(Harm::Blow(Kind::Hazard(Hazard::Meltdown))) => "The meltdown caught you".to_owned(),
        Some(Harm::Blow(Kind::Hazard(Hazard::Purge))) => "The purge caught you in the open".to_owned(),
        Some(Harm::Shock(field)) => format!("A shock reached you through the {}", field_name(field, rules)),
        Some(Harm::Breach(field)) => format!("The {} dragged you to the breach", field_name(field, rules)),
        Some(Harm::Blow(Kind::Field(field))) => {
            format!("You were caught in the {}", field_name(field, rules))
        }
        Some(harm) => format!("The last blow came from the {}", harm.name(rules).to_lowercase()),
    };
    let deck =
        story.view.voyage.as_ref().map(|status| format!(" ({})", deck_name(status, status.deck, rules)));
    format!("{how}, aboard {}{}.", story.narrator.station, deck.unwrap_or_default())
}

/// `saved` is where the replay is, or why it is not there. `stop_reason` is why a party has broken up.
pub fn end_of_run(
    story: &Story,
    replay: &Replay,
    saved: Result<&Path, &str>,
    gains: &[String],
    stop_reason: Option<&str>,
    is_in_a_tab: bool,
    hints: &Hints,
) -> Sheet<Action> {
    let (mut sheet, is_tutorial) = (result(story, replay), story.setup.mode == Mode::Tutorial);
    if is_tutorial {
        for tip in [
            "Hold {leave} to leave a host. {actions} on anything lists what you can do.",
            "Some cards work at terminals. One with an area waits for {fire}.",
        ] {
            sheet.line(hints.spell(tip), palette::TEXT);
        }
        sheet.row().line("One step is left: every run is recorded, so watch yours.", palette::CYAN).row();
    }
    if let Some(stop_reason) = stop_reason {
        sheet.content.title = "THE GAME HAS STOPPED".to_owned();
        sheet.paragraph(stop_reason, COLUMNS, palette::YELLOW).row();
    }
    for gain in gains {
        sheet.line(gain, palette::GREEN);
    }
    if !gains.is_empty() {
        sheet.row();
    }
    match saved {
        Ok(_) if is_in_a_tab => {
            sheet.line("The replay is kept in this browser, under Replays.", palette::DIM)
        }
        Ok(path) => sheet.line("The replay is saved as", palette::DIM).paragraph(
            &path.display().to_string(),
            COLUMNS,
            palette::TEXT,
        ),
        Err(why) => sheet.paragraph(&format!("The replay is not saved yet: {why}"), COLUMNS, palette::YELLOW),
    };
    let share = hints.shortcut("Share it", Key::C);
    let showing = [
        Some(("Watch the replay", Action::WatchReplay)),
        Some(("Best moments", Action::BestMoments)),
        Some((&share, Action::Share)),
        Some(("Save as a page", Action::ShareAs(Medium::Page))),
        is_in_a_tab.then_some(("Download it", Action::ShareAs(Medium::File))),
    ];
    let leaving = [
        match stop_reason {
            _ if is_tutorial => ("Start a campaign", Action::LeaveTutorial),
            Some(_) => ("Host it again", Action::Continue),
            None if story.setup.players > 1 => ("Host or join another", Action::Coop),
            None => ("Play again", Action::PlayAgain),
        },
        ("Title screen", Action::ToTitle),
    ];
    let quit = (!is_in_a_tab).then_some(("Quit", Action::Quit));
    sheet.row().bar(showing.into_iter().flatten()).menu(leaving.into_iter().chain(quit));
    sheet
}
