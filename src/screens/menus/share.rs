//! The ways to share a run, and the list of its best moments. Both are narrow, to suit a phone.

use std::path::PathBuf;
use std::sync::Arc;

use super::{MenuRequest, replace_sheet};
use crate::render::{Colour, Sheet, palette};
use crate::replay::{Replay, clock};
use crate::screens::input::context::InputContext;
use crate::screens::input::events::UiEvent;
use crate::screens::sheets::{Action, Medium};
use crate::screens::widgets::dialog::{self, Reply};
use crate::share::BestMoment;

const COLUMNS: usize = 44;
const ABOUT_COLUMN: i32 = 13;

#[derive(Clone, Copy)]
pub enum Press {
    Make(Medium),
    Remove,
    Close,
}

pub struct ShareMenu {
    pub(super) sheet: Sheet<Press>,
    pub replay: Arc<Replay>,
    /// Its file in a browser's storage, which a player has no other way to clear.
    pub removable: Option<PathBuf>,
    pub has_link: bool,
    title: &'static str,
    about: String,
    /// What came of the last button.
    news: (String, Colour),
    is_removal_asked: bool,
}

impl ShareMenu {
    pub fn new(replay: Arc<Replay>, title: &'static str, about: String) -> Self {
        Self {
            sheet: Sheet::new("", palette::CYAN),
            replay,
            removable: None,
            has_link: false,
            title,
            about,
            news: (String::new(), palette::TEXT),
            is_removal_asked: false,
        }
    }

    pub fn report(&mut self, news: Result<String, String>) {
        self.news = news.map_or_else(|why| (why, palette::YELLOW), |done| (done, palette::GREEN));
        self.refresh();
    }

    pub(super) fn handle(&mut self, event: UiEvent, context: &InputContext<'_>) -> Option<MenuRequest> {
        match dialog::handle(&mut self.sheet, event, context)? {
            Reply::Chosen(Press::Make(medium)) => Some(MenuRequest::Make(medium)),
            Reply::Chosen(Press::Remove) if self.is_removal_asked => {
                self.removable.take().map(MenuRequest::Remove)
            }
            Reply::Chosen(Press::Remove) => {
                self.is_removal_asked = true;
                self.report(Err("Choose Remove again, and it is gone for good.".to_owned()));
                None
            }
            _ => Some(MenuRequest::Do(Action::Close)),
        }
    }

    pub fn refresh(&mut self) {
        let mut sheet = Sheet::new(self.title, palette::CYAN);
        if !self.about.is_empty() {
            sheet.paragraph(&self.about, COLUMNS, palette::TEXT);
        }
        let is_clip = self.replay.clip().is_some();
        let text = if self.has_link {
            ("Link", "copies an address that plays it")
        } else {
            ("Text", "copies it, for a chat")
        };
        let buttons = [
            Some((("Page", "one file, plays in any browser"), Press::Make(Medium::Page))),
            is_clip.then_some((("GIF", "the clip alone, with no sound"), Press::Make(Medium::Gif))),
            is_clip.then_some((("Video", "the clip alone, with sound"), Press::Make(Medium::Video))),
            (!is_clip).then_some((("Card", "a picture with the run inside"), Press::Make(Medium::Card))),
            Some((text, Press::Make(Medium::Text))),
            (!is_clip).then_some((("File", "the replay alone, as .stow"), Press::Make(Medium::File))),
            self.removable.is_some().then_some((("Remove", "from this browser"), Press::Remove)),
            Some((("Close", ""), Press::Close)),
        ];
        for ((label, about), press) in buttons.into_iter().flatten() {
            sheet.row().button(0, format!("{label:9}"), press).text(ABOUT_COLUMN, about, palette::DIM);
        }
        if !self.news.0.is_empty() {
            sheet.paragraph(&self.news.0, COLUMNS, self.news.1);
        }
        replace_sheet(&mut self.sheet, sheet);
    }
}

pub struct MomentsMenu {
    pub(super) sheet: Sheet<Option<usize>>,
    replay: Arc<Replay>,
    moments: Vec<BestMoment>,
}

impl MomentsMenu {
    pub fn new(replay: Arc<Replay>, moments: Vec<BestMoment>) -> Self {
        let mut sheet = Sheet::new("BEST MOMENTS", palette::CYAN);
        let about = if moments.is_empty() {
            "Nothing stands out in this run. The theatre can still clip any stretch of it."
        } else {
            "Each plays as a clip, ready to share."
        };
        let labels =
            moments.iter().map(|moment| format!("{:>7}  {}", clock(moment.ticks.start), moment.words));
        let buttons = labels.zip((0..).map(Some)).chain([("Close".to_owned(), None)]);
        sheet.paragraph(about, COLUMNS, palette::DIM).menu(buttons);
        Self { sheet, replay, moments }
    }

    pub(super) fn handle(&mut self, event: UiEvent, context: &InputContext<'_>) -> Option<MenuRequest> {
        Some(match dialog::handle(&mut self.sheet, event, context)? {
            Reply::Chosen(Some(place)) => {
                let clip = Replay::clone(&self.replay).with_clip(Some(self.moments[place].ticks.clone()));
                MenuRequest::Watch(Arc::new(clip))
            }
            _ => MenuRequest::Do(Action::Close),
        })
    }
}
