//! The pictures on cards: `assets/card_art.ron`.

use std::collections::HashMap;
use std::sync::LazyLock;

use glam::Vec2;
use serde::Deserialize;

use crate::assets;
use crate::render::paint::{Canvas, Colour, Rect, palette};
use crate::rules::{CardEffect, Suit, TerminalOrder, Utility};

/// The size of the square in which a picture's coordinates are given.
const EDGE: f32 = 100.0;

/// A shade of the card's colour. Pictures have no colours of their own, so the suit's always shows.
#[derive(Clone, Copy, Deserialize)]
enum Ink {
    Bright,
    Own,
    Faint,
    Dark,
}

#[derive(Deserialize)]
enum Stroke {
    /// A filled polygon.
    Shape(Vec<(f32, f32)>),
    /// Through these points, with this width.
    Line(Vec<(f32, f32)>, f32),
    /// Its centre and radius.
    Disc(f32, f32, f32),
    /// Its centre and radius, its first and last degrees clockwise from the right, and its width.
    Arc(f32, f32, f32, f32, f32, f32),
}

static PICTURES: LazyLock<HashMap<String, Vec<(Ink, Stroke)>>> =
    LazyLock::new(|| assets::parse("card_art.ron", include_str!("../../../assets/card_art.ron")));

/// The name of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CardArt(&'static str);

impl CardArt {
    /// A mod's card borrows the picture of the plain card of its suit or its use.
    pub fn of(id: &str, face: CardEffect) -> Self {
        let borrowed = match face {
            CardEffect::Duel(exploit) => match exploit.suit {
                Suit::Spike => "spike",
                Suit::Worm => "worm",
                Suit::Flood => "flood",
            },
            CardEffect::Utility(Utility::Key) => "key",
            CardEffect::Utility(Utility::Bomb { .. }) => "bomb",
            CardEffect::Utility(Utility::Pulse { .. }) => "pulse",
            CardEffect::Utility(Utility::Decoy { .. }) => "decoy",
            CardEffect::Utility(Utility::Order(order)) => match order {
                TerminalOrder::Map => "survey",
                TerminalOrder::OpenDoors => "override",
                TerminalOrder::KillLamps { .. } => "blackout",
                TerminalOrder::LowerAlert { .. } => "all_clear",
            },
        };
        Self(PICTURES.get_key_value(id).map_or(borrowed, |(id, _)| id))
    }

    /// Draws it in a square `edge` pixels wide, in shades of the card's `colour`.
    pub fn draw(self, canvas: &mut Canvas, centre: Vec2, edge: f32, colour: Colour) {
        let corner = centre - edge / 2.0;
        let pixels_per_unit = edge / EDGE;
        for (ink, stroke) in &PICTURES[self.0] {
            let ink = match ink {
                Ink::Bright => colour.mixed(palette::WHITE, 200),
                Ink::Own => colour,
                Ink::Faint => palette::RAISED.mixed(colour, 125),
                Ink::Dark => palette::RAISED,
            };
            let [first, last] = stroke.bounds().map(|point| (corner + point * pixels_per_unit).as_ivec2());
            canvas.shade(Rect::spanning(first.x, first.y, last.x, last.y).inset(-2), |x, y, under| {
                let point = (Vec2::new(x as f32, y as f32) + 0.5 - corner) / pixels_per_unit;
                under.mixed(
                    ink,
                    ((0.5 - stroke.distance(point) * pixels_per_unit).clamp(0.0, 1.0) * 256.0) as u32,
                )
            });
        }
    }
}

impl Stroke {
    fn bounds(&self) -> [Vec2; 2] {
        let around = |points: &[(f32, f32)], margin: f32| {
            let points = points.iter().map(|&point| Vec2::from(point));
            [points.clone().fold(Vec2::MAX, Vec2::min) - margin, points.fold(Vec2::MIN, Vec2::max) + margin]
        };
        match *self {
            Self::Shape(ref corners) => around(corners, 0.0),
            Self::Line(ref points, width) => around(points, width / 2.0),
            Self::Disc(x, y, radius) => around(&[(x, y)], radius),
            Self::Arc(x, y, radius, .., width) => around(&[(x, y)], radius + width / 2.0),
        }
    }

    /// The distance from `point` to its edge, which is negative inside.
    fn distance(&self, point: Vec2) -> f32 {
        let to_segment = |(&from, &to): (&(f32, f32), &(f32, f32))| {
            let offset = point - Vec2::from(from);
            let span = Vec2::from(to) - Vec2::from(from);
            offset.distance(span * (offset.dot(span) / span.length_squared()).clamp(0.0, 1.0))
        };
        match *self {
            Self::Shape(ref corners) => {
                let sides = corners.iter().zip(corners.iter().cycle().skip(1));
                let crossings = sides.clone().filter(|&(&(x, y), &(to_x, to_y))| {
                    (y > point.y) != (to_y > point.y) && point.x < x + (to_x - x) * (point.y - y) / (to_y - y)
                });
                sides.map(to_segment).fold(f32::MAX, f32::min)
                    * if crossings.count() % 2 == 1 { -1.0 } else { 1.0 }
            }
            Self::Line(ref points, width) => {
                points.iter().zip(&points[1..]).map(to_segment).fold(f32::MAX, f32::min) - width / 2.0
            }
            Self::Disc(x, y, radius) => point.distance(Vec2::new(x, y)) - radius,
            Self::Arc(x, y, radius, first, last, width) => {
                let offset = point - Vec2::new(x, y);
                let middle = ((first + last) / 2.0).to_radians();
                let half = ((last - first) / 2.0).to_radians();
                let turn = Vec2::from_angle(-middle).rotate(offset).to_angle().clamp(-half, half);
                offset.distance(Vec2::from_angle(middle + turn) * radius) - width / 2.0
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::render::{Bitmap, Size};
    use crate::rules::Rules;

    #[test]
    fn each_card_has_a_picture_of_its_own_and_a_mods_card_borrows_one() {
        let pixels = |id: &str, face| {
            let mut bitmap = Bitmap::new(Size { width: 48, height: 48 });
            CardArt::of(id, face).draw(&mut bitmap.canvas(), Vec2::splat(24.0), 48.0, palette::RED);
            assert!(bitmap.pixels().iter().filter(|&&pixel| pixel != 0).count() > 300, "{id}");
            bitmap.pixels().to_vec()
        };
        let cards = &Rules::newest().cards;
        let pictures: HashSet<_> = cards.iter().map(|card| pixels(&card.id, card.face)).collect();
        assert_eq!(pictures.len(), cards.len());
        for card in cards {
            assert!(pictures.contains(&pixels("new", card.face)));
        }
    }
}
