//! The picture that a replay is shared as: a frame, the route on the map, the outcome and the seed.

use glam::{IVec2, Vec2};

use super::paint::{Bitmap, Colour, GlyphCache, Rect, Size, Style, palette};
use super::panels::map::{Viewport, tile_colour};
use super::panorama::Panorama;
use super::panorama::camera::plane;
use super::wrap::{shortened, two_rows};
use super::{Layout, Painter};
use crate::deck::Tile;
use crate::math;
use crate::sim::{Known, Scenery, View};
use crate::story::Story;

/// The size that web sites crop a preview to.
const SIZE: Size = Size { width: 1200, height: 630 };
const PANORAMA: Rect = Rect::new(0, 0, 1200, 350);
const MAP: Rect = Rect::new(900, 366, 284, 248);
const MARGIN: i32 = 36;
/// The width of the plain text in characters, which keeps it clear of the map.
const COLUMNS: usize = 68;
const SMALL_COLUMNS: usize = 84;

pub struct Poster<'a> {
    /// The moment that it shows.
    pub story: &'a Story,
    /// The last view of that moment's deck, for its map.
    pub charted: &'a View,
    /// Where the player went on that deck.
    pub route: &'a [math::Vec2],
    pub headline: (String, Colour),
    /// A title or a note, which may be empty.
    pub words: &'a str,
    pub details: String,
    /// What to do with the picture.
    pub advice: &'a str,
    /// Each number, with the name of what it counts.
    pub figures: [(String, &'static str); 4],
}

impl Poster<'_> {
    pub fn draw(&self, scenery: &Scenery<'_>) -> Bitmap {
        let mut bitmap = Bitmap::new(SIZE);
        let mut canvas = bitmap.canvas();
        let mut panorama = Panorama::default();
        canvas.fill(canvas.bounds(), palette::PANEL);
        let painter = &mut Painter {
            canvas,
            typesetter: &mut GlyphCache::default(),
            layout: &Layout::new(Size { width: 1600, height: 900 }, 100),
            hints: &Default::default(),
        };
        panorama.draw(&mut painter.canvas, PANORAMA, self.story, scenery, 1.0, &[]);
        let name = painter.plate(
            IVec2::new(MARGIN - 8, 14),
            &[("STOWAWAY".to_owned(), Style::new(20, palette::CYAN).bold())],
        );
        panorama.draw_brackets(painter, &self.story.view, [None; 2], &mut vec![name]);

        let (headline, colour) = &self.headline;
        painter.canvas.set_clip(painter.canvas.bounds());
        painter.canvas.fill(Rect::new(0, PANORAMA.bottom(), SIZE.width, 4), *colour);
        let at = |y| IVec2::new(MARGIN, y);
        painter.text(at(398), &shortened(headline, 36), Style::new(38, *colour).bold());
        if self.words.chars().count() <= COLUMNS {
            painter.text(at(442), &shortened(self.words, COLUMNS), Style::new(20, palette::WHITE));
        } else {
            for (row, y) in two_rows(self.words, SMALL_COLUMNS).iter().zip([432, 452]) {
                painter.text(at(y), row, Style::new(16, palette::WHITE));
            }
        }
        painter.text(
            at(if self.words.is_empty() { 448 } else { 477 }),
            &shortened(&self.details, COLUMNS),
            Style::new(20, palette::DIM),
        );
        for ((figure, name), place) in self.figures.iter().zip(0..) {
            painter.text(at(526) + IVec2::X * 210 * place, figure, Style::new(36, palette::TEXT).bold());
            painter.text(at(560) + IVec2::X * 210 * place, name, Style::new(16, palette::DIM));
        }
        painter.text(at(604), self.advice, Style::new(16, palette::CYAN));
        self.draw_route(painter);
        bitmap
    }

    fn draw_route(&self, painter: &mut Painter<'_>) {
        let seen = || {
            self.charted.chart.iter().filter_map(|(cell, charted)| {
                Some((cell, charted.filter(|charted| charted.known != Known::Hinted)?.tile))
            })
        };
        let (first, last) = seen().fold((Vec2::MAX, Vec2::MIN), |(first, last), (cell, _)| {
            (first.min(plane(cell.corner())), last.max(plane(cell.corner()) + 1.0))
        });
        let scale =
            (Vec2::new(MAP.width as f32, MAP.height as f32) / (last - first)).min_element().clamp(1.0, 10.0);
        let viewport = Viewport::north_up(MAP, (first + last) / 2.0, scale as i32);
        painter.canvas.set_clip(MAP);
        for (cell, tile) in seen().filter(|&(_, tile)| tile != Tile::Void) {
            painter.canvas.fill(
                viewport.tile(cell),
                if tile == Tile::Floor { palette::RAISED } else { tile_colour(tile) },
            );
        }
        // A longer step is a jump, such as a recall or a return by another lift, so it gets no line.
        for leg in self.route.windows(2).filter(|leg| plane(leg[0]).distance(plane(leg[1])) < 5.0) {
            painter.canvas.streak(
                viewport.point(plane(leg[0])),
                viewport.point(plane(leg[1])),
                0.7,
                palette::CYAN,
            );
        }
        if let Some(&start) = self.route.first() {
            painter.canvas.disc(viewport.point(plane(start)), 4.0, palette::GREEN);
        }
        painter.canvas.ring(viewport.point(plane(self.story.view.body.pos)), 6.0, 1.2, palette::WHITE);
    }
}
