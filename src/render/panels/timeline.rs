//! The theatre's bar: its buttons, the inputs of the tick, and the timeline with its marks.

use std::ops::Range;

use glam::{IVec2, Vec2};

use crate::render::layout::TOUCH_BUTTONS;
use crate::render::paint::{Align, Colour, Rect, palette};
use crate::render::{Layout, Painter, shortened};
use crate::sim::{EventName, Input};

/// A kind of event that the timeline marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Moment {
    Kill,
    Alarm,
    Takeover,
    Warp,
    Death,
    Bookmark,
    /// One of the typed events that the viewer has picked.
    Event(EventName),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimelineMark {
    pub tick: u32,
    pub moment: Moment,
}

#[derive(Hash)]
pub struct Timeline<'a> {
    pub tick: u32,
    pub ticks: u32,
    /// How far the replay has been scanned for marks and keyframes.
    pub surveyed_tick: u32,
    pub marks: &'a [TimelineMark],
    /// Each button's label, its key, and whether it is lit.
    pub buttons: Vec<(String, String, bool)>,
    /// The button that a pad has selected.
    pub chosen: Option<usize>,
    /// The watched player's input in this tick, and its description.
    pub input: (Input, String),
    /// The tick under the cursor, and its tooltip.
    pub pointed_at: Option<(u32, String)>,
    pub clip: Option<Range<u32>>,
    /// How a page's check of the replay stands.
    pub check: Option<(String, Colour)>,
}

impl Moment {
    pub fn name(self) -> &'static str {
        match self {
            Self::Kill => "kill",
            Self::Alarm => "alarm",
            Self::Takeover => "takeover",
            Self::Warp => "warp",
            Self::Death => "death",
            Self::Bookmark => "note",
            Self::Event(kind) => kind.name(),
        }
    }

    /// The colour of its mark, and the number of sides.
    fn look(self) -> (Colour, u8) {
        match self {
            Self::Kill => (palette::DIM, 24),
            Self::Alarm => (palette::YELLOW, 3),
            Self::Takeover => (palette::GREEN, 4),
            Self::Warp => (palette::VIOLET, 6),
            Self::Death => (palette::RED, 4),
            Self::Bookmark => (palette::WHITE, 3),
            Self::Event(_) => (palette::CYAN, 4),
        }
    }
}

impl Layout {
    pub fn theatre_bar(&self) -> Rect {
        let (width, bottom) = (self.panorama.width, self.panorama.bottom());
        self.touch_bar.unwrap_or(Rect::spanning(0, bottom - self.px(92), width, bottom))
    }

    /// The timeline's clickable area.
    pub fn timeline(&self) -> Rect {
        let (bar, layout) = (self.theatre_bar(), self.close_up());
        // The touch bar has a line of text above it.
        let (top, height) =
            if self.touch_bar.is_some() { (layout.px(26), layout.px(58)) } else { (0, layout.px(40)) };
        Rect::new(layout.px(20), bar.y + top, bar.width - 2 * layout.px(20), height)
    }

    pub fn theatre_button(&self, index: usize) -> Rect {
        if let Some(bar) = self.touch_bar {
            let area = Rect::spanning(0, self.timeline().bottom(), bar.right(), bar.bottom());
            let rows = (area.height / self.finger_px.unwrap_or(1)).clamp(1, 2);
            let (columns, place) = (TOUCH_BUTTONS / rows, index as i32);
            let (width, height) = (area.width / columns, area.height / rows);
            let button =
                Rect::new(width * (place % columns), area.y + height * (place / columns), width, height);
            return button.inset(self.close_up().px(2));
        }
        let pitch = self.px(96).min(self.size.width / 20);
        Rect::new(
            self.px(20) + pitch * index as i32,
            self.timeline().bottom(),
            pitch - self.px(4),
            self.px(46),
        )
    }

    /// The tick under a column of the timeline.
    pub fn tick_at(&self, x: i32, ticks: u32) -> u32 {
        let line = self.timeline();
        ((x - line.x).clamp(0, line.width) as u64 * u64::from(ticks) / line.width.max(1) as u64) as u32
    }
}

impl Timeline<'_> {
    pub(in crate::render) fn draw(&self, painter: &mut Painter<'_>) {
        let (layout, line) = (painter.layout, painter.layout.timeline());
        let (bar, is_for_touch) = (layout.theatre_bar(), layout.touch_bar.is_some());
        painter.canvas.set_clip(Rect::spanning(0, layout.panorama.y, bar.right(), bar.bottom()));
        painter.canvas.tint(bar, palette::BACKDROP, if is_for_touch { 256 } else { 215 });
        self.draw_check(painter);
        let x_at = |tick: u32| {
            line.x
                + (u64::from(tick.min(self.ticks)) * line.width as u64 / u64::from(self.ticks.max(1))) as i32
        };
        let track =
            |tick: u32| Rect::spanning(line.x, line.y + layout.px(24), x_at(tick), line.y + layout.px(30));
        if let Some(clip) = &self.clip {
            let (left, right) = (x_at(clip.start) - layout.px(1), x_at(clip.end) + layout.px(1));
            let span = Rect::spanning(left, line.y + layout.px(18), right, line.y + layout.px(36));
            painter.canvas.fill(span, palette::YELLOW);
        }
        for (tick, colour) in
            [(self.ticks, palette::EDGE), (self.surveyed_tick, palette::FAINT), (self.tick, palette::CYAN)]
        {
            painter.canvas.fill(track(tick), colour);
        }
        // Kills are many, so they are drawn first and the other marks over them.
        for is_kill in [true, false] {
            for mark in self.marks.iter().filter(|mark| (mark.moment == Moment::Kill) == is_kill) {
                let (colour, sides) = mark.moment.look();
                let at = Vec2::new(x_at(mark.tick) as f32, (line.y + layout.px(13)) as f32);
                painter.canvas.regular_polygon(
                    at,
                    layout.px(if is_kill { 3 } else { 5 }) as f32,
                    sides,
                    colour,
                );
            }
        }
        painter.canvas.disc(
            Vec2::new(x_at(self.tick) as f32, track(0).y as f32 + layout.px(3) as f32),
            layout.px(8) as f32,
            palette::WHITE,
        );
        if let Some((tick, words)) = &self.pointed_at {
            let style = layout.small(palette::TEXT).aligned(Align::Centre);
            let margin = style.width(words) / 2 + layout.px(12);
            painter.plate(
                IVec2::new(x_at(*tick).min(line.right() - margin).max(margin), line.y - layout.px(30)),
                &[(words.clone(), style)],
            );
        }
        for (index, (label, key, is_lit)) in self.buttons.iter().enumerate() {
            let area = layout.theatre_button(index);
            let ink = if *is_lit { palette::BACKDROP } else { palette::TEXT };
            painter.canvas.fill(area, if *is_lit { palette::CYAN } else { palette::EDGE });
            let at = |y| area.centre().with_y(area.y + layout.px(y));
            if self.chosen == Some(index) {
                painter.canvas.outline(area, layout.px(2), palette::WHITE);
            }
            painter.text_within(
                if is_for_touch { area.centre() } else { at(14) },
                area.width - layout.px(1),
                label,
                layout.small(ink).bold().aligned(Align::Centre),
            );
            if !is_for_touch {
                let style = layout.tiny(if *is_lit { ink } else { palette::DIM });
                painter.text(at(34), key, style.aligned(Align::Centre));
            }
        }
        if !is_for_touch {
            self.draw_input(painter, layout.theatre_button(self.buttons.len()));
        }
    }

    fn draw_check(&self, painter: &mut Painter<'_>) {
        let Some((words, colour)) = &self.check else { return };
        let (layout, line) = (painter.layout, painter.layout.timeline());
        if layout.touch_bar.is_some() {
            painter.text_within(
                IVec2::new(line.x, line.y - layout.px(10)),
                line.width,
                words,
                layout.small(*colour),
            );
        } else {
            let style = layout.small(*colour).aligned(Align::Right);
            painter.plate(IVec2::new(line.right(), line.y - layout.px(30)), &[(words.clone(), style)]);
        }
    }

    fn draw_input(&self, painter: &mut Painter<'_>, start: Rect) {
        let layout = painter.layout;
        let (input, words) = &self.input;
        let [forward, strafe, turn] = [input.forward, input.strafe, input.turn].map(|axis| axis.steps());
        let keycaps = [
            ("↺", turn < 0),
            ("↑", forward > 0),
            ("↻", turn > 0),
            ("←", strafe < 0),
            ("↓", forward < 0),
            ("→", strafe > 0),
        ];
        for ((symbol, is_down), index) in keycaps.into_iter().zip(0..) {
            let keycap = Rect::new(
                start.x + layout.px(16 + 26 * (index % 3)),
                start.y + layout.px(24 * (index / 3)),
                layout.px(24),
                layout.px(22),
            );
            painter.canvas.fill(keycap, if is_down { palette::YELLOW } else { palette::RAISED });
            painter.text(
                keycap.centre(),
                symbol,
                layout.small(if is_down { palette::BACKDROP } else { palette::DIM }).aligned(Align::Centre),
            );
        }
        painter.text(layout.at(start, 106, 11), &format!("tick {}", self.tick), layout.tiny(palette::DIM));
        let at = layout.at(start, 106, 34);
        let style = layout.tiny(palette::YELLOW);
        painter.text(at, &shortened(words, style.columns(layout.size.width - at.x)), style);
    }
}
