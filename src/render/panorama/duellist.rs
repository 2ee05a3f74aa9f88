//! The droid that the player is duelling with, drawn large.

use glam::Vec2;

use super::Panorama;
use super::sprites::SpriteKey;
use super::trim::Trim;
use crate::render::paint::{Canvas, Colour, Rect};
use crate::rules::{DroidKind, Rules};
use crate::sim::{Contact, Kind};

/// In radians: it is turned a little, towards the cards.
const SEEN_FROM: f32 = 0.4;

/// How it takes an exchange.
#[derive(Clone, Copy)]
pub struct Reaction {
    /// In shares of its stage's height.
    pub shift: Vec2,
    pub zoom: f32,
    pub light: Colour,
    pub is_dark: bool,
}

impl Reaction {
    pub const CALM: Self = Self { shift: Vec2::ZERO, zoom: 1.0, light: Colour(0x909090), is_dark: false };
}

impl Panorama {
    /// It stands on the foot of `stage`, and fills it. `contact` is the droid, if it is in sight.
    pub fn draw_duellist(
        &mut self,
        canvas: &mut Canvas,
        stage: Rect,
        kind: DroidKind,
        contact: Option<&Contact>,
        reaction: Reaction,
        rules: &Rules,
    ) {
        let trim = contact.map(|contact| Trim::of(contact, rules)).unwrap_or_default();
        let key = SpriteKey { trim, ..SpriteKey::new(Kind::Droid(kind), SEEN_FROM, 0, reaction.is_dark) };
        let extent = self.sprites.get(key, 100.0, rules).area(Vec2::ZERO, 100.0);
        let fit = (stage.width as f32 / extent.width.max(1) as f32)
            .min(stage.height as f32 / extent.height.max(1) as f32);
        let zoom = fit * reaction.zoom;
        let base =
            Vec2::new(stage.centre().x as f32, stage.bottom() as f32) + reaction.shift * stage.height as f32;
        let foot = base - Vec2::new(extent.centre().x as f32, extent.bottom() as f32) * zoom;
        self.sprites.get(key, 100.0 * zoom, rules).draw(canvas, foot, 100.0 * zoom, reaction.light);
    }
}
