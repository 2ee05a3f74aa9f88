//! The picture on a replay's card: a frame, the route on the map, the outcome and the seed.

use glam::{IVec2, Vec2};

use super::paint::{Canvas, Colour, Fonts, Rect, Size, Style, palette};
use super::panels::map::{Window, tile_colour};
use super::panorama::Panorama;
use super::panorama::camera::plane;
use super::{Layout, Pen, Stage};
use crate::deck::Tile;
use crate::math;
use crate::sim::{Known, Scenery, View};

/// The shape that sites crop a preview to.
const SIZE: Size = Size { width: 1200, height: 630 };
const PANORAMA: Rect = Rect::new(0, 0, 1200, 350);
const MAP: Rect = Rect::new(900, 366, 284, 248);
const MARGIN: i32 = 36;
/// Of the plain text, which must stop short of the map.
const COLUMNS: usize = 68;

pub struct Postcard<'a> {
    /// The moment that it shows.
    pub stage: &'a Stage,
    /// The last view of that moment's deck, and the way that the player went on it.
    pub charted: &'a View,
    pub route: &'a [math::Vec2],
    pub headline: (String, Colour),
    /// A title or a note, which may be empty.
    pub words: &'a str,
    pub details: String,
    /// Each with what it counts.
    pub figures: [(String, &'static str); 4],
}

/// One line of a stranger's text, cut to fit.
pub fn fitted(text: &str, columns: usize) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let line: String = characters.by_ref().take(columns - 1).collect();
    line + &characters
        .next()
        .map_or(String::new(), |last| characters.next().map_or(last, |_| '…').to_string())
}

impl Postcard<'_> {
    pub fn draw(&self, scenery: &Scenery<'_>) -> Canvas {
        let (mut canvas, mut fonts, mut panorama) =
            (Canvas::new(SIZE), Fonts::default(), Panorama::default());
        canvas.fill(canvas.bounds(), palette::PANEL);
        let pen = &mut Pen {
            canvas: &mut canvas,
            fonts: &mut fonts,
            layout: &Layout::new(Size { width: 1600, height: 900 }, 100),
            hints: &Default::default(),
        };
        panorama.draw(pen.canvas, PANORAMA, self.stage, scenery, 1.0, None);
        let name = pen.plate(
            IVec2::new(MARGIN - 8, 14),
            &[("STOWAWAY".to_owned(), Style::new(20, palette::CYAN).bold())],
        );
        panorama.draw_brackets(pen, &self.stage.view, [None; 2], vec![name]);

        let (headline, colour) = &self.headline;
        pen.canvas.set_clip(pen.canvas.bounds());
        pen.canvas.fill(Rect::new(0, PANORAMA.bottom(), SIZE.width, 4), *colour);
        let at = |y| IVec2::new(MARGIN, y);
        pen.text(at(398), &fitted(headline, 36), Style::new(38, *colour).bold());
        pen.text(at(442), &fitted(self.words, COLUMNS), Style::new(20, palette::WHITE));
        pen.text(
            at(if self.words.is_empty() { 448 } else { 472 }),
            &fitted(&self.details, COLUMNS),
            Style::new(20, palette::DIM),
        );
        for ((figure, name), place) in self.figures.iter().zip(0..) {
            pen.text(at(526) + IVec2::X * 210 * place, figure, Style::new(36, palette::TEXT).bold());
            pen.text(at(560) + IVec2::X * 210 * place, name, Style::new(16, palette::DIM));
        }
        pen.text(
            at(604),
            "This picture is the replay. Drop it on the game's window to watch.",
            Style::new(16, palette::CYAN),
        );
        self.draw_route(pen);
        canvas
    }

    fn draw_route(&self, pen: &mut Pen<'_>) {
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
        let window = Window { area: MAP, centre: (first + last) / 2.0, pixels_per_tile: scale as i32 };
        pen.canvas.set_clip(MAP);
        for (cell, tile) in seen().filter(|&(_, tile)| tile != Tile::Void) {
            pen.canvas.fill(
                window.tile(cell),
                if tile == Tile::Floor { palette::RAISED } else { tile_colour(tile) },
            );
        }
        // A longer step is a recall, or a return by another way.
        for leg in self.route.windows(2).filter(|leg| plane(leg[0]).distance(plane(leg[1])) < 5.0) {
            pen.canvas.streak(window.point(plane(leg[0])), window.point(plane(leg[1])), 0.7, palette::CYAN);
        }
        self.route
            .first()
            .into_iter()
            .for_each(|&start| pen.canvas.disc(window.point(plane(start)), 4.0, palette::GREEN));
        pen.canvas.ring(window.point(plane(self.stage.view.body.pos)), 6.0, 1.2, palette::WHITE);
    }
}
