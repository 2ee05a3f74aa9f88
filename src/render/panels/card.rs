//! Draws one card.

use glam::{IVec2, Vec2};

use super::card_art::CardArt;
use crate::render::badges::suit_colour;
use crate::render::paint::{Align, Colour, Rect, Style, palette};
use crate::render::{Painter, shortened, wrapped};
use crate::rules::{CardEffect, CardKind, Exploit, Rules, Suit, Utility};
use crate::story::card_words::{short_description, suit_name};

#[derive(Clone, Hash)]
pub struct CardFace {
    /// The key that plays it.
    pub key: String,
    /// The word in its top right corner.
    pub corner: String,
    pub name: String,
    /// The number of sides of its emblem, and the text inside it.
    pub emblem: (u8, String),
    pub art: Option<CardArt>,
    pub colour: Colour,
    pub note: String,
    /// Its note takes several lines, under a smaller picture.
    pub is_wordy: bool,
    /// What playing it now would do.
    pub forecast: (String, Colour),
    pub is_dim: bool,
    pub is_lit: bool,
}

/// A polygon with this many sides looks like a circle.
const ROUND: u8 = 24;
const NO_EMBLEM: u8 = 0;

impl CardFace {
    pub fn of(card: CardKind, rules: &Rules) -> Self {
        let name = rules[card].name.to_uppercase();
        let note = short_description(card, rules);
        let art = Some(CardArt::of(&rules[rules.plain_card(card)].id, rules[card].face));
        match rules[card].face {
            CardEffect::Duel(exploit) => {
                let face = Self {
                    name,
                    note,
                    art,
                    is_wordy: rules.open_duels().is_some(),
                    ..Self::of_exploit(exploit, rules)
                };
                match rules[card].rests {
                    0 => face,
                    duels => Self { corner: format!("rests {duels}"), ..face },
                }
            }
            CardEffect::Utility(utility) => {
                let corner = match utility {
                    Utility::Key => "utility",
                    Utility::Bomb { .. } | Utility::Decoy { .. } => "thrown",
                    Utility::Pulse { .. } => "area",
                    Utility::Order(_) => "terminal",
                };
                Self { name, note, art, ..Self::blank(corner, (NO_EMBLEM, String::new()), palette::YELLOW) }
            }
        }
    }

    pub fn of_exploit(exploit: Exploit, rules: &Rules) -> Self {
        let face = Self::of_suit(exploit.suit, rules);
        Self { emblem: (face.emblem.0, exploit.strength.to_string()), ..face }
    }

    /// A card of which only the suit is known.
    pub fn of_suit(suit: Suit, rules: &Rules) -> Self {
        let sides = match suit {
            Suit::Spike => 3,
            Suit::Worm => 4,
            Suit::Flood => ROUND,
        };
        Self::blank(suit_name(suit), (sides, "?".to_owned()), suit_colour(suit, rules))
    }

    pub fn blank(corner: &'static str, emblem: (u8, String), colour: Colour) -> Self {
        Self {
            key: String::new(),
            corner: corner.to_owned(),
            is_wordy: false,
            name: String::new(),
            emblem,
            art: None,
            colour,
            note: String::new(),
            forecast: (String::new(), colour),
            is_dim: false,
            is_lit: false,
        }
    }

    pub fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let layout = painter.layout;
        let centre = area.centre();
        let at = |y: i32| IVec2::new(centre.x, area.y + area.height * y / 146);
        painter.canvas.fill(area, palette::RAISED);
        painter.canvas.outline(
            area,
            layout.px(if self.is_lit { 3 } else { 1 }),
            if self.is_lit { self.colour } else { palette::FAINT },
        );
        painter.text(at(15).with_x(area.x + layout.px(9)), &self.key, layout.small(palette::TEXT).bold());
        painter.text(
            at(15).with_x(area.right() - layout.px(8)),
            &self.corner,
            layout.tiny(self.colour).aligned(Align::Right),
        );

        self.draw_emblem_and_art(painter, area);

        let width = area.width - layout.px(6);
        painter.text_within(
            at(if self.is_wordy { 74 } else { 93 }),
            width,
            &self.name,
            layout.normal(palette::TEXT).bold().aligned(Align::Centre),
        );
        let forecast = layout.tiny(self.forecast.1).aligned(Align::Centre);
        if self.is_wordy {
            let style = layout.tiny(palette::TEXT).aligned(Align::Centre);
            let columns = (width * 10 / style.width("0123456789")).max(2) as usize;
            let rows = wrapped(&self.note, columns);
            for (row, y) in [90, 103, 116].into_iter().enumerate().take(rows.len()) {
                let text =
                    if row == 2 { shortened(&rows[row..].join(" "), columns) } else { rows[row].clone() };
                painter.text(at(y), &text, style);
            }
            painter.text_within(at(134), width, &self.forecast.0, forecast.bold());
        } else {
            painter.text_within(at(114), width, &self.note, layout.tiny(palette::DIM).aligned(Align::Centre));
            painter.text_within(at(132), width, &self.forecast.0, forecast);
        }
        if self.is_dim {
            painter.canvas.tint(area, palette::BACKDROP, 150);
        }
    }

    /// Draws the two side by side, as large as the card's width allows. If there is only one, it is centred.
    fn draw_emblem_and_art(&self, painter: &mut Painter<'_>, area: Rect) {
        let sides = self.emblem.0;
        let label = &self.emblem.1;
        let (down, tall) = if self.is_wordy { (43.0, 42.0) } else { (52.0, 54.0) };
        let middle = Vec2::new(area.centre().x as f32, area.y as f32 + area.height as f32 * down / 146.0);
        let is_shared = self.art.is_some() && sides != NO_EMBLEM;
        let edge =
            (area.height as f32 * tall / 146.0).min(area.width as f32 * if is_shared { 0.44 } else { 0.8 });
        let aside = Vec2::X * if is_shared { edge * 0.53 } else { 0.0 };
        if let Some(art) = self.art {
            art.draw(&mut painter.canvas, middle + aside, edge, self.colour);
        }
        let (apothem, drop) = match sides {
            NO_EMBLEM => return,
            3 => (0.3, 0.14),
            4 => (0.35, 0.0),
            _ => (0.41, 0.0),
        };
        let centre = middle - aside + Vec2::Y * drop * edge;
        painter.canvas.regular_polygon(centre, apothem * edge, sides, self.colour);
        painter.canvas.regular_polygon(
            centre,
            apothem * edge * 0.88,
            sides,
            palette::RAISED.mixed(self.colour, 60),
        );
        let style = Style::new((edge * 0.5) as i32, palette::WHITE).bold().aligned(Align::Centre);
        painter.text(centre.as_ivec2(), label, style);
    }
}
