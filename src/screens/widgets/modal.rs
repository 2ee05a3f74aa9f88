//! What stops any screen until it is answered: a note being typed, or a message.

use super::dialog::{self, Reply};
use crate::devices::Key;
use crate::render::{Sheet, SheetContent, palette, wrapped};
use crate::replay::{MAX_TEXT_BYTES, Replay, clock};
use crate::screens::input::context::InputContext;
use crate::screens::input::events::UiEvent;

const COLUMNS: usize = 72;
/// A note's sheet shows its last so many rows.
const NOTE_ROWS: usize = 4;

pub struct Modal {
    /// Its buttons say whether to go ahead.
    sheet: Sheet<bool>,
    note: Option<Note>,
}

struct Note {
    replay: Replay,
    tick: u32,
    text: String,
}

pub enum Answer {
    Closed,
    /// The replay, opening at its new note.
    Noted(Box<Replay>),
}

impl Modal {
    pub fn message(title: &str, paragraphs: &[&str]) -> Self {
        let mut sheet = Sheet::new(title, palette::CYAN);
        for text in paragraphs {
            sheet.paragraph(text, COLUMNS, palette::TEXT).row();
        }
        sheet.menu([("Close", false)]);
        Self { sheet, note: None }
    }

    pub fn note(replay: Replay, tick: u32) -> Self {
        let note = Note { replay, tick, text: String::new() };
        Self { sheet: note.sheet(), note: Some(note) }
    }

    pub fn content(&self) -> &SheetContent {
        &self.sheet.content
    }

    pub fn takes_text(&self) -> bool {
        self.note.is_some()
    }

    pub fn handle(&mut self, event: UiEvent, context: &InputContext<'_>) -> Option<Answer> {
        match (event, &mut self.note) {
            (UiEvent::Text(character), Some(note)) => {
                if note.text.len() + character.len_utf8() <= MAX_TEXT_BYTES {
                    note.text.push(character);
                }
            }
            (UiEvent::KeyDown(Key::Backspace), Some(note)) => {
                note.text.pop();
            }
            // While a note is typed, the other keys are text and do not work the menu.
            (UiEvent::KeyDown(key), Some(_))
                if !matches!(key, Key::Enter | Key::Escape | Key::Up | Key::Down) =>
            {
                return None;
            }
            _ => {
                return match (dialog::handle(&mut self.sheet, event, context)?, event) {
                    (Reply::Chosen(true), _) => self.note.take().map(|note| {
                        Answer::Noted(Box::new(note.replay.opening_at(note.tick, note.text.trim())))
                    }),
                    // A stray click must not lose what was typed.
                    (Reply::Dismissed, UiEvent::ButtonDown(_)) if self.takes_text() => None,
                    _ => Some(Answer::Closed),
                };
            }
        }
        self.sheet = self.note.as_ref()?.sheet();
        None
    }
}

impl Note {
    fn sheet(&self) -> Sheet<bool> {
        let mut sheet =
            Sheet::new(format!("NOTE AT {}, TICK {}", clock(self.tick), self.tick), palette::YELLOW);
        sheet
            .line(
                format!("{:COLUMNS$}", "What did you see? The card will open at this moment."),
                palette::DIM,
            )
            .row();
        let rows = wrapped(&format!("{}█", self.text), COLUMNS);
        for place in 0..NOTE_ROWS {
            sheet.line(
                rows.get(rows.len().saturating_sub(NOTE_ROWS) + place).map_or("", String::as_str),
                palette::WHITE,
            );
        }
        sheet.menu([("Write the card [Enter]", true), ("Cancel [Esc]", false)]);
        sheet
    }
}
