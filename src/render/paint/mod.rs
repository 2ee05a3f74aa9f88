//! Two-dimensional drawing: pixels, shapes and text.

mod bitmap;
mod canvas;
mod colour;
mod colour_scheme;
mod crossings;
mod font;
mod geometry;
mod limit;
mod quad;
mod shapes;

pub use bitmap::Bitmap;
pub use canvas::Canvas;
pub use colour::{Colour, palette};
pub use colour_scheme::ColourScheme;
pub use crossings::in_order;
pub use font::{Align, GlyphCache, Style, Typesetter};
pub use geometry::{Rect, Size};
pub use limit::Limit;
pub use quad::{Quad, shade_row, shares};
pub use shapes::hatching;
