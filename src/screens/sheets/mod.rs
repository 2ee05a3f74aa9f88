//! The sheets that open over a run.

mod contacts;
mod deck;
mod devices;
mod ending;
mod inventory;
mod score;
mod star_map;
mod stop;
mod warp;

pub use self::contacts::{actions, scan};
pub use self::deck::{cards, workshop};
pub use self::devices::devices;
pub use self::ending::{end_of_run, result};
pub use self::inventory::{modules, store, suit_cell};
pub use self::star_map::{MapChoice, star_map};
pub use self::stop::stop;
pub use self::warp::{WarpChoice, warp};
use crate::render::{Sheet, palette};
use crate::rules::Skill;
use crate::sim::{Command, Id, Job, Mode, View};
use crate::story::Story;
use crate::story::score_words::grouped;

/// What a button on one of these sheets does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Close,
    Order(Command),
    Scan(Id),
    Search(Id),
    Cards,
    /// Plays or arms the card in this slot of the pouch.
    PlayFromPouch(usize),
    /// Opens the list of cards for this job, at the warp pad.
    Workshop(Job),
    /// Opens the menu of hacked machines, on this one.
    Devices(Option<Id>),
    /// Sets this one off, if it is ready.
    Actuate(Id),
    Help,
    Options,
    Codex,
    AskToAbandon,
    Abandon,
    WatchReplay,
    PlayAgain,
    ToTitle,
    Quit,
    Continue,
    Tutorial,
    /// Goes from the tutorial, finished or not, on to a campaign.
    LeaveTutorial,
    NewRun(Mode),
    NewDailyRun,
    /// Opens the form for hosting and joining.
    Coop,
    Choose(Choice),
    TypeSeed,
    Start,
    ChooseWarp(WarpChoice),
    StarMap(MapChoice),
    /// Opens the stop's sheet.
    Stop,
    /// Marks this one of the warp's cards there, or none.
    MarkCard(Option<u8>),
    /// Opens the browser of replays.
    Browse,
    BrowsePage(usize),
    /// Watches this row of the browser's page.
    Open(usize),
    Paste,
    /// Opens the sheet for sharing what is on screen.
    Share,
    /// Opens it, and makes this at once.
    ShareAs(Medium),
    /// Opens it for this row of the browser's page.
    ShareRow(usize),
    BestMoments,
    Note,
    TakeOver,
    Race,
    /// Leaves the theatre, for the screen that it was entered from.
    Leave,
}

/// What a run can be shared as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Page,
    Card,
    /// On the clipboard: a link if a page is hosted, or else the compact form.
    Text,
    File,
    Gif,
    Video,
}

/// A button, before a run, that moves on to the next of some values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Difficulty,
    Trait(usize),
    /// Raises this skill, with a level from the highest of the others.
    Skill(Skill),
    ResetSkills,
    Equipment,
}

/// What a pad that offers a warp opens.
pub fn action_at_the_pad(view: &View) -> Action {
    match view.voyage.as_ref().and_then(|status| status.itinerary.as_ref()) {
        Some(itinerary) if itinerary.layover.is_some() => Action::Stop,
        Some(_) => Action::StarMap(MapChoice::default()),
        None => Action::ChooseWarp(WarpChoice::default()),
    }
}

pub fn pause(story: &Story, is_in_a_tab: bool) -> Sheet<Action> {
    let setup = &story.setup;
    let (mut sheet, mode, is_alone) = (Sheet::new("MENU", palette::CYAN), setup.mode, setup.players == 1);
    if !is_alone {
        sheet.line("The others play on.", palette::YELLOW).row();
    }
    let buttons = [
        Some(("Resume", Action::Close)),
        (mode == Mode::Tutorial).then_some(("Skip the tutorial", Action::LeaveTutorial)),
        story.view.has_a_star_map().then_some(("Star map", Action::StarMap(MapChoice::default()))),
        Some(("Help", Action::Help)),
        Some(("Options", Action::Options)),
        Some(("Share the run so far", Action::Share)),
        Some(("Report a bug", Action::Note)),
        (is_alone && mode != Mode::Tutorial).then_some(("Abandon the run", Action::AskToAbandon)),
        Some((if is_alone { "Suspend the run" } else { "Leave the game" }, Action::ToTitle)),
        (!is_in_a_tab).then_some(("Quit", Action::Quit)),
    ];
    sheet.menu(buttons.into_iter().flatten());
    if mode != Mode::Tutorial {
        sheet.put_beside(score::formula(&story.view));
    }
    sheet
}

pub fn abandon(view: &View) -> Sheet<Action> {
    let mut sheet = Sheet::new("ABANDON THE RUN?", palette::YELLOW);
    sheet.line("It cannot be continued. Its replay is kept.", palette::TEXT);
    if let Some(score) = view.total_score() {
        sheet.line(format!("It ends with its score so far, {}.", grouped(score)), palette::TEXT);
    }
    sheet.row().menu([("Abandon it", Action::Abandon), ("Play on", Action::Close)]).select_last();
    sheet
}
