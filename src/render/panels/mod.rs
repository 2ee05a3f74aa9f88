//! The panels round the panorama. Each is drawn from a small summary of what it shows, and is
//! drawn again only when that summary changes.

pub mod body;
mod card;
mod card_art;
pub mod cargo;
pub mod deck_picture;
pub mod duel;
pub mod hand;
pub mod log;
pub mod map;
pub mod overview;
pub mod status;
pub mod tape;
pub mod target;
pub mod timeline;
pub mod top_bar;

use super::Pen;
use super::paint::{Align, Rect, palette};

impl Pen<'_> {
    /// Clears a panel, and heads it with a title on the left and a remark on the right.
    fn panel(&mut self, area: Rect, title: &str, remark: &str) {
        self.canvas.set_clip(area);
        self.canvas.fill(area, palette::PANEL);
        self.canvas.outline(area, 1, palette::EDGE);
        let style = self.layout.small(palette::DIM);
        self.text(self.layout.at(area, 14, 19), title, style.bold());
        self.text(self.layout.at(area, -14, 19), remark, style.aligned(Align::Right));
    }
}
