//! What every panel and sheet draws with.

use glam::IVec2;

use super::Layout;
use super::paint::{Align, Canvas, Colour, Rect, Style, Typesetter, palette};
use crate::devices::Hints;

const PLATE_MARGIN: i32 = 10;
const PLATE_PITCH: i32 = 23;

/// A canvas, with the layout, the fonts and the names of keys that are needed to write on it.
pub struct Painter<'a> {
    pub canvas: Canvas<'a>,
    pub typesetter: &'a mut dyn Typesetter,
    pub layout: &'a Layout,
    pub hints: &'a Hints,
}

impl Painter<'_> {
    pub fn with_layout<'a>(&'a mut self, layout: &'a Layout) -> Painter<'a> {
        let [canvas, _] = self.canvas.split_at_row(i32::MAX);
        Painter { canvas, typesetter: self.typesetter, layout, hints: self.hints }
    }

    /// Returns the text's right edge.
    pub fn text(&mut self, anchor: IVec2, text: &str, style: Style) -> i32 {
        self.typesetter.draw(&mut self.canvas, anchor, text, style)
    }

    /// As [`Self::text`], in smaller type if that is what it takes to fit `width`.
    pub fn text_within(&mut self, anchor: IVec2, width: i32, text: &str, style: Style) -> i32 {
        self.text(anchor, text, style.fitting(text, width))
    }

    /// The area that [`Self::plate`] would take.
    pub fn plate_area(&self, anchor: IVec2, lines: &[(String, Style)]) -> Rect {
        let margin = self.layout.px(PLATE_MARGIN);
        let width = lines.iter().map(|(text, style)| style.width(text)).max().unwrap_or(0) + 2 * margin;
        let left = match lines.first().map(|(_, style)| style.align) {
            Some(Align::Centre) => anchor.x - width / 2,
            Some(Align::Right) => anchor.x - width,
            _ => anchor.x,
        };
        Rect::new(left, anchor.y, width, self.layout.px(PLATE_PITCH) * lines.len() as i32 + margin / 2)
    }

    /// Draws lines of text on a dark plate whose top is at `anchor`, and returns its area. The first line sets the alignment.
    pub fn plate(&mut self, anchor: IVec2, lines: &[(String, Style)]) -> Rect {
        let (margin, pitch) = (self.layout.px(PLATE_MARGIN), self.layout.px(PLATE_PITCH));
        let area = self.plate_area(anchor, lines);
        let inset = match lines.first().map(|(_, style)| style.align) {
            Some(Align::Centre) => 0,
            Some(Align::Right) => -margin,
            _ => margin,
        };
        self.canvas.tint(area, palette::BLACK, 175);
        for ((text, style), row) in lines.iter().zip(0..) {
            self.text(anchor + IVec2::new(inset, margin / 4 + pitch / 2 + pitch * row), text, *style);
        }
        area
    }

    /// A class, as a dark figure on a square of colour.
    pub fn class_chip(&mut self, area: Rect, class: u8, colour: Colour) {
        self.canvas.fill(area, colour);
        self.text(
            area.centre(),
            &class.to_string(),
            self.layout.small(palette::BLACK).bold().aligned(Align::Centre),
        );
    }
}
