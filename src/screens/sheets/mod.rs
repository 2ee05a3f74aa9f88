//! The sheets that open over a run.

mod ending;
mod holdings;
mod things;
mod warp;

pub use self::ending::{end_of_run, result};
pub use self::holdings::{deck, figures, modules, store, suit_cell};
pub use self::things::{actions, scan};
pub use self::warp::{WarpChoice, warp};
use crate::render::{Sheet, palette};
use crate::rules::Skill;
use crate::sim::{Command, Id, Mode};

/// What a button on one of these sheets does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Close,
    Order(Command),
    Scan(Id),
    Search(Id),
    Deck,
    Help,
    Options,

    WatchReplay,
    PlayAgain,
    ToTitle,
    Quit,
    Continue,
    Outfit(Mode),
    OutfitDaily,
    Choose(Choice),
    Start,
    Consider(WarpChoice),
    /// A page of the browser, and one of its rows.
    Browse(usize),
    Open(usize),
    Paste,
    Share,
    Note,
    TakeOver,
    Race,
    /// The theatre, for where it was entered from.
    Leave,
}

/// A button, before a run, that moves on to the next of some values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Difficulty,
    Trait(usize),
    /// It takes a level from the highest of the others.
    Skill(Skill),
    TraitsSkills,
    Equipment,
}

pub fn pause() -> Sheet<Action> {
    let mut sheet = Sheet::new("MENU", palette::CYAN);
    sheet.menu([
        ("Resume", Action::Close),
        ("Help", Action::Help),
        ("Options", Action::Options),
        ("Report a bug", Action::Note),
        ("Suspend the run", Action::ToTitle),
        ("Quit", Action::Quit),
    ]);
    sheet
}
