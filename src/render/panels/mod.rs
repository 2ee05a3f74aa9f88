//! The panels around the panorama, and the plates of text over it. Most panels are built as a small
//! value that holds all that they show, and are drawn again only when that value changes.

pub mod banner;
pub mod body;
pub mod callout;
mod card;
mod card_art;
pub mod cargo;
pub mod company;
pub mod deck_picture;
pub mod duel;
pub mod hand;
pub mod inspector;
mod lesson;
pub mod log;
pub mod map;
pub mod open_duel;
pub mod overview;
pub mod prompt;
pub mod radial;
pub mod status;
pub mod tape;
pub mod timeline;
pub mod top_bar;
mod trade;

use super::Painter;
use super::paint::{Align, Rect, palette};

impl Painter<'_> {
    /// Clears a panel, and heads it with a title on the left and a remark on the right.
    fn panel(&mut self, area: Rect, title: &str, remark: &str) {
        self.canvas.set_clip(area);
        self.canvas.fill(area, palette::PANEL);
        self.canvas.outline(area, 1, palette::EDGE);
        let style = self.layout.small(palette::DIM);
        let (start, end) = (self.layout.at(area, 14, 19), self.layout.at(area, -14, 19));
        let style = style.fitting(&format!("{title} {remark}"), end.x - start.x);
        self.text(start, title, style.bold());
        self.text(end, remark, style.aligned(Align::Right));
    }
}
