//! From a story to pixels, in software. It reads the simulation and never writes to it.

mod appearance;
pub mod badges;
mod beacons;
mod fields;
mod fittings;
mod frame;
mod icon;
mod layout;
mod lights;
mod marks;
mod paint;
mod painter;
mod panels;
mod panorama;
mod poster;
mod renderer;
mod sheet;
#[cfg(test)]
pub mod text_log;
mod workers;
mod wrap;

pub use self::appearance::{Appearance, Touch};
pub use self::frame::{Frame, Ghost, Overlay, TheatreTools};
pub use self::layout::Layout;
pub use self::paint::{Bitmap, Colour, ColourScheme, Rect, Size, palette};
use self::painter::Painter;
pub use self::panels::deck_picture::deck_picture;
pub use self::panels::hand::prize_slots;
pub use self::panels::map::MapWindow;
pub use self::panels::overview::Overview;
pub use self::panels::radial::Radial;
pub use self::panels::timeline::{Moment, Timeline, TimelineMark};
pub use self::panels::top_bar::FrameSource;
pub use self::panorama::paint_textures;
pub use self::poster::Poster;
pub use self::renderer::Renderer;
pub use self::sheet::{
    ChartRoute, ChartStation, Picture, Placement, Sheet, SheetContent, Standing, StarChart,
};
pub use self::workers::Workers;
use self::wrap::wrapped_hint;
pub use self::wrap::{shortened, wrapped};
