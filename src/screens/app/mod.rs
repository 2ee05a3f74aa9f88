//! The whole game as the window sees it: events and time go in, pixels and sounds come out.

mod replays;
mod runs;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

use self::runs::Noted;
use super::browser::Browser;
use super::events::{Request, UiEvent};
use super::home::Home;
use super::modal::{Answer, Modal};
use super::outfitting::Outfitting;
use super::play::Play;
use super::profile::Profile;
use super::sheets::Action;
use super::theatre::Theatre;
use super::title::Title;
use crate::audio::Soundscape;
use crate::render::{Renderer, Size};
use crate::replay::{Destination, Replay, catch_crash};
use crate::rules::Rules;
use crate::sim::{Mode, Setup};

/// How long a notice stands in for the objective.
const NOTICE: Duration = Duration::from_secs(5);

/// What the runs that are started from menus are like.
pub struct Launch {
    /// Gives each one's seed, and what its choices start from.
    pub setups: Box<dyn FnMut() -> Setup>,
    pub title: String,
    pub rules: Rules,
    /// Where the first is recorded, if not with the others.
    pub first_destination: Option<Destination>,
    pub home: Home,
    /// Where a replay goes if its own place will not take it.
    pub rescues: PathBuf,
}

/// What became of a run's replay.
pub struct Saved {
    pub path: Option<PathBuf>,
    /// Why it is not where it was meant to be.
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
    renderer: Renderer,
    pointer: IVec2,
    profile: Profile,
    /// What the profile has last been told of the run in play.
    noted: Option<Noted>,
    outfitting: Option<Outfitting>,
    last_replay: Option<Arc<Replay>>,
    notice: Option<(String, Duration)>,
    saved: Vec<Saved>,
    modal: Option<Modal>,
    requests: Vec<Request>,
    /// Whether the theatre was entered from the browser.
    was_browsing: bool,
    has_crashed: bool,
    is_running: bool,
}

impl App {
    /// At the title screen.
    pub fn new(launch: Launch) -> Self {
        let (profile, trouble) = Profile::read(&launch.home.profile())
            .map_or_else(|trouble| (Profile::default(), Some(trouble)), |profile| (profile, None));
        Self {
            launch,
            screen: Screen::Title(Box::new(Title::new(
                profile.suspended().is_some(),
                false,
                trouble.as_deref(),
            ))),
            renderer: Renderer::new(Size::LEAST),
            pointer: IVec2::NEG_ONE,
            profile,
            noted: None,
            outfitting: None,
            last_replay: None,
            notice: trouble.map(|trouble| (trouble, NOTICE)),
            saved: Vec::new(),
            modal: None,
            requests: Vec::new(),
            was_browsing: false,
            has_crashed: false,
            is_running: true,
        }
    }

    /// Shows a line to the player for a few seconds.
    pub fn tell(&mut self, notice: &str) {
        self.notice = Some((notice.to_owned(), NOTICE));
        if let Screen::Title(_) = self.screen {
            self.go_to_title();
        }
    }

    fn go_to_title(&mut self) {
        self.leave_run();
        let notice = self.notice.as_ref().map(|(text, _)| text.as_str());
        let title = Title::new(self.profile.suspended().is_some(), self.last_replay.is_some(), notice);
        self.go_to(Screen::Title(Box::new(title)));
    }

    fn go_to(&mut self, screen: Screen) {
        self.leave_run();
        self.was_browsing = matches!(&self.screen, Screen::Title(title) if title.browser.is_some());
        (self.screen, self.noted, self.modal) = (screen, None, None);
        self.renderer.forget();
    }

    fn show_modal(&mut self, modal: Modal) {
        // Keys that come up while it is open would otherwise stay held.
        self.handle(UiEvent::FocusLost);
        self.modal = Some(modal);
    }

    fn browse(&mut self) {
        if !matches!(self.screen, Screen::Title(_)) {
            self.go_to_title();
        }
        if let Screen::Title(title) = &mut self.screen {
            title.browser = Some(Browser::new(&self.launch.home));
        }
    }

    pub fn takes_text(&self) -> bool {
        self.modal.as_ref().is_some_and(Modal::takes_text)
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub fn has_crashed(&self) -> bool {
        self.has_crashed
    }

    pub fn handle(&mut self, event: UiEvent) {
        if let UiEvent::PointerMoved(pointer) = event {
            self.pointer = pointer;
        }
        if let Some(modal) = self.modal.as_mut().filter(|_| event != UiEvent::Quit) {
            if let Some(answer) = modal.handle(event, self.pointer, self.renderer.size()) {
                self.modal = None;
                if let Answer::Noted(replay) = answer {
                    self.hand_over(
                        &replay,
                        "NOTE TAKEN",
                        "Attach the card to a bug. It is the replay, and opens at this moment.",
                    );
                }
            }
            return;
        }
        let action = match &mut self.screen {
            _ if event == UiEvent::Quit => Some(Action::Quit),
            Screen::Title(title) => title.handle(event, self.pointer, &self.renderer),
            Screen::Play(play) => play.handle(event, self.pointer, &self.renderer),
            Screen::Theatre(theatre) => theatre.handle(event, self.pointer, &self.renderer),
        };
        match action {
            Some(Action::Quit) => self.is_running = false,
            Some(Action::PlayAgain) => {
                if let Screen::Play(play) = &self.screen {
                    let setup = Setup { seed: (self.launch.setups)().seed, ..play.stage.setup.clone() };
                    self.start_run(&setup);
                }
            }
            Some(Action::Continue) => self.continue_run(),
            Some(Action::Outfit(mode)) => self.outfit(mode, false),
            Some(Action::OutfitDaily) => self.outfit(Mode::Campaign, true),
            Some(Action::Choose(choice)) => {
                self.outfitting
                    .iter_mut()
                    .for_each(|outfitting| outfitting.choose(choice, &self.launch.rules));
                self.show_outfitting();
            }
            Some(Action::Start) => {
                if let Some(setup) = self.outfitting.as_ref().map(Outfitting::setup) {
                    self.start_run(&setup);
                }
            }
            Some(Action::Leave) if self.was_browsing => self.browse(),
            Some(Action::ToTitle | Action::Leave) => self.go_to_title(),
            Some(Action::Browse(_)) => self.browse(),
            Some(Action::Open(row)) => {
                if let Screen::Title(title) = &self.screen
                    && let Some(path) = title.browser.as_ref().map(|browser| browser.file(row).to_owned())
                {
                    self.open_file(&path);
                }
            }
            Some(Action::Paste) => self.requests.push(Request::Paste),
            Some(Action::Share) => self.share(),
            Some(Action::Note) => {
                if let Some((replay, tick)) = self.on_screen() {
                    self.show_modal(Modal::note(replay, tick));
                }
            }
            Some(action @ (Action::TakeOver | Action::Race)) => {
                self.play_from_theatre(action == Action::Race)
            }
            Some(Action::WatchReplay) => self.watch_last(),
            _ => {}
        }
    }

    /// Lets `elapsed` pass, and draws a frame of `size`.
    pub fn frame(&mut self, elapsed: Duration, size: Size) -> &Renderer {
        if size != self.renderer.size() {
            self.renderer = Renderer::new(size);
        }
        self.notice = self.notice.take().and_then(|(text, left)| Some((text, left.checked_sub(elapsed)?)));
        if let Err(message) = catch_crash(|| self.update_and_draw(elapsed)) {
            self.report_panic(&message);
        }
        self.heed_the_auditor();
        self.keep_profile();
        &self.renderer
    }

    fn update_and_draw(&mut self, elapsed: Duration) {
        let (notice, modal) =
            (self.notice.as_ref().map(|(text, _)| text.as_str()), self.modal.as_ref().map(Modal::face));
        match &mut self.screen {
            Screen::Title(title) => {
                title.update();
                title.draw(&mut self.renderer, modal)
            }
            Screen::Play(play) => {
                if modal.is_none() {
                    play.update(elapsed, self.pointer, &self.renderer);
                }
                play.draw(&mut self.renderer, self.pointer, notice, modal);
            }
            Screen::Theatre(theatre) => {
                if modal.is_none() {
                    theatre.update(elapsed);
                }
                theatre.draw(&mut self.renderer, self.pointer, notice, modal);
            }
        }
    }

    /// The sounds that began since the last call, and those that go on. Machines hum even while time is frozen.
    pub fn take_sounds(&mut self) -> Soundscape {
        let (is_flowing, view, fresh) = match &mut self.screen {
            Screen::Title(_) => return Soundscape::default(),
            Screen::Play(play) => (play.is_flowing(), &play.stage.view, &mut play.fresh_sounds),
            Screen::Theatre(theatre) => {
                let projector = &mut theatre.projector;
                (projector.is_audible(), &projector.reel.stage.view, &mut projector.fresh_sounds)
            }
        };
        let lasting =
            view.sounds.iter().filter(|heard| heard.lasting && (is_flowing || heard.source != view.id));
        Soundscape { sounds: fresh.drain(..).chain(lasting.cloned()).collect(), ..Soundscape::default() }
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// Closes any run, and says what became of each run's replay.
    pub fn finish(mut self) -> Vec<Saved> {
        self.leave_run();
        self.saved
    }

    #[cfg(test)]
    pub(super) fn parts(&self) -> (Option<&Play>, Option<crate::render::Overlay<'_>>, &Renderer) {
        let (play, overlay) = match &self.screen {
            Screen::Title(title) => (None, Some(title.overlay())),
            Screen::Play(play) => (Some(&**play), play.overlay()),
            Screen::Theatre(theatre) => (None, theatre.overlay()),
        };
        (
            play,
            self.modal.as_ref().map(|modal| crate::render::Overlay::Sheet(modal.face())).or(overlay),
            &self.renderer,
        )
    }

    #[cfg(test)]
    pub(super) fn theatre(&self) -> &Theatre {
        let Screen::Theatre(theatre) = &self.screen else { panic!("this is not the theatre") };
        theatre
    }
}
