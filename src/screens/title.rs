//! The title screen, over a still of a deck.

use glam::IVec2;

use super::dialog::{self, Reply};
use super::events::{Key, UiEvent};
use super::help;
use super::sheets::Action;
use crate::render::{Frame, Overlay, Renderer, Sheet, Stage, palette};
use crate::sim::{Axis, Input, Mode, Setup, Sim};

const BACKDROP_WALK_TICKS: u32 = 60;

pub struct Title {
    backdrop: Sim,
    stage: Stage,
    cover: Sheet<Action>,
    /// Help, or the choices before a run.
    over: Option<Sheet<Action>>,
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
        Self { stage: Stage::new(&setup, backdrop.view(0)), backdrop, cover, over: None }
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
            Reply::Chosen(Action::Help | Action::Close) | Reply::Dismissed => self.over = None,
            Reply::Chosen(action) => return Some(action),
        }
        None
    }

    pub fn overlay(&self) -> Overlay<'_> {
        Overlay::Cover(&self.over.as_ref().unwrap_or(&self.cover).face)
    }

    pub fn draw(&self, renderer: &mut Renderer) {
        let frame = Frame { overlay: Some(self.overlay()), ..Frame::still(&self.stage) };
        self.backdrop.with_scenery(|scenery| renderer.draw(&frame, scenery));
    }
}
