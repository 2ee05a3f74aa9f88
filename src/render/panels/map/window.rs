//! Panning and zooming the full map.

use glam::{IVec2, Vec2};

use super::Viewport;
use crate::render::{Layout, Rect};
use crate::sim::View;

/// Around the full map.
pub(super) const MARGIN: i32 = 40;

/// The part of the deck that the full map shows, which the player can pan and zoom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MapWindow {
    /// In hundredths of a tile.
    centre: IVec2,
    /// An index into [`ZOOMS`].
    zoom: usize,
}

/// Pixels per tile, at the layout's reference size.
const ZOOMS: [i32; 8] = [3, 5, 8, 12, 18, 26, 38, 56];
/// The map never opens zoomed in further than this.
const OPENING_ZOOM: usize = 5;

impl MapWindow {
    /// The closest view that holds all that has been seen.
    pub fn of_charted(view: &View, layout: &Layout) -> Self {
        let charted = view.chart.iter().filter(|(_, charted)| charted.is_some()).map(|(cell, _)| cell);
        let cells = charted
            .chain(view.revealed.iter().chain(&view.waypoint).map(|pos| pos.cell()))
            .map(|cell| IVec2::new(cell.x, cell.y));
        let (first, last) = cells
            .fold((IVec2::MAX, IVec2::ZERO), |(first, last), cell| (first.min(cell), last.max(cell + 1)));
        let first = first.min(last);
        let size = layout.size;
        let room = IVec2::new(size.width, size.height) - 2 * layout.px(MARGIN);
        let fits = |zoom: &usize| ((last - first) * layout.px(ZOOMS[*zoom])).cmple(room).all();
        Self { centre: (first + last) * 50, zoom: (0..=OPENING_ZOOM).rfind(fits).unwrap_or(0) }
    }

    /// How it maps the deck to `area`.
    pub(super) fn viewport(self, area: Rect, layout: &Layout) -> Viewport {
        Viewport::north_up(area, self.centre.as_vec2() / 100.0, layout.px(ZOOMS[self.zoom]))
    }

    pub fn zoom(&mut self, steps: i32) {
        self.zoom = self.zoom.saturating_add_signed(steps as isize).min(ZOOMS.len() - 1);
    }

    /// The centre of the map cannot leave the deck.
    pub fn pan(&mut self, pixels: Vec2, view: &View, layout: &Layout) {
        let shift = (pixels * 100.0 / layout.px(ZOOMS[self.zoom]) as f32).round().as_ivec2();
        self.centre = (self.centre + shift)
            .clamp(IVec2::ZERO, IVec2::new(view.chart.width(), view.chart.height()) * 100);
    }
}
