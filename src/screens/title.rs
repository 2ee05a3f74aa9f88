//! The title screen, over a still of a deck.

use glam::IVec2;

use super::dialog::{self, Reply};
use super::events::{Key, UiEvent};
use super::help;
use super::sheets::Action;
use crate::render::{Frame, Overlay, Renderer, Sheet, Stage, palette};
use crate::sim::{Axis, Input, Setup, Sim};

const BACKDROP_WALK_TICKS: u32 = 60;

pub struct Title {
    backdrop: Sim,
    stage: Stage,
    cover: Sheet<Action>,
    help: Option<Sheet<Action>>,
}

impl Title {
    pub fn new(has_replay: bool, notice: Option<&str>) -> Self {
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
            Some(("Start a skirmish", Action::PlayAgain)),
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
        Self { stage: Stage::new(&setup, backdrop.view(0)), backdrop, cover, help: None }
    }

    /// Returns an action that leads away from this screen.
    pub fn handle(&mut self, event: UiEvent, pointer: IVec2, renderer: &Renderer) -> Option<Action> {
        let reply = match event {
            UiEvent::KeyDown(Key::F1) => Reply::Chosen(Action::Help),
            _ => dialog::handle(
                self.help.as_mut().unwrap_or(&mut self.cover),
                event,
                pointer,
                renderer.size(),
            )?,
        };
        match reply {
            Reply::Chosen(Action::Help) if self.help.is_none() => {
                self.help = Some(help::sheet(Action::Close))
            }
            Reply::Chosen(Action::Help | Action::Close) | Reply::Dismissed => self.help = None,
            Reply::Chosen(action) => return Some(action),
        }
        None
    }

    pub fn overlay(&self) -> Overlay<'_> {
        Overlay::Cover(&self.help.as_ref().unwrap_or(&self.cover).face)
    }

    pub fn draw(&self, renderer: &mut Renderer) {
        let frame = Frame { overlay: Some(self.overlay()), ..Frame::still(&self.stage) };
        self.backdrop.with_scenery(|scenery| renderer.draw(&frame, scenery));
    }
}
