//! The title screen, over a still of a deck.

use glam::IVec2;

use super::browser::Browser;
use super::dialog::{self, Reply};
use super::events::{Key, UiEvent};
use super::help;
use super::sheets::Action;
use crate::render::{Face, Frame, Overlay, Renderer, Sheet, Stage, palette};
use crate::sim::{Axis, Input, Mode, Setup, Sim};

const BACKDROP_WALK_TICKS: u32 = 60;

pub struct Title {
    backdrop: Sim,
    stage: Stage,
    cover: Sheet<Action>,
    /// Help, or the choices before a run.
    over: Option<Sheet<Action>>,
    /// While that is the browser.
    pub browser: Option<Browser>,
}

impl Title {
    pub fn new(can_continue: bool, has_replay: bool, notice: Option<&str>) -> Self {
        let setup = Setup { droids: Some(0), ..Setup::new("title") };
        let mut backdrop = Sim::new(&setup).expect("the default deck can be made");
        // Out of the lift, to where there is more to see.
        (0..BACKDROP_WALK_TICKS)
            .for_each(|_| backdrop.step(&[Input { forward: Axis::new(4), ..Input::default() }]));
        let mut cover = Sheet::new("STOWAWAY", palette::CYAN);
        cover.face.has_large_title = true;
        cover.line("See all the way round. Time waits for you.", palette::DIM).row();
        let watch = has_replay.then_some(("Watch the last run", Action::WatchReplay));
        let buttons = [
            can_continue.then_some(("Continue", Action::Continue)),
            Some(("New campaign", Action::Outfit(Mode::Campaign))),
            Some(("Daily run", Action::OutfitDaily)),
            Some(("Endless", Action::Outfit(Mode::Endless))),
            Some(("Skirmish", Action::Outfit(Mode::Skirmish))),
            watch,
            Some(("Replays", Action::Browse(0))),
            Some(("Help", Action::Help)),
            Some(("Quit", Action::Quit)),
        ];
        cover
            .menu(buttons.into_iter().flatten().map(|(label, action)| (format!("{label:^40}"), action)))
            .row();
        if let Some(notice) = notice {
            cover.paragraph(notice, 42, palette::YELLOW);
        }
        cover.line(concat!("version ", env!("CARGO_PKG_VERSION")), palette::FAINT);
        Self { stage: Stage::new(&setup, backdrop.view(0)), backdrop, cover, over: None, browser: None }
    }

    /// Shows a sheet in place of the menu. One that replaces another keeps its selection.
    pub fn show(&mut self, mut sheet: Sheet<Action>) {
        sheet.face.selected =
            self.over.as_ref().map_or(0, |old| old.face.selected.min(sheet.actions.len() - 1));
        self.over = Some(sheet);
    }

    /// Returns an action that leads away from this screen.
    pub fn handle(&mut self, event: UiEvent, pointer: IVec2, renderer: &Renderer) -> Option<Action> {
        let reply = match event {
            UiEvent::KeyDown(Key::F1) => Reply::Chosen(Action::Help),
            UiEvent::KeyDown(Key::V) => Reply::Chosen(Action::Paste),
            _ => dialog::handle(
                self.over.as_mut().unwrap_or(&mut self.cover),
                event,
                pointer,
                renderer.size(),
            )?,
        };
        match reply {
            Reply::Chosen(Action::Help) if self.over.is_none() => {
                self.over = Some(help::sheet(Action::Close))
            }
            Reply::Chosen(Action::Browse(page)) if self.browser.is_some() => {
                self.browser.iter_mut().for_each(|browser| browser.turn_to(page));
                self.over = None;
            }
            Reply::Chosen(Action::Help | Action::Close) | Reply::Dismissed => {
                (self.over, self.browser) = (None, None)
            }
            Reply::Chosen(action) => return Some(action),
        }
        None
    }

    /// The browser's sheet follows its selection.
    pub fn update(&mut self) {
        if let Some(browser) = &mut self.browser {
            let selected = self.over.as_ref().map_or(0, |sheet| sheet.face.selected);
            browser.fetch_card(selected);
            self.over = Some(browser.sheet(selected));
        }
    }

    pub fn overlay(&self) -> Overlay<'_> {
        Overlay::Cover(&self.over.as_ref().unwrap_or(&self.cover).face)
    }

    pub fn draw(&self, renderer: &mut Renderer, modal: Option<&Face>) {
        let frame = Frame {
            overlay: Some(modal.map_or(self.overlay(), Overlay::Cover)),
            ..Frame::still(&self.stage)
        };
        self.backdrop.with_scenery(|scenery| renderer.draw(&frame, scenery));
    }
}
