//! The teletype's paper.

use glam::IVec2;

use crate::render::paint::{Style, palette};
use crate::render::story::{Stage, Tone};
use crate::render::{Layout, Pen};

const FIRST_LINE: i32 = 49;
const LINE_PITCH: i32 = 28;

#[derive(Hash)]
pub struct Log<'a> {
    brain_pct: u8,
    /// Newest first.
    lines: Vec<(&'a str, Tone)>,
}

fn rows(layout: &Layout) -> usize {
    ((layout.log.height - layout.px(FIRST_LINE + 18)) / layout.px(LINE_PITCH) + 1) as usize
}

impl<'a> Log<'a> {
    pub fn of(stage: &'a Stage, layout: &Layout) -> Self {
        let lines = stage.teletype.printed().take(rows(layout)).collect();
        Self { brain_pct: stage.view.rig.brain_pct(&stage.view.rules), lines }
    }

    pub fn draw(&self, pen: &mut Pen<'_>) {
        let (layout, area) = (pen.layout, pen.layout.log);
        pen.panel(area, "LOG", &format!("brain {}%", self.brain_pct));
        pen.canvas.set_clip(area.inset(2));
        for (row, (age, &(text, tone))) in (0..).zip(self.lines.iter().enumerate().rev()) {
            let colour = match tone {
                Tone::Plain if age > 1 => palette::DIM,
                Tone::Plain => palette::TEXT,
                Tone::Good => palette::GREEN,
                Tone::Warning => palette::YELLOW,
                Tone::Danger => palette::RED,
            };
            let start = layout.at(area, 14, FIRST_LINE) + IVec2::Y * (layout.px(LINE_PITCH) * row);
            let end = pen.text(start, text, Style::new(layout.px(19), colour));
            if age == 0 {
                pen.text(start.with_x(end), "█", Style::new(layout.px(19), palette::TEXT));
            }
        }
    }
}
