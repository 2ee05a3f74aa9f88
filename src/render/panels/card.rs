//! The face of one card.

use glam::IVec2;

use crate::render::Pen;
use crate::render::card_words::{brief, suit_colour, suit_name};
use crate::render::paint::{Align, Colour, Rect, Style, palette};
use crate::rules::{CardKind, Exploit, Face, Rules, Suit, Utility};

#[derive(Clone, Hash)]
pub struct CardFace {
    /// The key that plays it.
    pub key: String,
    pub corner: &'static str,
    pub name: String,
    /// The sides of its emblem, and what is written in that.
    pub emblem: (u8, String),
    pub colour: Colour,
    pub note: String,
    /// What playing it now would do.
    pub forecast: (String, Colour),
    pub is_dim: bool,
    pub is_lit: bool,
}

/// So many sides make a circle.
const ROUND: u8 = 24;

impl CardFace {
    pub fn of(card: CardKind, rules: &Rules) -> Self {
        let (name, note) = (rules[card].name.to_uppercase(), brief(card, rules));
        match rules[card].face {
            Face::Duel(exploit) => Self { name, note, ..Self::of_exploit(exploit) },
            Face::Utility(utility) => {
                let (corner, symbol) = match utility {
                    Utility::Key => ("utility", "⊸"),
                    Utility::Bomb { .. } => ("thrown", "✸"),
                    Utility::Decoy { .. } => ("thrown", "♪"),
                    Utility::Pulse { .. } => ("area", "◎"),
                    Utility::Order(_) => ("terminal", "▤"),
                };
                Self { name, note, ..Self::blank(corner, (6, symbol.to_owned()), palette::YELLOW) }
            }
        }
    }

    pub fn of_exploit(exploit: Exploit) -> Self {
        let face = Self::of_suit(exploit.suit);
        Self { emblem: (face.emblem.0, exploit.strength.to_string()), ..face }
    }

    /// A card of which only the suit is known.
    pub fn of_suit(suit: Suit) -> Self {
        let sides = match suit {
            Suit::Spike => 3,
            Suit::Worm => 4,
            Suit::Flood => ROUND,
        };
        Self::blank(suit_name(suit), (sides, "?".to_owned()), suit_colour(suit))
    }

    pub fn blank(corner: &'static str, emblem: (u8, String), colour: Colour) -> Self {
        let (key, name, note) = Default::default();
        Self {
            key,
            corner,
            name,
            emblem,
            colour,
            note,
            forecast: (String::new(), colour),
            is_dim: false,
            is_lit: false,
        }
    }

    pub fn draw(&self, pen: &mut Pen<'_>, area: Rect) {
        let (layout, centre) = (pen.layout, area.centre());
        let at = |y: i32| IVec2::new(centre.x, area.y + area.height * y / 146);
        pen.canvas.fill(area, palette::RAISED);
        pen.canvas.outline(
            area,
            layout.px(if self.is_lit { 3 } else { 1 }),
            if self.is_lit { self.colour } else { palette::FAINT },
        );
        pen.text(at(15).with_x(area.x + layout.px(9)), &self.key, layout.small(palette::TEXT).bold());
        pen.text(
            at(15).with_x(area.right() - layout.px(8)),
            self.corner,
            layout.tiny(self.colour).aligned(Align::Right),
        );

        let (sides, mark) = &self.emblem;
        let apothem = area.height as f32 / 146.0
            * if *sides == 3 {
                17.0
            } else if *sides == 4 {
                20.0
            } else {
                23.0
            };
        let middle = at(if *sides == 3 { 58 } else { 51 });
        pen.canvas.regular(middle.as_vec2(), apothem, *sides, self.colour);
        pen.canvas.regular(middle.as_vec2(), apothem * 0.9, *sides, palette::RAISED.mixed(self.colour, 60));
        pen.text(
            middle,
            mark,
            Style::new(area.height * 25 / 146, palette::WHITE).bold().aligned(Align::Centre),
        );

        let width = area.width - layout.px(6);
        pen.text_within(
            at(93),
            width,
            &self.name,
            layout.normal(palette::TEXT).bold().aligned(Align::Centre),
        );
        pen.text_within(at(114), width, &self.note, layout.tiny(palette::DIM).aligned(Align::Centre));
        pen.text_within(
            at(132),
            width,
            &self.forecast.0,
            layout.tiny(self.forecast.1).aligned(Align::Centre),
        );
        if self.is_dim {
            pen.canvas.tint(area, palette::BACKDROP, 150);
        }
    }
}
