//! Draws the panels below the panorama, each only if what it shows has changed.

use super::changes::{Changes, Part};
use crate::render::panels::body::BodyPanel;
use crate::render::panels::cargo::Cargo;
use crate::render::panels::hand::CardRow;
use crate::render::panels::log::Log;
use crate::render::panels::map::Chartwork;
use crate::render::panels::tape::Tape;
use crate::render::{Appearance, Frame, Painter, Rect};
use crate::story::Way;

pub struct Panels<'a> {
    pub frame: &'a Frame<'a>,
    pub way: Option<&'a Way>,
    pub lit_card: Option<usize>,
    pub appearance: &'a Appearance,
    /// `None` if it has not changed.
    pub map: Option<&'a Chartwork<'a>>,
}

impl Panels<'_> {
    pub fn draw(&self, mut painter: Painter<'_>, changes: &mut Changes) {
        let (frame, layout, hints) = (self.frame, painter.layout, painter.hints);
        let (story, view, close_up) = (frame.story, &frame.story.view, &layout.close_up());
        // Each panel but the map is a value that holds all that it shows.
        macro_rules! panels {
            ($painter:expr; $($part:ident, $area:expr, $content:expr;)*) => {$(
                if $area.width > 0 {
                    let content = $content;
                    if changes.needs_redraw(Part::$part, $area, &content) {
                        content.draw($painter);
                    }
                }
            )*};
        }
        let near = &mut painter.with_layout(close_up);
        if let Some(map) = self.map.filter(|_| layout.map.width > 0) {
            map.draw_panel(near, self.appearance.is_north_up);
        }
        panels! {
            near;
            Log, layout.log, Log::of(story, frame.lesson, close_up, self.appearance);
        }
        let cards_area =
            Rect::spanning(layout.hand.x, layout.log.bottom(), layout.hand.right(), layout.hand.bottom());
        panels! {
            &mut painter;
            Tape, layout.tape, Tape::of(story, self.way, layout.tape.width);
            Body, layout.body, BodyPanel::of(view, hints);
            Cards, cards_area, CardRow::of(view, self.lit_card, hints);
            Cargo, layout.cargo, Cargo::of(view, frame.chosen_cargo);
        }
    }
}
