//! From the lobby into a co-op run, and out of one that breaks up.

use super::waiting::Ending;
use super::{App, Screen};
use crate::net::{JoinCode, Lobby, NetError, write_desync_report};
use crate::replay::Replay;
use crate::screens::input::events::Request;
use crate::screens::menus::{CoopMenu, Form, HostPlan, Menu, OpenLobby, sentence};
use crate::screens::play::{Party, Play};
use crate::storage::cause;

impl App {
    /// Whether other players wait on this one, in a lobby or in a run.
    pub fn is_in_coop(&self) -> bool {
        self.coop_menu().is_some()
            || matches!(&self.screen, Screen::Play(play) if play.story.setup.players > 1)
    }

    /// Shows a lobby that the command line has opened. A host gives its `code`.
    pub fn wait_in(&mut self, lobby: Lobby, code: Option<JoinCode>) {
        self.open_coop_menu(None, Some(OpenLobby::new(lobby, code)));
    }

    pub(super) fn open_coop_menu(&mut self, resumed: Option<Replay>, lobby: Option<OpenLobby>) {
        if !matches!(self.screen, Screen::Title(_)) {
            self.go_to_title();
        }
        let launch = &mut self.launch;
        let form = Form::new((launch.setups)(), launch.title.clone(), launch.rules.clone(), resumed);
        self.show_menu(Menu::Coop(Box::new(CoopMenu::new(form, lobby))));
    }

    pub(super) fn coop_menu(&self) -> Option<&CoopMenu> {
        if let Some(Menu::Coop(coop_menu)) = &self.menu { Some(coop_menu) } else { None }
    }

    /// Starts or resumes the form's run, and then opens its lobby.
    pub(super) fn host(&mut self, plan: HostPlan) {
        self.wait_for(
            "PREPARING THE RUN",
            |progress| plan.prepare_run(progress),
            |app, ending| {
                let Some(Menu::Coop(coop_menu)) = &mut app.menu else { return };
                match ending {
                    Ending::Done(run) => coop_menu.host(Ok(run)),
                    Ending::Failed(why) => coop_menu.host(Err(why)),
                    Ending::Cancelled => {}
                }
            },
        );
    }

    /// Takes what was on the clipboard.
    pub fn paste(&mut self, text: &str) {
        match &mut self.menu {
            Some(Menu::Coop(coop_menu)) => coop_menu.paste(text),
            Some(Menu::Seed(form)) => form.paste(text),
            _ => self.open_pasted(text),
        }
    }

    pub(super) fn poll_lobby(&mut self) {
        let Some(Menu::Coop(coop_menu)) = &mut self.menu else { return };
        match coop_menu.poll() {
            Ok(None) => {}
            Ok(Some((session, run))) => {
                self.forget_earlier_part_of(&run.replay());
                let party = Party::new(session, self.launch.max_coop_ticks);
                let play = Play::in_coop(self.record(run), party);
                self.go_to(Screen::Play(Box::new(play)));
            }
            Err(error) => self.requests.push(Request::Complain(error.to_string())),
        }
    }

    /// A run that is hosted again goes on in a new file, which holds all of it.
    fn forget_earlier_part_of(&mut self, run: &Replay) {
        if let Some(offer) = self.offer.take_if(|offer| offer.is_earlier_part_of(run)) {
            self.forget_run(&offer.path);
        }
    }

    pub(super) fn report_party_ending(&mut self) {
        let Screen::Play(play) = &mut self.screen else { return };
        let Some(party) = play.party.as_ref().filter(|_| play.stop_reason.is_none()) else { return };
        let why = match &party.ending {
            None => return,
            Some(error @ NetError::Desync { .. }) => {
                self.has_crashed = true;
                let storage = &*self.launch.platform.storage;
                match write_desync_report(
                    &play.recording.recorder,
                    party.seat(),
                    storage,
                    &self.launch.home.reports(),
                ) {
                    Ok(report) => format!("{error}; {report}"),
                    Err(trouble) => {
                        format!("{error}, and the report cannot be written ({})", cause(&trouble))
                    }
                }
            }
            Some(error) => error.to_string(),
        };
        play.stop(sentence(&why));
        self.requests.push(Request::Complain(why));
    }
}
