//! The teletype's paper. A duel's sums take its place, since they must be read ungarbled.

use glam::IVec2;

use crate::render::card_words::exchange_words;
use crate::render::paint::{Colour, palette};
use crate::render::story::{Stage, Tone};
use crate::render::{Appearance, Layout, Pen, wrapped};

const FIRST_ROW: i32 = 49;
const ROW_PITCH: i32 = 28;

#[derive(Hash)]
pub struct Log {
    title: &'static str,
    brain_pct: u8,
    /// Newest first.
    rows: Vec<(String, Colour)>,
}

fn text_width(layout: &Layout) -> i32 {
    layout.log.width - layout.px(28)
}

impl Log {
    pub fn of(stage: &Stage, layout: &Layout, appearance: &Appearance) -> Self {
        let most = ((layout.log.height - layout.px(FIRST_ROW + 18)) / layout.px(ROW_PITCH) + 1) as usize;
        let (title, rows) = match stage.duel().filter(|(duel, _)| !duel.board.exchanges.is_empty()) {
            Some((duel, _)) => {
                let sums = duel.board.exchanges.iter().rev().map(|exchange| {
                    let colour = match (exchange.through, exchange.player_attacked) {
                        (0, _) => palette::DIM,
                        (_, true) => palette::GREEN,
                        (_, false) => palette::RED,
                    };
                    (exchange_words(exchange, &stage.view.rules), colour)
                });
                ("DUEL", sums.take(most).collect())
            }
            None => ("LOG", paper(stage, layout, appearance.is_log_clean).take(most).collect()),
        };
        Self { title, brain_pct: stage.view.rig.brain_pct(&stage.view.rules), rows }
    }

    pub fn draw(&self, pen: &mut Pen<'_>) {
        let (layout, area) = (pen.layout, pen.layout.log);
        let keys = pen.hints.spell("{modules} modules  {help} help");
        pen.panel(area, self.title, &format!("{keys}   brain {}%", self.brain_pct));
        let longest = self.rows.iter().map(|(text, _)| text.as_str()).max_by_key(|text| text.chars().count());
        let style = layout.normal(palette::TEXT).fitting(longest.unwrap_or_default(), text_width(layout));
        for ((text, colour), row) in self.rows.iter().rev().zip(0..) {
            let start = layout.at(area, 14, FIRST_ROW) + IVec2::Y * (layout.px(ROW_PITCH) * row);
            pen.text(start, text, style.coloured(*colour));
        }
    }
}

/// Newest first, with the carriage at the end of the last line.
fn paper<'a>(
    stage: &'a Stage,
    layout: &Layout,
    is_clean: bool,
) -> impl Iterator<Item = (String, Colour)> + 'a {
    let columns = layout.normal(palette::TEXT).columns(text_width(layout));
    stage.teletype.printed(is_clean).enumerate().flat_map(move |(age, (text, tone))| {
        let colour = match tone {
            Tone::Plain if age > 1 => palette::DIM,
            Tone::Plain => palette::TEXT,
            Tone::Good => palette::GREEN,
            Tone::Warning => palette::YELLOW,
            Tone::Danger => palette::RED,
        };
        let carriage = if age == 0 { "█" } else { "" };
        wrapped(&format!("{text}{carriage}"), columns).into_iter().rev().map(move |row| (row, colour))
    })
}
