//! The help, the codex, the options, the form for a seed, sharing and the co-op lobby, which open over a screen.

mod codex;
mod coop;
mod manual;
mod options;
mod seed;
mod share;

use std::path::PathBuf;
use std::sync::Arc;

pub use self::codex::CodexMenu;
pub use self::coop::{CoopMenu, Form, HostPlan, OpenLobby, sentence};
pub use self::manual::Manual;
pub use self::options::Options;
pub use self::seed::SeedForm;
pub use self::share::{MomentsMenu, ShareMenu};
use super::home::settings::Settings;
use super::input::context::InputContext;
use super::input::events::{Request, UiEvent};
use super::sheets::{Action, Medium};
use crate::devices::Hints;
use crate::render::{Sheet, SheetContent};
use crate::replay::Replay;

pub enum Menu {
    Help(Manual),
    Codex(Box<CodexMenu>),
    Seed(SeedForm),
    Options(Options),
    Coop(Box<CoopMenu>),
    Share(Box<ShareMenu>),
    Moments(MomentsMenu),
}

/// What a menu asks of the game.
pub enum MenuRequest {
    /// Closes the menu, too.
    Do(Action),
    Change(Box<Settings>),
    Ask(Request),
    Host(Box<HostPlan>),
    /// Gives the next run this seed, and closes the menu.
    Seed(String),
    /// Lets every tip show again.
    ResetTips,
    Make(Medium),
    Remove(PathBuf),
    Watch(Arc<Replay>),
}

impl Menu {
    pub fn handle(&mut self, event: UiEvent, context: &InputContext<'_>) -> Option<MenuRequest> {
        match self {
            Self::Help(manual) => manual.handle(event, context).map(MenuRequest::Do),
            Self::Codex(codex) => codex.handle(event, context).map(MenuRequest::Do),
            Self::Seed(form) => form.handle(event, context),
            Self::Options(options) => options.handle(event, context),
            Self::Coop(coop_menu) => coop_menu.handle(event, context),
            Self::Share(share) => share.handle(event, context),
            Self::Moments(moments) => moments.handle(event, context),
        }
    }

    /// Call when the settings or the hints may have changed.
    pub fn refresh(&mut self, settings: &Settings, hints: &Hints) {
        match self {
            Self::Help(manual) => manual.refresh(hints),
            Self::Codex(codex) => codex.refresh(hints),
            Self::Seed(form) => form.refresh(),
            Self::Options(options) => options.refresh(settings, hints),
            Self::Coop(coop_menu) => coop_menu.refresh(),
            Self::Share(_) | Self::Moments(_) => {}
        }
    }

    pub fn content(&self) -> &SheetContent {
        match self {
            Self::Help(manual) => &manual.sheet.content,
            Self::Codex(codex) => &codex.sheet.content,
            Self::Seed(form) => &form.sheet.content,
            Self::Options(options) => &options.sheet.content,
            Self::Coop(coop_menu) => &coop_menu.sheet.content,
            Self::Share(share) => &share.sheet.content,
            Self::Moments(moments) => &moments.sheet.content,
        }
    }
}

/// The labels of a row of tabs, with the open one marked.
fn tabs<'a>(names: impl IntoIterator<Item = &'a str>, open: usize) -> impl Iterator<Item = (String, usize)> {
    names
        .into_iter()
        .zip(0..)
        .map(move |(name, place)| (format!("{} {name}", if place == open { '◉' } else { '○' }), place))
}

/// The index that is `steps` on from `place`, going round.
fn wrap_index(place: usize, steps: i32, count: usize) -> usize {
    (place as i32 + steps).rem_euclid(count as i32) as usize
}

/// Replaces a sheet, and keeps its selection.
fn replace_sheet<A>(sheet: &mut Sheet<A>, mut fresh: Sheet<A>) {
    fresh.content.selected = sheet.content.selected.min(fresh.actions.len() - 1);
    *sheet = fresh;
}
