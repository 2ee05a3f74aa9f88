//! The map, as the player has charted it: the tactical panel, and the full map.

mod hazards;
mod plan;
mod tokens;
mod viewport;
mod window;

use glam::{IVec2, Vec2};

use self::plan::Plan;
pub use self::viewport::Viewport;
use self::window::MARGIN;
pub use self::window::MapWindow;
use crate::deck::Tile;
use crate::math::Cell;
use crate::render::marks::Mark;
use crate::render::paint::{Align, Colour, Rect, palette};
use crate::render::panorama::camera::pose;
use crate::render::{Ghost, Painter};
use crate::rules::{FixtureKind, Rules};
use crate::sim::{Charted, Known, Remote, Scenery, View};

const CONTAINER: Colour = Colour(0x5c9c74);
/// At the layout's reference size.
const PANEL_PIXELS_PER_TILE: i32 = 21;
const DUEL_PIXELS_PER_TILE: i32 = 14;
/// With the heading up, the panel's middle is this many tiles ahead of the player.
const LOOK_AHEAD_TILES: f32 = 1.8;

/// A symbol, its colour and its meaning.
type Key = (&'static str, Colour, &'static str);
/// The panel's heading has as many of these as fit.
const KEYS: [Key; 13] = [
    ("◢", palette::YELLOW, "seen"),
    ("◌", palette::TEXT, "your noise"),
    ("▨", palette::YELLOW, "no cover"),
    ("╍", palette::GREEN, "opens"),
    ("━", palette::RED, "shut"),
    ("★", palette::VIOLET, "goal"),
    ("□", palette::CYAN, "pad, lift or duct"),
    ("▪", palette::CYAN, "machine"),
    ("▪", CONTAINER, "crate"),
    ("▲", palette::RED, "hostile"),
    ("●", palette::YELLOW, "neutral"),
    ("■", palette::GREEN, "ally"),
    ("◆", palette::VIOLET, "radar"),
];

pub(in crate::render) fn tile_colour(tile: Tile) -> Colour {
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

pub(super) fn fixture_colour(kind: FixtureKind, rules: &Rules) -> Colour {
    match rules[kind].role {
        role if role.is_machine() => palette::CYAN,
        role if role.is_barrier() => tile_colour(Tile::Door),
        role if role.is_container() => CONTAINER,
        _ => Colour(0x46545c),
    }
}

/// All that a map is drawn from.
pub struct Chartwork<'a> {
    pub view: &'a View,
    pub scenery: &'a Scenery<'a>,
    pub blend: f32,
    /// The outline of what is in view.
    pub sight: &'a [Vec2],
    pub marks: &'a [Mark],
    pub ghost: Option<Ghost>,
    /// The one that is selected in the menu of hacked machines.
    pub device: Option<&'a Remote>,
}

impl Chartwork<'_> {
    fn has_a_map(&self) -> bool {
        self.view.rig.keeps_a_map(&self.view.rules)
    }

    fn mapped(&self, cell: Cell) -> Option<Charted> {
        self.view.chart.get(cell).flatten().filter(|charted| charted.known == Known::Mapped)
    }

    pub fn draw_panel(&self, painter: &mut Painter<'_>, is_north_up: bool) {
        let layout = painter.layout;
        let (area, pixels_per_tile) = match self.view.duel {
            Some(_) => (layout.map_in_a_duel(), layout.px(DUEL_PIXELS_PER_TILE)),
            None => (layout.map, layout.px(PANEL_PIXELS_PER_TILE)),
        };
        let remark = painter.hints.spell("{map} full map");
        painter.panel(area, "", &remark);
        let right = area.right() - layout.px(24) - layout.small(palette::DIM).width(&remark);
        let mut keys_at = layout.at(area, 14, 19);
        if !self.view.devices.is_empty() && self.view.duel.is_none() {
            let (button, label) = (layout.devices_button(), painter.hints.spell("{devices} machines"));
            painter.canvas.fill(button, palette::EDGE);
            painter.text_within(
                button.centre(),
                button.width,
                &label,
                layout.small(palette::GREEN).aligned(Align::Centre),
            );
            keys_at.x = button.right() + layout.px(14);
        }
        draw_keys(painter, keys_at, right);
        let inside = Rect::spanning(area.x, area.y + layout.px(35), area.right(), area.bottom()).inset(1);
        let (pos, heading) = pose(&self.view.body, self.blend);
        let viewport = if is_north_up {
            Viewport::north_up(inside, pos, pixels_per_tile)
        } else {
            let ahead = pos + Vec2::from_angle(heading) * LOOK_AHEAD_TILES;
            Viewport::heading_up(inside, ahead, pixels_per_tile, heading)
        };
        self.draw(painter, viewport);
    }

    pub fn draw_full(&self, painter: &mut Painter<'_>, shown: MapWindow) {
        let (area, layout) = (painter.canvas.bounds(), painter.layout);
        painter.panel(area, "MAP", &painter.hints.spell("{move} pan  {turn} zoom  {map} close"));
        draw_keys(
            painter,
            layout.at(area, MARGIN, 0).with_y(area.bottom() - layout.px(MARGIN / 2)),
            area.right(),
        );
        self.draw(painter, shown.viewport(area.inset(layout.px(MARGIN)), layout));
    }

    fn draw(&self, painter: &mut Painter<'_>, mut viewport: Viewport) {
        let layout = painter.layout;
        if !self.has_a_map() {
            let note = viewport.area.centre().with_y(viewport.area.bottom() - layout.px(14));
            painter.text(
                note,
                "no mapper: only what is in sight",
                layout.tiny(palette::YELLOW).aligned(Align::Centre),
            );
            viewport.area.height -= layout.px(28);
        }
        painter.canvas.set_clip(viewport.area);
        let plan = Plan { work: self, viewport };
        plan.draw(&mut painter.canvas);
        tokens::draw(painter, &plan);
    }
}

/// Writes the keys from `at`, as far as the column `right`.
fn draw_keys(painter: &mut Painter<'_>, mut at: IVec2, right: i32) {
    let layout = painter.layout;
    let style = layout.tiny(palette::DIM);
    for (symbol, colour, meaning) in KEYS {
        if at.x + layout.px(20) + style.width(meaning) > right {
            return;
        }
        at.x = painter.text(at, symbol, layout.normal(colour)) + layout.px(6);
        at.x = painter.text(at, meaning, style) + layout.px(14);
    }
}
