//! The drawing behind the star map's names: stars, routes, stops and stations. Places are in a sheet's columns and rows.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};

use crate::noise::{jitter, scramble};
use crate::render::paint::{Canvas, Colour, Rect, palette};
use crate::rules::{Generator, StopSort};

const STARS: u32 = 220;
const CURVE_PIECES: u8 = 20;
/// A route has its stop where it has risen or fallen by this many rows. Routes that cross are still apart there.
const STOP_ROWS: f32 = 1.8;
/// How far along its bend a level route has its stop.
const LEVEL_STOP_AT: f32 = 0.36;

#[derive(Clone, Debug, Default, Hash)]
pub struct StarChart {
    /// In columns and rows.
    pub extent: IVec2,
    /// A route runs level for this many columns at each end, to keep clear of the names.
    pub level_run: i32,
    pub seed: u32,
    pub stations: Vec<ChartStation>,
    pub routes: Vec<ChartRoute>,
    /// Stops that stand alone, for the key.
    pub keys: Vec<(IVec2, StopSort)>,
}

/// How a station or a route stands to the players. Later ones are drawn over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Standing {
    /// No route leads there any more.
    Missed,
    Ahead,
    Behind,
    /// The station that they are on, or the route that is chosen.
    Current,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct ChartStation {
    pub at: IVec2,
    pub shape: Generator,
    pub is_finale: bool,
    pub standing: Standing,
    pub is_pointed_at: bool,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct ChartRoute {
    pub ends: [IVec2; 2],
    pub stop: StopSort,
    pub standing: Standing,
}

impl Standing {
    fn colour(self) -> Colour {
        match self {
            Self::Missed => palette::EDGE,
            Self::Ahead => palette::DIM,
            Self::Behind => palette::GREEN,
            Self::Current => palette::CYAN,
        }
    }
}

impl StarChart {
    /// `cell` is the size of one character's place, and `corner` the top left of the first.
    pub(super) fn draw(&self, canvas: &mut Canvas, corner: IVec2, cell: IVec2) {
        let size = self.extent * cell;
        let sky = Rect::new(corner.x, corner.y, size.x, size.y);
        let place = |at: IVec2| (corner + at * cell).as_vec2() + cell.as_vec2() / 2.0;
        let unit = cell.y as f32;
        self.draw_sky(canvas, sky, unit);
        let mut routes = self.routes.clone();
        routes.sort_by_key(|route| route.standing);
        let bend_of = |route: &ChartRoute| {
            let run = IVec2::X * self.level_run;
            [place(route.ends[0] + run), place(route.ends[1] - run)]
        };
        for route in &routes {
            let width = unit * if route.standing >= Standing::Behind { 0.06 } else { 0.035 };
            let bend = (0..=CURVE_PIECES)
                .map(|piece| along(bend_of(route), f32::from(piece) / f32::from(CURVE_PIECES)));
            let points: Vec<_> =
                [place(route.ends[0])].into_iter().chain(bend).chain([place(route.ends[1])]).collect();
            for pair in points.windows(2) {
                canvas.taper([pair[0], pair[1]], [width.max(0.6); 2], route.standing.colour());
            }
        }
        for route in &routes {
            let rows = (route.ends[1].y - route.ends[0].y).abs() as f32;
            // The inverse of the bend's curve.
            let share = 0.5 - ((1.0 - 2.0 * (STOP_ROWS / rows).min(0.5)).asin() / 3.0).sin();
            draw_stop(
                canvas,
                along(bend_of(route), share.min(LEVEL_STOP_AT)),
                route.stop,
                route.standing == Standing::Missed,
                unit,
            );
        }
        for &(at, stop) in &self.keys {
            draw_stop(canvas, place(at), stop, false, unit);
        }
        for station in &self.stations {
            station.draw(canvas, place(station.at), unit);
        }
    }

    fn draw_sky(&self, canvas: &mut Canvas, sky: Rect, unit: f32) {
        let (clip, half) = (canvas.clip(), Vec2::new(sky.width as f32, sky.height as f32) / 2.0);
        let spot = |number: u32| {
            sky.centre().as_vec2()
                + half * Vec2::new(jitter([self.seed, number, 0]), jitter([self.seed, number, 1]))
        };
        canvas.set_clip(sky.within(clip));
        canvas.fill(sky, palette::BACKDROP);
        for (cloud, colour) in (STARS..).zip([0x0c1430, 0x1a0e28, 0x081c24, 0x0c1430]) {
            canvas.glow(spot(cloud), half.y * 1.5, Colour(colour));
        }
        for star in 0..STARS {
            let brightness = scramble([self.seed, star]) % 64;
            canvas.disc(
                spot(star),
                unit * (0.015 + brightness as f32 / 2400.0),
                palette::TEXT.scaled(40 + brightness),
            );
        }
        canvas.set_clip(clip);
    }
}

/// A point of the S that joins two level lines.
fn along([from, to]: [Vec2; 2], share: f32) -> Vec2 {
    let rise = share * share * (3.0 - 2.0 * share);
    from + (to - from) * Vec2::new(share, rise)
}

/// Each sort has a shape as well as a colour.
fn draw_stop(canvas: &mut Canvas, at: Vec2, stop: StopSort, is_missed: bool, unit: f32) {
    let ink = |colour| if is_missed { palette::FAINT } else { colour };
    canvas.disc(at, unit * 0.44, palette::BACKDROP);
    match stop {
        StopSort::Market => canvas.regular_polygon(at, unit * 0.26, 4, ink(palette::YELLOW)),
        StopSort::Workshop => {
            canvas.regular_polygon(at, unit * 0.3, 6, ink(palette::GREEN));
            canvas.disc(at, unit * 0.14, palette::BACKDROP);
        }
        StopSort::Signal => {
            canvas.disc(at, unit * 0.09, ink(palette::VIOLET));
            for radius in [0.21, 0.34] {
                canvas.ring(at, unit * radius, unit * 0.028, ink(palette::VIOLET));
            }
        }
    }
}

impl ChartStation {
    fn draw(&self, canvas: &mut Canvas, at: Vec2, unit: f32) {
        let colour = match self.standing {
            Standing::Missed => palette::FAINT,
            Standing::Ahead if self.is_finale => palette::RED,
            Standing::Ahead => palette::TEXT,
            standing => standing.colour(),
        };
        let (radius, line) = (unit * 0.5, unit * 0.05);
        canvas.disc(at, radius * 1.4, palette::BACKDROP);
        canvas.glow(at, radius * 3.0, colour.scaled(70));
        if self.is_pointed_at {
            canvas.ring(at, radius * 1.4, line * 0.7, palette::WHITE);
        }
        let turned = |share: f32| Vec2::from_angle(share * TAU);
        match self.shape {
            _ if self.is_finale => {
                for point in 0..8_u8 {
                    let reach = if point % 2 == 0 { 1.2 } else { 0.8 };
                    let tip = at + turned(f32::from(point) / 8.0) * radius * reach;
                    canvas.taper([at, tip], [radius * 0.3, 0.3], colour);
                }
                canvas.disc(at, radius * 0.22, palette::BACKDROP);
            }
            // A fort.
            Generator::Diggers => {
                canvas.regular_polygon(at, radius * 0.85, 5, colour);
                canvas.regular_polygon(at, radius * 0.6, 5, palette::BACKDROP);
                canvas.regular_polygon(at, radius * 0.3, 5, colour);
            }
            // A wheel.
            Generator::Frontier => {
                canvas.ring(at, radius * 0.85, line * 1.4, colour);
                for spoke in 0..3_u8 {
                    canvas.taper(
                        [at, at + turned(f32::from(spoke) / 3.0 + 0.25) * radius * 0.85],
                        [line; 2],
                        colour,
                    );
                }
                canvas.disc(at, radius * 0.25, colour);
            }
            // A stack of crates.
            Generator::Prefab => {
                for offset in [Vec2::new(-0.5, 0.42), Vec2::new(0.5, 0.42), Vec2::new(0.0, -0.42)] {
                    canvas.slab(at + offset * radius, Vec2::X, Vec2::new(0.43, 0.35) * radius, colour);
                }
            }
            // Pieces adrift.
            Generator::Scatter => {
                for (share, length) in [(0.05, 0.55), (0.4, 0.4), (0.7, 0.3)] {
                    let half = Vec2::new(length, 0.2) * radius;
                    canvas.slab(at + turned(share) * radius * 0.55, turned(share + 0.18), half, colour);
                }
            }
        }
    }
}
