//! What players come to see: the lamps that wake for them, and the charts that they keep.

mod chart;
mod charting;
mod fan;
mod lamps;
#[cfg(test)]
mod tests;

pub use chart::{Chart, Charted, Known};
pub use charting::{ChartSource, map_the_deck, update_charts};
pub use lamps::wake_lamps;
