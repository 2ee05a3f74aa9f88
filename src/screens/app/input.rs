//! Where an event goes, and what the action that comes back does.

use super::{App, Screen};
use crate::devices::Key;
use crate::screens::input::context::InputContext;
use crate::screens::input::events::{Request, UiEvent};
use crate::screens::menus::{CodexMenu, Manual, Menu, MenuRequest, Options, SeedForm};
use crate::screens::sheets::Action;
use crate::screens::title::run_choices::RunChoices;
use crate::screens::widgets::modal::{Answer, Modal};
use crate::sim::{Mode, Setup};

impl App {
    pub fn handle(&mut self, event: UiEvent) {
        let flick = self.pad.handle(event);
        self.note_device(event);
        match event {
            UiEvent::PointerMoved(pointer) => self.pointer = pointer,
            UiEvent::KeyDown(Key::F11) => return self.toggle_full_screen(),
            UiEvent::Quit => {
                self.cancel_wait();
                self.is_running = false;
                return;
            }
            _ => {}
        }
        self.route(event);
        if let Some(flick) = flick {
            self.route(flick);
        }
    }

    /// Gives an event to whatever is on top.
    pub(super) fn route(&mut self, event: UiEvent) {
        if let Some(wait) = &mut self.wait {
            let context = InputContext {
                pointer: self.pointer,
                pad: self.pad,
                renderer: &self.renderer,
                settings: &self.settings,
            };
            wait.handle(event, &context);
            return;
        }
        let selected = self.selected_button();
        self.deliver(event);
        self.blip(event, selected);
    }

    fn deliver(&mut self, event: UiEvent) {
        let context = &InputContext {
            pointer: self.pointer,
            pad: self.pad,
            renderer: &self.renderer,
            settings: &self.settings,
        };
        if let Some(modal) = &mut self.modal {
            if let Some(answer) = modal.handle(event, context) {
                self.modal = None;
                if let Answer::Noted(replay) = answer {
                    if let Some(note) = replay.opening() {
                        self.keep_note(&replay, note);
                    }
                    self.write_bug_card(
                        *replay,
                        "NOTE TAKEN",
                        "Attach the card or the page to a bug. Each is the replay, and opens at this moment."
                            .to_owned(),
                    );
                }
            }
            return;
        }
        let action = match (&mut self.menu, &mut self.screen) {
            (Some(menu), _) => match menu.handle(event, context) {
                Some(MenuRequest::Do(action)) => {
                    self.menu = None;
                    Some(action)
                }
                Some(MenuRequest::Change(settings)) => return self.change_settings(*settings),
                Some(MenuRequest::Ask(request)) => return self.requests.push(request),
                Some(MenuRequest::Host(plan)) => return self.host(*plan),
                Some(MenuRequest::Seed(seed)) => return self.choose_seed(seed),
                Some(MenuRequest::ResetTips) => return self.reset_tips(),
                Some(MenuRequest::Make(medium)) => return self.make(medium),
                Some(MenuRequest::Remove(path)) => return self.remove_recording(&path),
                Some(MenuRequest::Watch(replay)) => return self.watch_known(replay, false),
                None => return menu.refresh(&self.settings, &self.appearance.hints),
            },
            (None, Screen::Title(title)) => title.handle(event, context),
            (None, Screen::Play(play)) => play.handle(event, context),
            (None, Screen::Theatre(theatre)) => theatre.handle(event, context),
        };
        if let Some(action) = action {
            self.act(action);
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Quit => self.is_running = false,
            Action::Help => {
                let rules = self.story().map_or(&self.launch.rules, |story| &story.view.rules).clone();
                self.show_menu(Menu::Help(Manual::new(rules, &self.appearance.hints)));
            }
            Action::Options => {
                self.show_menu(Menu::Options(Options::new(&self.settings, &self.appearance.hints)))
            }
            Action::Codex => {
                let codex =
                    CodexMenu::new(self.profile.clone(), self.launch.rules.clone(), &self.appearance.hints);
                self.show_menu(Menu::Codex(Box::new(codex)));
            }
            Action::TypeSeed => {
                if let Some(setup) = self.run_choices.as_ref().map(RunChoices::setup) {
                    self.show_menu(Menu::Seed(SeedForm::new(setup.seed)));
                }
            }
            Action::PlayAgain => {
                if let Screen::Play(play) = &self.screen {
                    let setup = Setup { seed: (self.launch.setups)().seed, ..play.story.setup.clone() };
                    self.start_run(setup);
                }
            }
            Action::Continue => self.continue_run(),
            Action::Coop if self.launch.platform.tab().is_some() => self.show_modal(Modal::message(
                "CO-OP NEEDS THE DESKTOP GAME",
                &["Its players talk straight to each other over UDP, which no page may do. Co-op replays do play here."],
            )),
            Action::Coop => self.open_coop_menu(None, None),
            Action::Tutorial => self.start_tutorial(),
            Action::LeaveTutorial => self.leave_tutorial(),
            Action::NewRun(mode) => self.offer_new_run(mode, false),
            Action::NewDailyRun => self.offer_new_run(Mode::Campaign, true),
            Action::Choose(choice) => {
                if let Some(run_choices) = &mut self.run_choices {
                    run_choices.choose(choice, &self.launch.rules);
                }
                self.show_run_choices();
            }
            Action::Start => {
                if let Some(setup) = self.run_choices.as_ref().map(RunChoices::setup) {
                    self.start_run(setup);
                }
            }
            Action::Leave if self.was_browsing => self.browse(),
            Action::ToTitle | Action::Leave => self.go_to_title(),
            Action::Browse => self.browse(),
            Action::BrowsePage(page) => self.turn_browser_to(page),
            Action::Open(row) => {
                if let Some(path) = self.browser().map(|browser| browser.file(row).to_owned()) {
                    self.open_file(&path);
                }
            }
            Action::Paste => self.requests.push(Request::Paste),
            Action::Share => self.share_as(None),
            Action::ShareAs(medium) => self.share_as(Some(medium)),
            Action::ShareRow(row) => self.share_row(row),
            Action::BestMoments => self.offer_best_moments(),
            Action::Note => {
                if let Some((replay, tick)) = self.on_screen() {
                    self.show_modal(Modal::note(replay, tick));
                }
            }
            Action::TakeOver => self.take_over(),
            Action::Race => self.race(),
            Action::WatchReplay => self.watch_last(),
            _ => {}
        }
    }
}
