//! The sheets that open over a run.

mod ending;
mod holdings;
mod things;

pub use self::ending::{end_of_run, result};
pub use self::holdings::{deck, modules, store};
pub use self::things::{actions, scan};
use crate::render::{Sheet, palette};
use crate::sim::{Command, Id};

/// What a button on one of these sheets does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Close,
    Order(Command),
    Scan(Id),
    Search(Id),
    Deck,
    Help,
    ToggleFlow,
    WatchReplay,
    PlayAgain,
    ToTitle,
    Quit,
}

pub fn pause(always_flows: bool) -> Sheet<Action> {
    let mut sheet = Sheet::new("MENU", palette::CYAN);
    sheet.menu([
        ("Resume", Action::Close),
        ("Help", Action::Help),
        (if always_flows { "Time flows: always" } else { "Time flows: as you act" }, Action::ToggleFlow),
        ("Leave the run", Action::ToTitle),
        ("Quit", Action::Quit),
    ]);
    sheet
}
