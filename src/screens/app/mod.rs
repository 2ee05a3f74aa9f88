//! The whole game as the window sees it: events and time go in, pixels and sounds come out.

mod bug_cards;
mod checking;
mod continuing;
mod coop;
mod frames;
mod input;
mod notebook;
mod preferences;
mod replays;
mod runs;
mod sharing;
mod sound;
#[cfg(any(test, feature = "web"))]
#[cfg_attr(not(feature = "web"), allow(dead_code))]
mod tab;
mod waiting;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

use self::checking::Check;
use self::runs::RunState;
use self::waiting::Wait;
use super::home::Home;
use super::home::profile::Profile;
use super::home::ron_file::RonFile;
use super::home::settings::Settings;
use super::input::events::{Request, UiEvent};
use super::input::pad::Pad;
use super::menus::{CoopMenu, Menu};
use super::platform::Platform;
use super::play::Play;
use super::sheets::Action;
use super::theatre::Theatre;
use super::title::offer::Offer;
use super::title::run_choices::RunChoices;
use super::title::{self, Title};
use super::widgets::modal::Modal;
use crate::audio::Blip;
use crate::devices::Hints;
use crate::render::{Appearance, Overlay, Renderer, Sheet, SheetContent, Size, Workers};
use crate::replay::{Destination, Replay};
use crate::rules::Rules;
use crate::sim::Setup;
use crate::story::Story;

/// How long a notice shows during a run.
const NOTICE_TIME: Duration = Duration::from_secs(5);

/// What a front end starts the game with.
pub struct Launch {
    pub platform: Platform,
    /// Gives the seed of each run that is started from a menu, and what its choices start from.
    pub setups: Box<dyn FnMut() -> Setup>,
    /// For each new replay.
    pub title: String,
    pub rules: Rules,
    /// Where the first run is recorded, if not with the others.
    pub first_destination: Option<Destination>,
    pub home: Home,
    /// Where a replay goes if its own place will not take it.
    pub rescue_folder: PathBuf,
    /// The player leaves a co-op run when it is this long.
    pub max_coop_ticks: u32,
}

/// What became of a run's replay.
pub struct Saved {
    pub path: Option<PathBuf>,
    /// Why the replay is not where it was meant to be.
    pub trouble: Option<String>,
}

enum Screen {
    Title(Box<Title>),
    Play(Box<Play>),
    Theatre(Box<Theatre>),
}

pub struct App {
    launch: Launch,
    screen: Screen,
    /// The title while another screen shows, since its backdrop is slow to start.
    idle_title: Option<Box<Title>>,
    renderer: Renderer,
    pointer: IVec2,
    pad: Pad,
    settings: Settings,
    /// What `settings` was when it was last read or saved. Only what differs is saved, since another game
    /// may have changed the rest.
    saved_settings: Settings,
    /// From the settings, the keyboard's layout and the device in use.
    appearance: Appearance,
    profile: Profile,
    /// False while `profile` has changes that its file would not take.
    is_profile_saved: bool,
    offer: Option<Offer>,
    /// Suspended runs that were found open in another game, since the title was last entered.
    held_elsewhere: Vec<PathBuf>,
    /// What the profile has last been told of the run in play.
    run_state: Option<RunState>,
    run_path: Option<PathBuf>,
    run_choices: Option<RunChoices>,
    last_replay: Option<Arc<Replay>>,
    notice: Option<(String, Duration)>,
    /// Troubles with stored files that the player has been told of.
    told: Vec<String>,
    saved: Vec<Saved>,
    menu: Option<Menu>,
    modal: Option<Modal>,
    wait: Option<Wait>,
    check: Option<Check>,
    /// Why the run that was just left is not in the browser's storage.
    unstored: Option<String>,
    finger_px: Option<i32>,
    requests: Vec<Request>,
    blips: Vec<Blip>,
    /// Whether the theatre was entered from the browser.
    was_browsing: bool,
    has_crashed: bool,
    is_running: bool,
}

impl App {
    /// At the title screen.
    pub fn new(launch: Launch) -> Self {
        let renderer = Renderer::new(Size::LEAST).painting_in(Arc::clone(&launch.platform.jobs));
        let renderer = renderer.shared_by(Workers::for_a_window());
        Self::with_renderer(launch, renderer)
    }

    pub fn with_renderer(launch: Launch, renderer: Renderer) -> Self {
        let storage = &*launch.platform.storage;
        let profile = Profile::read(storage, &launch.home.profile());
        let settings = Settings::read(storage, &launch.home.settings());
        let errors = [profile.as_ref().err(), settings.as_ref().err()];
        let troubles: Vec<_> = errors.into_iter().flatten().map(|error| error.message.clone()).collect();
        let profile = profile.unwrap_or_default();
        let mut settings = settings.unwrap_or_default();
        if launch.platform.tab().is_some() {
            settings.bindings.free_ctrl();
        }
        let trouble = (!troubles.is_empty()).then(|| troubles.join(" "));
        let main_menu = title::main_menu(&profile, None, false, false, None);
        let mut app = Self {
            launch,
            screen: Screen::Title(Box::new(Title::new(main_menu))),
            idle_title: None,
            renderer,
            pointer: IVec2::NEG_ONE,
            pad: Pad::default(),
            appearance: settings.appearance(Hints::default()),
            saved_settings: settings.clone(),
            settings,
            profile,
            is_profile_saved: true,
            offer: None,
            held_elsewhere: Vec::new(),
            run_state: None,
            run_path: None,
            run_choices: None,
            last_replay: None,
            notice: trouble.map(|trouble| (trouble, NOTICE_TIME)),
            told: troubles.clone(),
            saved: Vec::new(),
            menu: None,
            modal: None,
            wait: None,
            check: None,
            unstored: None,
            finger_px: None,
            requests: troubles.into_iter().map(Request::Complain).collect(),
            blips: Vec::new(),
            was_browsing: false,
            has_crashed: false,
            is_running: true,
        };
        app.refresh_title();
        app
    }

    /// Shows a line to the player for a few seconds.
    pub fn tell(&mut self, notice: &str) {
        self.notice = Some((notice.to_owned(), NOTICE_TIME));
        let menu = self.main_menu();
        if let Screen::Title(title) = &mut self.screen {
            title.return_to(menu);
        }
    }

    /// For trouble with a stored file, which would otherwise be told at every change.
    fn tell_once(&mut self, trouble: String) {
        if !self.told.contains(&trouble) {
            self.tell(&trouble);
            self.requests.push(Request::Complain(trouble.clone()));
            self.told.push(trouble);
        }
    }

    fn main_menu(&self) -> Sheet<Action> {
        let notice = self.notice.as_ref().map(|(text, _)| text.as_str());
        title::main_menu(
            &self.profile,
            self.offer.as_ref(),
            self.last_replay.is_some(),
            self.launch.platform.tab().is_some(),
            notice,
        )
    }

    /// Brings the title's menu up to date with the profile, if the title is showing.
    fn refresh_title(&mut self) {
        if matches!(self.screen, Screen::Title(_)) {
            self.refresh_offer();
            let menu = self.main_menu();
            if let Screen::Title(title) = &mut self.screen {
                title.return_to(menu);
            }
        }
    }

    fn poll_offer(&mut self) {
        if self.offer.as_mut().is_some_and(Offer::poll) {
            let menu = self.main_menu();
            if let Screen::Title(title) = &mut self.screen {
                title.relabel(menu);
            }
        }
    }

    pub fn go_to_title(&mut self) {
        self.leave_run();
        self.reread_profile();
        self.held_elsewhere.clear();
        if let Some(title) = self.idle_title.take() {
            self.go_to(Screen::Title(title));
        }
        self.refresh_title();
    }

    fn go_to(&mut self, screen: Screen) {
        self.cancel_wait();
        self.leave_run();
        self.was_browsing = matches!(&self.screen, Screen::Title(title) if title.browser.is_some());
        if let Screen::Title(mut title) = std::mem::replace(&mut self.screen, screen) {
            title.close_submenu();
            self.idle_title = Some(title);
        }
        self.load_black_box();
        self.check = None;
        self.run_state = None;
        self.menu = None;
        self.modal = None;
        self.renderer.forget();
    }

    fn load_black_box(&mut self) {
        let Some(tab) = self.launch.platform.tab() else { return };
        tab.black_box.load(self.on_screen().map(|(replay, _)| replay));
        if let Screen::Play(play) = &mut self.screen {
            play.black_box = Some(Rc::clone(&tab.black_box));
        }
    }

    fn show_modal(&mut self, modal: Modal) {
        self.release_keys();
        self.modal = Some(modal);
    }

    fn show_menu(&mut self, menu: Menu) {
        self.release_keys();
        self.menu = Some(menu);
    }

    /// Keys that come up under a menu would otherwise stay held.
    fn release_keys(&mut self) {
        self.route(UiEvent::FocusLost);
    }

    /// Starts the tutorial, if this is the first launch that has come to the title.
    pub fn welcome(&mut self) {
        if !self.profile.is_welcomed && self.menu.is_none() && matches!(self.screen, Screen::Title(_)) {
            self.update_profile(|profile| profile.is_welcomed = true);
            if !self.profile.is_taught && self.offer.is_none() && self.notice.is_none() {
                self.start_tutorial();
            }
        }
    }

    pub fn takes_text(&self) -> bool {
        match &self.modal {
            Some(modal) => modal.takes_text(),
            None if matches!(self.menu, Some(Menu::Seed(_))) => true,
            None => self.coop_menu().is_some_and(CoopMenu::takes_text),
        }
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub fn has_crashed(&self) -> bool {
        self.has_crashed
    }

    /// The story of the run that is being played or watched.
    fn story(&self) -> Option<&Story> {
        match &self.screen {
            Screen::Title(_) => None,
            Screen::Play(play) => Some(&play.story),
            Screen::Theatre(theatre) => Some(&theatre.playhead.viewer.story),
        }
    }

    /// What is open on top.
    fn overlay(&self) -> Option<Overlay<'_>> {
        let top = top_content(&self.wait, &self.modal, &self.menu);
        match &self.screen {
            Screen::Title(title) => Some(title.overlay(top)),
            Screen::Play(play) => top.map(Overlay::Sheet).or(play.overlay()),
            Screen::Theatre(theatre) => top.map(Overlay::Sheet).or(theatre.overlay()),
        }
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// Closes any run, and says what became of each run's replay.
    pub fn finish(mut self) -> Vec<Saved> {
        self.cancel_wait();
        self.leave_run();
        self.saved
    }

    #[cfg(test)]
    pub(crate) fn parts(&self) -> (Option<&Play>, Option<Overlay<'_>>, &Renderer) {
        let play = if let Screen::Play(play) = &self.screen { Some(&**play) } else { None };
        (play, self.overlay(), &self.renderer)
    }

    #[cfg(test)]
    pub(super) fn redraw(&mut self) {
        self.renderer.redraw_every_part();
    }

    #[cfg(test)]
    pub(super) fn theatre(&self) -> &Theatre {
        let Screen::Theatre(theatre) = &self.screen else { panic!("this is not the theatre") };
        theatre
    }
}

/// Borrows only these fields, so that the renderer can draw it.
fn top_content<'a>(
    wait: &'a Option<Wait>,
    modal: &'a Option<Modal>,
    menu: &'a Option<Menu>,
) -> Option<&'a SheetContent> {
    let plate = wait.as_ref().and_then(Wait::plate);
    plate.or(modal.as_ref().map(Modal::content)).or(menu.as_ref().map(Menu::content))
}
