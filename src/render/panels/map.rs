//! The map, as the player has charted it. North is up.

use glam::{IVec2, Vec2};

use crate::deck::{Deck, Mark, Tile};
use crate::math::Cell;
use crate::render::naming::badge;
use crate::render::paint::{Align, Canvas, Colour, Fonts, Rect, Size, Style, palette};
use crate::render::panorama::camera::{plane, pose};
use crate::render::{Layout, Pen};
use crate::rules::{FixtureKind, Rules};
use crate::sim::View;

/// Round the full map.
const MARGIN: i32 = 40;
const IN_SIGHT: Colour = Colour(0x183642);

fn tile_colour(tile: Tile) -> Colour {
    match tile {
        Tile::Void => palette::BACKDROP,
        Tile::Floor => Colour(0x131d28),
        Tile::Wall => palette::FAINT,
        Tile::Hull => Colour(0x5c7088),
        Tile::Window => Colour(0x2a6a9c),
        Tile::Door => Colour(0xc8962c),
        Tile::LockedDoor => palette::RED,
    }
}

fn fixture_colour(kind: FixtureKind, rules: &Rules) -> Colour {
    if rules[kind].role.is_machine() { palette::CYAN } else { Colour(0x4c6458) }
}

/// The part of the deck that the full map shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MapWindow {
    /// In hundredths of a tile.
    centre: IVec2,
    /// An index into [`ZOOMS`].
    zoom: usize,
}

/// Pixels a tile, at the layout's reference size.
const ZOOMS: [i32; 8] = [3, 5, 8, 12, 18, 26, 38, 56];
/// The map never opens closer than this.
const OPENING_ZOOM: usize = 5;

impl MapWindow {
    /// The closest view that holds all that has been seen.
    pub fn of_charted(view: &View, size: Size) -> Self {
        let charted = view.chart.iter().filter(|(_, charted)| charted.is_some()).map(|(cell, _)| cell);
        let cells =
            charted.chain(view.revealed.iter().map(|pos| pos.cell())).map(|cell| IVec2::new(cell.x, cell.y));
        let (first, last) = cells
            .fold((IVec2::MAX, IVec2::ZERO), |(first, last), cell| (first.min(cell), last.max(cell + 1)));
        let (first, layout) = (first.min(last), Layout::new(size));
        let room = IVec2::new(size.width, size.height) - 2 * layout.px(MARGIN);
        let fits = |zoom: &usize| ((last - first) * layout.px(ZOOMS[*zoom])).cmple(room).all();
        Self { centre: (first + last) * 50, zoom: (0..=OPENING_ZOOM).rfind(fits).unwrap_or(0) }
    }

    pub fn zoom(&mut self, steps: i32) {
        self.zoom = self.zoom.saturating_add_signed(steps as isize).min(ZOOMS.len() - 1);
    }

    /// Its centre stays on the deck.
    pub fn pan(&mut self, pixels: Vec2, view: &View, size: Size) {
        let shift = (pixels * 100.0 / Layout::new(size).px(ZOOMS[self.zoom]) as f32).round().as_ivec2();
        self.centre = (self.centre + shift)
            .clamp(IVec2::ZERO, IVec2::new(view.chart.width(), view.chart.height()) * 100);
    }
}

/// Which part of the deck a map shows, and where.
#[derive(Clone, Copy)]
struct Window {
    area: Rect,
    centre: Vec2,
    pixels_per_tile: i32,
}

impl Window {
    fn point(self, pos: Vec2) -> Vec2 {
        self.area.centre().as_vec2() + pos * self.pixels_per_tile as f32
            - (self.centre * self.pixels_per_tile as f32).round()
    }

    fn tile(self, cell: Cell) -> Rect {
        let corner = self.point(plane(cell.corner())).as_ivec2();
        Rect::new(corner.x, corner.y, self.pixels_per_tile, self.pixels_per_tile)
    }

    fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let (centre, Rect { width, height, .. }) =
            (Cell::new(self.centre.x as i32, self.centre.y as i32), self.area);
        let reach = Cell::new(width / self.pixels_per_tile / 2 + 1, height / self.pixels_per_tile / 2 + 1);
        (centre - reach).through(centre + reach)
    }
}

/// `sight` is the outline of what is in view.
pub fn draw_panel(pen: &mut Pen<'_>, view: &View, blend: f32, sight: &[Vec2]) {
    let (layout, area) = (pen.layout, pen.layout.map);
    pen.panel(area, "MAP", "[M] full map");
    let inside =
        Rect::spanning(area.x, area.y + layout.px(24), area.right(), area.bottom()).inset(layout.px(10));
    draw_chart(
        pen,
        Window { area: inside, centre: pose(&view.body, blend).0, pixels_per_tile: layout.px(13) },
        view,
        blend,
        sight,
    );
}

pub fn draw_full(pen: &mut Pen<'_>, MapWindow { centre, zoom }: MapWindow, view: &View, sight: &[Vec2]) {
    let (area, layout) = (pen.canvas.bounds(), pen.layout);
    pen.panel(area, "MAP", "[drag, W A S D] pan  [wheel, Q E] zoom  [M] close");
    let (centre, pixels_per_tile) = (centre.as_vec2() / 100.0, layout.px(ZOOMS[zoom]));
    draw_chart(
        pen,
        Window { area: area.inset(layout.px(MARGIN)), centre, pixels_per_tile },
        view,
        1.0,
        sight,
    );
}

fn draw_chart(pen: &mut Pen<'_>, window: Window, view: &View, blend: f32, sight: &[Vec2]) {
    let (canvas, size) = (&mut *pen.canvas, window.pixels_per_tile as f32);
    canvas.set_clip(window.area);
    let charted = window.cells().filter_map(|cell| Some((cell, view.chart.get(cell)??)));
    for (cell, _) in charted.clone() {
        canvas.fill(window.tile(cell), tile_colour(Tile::Floor));
    }
    canvas.polygon(&sight.iter().map(|&pos| window.point(pos)).collect::<Vec<_>>(), IN_SIGHT);
    for (cell, charted) in charted {
        let (area, gap) = (window.tile(cell), i32::from(window.pixels_per_tile > 5));
        match charted.obstacle {
            Some(kind) => canvas.fill(area.inset(area.width / 5), fixture_colour(kind, &view.rules)),
            None if charted.tile == Tile::Floor => {}
            None => canvas.fill(
                Rect { width: area.width - gap, height: area.height - gap, ..area },
                tile_colour(charted.tile),
            ),
        }
    }
    let (mark, edge) = ((size * 0.36).max(2.5), window.area.inset(window.pixels_per_tile / 2));
    for &pos in &view.revealed {
        // One that is off the map shows at its edge, which gives its direction.
        let corners =
            [Vec2::new(edge.x as f32, edge.y as f32), Vec2::new(edge.right() as f32, edge.bottom() as f32)];
        let at = window.point(plane(pos)).max(corners[0]).min(corners[1]);
        canvas.disc(at, mark * 1.3, palette::RED);
        canvas.disc(at, mark * 0.8, palette::PANEL);
    }
    for contact in view.contacts.iter().filter(|contact| contact.allegiance.is_some()) {
        canvas.disc(window.point(pose(&contact.body, blend).0), mark, badge(contact, &view.rules).colour);
    }
    let (pos, heading) = pose(&view.body, blend);
    canvas.arrow(window.point(pos), Vec2::from_angle(heading), mark * 2.0, palette::WHITE);
}

/// A whole deck with everything on it, for `stowaway map`.
pub fn deck_picture(deck: &Deck, rules: &Rules) -> Canvas {
    const PIXELS_PER_TILE: i32 = 16;
    let size =
        Size { width: deck.tiles.width() * PIXELS_PER_TILE, height: deck.tiles.height() * PIXELS_PER_TILE };
    let (mut canvas, mut fonts) = (Canvas::new(size), Fonts::default());
    for (cell, tile) in deck.tiles.iter() {
        let area =
            Rect::new(cell.x * PIXELS_PER_TILE, cell.y * PIXELS_PER_TILE, PIXELS_PER_TILE, PIXELS_PER_TILE);
        canvas.fill(area, tile_colour(tile));
        let Some(mark) = deck.marks[cell] else { continue };
        let colour = match mark {
            Mark::Entry | Mark::Exit | Mark::Key => palette::GREEN,
            Mark::Fixture(kind) => fixture_colour(kind, rules).plus(Colour(0x202020)),
            Mark::Droid(kind) if rules[kind].civilian => palette::YELLOW,
            Mark::Droid(_) => palette::RED,
        };
        let style = Style::new(PIXELS_PER_TILE, colour).bold().aligned(Align::Centre);
        fonts.draw(&mut canvas, area.centre(), &deck.glyph(cell, rules).to_string(), style);
    }
    canvas
}
