//! How a run ended.

use std::path::Path;

use super::Action;
use crate::render::naming::name_of;
use crate::render::{Sheet, Stage, palette};
use crate::replay::clock;
use crate::sim::Outcome;

/// The head of the sheet that ends a run or a replay.
pub fn result(stage: &Stage) -> Sheet<Action> {
    let (view, stats) = (&stage.view, stage.view.stats);
    let (title, colour) = match view.outcome {
        Outcome::Won => ("THE DECK IS YOURS", palette::GREEN),
        Outcome::Lost => ("CORE DESTROYED", palette::RED),
        Outcome::Playing => ("THE RECORDING ENDS HERE", palette::CYAN),
    };
    let mut sheet = Sheet::new(title, colour);
    if view.outcome == Outcome::Lost {
        let blow =
            |killer| format!("The last blow came from a {}.", name_of(killer, &view.rules).to_lowercase());
        sheet
            .line(
                stage.last_blow.map_or("It wasted away for want of Charge.".to_owned(), blow),
                palette::TEXT,
            )
            .row();
    }
    let rows = [
        ("Station", stage.narrator.station.clone()),
        ("Seed", stage.setup.seed.chars().take(40).collect()),
        ("Game time", clock(view.tick)),
        ("Droids left", format!("{} of {}", view.crew_left, view.crew_in_all)),
        ("Destroyed", stats.kills.to_string()),
        ("Hosts, recruits", format!("{}, {}", stats.hosts_taken, stats.recruits)),
        ("Duels won, lost", format!("{}, {}", stats.duels_won, stats.duels_lost)),
        ("Shots fired", stats.shots_fired.to_string()),
        ("Damage taken", stats.damage_taken.to_string()),
    ];
    for (name, value) in rows {
        sheet.line(name, palette::DIM).text(19, value, palette::TEXT);
    }
    sheet.row();
    sheet
}

/// `saved` is where the replay is, or why it is not there.
pub fn end_of_run(stage: &Stage, saved: Result<&Path, &str>) -> Sheet<Action> {
    const COLUMNS: usize = 72;
    let mut sheet = result(stage);
    match saved {
        Ok(path) => sheet.line("The replay is saved as", palette::DIM).paragraph(
            &path.display().to_string(),
            COLUMNS,
            palette::TEXT,
        ),
        Err(why) => sheet.paragraph(&format!("The replay is not saved yet: {why}"), COLUMNS, palette::YELLOW),
    };
    sheet.row().menu([
        ("Watch the replay", Action::WatchReplay),
        ("Play again", Action::PlayAgain),
        ("Title screen", Action::ToTitle),
        ("Quit", Action::Quit),
    ]);
    sheet
}
