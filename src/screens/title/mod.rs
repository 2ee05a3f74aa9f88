//! The title screen, with a replay running behind it.

pub mod browser;
pub mod offer;
pub mod run_choices;

use std::time::Duration;

use serde::Deserialize;

use self::browser::Browser;
use self::offer::Offer;
use super::home::profile::Profile;
use super::input::context::InputContext;
use super::input::events::UiEvent;
use super::pace::Pace;
use super::sheets::Action;
use super::widgets::dialog::{self, Reply};
use crate::assets;
use crate::devices::{Control, Key};
use crate::jobs::Runner;
use crate::render::{Frame, Overlay, Placement, Renderer, Sheet, SheetContent, palette};
use crate::replay::{Keyframe, PlayOptions, Playback, Replay};
use crate::sim::Mode;
use crate::story::StorySnapshot;
use crate::viewer::ReplayViewer;

/// A golden run, so that the tests keep it playing.
const BACKDROP: &[u8] = include_bytes!("../../../replays/golden/campaign_sneak.stow");
const COLUMNS: usize = 32;

#[derive(Deserialize)]
struct News {
    version: String,
    items: Vec<String>,
}

pub struct Title {
    backdrop: ReplayViewer,
    /// Going back to this is quicker than generating the deck again.
    backdrop_start: (Keyframe, StorySnapshot),
    pace: Pace,
    menu: Sheet<Action>,
    news: Sheet<Action>,
    /// Shown in place of the menu: the choices before a run, or the browser.
    submenu: Option<Sheet<Action>>,
    /// Present while `submenu` is its sheet.
    pub browser: Option<Browser>,
}

pub fn main_menu(
    profile: &Profile,
    offer: Option<&Offer>,
    has_replay: bool,
    is_in_a_tab: bool,
    notice: Option<&str>,
) -> Sheet<Action> {
    let mut menu = Sheet::new("STOWAWAY", palette::CYAN);
    menu.content.has_large_title = true;
    menu.content.placement = Placement::Left;
    menu.line(format!("{:^COLUMNS$}", "Steal a body. Pass as crew."), palette::DIM).row();
    let suspended = offer.map(Offer::label);
    let tutorial = ("Tutorial", Action::Tutorial);
    let buttons = [
        suspended.as_deref().map(|label| (label, Action::Continue)),
        (!profile.is_taught).then_some(tutorial),
        Some(("New campaign", Action::NewRun(Mode::Campaign))),
        Some(("Daily run", Action::NewDailyRun)),
        Some(("Endless", Action::NewRun(Mode::Endless))),
        Some(("Skirmish", Action::NewRun(Mode::Skirmish))),
        Some(("Co-op", Action::Coop)),
        profile.is_taught.then_some(tutorial),
        Some(("Codex and bests", Action::Codex)),
        has_replay.then_some(("Watch the last run", Action::WatchReplay)),
        Some(("Replays", Action::Browse)),
        Some(("Options", Action::Options)),
        Some(("Help", Action::Help)),
        (!is_in_a_tab).then_some(("Quit", Action::Quit)),
    ];
    menu.menu(
        buttons.into_iter().flatten().map(|(label, action)| (format!("{label:^0$}", COLUMNS - 2), action)),
    );
    if let Some(notice) = notice {
        menu.row().paragraph(notice, COLUMNS, palette::YELLOW);
    }
    menu
}

fn news() -> Sheet<Action> {
    let news: News = assets::parse("news.ron", include_str!("../../../assets/news.ron"));
    let mut sheet = Sheet::new(format!("NEW IN VERSION {}", news.version), palette::CYAN);
    sheet.content.placement = Placement::BottomRight;
    for item in news.items {
        sheet.line(format!("· {item}"), palette::TEXT);
    }
    sheet
}

impl Title {
    pub fn new(menu: Sheet<Action>) -> Self {
        let replay = Replay::from_bytes(BACKDROP).expect("a golden run reads");
        let playback = Playback::new(replay, PlayOptions::default()).expect("a golden run plays");
        let backdrop = ReplayViewer::starting_at(playback, 0);
        Self {
            backdrop_start: backdrop.keyframe(),
            backdrop,
            pace: Pace::new(),
            menu,
            news: news(),
            submenu: None,
            browser: None,
        }
    }

    /// Goes back to the menu, which is now this one.
    pub fn return_to(&mut self, menu: Sheet<Action>) {
        self.menu = menu;
        self.close_submenu();
    }

    /// Replaces the menu with one that has the same buttons, and keeps its selection.
    pub fn relabel(&mut self, mut menu: Sheet<Action>) {
        menu.content.selected = self.menu.content.selected.min(menu.actions.len() - 1);
        self.menu = menu;
    }

    pub fn close_submenu(&mut self) {
        self.submenu = None;
        self.browser = None;
    }

    pub fn show_browser(&mut self, browser: Browser) {
        self.submenu = Some(browser.sheet(0));
        self.browser = Some(browser);
    }

    /// Shows a sheet in place of the menu. One that replaces another keeps its selection.
    pub fn show(&mut self, mut sheet: Sheet<Action>) {
        sheet.content.selected =
            self.submenu.as_ref().map_or(0, |old| old.content.selected.min(sheet.actions.len() - 1));
        self.submenu = Some(sheet);
    }

    /// Returns an action that leads away from this screen.
    pub fn handle(&mut self, event: UiEvent, context: &InputContext<'_>) -> Option<Action> {
        let reply = match event {
            UiEvent::KeyDown(_)
                if context.menu_step(event).is_none() && context.pressed(event) == Some(Control::Help) =>
            {
                Reply::Chosen(Action::Help)
            }
            UiEvent::KeyDown(Key::V) if context.menu_step(event).is_none() => Reply::Chosen(Action::Paste),
            _ => dialog::handle(self.submenu.as_mut().unwrap_or(&mut self.menu), event, context)?,
        };
        match reply {
            Reply::Chosen(Action::Close) | Reply::Dismissed => self.close_submenu(),
            Reply::Chosen(action) | Reply::Stepped(action, _) => return Some(action),
        }
        None
    }

    pub fn update(&mut self, elapsed: Duration, jobs: &(dyn Runner + 'static)) {
        self.backdrop.story.advance(self.pace.pass(elapsed, 100));
        while self.pace.is_tick_due() {
            self.pace.ticked();
            if !self.backdrop.step() {
                self.backdrop.restore(self.backdrop_start.clone());
            }
        }
        // The browser's sheet follows its selection.
        if let Some(browser) = &mut self.browser {
            let selected = self.submenu.as_ref().map_or(0, |sheet| sheet.content.selected);
            browser.fetch_card(browser.row_of(selected), jobs);
            self.submenu = Some(browser.sheet(selected));
        }
    }

    /// `top` is what the game has opened over it.
    pub fn overlay<'a>(&'a self, top: Option<&'a SheetContent>) -> Overlay<'a> {
        match top.or(self.submenu.as_ref().map(|sheet| &sheet.content)) {
            Some(content) => Overlay::Cover(content, None),
            None => Overlay::Cover(&self.menu.content, Some(&self.news.content)),
        }
    }

    pub fn draw(&self, renderer: &mut Renderer, top: Option<&SheetContent>) {
        let frame = Frame {
            overlay: Some(self.overlay(top)),
            blend: self.pace.blend(),
            ..Frame::still(&self.backdrop.story)
        };
        self.backdrop.playback.sim().with_scenery(|scenery| renderer.draw(&frame, scenery));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_news_is_of_this_version() {
        assert!(super::news().content.words().starts_with(concat!(
            "NEW IN VERSION ",
            env!("CARGO_PKG_VERSION"),
            "\n· "
        )));
    }
}
