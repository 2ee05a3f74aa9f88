//! The form for a run's seed. It has a button for each character, since a pad cannot type.

use super::{MenuRequest, replace_sheet};
use crate::devices::Key;
use crate::render::{Sheet, palette, shortened};
use crate::screens::input::context::InputContext;
use crate::screens::input::events::{Request, UiEvent};
use crate::screens::sheets::Action;
use crate::screens::widgets::dialog::{self, Reply};

const MOST_CHARACTERS: usize = 40;
const KEY_ROWS: [&str; 3] = ["1234567890-", "abcdefghijklm", "nopqrstuvwxyz"];

#[derive(Clone, Copy)]
pub enum Press {
    Type(char),
    Erase,
    Paste,
    Accept,
    Cancel,
}

pub struct SeedForm {
    pub(super) sheet: Sheet<Press>,
    /// What the run has if nothing is typed.
    old_seed: String,
    typed: String,
}

impl SeedForm {
    pub fn new(old_seed: String) -> Self {
        let mut form = Self { sheet: Sheet::new("", palette::CYAN), old_seed, typed: String::new() };
        form.refresh();
        form
    }

    pub fn paste(&mut self, text: &str) {
        self.type_in(text.trim());
        self.refresh();
    }

    /// What does not fit is left out, and so is a line's end.
    fn type_in(&mut self, text: &str) {
        let room = MOST_CHARACTERS - self.typed.chars().count();
        self.typed.extend(text.chars().filter(|character| !character.is_control()).take(room));
    }

    pub(super) fn handle(&mut self, event: UiEvent, context: &InputContext<'_>) -> Option<MenuRequest> {
        let is_for_the_menu =
            |key| matches!(key, Key::Enter | Key::Escape | Key::Up | Key::Down | Key::Left | Key::Right);
        let press = match event {
            UiEvent::Text(character) => {
                // Enter then ends the typing, wherever the pointer has been.
                self.sheet.content.selected = 0;
                Press::Type(character)
            }
            UiEvent::KeyDown(Key::Backspace) => Press::Erase,
            UiEvent::KeyDown(key) if !is_for_the_menu(key) => return None,
            _ => match dialog::handle(&mut self.sheet, event, context)? {
                Reply::Chosen(press) => press,
                Reply::Stepped(..) | Reply::Dismissed => Press::Cancel,
            },
        };
        match press {
            Press::Type(character) => self.type_in(&character.to_string()),
            Press::Erase => _ = self.typed.pop(),
            Press::Paste => return Some(MenuRequest::Ask(Request::Paste)),
            Press::Accept if !self.typed.trim().is_empty() => {
                return Some(MenuRequest::Seed(self.typed.trim().to_owned()));
            }
            Press::Accept | Press::Cancel => return Some(MenuRequest::Do(Action::Close)),
        }
        None
    }

    pub(super) fn refresh(&mut self) {
        let mut sheet = Sheet::new("SEED", palette::CYAN);
        let old_seed = shortened(&self.old_seed, MOST_CHARACTERS);
        sheet.line("Type a number or any word. It is now", palette::DIM).line(old_seed, palette::DIM).row();
        sheet.line(format!("{}█", self.typed), palette::WHITE).row();
        sheet
            .bar([
                ("Use this seed", Press::Accept),
                ("Erase", Press::Erase),
                ("Paste", Press::Paste),
                ("Cancel", Press::Cancel),
            ])
            .row();
        for keys in KEY_ROWS {
            sheet.bar(keys.chars().map(|key| (key, Press::Type(key))));
        }
        replace_sheet(&mut self.sheet, sheet);
    }
}
