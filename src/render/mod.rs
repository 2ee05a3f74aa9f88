//! From a view to pixels, in software. It reads the simulation and never writes to it.

mod appearance;
mod beacons;
pub mod card_words;
mod frame;
mod layout;
mod lights;
pub mod naming;
mod noise;
mod paint;
mod panels;
mod panorama;
mod postcard;
mod renderer;
mod sheet;
mod story;
pub mod voyage_words;
mod wrap;

use glam::IVec2;

pub use self::appearance::Appearance;
use self::frame::CardArea;
pub use self::frame::{Frame, Ghost, Overlay, Theatre};
pub use self::layout::Layout;
#[cfg(test)]
pub use self::paint::Written;
use self::paint::{Align, Fonts, Style};
pub use self::paint::{Canvas, Inks, Rect, Size, palette};
pub use self::panels::deck_picture::deck_picture;
pub use self::panels::map::MapWindow;
pub use self::panels::overview::Overview;
pub use self::panels::radial::Radial;
pub use self::panels::timeline::{Mark, Moment, Timeline};
pub use self::panels::top_bar::Transport;
pub use self::postcard::{Postcard, fitted};
pub use self::renderer::Renderer;
pub use self::sheet::{Face, Picture, Place, Sheet};
pub use self::story::{Lesson, Memory, Narrator, Stage, refusal_words};
pub use self::wrap::wrapped;
use crate::devices::Hints;

/// A canvas, with what it takes to lay things out and write on it.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    fonts: &'a mut Fonts,
    layout: &'a Layout,
    hints: &'a Hints,
}

impl Pen<'_> {
    /// Returns the text's right edge.
    fn text(&mut self, anchor: IVec2, text: &str, style: Style) -> i32 {
        self.fonts.draw(self.canvas, anchor, text, style)
    }

    /// As [`Self::text`], in smaller type if that is what it takes to fit `width`.
    fn text_within(&mut self, anchor: IVec2, width: i32, text: &str, style: Style) -> i32 {
        self.text(anchor, text, style.fitting(text, width))
    }

    /// Lines of text on a dark plate, of which `anchor` is the top. All have one alignment.
    fn plate(&mut self, anchor: IVec2, lines: &[(String, Style)]) -> Rect {
        let (margin, pitch) = (self.layout.px(10), self.layout.px(23));
        let width = lines.iter().map(|(text, style)| style.width(text)).max().unwrap_or(0) + 2 * margin;
        let (left, inset) = match lines.first().map(|(_, style)| style.align) {
            Some(Align::Centre) => (anchor.x - width / 2, 0),
            Some(Align::Right) => (anchor.x - width, -margin),
            _ => (anchor.x, margin),
        };
        let area = Rect::new(left, anchor.y, width, pitch * lines.len() as i32 + margin / 2);
        self.canvas.tint(area, palette::BLACK, 175);
        for ((text, style), row) in lines.iter().zip(0..) {
            self.text(anchor + IVec2::new(inset, margin / 4 + pitch / 2 + pitch * row), text, *style);
        }
        area
    }
}
