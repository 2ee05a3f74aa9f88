//! Where each part of the play screen goes. Drawing and clicking both use it, so they agree.

use glam::IVec2;

use super::Touch;
use super::paint::{Colour, Rect, Size, Style};

/// Lengths are given for this size, and scale with whichever edge is tighter.
const REFERENCE: Size = Size { width: 1920, height: 1080 };
/// The panels have room for their contents at up to this many times their usual size.
const MOST_MAGNIFIED: f32 = 1.2;
/// Below this scale the smallest type is hard to read, so a small window's contents are magnified.
const LEGIBLE_SCALE: f32 = 0.72;

/// At the reference size: the top bar with the least panorama that has room for a duel, and a finger.
const PICTURE_HEIGHT: i32 = 592;
const FINGER: i32 = 60;
/// The touch bar has room for this many.
pub const TOUCH_BUTTONS: i32 = 10;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub size: Size,
    scale: f32,
    pub top_bar: Rect,
    pub panorama: Rect,
    pub tape: Rect,
    pub body: Rect,
    pub cargo: Rect,
    pub map: Rect,
    pub log: Rect,
    pub pouch: Rect,
    /// A duel's cards, which cover the pouch and the lower part of the map.
    pub hand: Rect,
    pub finger_px: Option<i32>,
    /// The theatre's large controls, below the panorama. Panels for which they leave no room are empty.
    pub touch_bar: Option<Rect>,
}

impl Layout {
    pub fn new(size @ Size { width, height }: Size, text_pct: u8) -> Self {
        let usual = (width as f32 / REFERENCE.width as f32).min(height as f32 / REFERENCE.height as f32);
        let scale = (usual * f32::from(text_pct) / 100.0).max(LEGIBLE_SCALE).min(usual * MOST_MAGNIFIED);
        let px = |length: i32| (length as f32 * scale).round() as i32;
        let gap = px(12);
        let (top, bottom) = (height - px(436), height - gap);
        let body_right = gap + px(470);
        let log_left = width - gap - px(600);
        let (cargo_top, pouch_top) = (bottom - px(66), bottom - px(186));
        Self {
            size,
            scale,
            top_bar: Rect::new(0, 0, width, px(52)),
            panorama: Rect::spanning(0, px(52), width, top - px(52)),
            tape: Rect::spanning(0, top - px(52), width, top),
            body: Rect::spanning(gap, top, body_right, cargo_top - px(8)),
            cargo: Rect::spanning(gap, cargo_top, body_right, bottom),
            map: Rect::spanning(body_right + gap, top, log_left - gap, bottom),
            log: Rect::spanning(log_left, top, width - gap, pouch_top - px(8)),
            pouch: Rect::spanning(log_left, pouch_top, width - gap, bottom),
            hand: Rect::spanning(body_right + gap, pouch_top, width - gap, bottom),
            finger_px: None,
            touch_bar: None,
        }
    }

    pub fn for_touch(size @ Size { width, height }: Size, text_pct: u8, touch: Touch) -> Self {
        let usual = Self { finger_px: Some(touch.finger_px), ..Self::new(size, text_pct) };
        if !touch.is_in_theatre {
            return usual;
        }
        let finger = touch.finger_px;
        let button_rows = if width >= TOUCH_BUTTONS * finger * 3 / 2 { 1 } else { 2 };
        let bar_height = (finger * (3 + 2 * button_rows) / 2).min(height / 2);
        let picture_height = (height - bar_height).min(width * 9 / 20);
        let mut layout = Self { scale: width as f32 / REFERENCE.width as f32 * MOST_MAGNIFIED, ..usual };
        layout.scale = layout.scale.min(picture_height as f32 / PICTURE_HEIGHT as f32);
        layout.top_bar = Rect::new(0, 0, width, layout.px(52));
        layout.panorama = Rect::spanning(0, layout.top_bar.bottom(), width, picture_height);
        layout.touch_bar = Some(Rect::new(0, picture_height, width, bar_height));
        [layout.tape, layout.body, layout.cargo, layout.pouch, layout.hand, layout.map, layout.log] =
            [Rect::default(); 7];
        let below = Rect::spanning(0, picture_height + bar_height, width, height).inset(finger / 8);
        if below.height >= 4 * finger {
            layout.map = Rect { height: below.height * 3 / 5, ..below };
            layout.log =
                Rect::spanning(below.x, layout.map.bottom() + finger / 8, below.right(), below.bottom());
        }
        layout
    }

    /// For the touch bar and the panels below it, whose text is sized by the finger and not by the panorama.
    pub fn close_up(&self) -> Self {
        match (self.touch_bar, self.finger_px) {
            (Some(_), Some(finger_px)) => Self { scale: finger_px as f32 / FINGER as f32, ..*self },
            _ => *self,
        }
    }

    /// Converts a length at the reference size to pixels. Only zero becomes zero.
    pub fn px(&self, length: i32) -> i32 {
        match (length as f32 * self.scale).round() as i32 {
            0 => length.signum(),
            pixels => pixels,
        }
    }

    /// A point of `area`, given by offsets at the reference size. A negative `x` counts from its right edge.
    pub fn at(&self, area: Rect, x: i32, y: i32) -> IVec2 {
        IVec2::new(if x < 0 { area.right() } else { area.x } + self.px(x), area.y + self.px(y))
    }

    pub fn tiny(&self, colour: Colour) -> Style {
        Style::new(self.px(14), colour)
    }

    pub fn small(&self, colour: Colour) -> Style {
        Style::new(self.px(16), colour)
    }

    pub fn normal(&self, colour: Colour) -> Style {
        Style::new(self.px(19), colour)
    }

    /// What a duel's cards leave of the map.
    pub fn map_in_a_duel(&self) -> Rect {
        if self.touch_bar.is_some() { self.map } else { Rect { height: self.log.height, ..self.map } }
    }

    /// The ✕ that cancels an attack.
    pub fn cancel_button(&self) -> Rect {
        Rect::new(self.body.right() - self.px(46), self.body.bottom() - self.px(31), self.px(34), self.px(26))
    }

    /// The button in the map's heading that opens the menu of hacked machines.
    pub fn devices_button(&self) -> Rect {
        Rect::new(self.map.x + self.px(6), self.map.y + self.px(5), self.px(190), self.px(27))
    }

    pub fn cargo_slot(&self, slot: usize, slots: usize) -> Rect {
        let inside = self.cargo.inset(self.px(5));
        let strip = Rect::spanning(
            inside.x + self.px(8),
            inside.y + self.px(23),
            inside.right() - self.px(5),
            inside.bottom(),
        );
        column(strip, slot, slots, self.px(3))
    }

    /// A slot of a pouch of this many `cards`. The slot after the last card is the heading, which opens the deck.
    pub fn pouch_slot(&self, slot: usize, cards: usize) -> Rect {
        let (pouch, top) = (self.pouch, self.pouch.y + self.px(34));
        if slot >= cards {
            return Rect::spanning(pouch.x, pouch.y, pouch.right(), top - self.px(2));
        }
        let row = Rect::spanning(
            pouch.x + self.px(8),
            top,
            pouch.right() - self.px(3),
            pouch.bottom() - self.px(8),
        );
        column(row, slot, cards, self.px(5))
    }

    /// One of a duel's cards or choices, of which there are `slots`.
    pub fn hand_slot(&self, slot: usize, slots: usize) -> Rect {
        column(Rect { width: self.hand.width + self.px(8), ..self.hand }, slot, slots, self.px(8))
    }
}

/// One of `count` equal columns of `area`, less a `gap` at its right.
fn column(area: Rect, number: usize, count: usize, gap: i32) -> Rect {
    let edge = |number: usize| area.x + area.width * number as i32 / count.max(1) as i32;
    Rect::spanning(edge(number), area.y, edge(number + 1) - gap, area.bottom())
}
