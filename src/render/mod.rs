//! From a view to pixels, in software. It reads the simulation and never writes to it.

mod layout;
mod lights;
pub mod naming;
mod noise;
mod paint;
mod panels;
mod panorama;
mod renderer;
mod sheet;
mod story;

use glam::IVec2;

pub use self::layout::Layout;
use self::paint::{Canvas, Fonts, Style};
pub use self::paint::{Rect, Size, palette};
pub use self::panels::map::{MapWindow, deck_picture};
pub use self::panels::top_bar::Transport;
pub use self::panorama::camera::bearing_at;
pub use self::renderer::{Frame, Overlay, Renderer};
pub use self::sheet::Sheet;
pub use self::story::{Narrator, Stage};

/// A canvas, with what it takes to lay things out and write on it.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    fonts: &'a mut Fonts,
    layout: &'a Layout,
}

impl Pen<'_> {
    /// Returns the text's right edge.
    fn text(&mut self, anchor: IVec2, text: &str, style: Style) -> i32 {
        self.fonts.draw(self.canvas, anchor, text, style)
    }
}
