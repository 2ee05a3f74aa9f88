//! The options' sheets. Each change takes effect at once.

use std::borrow::Cow;

use super::{MenuRequest, replace_sheet, tabs, wrap_index};
use crate::devices::{Control, Hints, Key, PadButton};
use crate::render::{ColourScheme, Sheet, palette};
use crate::screens::home::settings::Settings;
use crate::screens::input::context::{InputContext, MenuStep};
use crate::screens::input::events::UiEvent;
use crate::screens::sheets::Action;
use crate::screens::widgets::dialog::{self, Reply};

/// Every page is this large, so that the tabs stay under the cursor.
const COLUMNS: i32 = 78;
const ROWS: usize = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    General,
    Keys,
    Pad,
}

const PAGES: [(Page, &str); 3] = [(Page::General, "General"), (Page::Keys, "Keys"), (Page::Pad, "Pad")];

/// One option: what it reads, and what a step to the left or the right does to it.
struct Dial {
    name: &'static str,
    remark: &'static str,
    reading: fn(&Settings) -> String,
    step: fn(&mut Settings, i32),
}

macro_rules! percent {
    ($name:literal, $field:ident, $remark:literal) => {
        Dial {
            name: $name,
            remark: $remark,
            reading: |settings| format!("{}%", settings.$field.get()),
            step: |settings, steps| settings.$field.step(steps),
        }
    };
}

macro_rules! switch {
    ($name:literal, $field:ident, $remark:literal) => {
        Dial {
            name: $name,
            remark: $remark,
            reading: |settings| if settings.$field { "on" } else { "off" }.to_owned(),
            step: |settings, _| settings.$field = !settings.$field,
        }
    };
}

const DIALS: [Dial; 14] = [
    percent!("Master volume", master_pct, ""),
    percent!("Effects", effects_pct, ""),
    percent!("Ambience", ambience_pct, "machines, drives and the teletype"),
    percent!("Music", music_pct, ""),
    switch!("Mute", is_muted, "the tape still captions each sound"),
    percent!("Text size", text_pct, "has no effect in a small window"),
    switch!("Full screen", is_full_screen, "also F11"),
    switch!("Reduced flashing", reduces_flashing, ""),
    switch!("Clean log", is_log_clean, "no garble from a damaged brain"),
    Dial {
        name: "Palette",
        remark: "for colour-blind players",
        reading: |settings| ["standard", "red-green", "blue-yellow"][settings.palette as usize].to_owned(),
        step: |settings, steps| {
            settings.palette =
                ColourScheme::ALL[wrap_index(settings.palette as usize, steps, ColourScheme::ALL.len())]
        },
    },
    switch!("North up", is_north_up, "the map does not turn with you"),
    switch!("Tips", has_tips, "each rule is explained once, when met"),
    percent!("Game speed", speed_pct, ""),
    switch!("Time always flows", time_always_flows, "and not only while you act"),
];

#[derive(Clone, Copy)]
pub enum Press {
    Page(usize),
    Dial(usize),
    Bind(Control),
    Reset,
    ResetTips,
    Close,
}

pub struct Options {
    pub(super) sheet: Sheet<Press>,
    page: Page,
    /// The control that the next key or button goes to.
    awaited: Option<Control>,
    has_reset_tips: bool,
}

impl Options {
    pub fn new(settings: &Settings, hints: &Hints) -> Self {
        let mut options = Self {
            sheet: Sheet::new("", palette::CYAN),
            page: Page::General,
            awaited: None,
            has_reset_tips: false,
        };
        options.refresh(settings, hints);
        options
    }

    pub(super) fn handle(&mut self, event: UiEvent, context: &InputContext<'_>) -> Option<MenuRequest> {
        let mut settings = context.settings.clone();
        if let Some(control) = self.awaited {
            let is_answered = match (event, self.page) {
                (
                    UiEvent::KeyDown(Key::Escape)
                    | UiEvent::PadDown(PadButton::Start)
                    | UiEvent::ButtonDown(_),
                    _,
                ) => true,
                (UiEvent::KeyDown(key), Page::Keys) => settings.bindings.bind_key(control, key),
                (UiEvent::PadDown(button), Page::Pad) => settings.bindings.bind_button(control, button),
                _ => false,
            };
            if !is_answered {
                return None;
            }
            self.awaited = None;
        } else if let Some(MenuStep::Turn(pages)) = context.menu_step(event) {
            self.sheet.content.selected = wrap_index(self.page as usize, pages, PAGES.len());
            self.page = PAGES[self.sheet.content.selected].0;
        } else {
            match dialog::handle(&mut self.sheet, event, context)? {
                Reply::Stepped(Press::Dial(place), steps) => (DIALS[place].step)(&mut settings, steps),
                Reply::Chosen(Press::Page(place)) => self.page = PAGES[place].0,
                Reply::Chosen(Press::Bind(control)) => self.awaited = Some(control),
                Reply::Chosen(Press::ResetTips) => {
                    self.has_reset_tips = true;
                    return Some(MenuRequest::ResetTips);
                }
                Reply::Chosen(Press::Reset) if self.page == Page::Keys => settings.bindings.reset_keys(),
                Reply::Chosen(Press::Reset) => settings.bindings.reset_pad(),
                _ => return Some(MenuRequest::Do(Action::Close)),
            }
        }
        (settings != *context.settings).then(|| MenuRequest::Change(Box::new(settings)))
    }

    pub(super) fn refresh(&mut self, settings: &Settings, hints: &Hints) {
        let mut sheet = Sheet::new("OPTIONS", palette::CYAN);
        sheet.bar(
            tabs(PAGES.map(|(_, name)| name), self.page as usize)
                .map(|(label, place)| (label, Press::Page(place))),
        );
        sheet.text(COLUMNS, "", palette::DIM).row();
        let bindings = &settings.bindings;
        let remark = match self.page {
            Page::General => {
                for (place, dial) in DIALS.iter().enumerate() {
                    sheet.line(dial.name, palette::TEXT).stepper(
                        19,
                        13,
                        &(dial.reading)(settings),
                        Press::Dial(place),
                    );
                    sheet.text(38, dial.remark, palette::DIM);
                }
                if self.has_reset_tips {
                    "Each tip will show again, when you next meet its rule."
                } else {
                    "Replays play the same whatever these are."
                }
            }
            Page::Keys => {
                self.list(&mut sheet, |control| Some(hints.labels.of(bindings.key(control)?)));
                "The mouse aims and fires. The arrows also move."
            }
            Page::Pad => {
                let label = |control| bindings.button(control).map_or("radial", PadButton::label).into();
                self.list(&mut sheet, |control| control.takes_a_button().then(|| label(control)));
                "The left stick moves, and creeps at a light tilt. The right stick aims."
            }
        };
        sheet.pad_to(ROWS + 2);
        match (self.awaited, self.page) {
            (Some(_), Page::Keys) => sheet.line("Press a key. Esc or Start cancels.", palette::YELLOW),
            (Some(_), _) => sheet.line("Press a button on the pad. Esc or Start cancels.", palette::YELLOW),
            (None, _) => sheet.line(remark, palette::DIM),
        };
        let reset = match self.page {
            Page::General => ("Show the tips again", Press::ResetTips),
            Page::Keys | Page::Pad => ("Reset these", Press::Reset),
        };
        sheet.bar([("Close", Press::Close), reset]);
        replace_sheet(&mut self.sheet, sheet);
    }

    /// Lists the controls that have a `label`, in two columns.
    fn list(&self, sheet: &mut Sheet<Press>, label: impl Fn(Control) -> Option<Cow<'static, str>>) {
        let bound: Vec<_> =
            Control::ALL.iter().filter_map(|&control| Some((control, label(control)?))).collect();
        let rows = bound.len().div_ceil(2);
        for row in 0..rows {
            sheet.row();
            for ((control, label), column) in bound.iter().skip(row).step_by(rows).zip([0, COLUMNS / 2]) {
                let label = if self.awaited == Some(*control) { "…" } else { label };
                sheet.text(column, control.purpose(), palette::TEXT).button(
                    column + 20,
                    format!("{label:^11}"),
                    Press::Bind(*control),
                );
            }
        }
    }
}
