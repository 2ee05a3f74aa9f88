//! Two-dimensional drawing: pixels, shapes and text.

mod canvas;
mod colour;
mod font;
mod geometry;
mod inks;
mod quad;
mod shapes;

pub use canvas::Canvas;
pub use colour::{Colour, palette};
pub use font::{Align, Fonts, Style};
pub use geometry::{Rect, Size};

#[cfg(test)]
pub use font::Written;
pub use inks::Inks;
pub use quad::{Quad, shade_row, shares};
