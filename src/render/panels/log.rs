//! The log panel. In a duel it lists the exchanges of cards instead, and any danger from outside. Those are never garbled.

use glam::IVec2;

use super::lesson::LessonPanel;
use crate::render::paint::{Style, palette};
use crate::render::{Appearance, Layout, Painter, wrapped};
use crate::rules::TICKS_PER_SECOND;
use crate::story::card_words::exchange_words;
use crate::story::{Lesson, Story, Tone};

const FIRST_ROW: i32 = 47;
const ROW_PITCH: i32 = 23;
/// In a duel, a danger stays below the exchanges for this long, which is two of them.
const DANGER_TICKS: u32 = 2 * TICKS_PER_SECOND;
const MOST_DANGERS: usize = 3;

#[derive(Hash)]
pub struct Log {
    title: &'static str,
    lesson: Option<LessonPanel>,
    brain_pct: u8,
    /// Newest first.
    rows: Vec<(String, Style)>,
}

/// A line, wrapped and with its last row first.
fn rows_of(text: &str, style: Style, layout: &Layout) -> impl Iterator<Item = (String, Style)> + use<> {
    let columns = style.columns(layout.log.width - layout.px(28));
    wrapped(text, columns).into_iter().rev().map(move |row| (row, style))
}

/// The middle of the first row, which is below the heading or the lesson.
fn first_row(lesson: Option<&LessonPanel>, layout: &Layout) -> i32 {
    lesson.map_or(layout.log.y + layout.px(FIRST_ROW), |lesson| lesson.area.bottom() + layout.px(20))
}

impl Log {
    pub fn of(story: &Story, lesson: Option<Lesson>, layout: &Layout, appearance: &Appearance) -> Self {
        let lesson = lesson.map(|lesson| LessonPanel::of(lesson, layout, &appearance.hints));
        let room = layout.log.bottom() - layout.px(14) - first_row(lesson.as_ref(), layout);
        let most = (room.div_euclid(layout.px(ROW_PITCH)) + 1).max(0) as usize;
        let (title, rows) = match story.duel().filter(|(duel, _)| !duel.board.exchanges.is_empty()) {
            Some((duel, _)) => {
                let exchanges = duel.board.exchanges.iter().rev().flat_map(|exchange| {
                    let colour = match (exchange.through, exchange.player_attacked) {
                        (0, _) => palette::DIM,
                        (_, true) => palette::GREEN,
                        (_, false) => palette::RED,
                    };
                    rows_of(&exchange_words(exchange, &story.view.rules), layout.tiny(colour), layout)
                });
                let dangers = story.teletype.dangers_since(story.view.tick.saturating_sub(DANGER_TICKS));
                let style = layout.small(palette::RED).bold();
                let dangers = dangers.take(MOST_DANGERS).flat_map(|text| rows_of(text, style, layout));
                ("DUEL", dangers.chain(exchanges).take(most).collect())
            }
            None => ("LOG", printed_rows(story, layout, appearance.is_log_clean).take(most).collect()),
        };
        Self { title, lesson, brain_pct: story.view.rig.brain_pct(&story.view.rules), rows }
    }

    pub fn draw(&self, painter: &mut Painter<'_>) {
        let layout = painter.layout;
        let area = painter.layout.log;
        if let Some(lesson) = &self.lesson {
            painter.panel(area, "", "");
            lesson.draw(painter);
        } else {
            let keys = painter.hints.spell("{help} help");
            painter.panel(area, self.title, &format!("{keys}   brain {}%", self.brain_pct));
        }
        for ((text, style), row) in self.rows.iter().rev().zip(0..) {
            let start = IVec2::new(
                area.x + layout.px(14),
                first_row(self.lesson.as_ref(), layout) + layout.px(ROW_PITCH) * row,
            );
            painter.text(start, text, *style);
        }
    }
}

/// The log's lines, wrapped and newest first, with a cursor at the end of the newest.
fn printed_rows<'a>(
    story: &'a Story,
    layout: &'a Layout,
    is_clean: bool,
) -> impl Iterator<Item = (String, Style)> + 'a {
    story.teletype.printed(is_clean).enumerate().flat_map(move |(age, (text, tone))| {
        let colour = match tone {
            Tone::Plain if age > 1 => palette::DIM,
            Tone::Plain => palette::TEXT,
            Tone::Good => palette::GREEN,
            Tone::Warning => palette::YELLOW,
            Tone::Danger => palette::RED,
            Tone::Tale => palette::VIOLET,
        };
        let cursor = if age == 0 { "█" } else { "" };
        rows_of(&format!("{text}{cursor}"), Style::new(layout.px(17), colour), layout)
    })
}
