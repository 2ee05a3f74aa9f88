//! A whole deck with everything on it, for `stowaway map`.

use super::map::{fixture_colour, tile_colour};
use crate::deck::{Deck, Occupant, Tile};
use crate::math::Cell;
use crate::render::fields::FieldLook;
use crate::render::paint::{Align, Bitmap, Colour, GlyphCache, Rect, Size, Style, Typesetter, palette};
use crate::rules::Rules;

const PIECE_TINT: Colour = Colour(0x281c00);
const WIRE: Colour = Colour(0x8a6a30);

pub fn deck_picture(deck: &Deck, rules: &Rules) -> Bitmap {
    const PIXELS_PER_TILE: i32 = 16;
    let size =
        Size { width: deck.tiles.width() * PIXELS_PER_TILE, height: deck.tiles.height() * PIXELS_PER_TILE };
    let mut bitmap = Bitmap::new(size);
    let mut canvas = bitmap.canvas();
    let mut glyphs = GlyphCache::default();
    let area_of = |cell: Cell| {
        Rect::new(cell.x * PIXELS_PER_TILE, cell.y * PIXELS_PER_TILE, PIXELS_PER_TILE, PIXELS_PER_TILE)
    };
    for (cell, tile) in deck.tiles.iter() {
        let is_piece_floor = tile == Tile::Floor && deck.is_in_a_piece(cell);
        let bare = if is_piece_floor { tile_colour(tile).plus(PIECE_TINT) } else { tile_colour(tile) };
        canvas.fill(
            area_of(cell),
            deck.pools.get(&cell).map_or(bare, |&field| FieldLook::of(field, rules).map.fill),
        );
    }
    for ends in deck.wires.iter().flat_map(|wire| wire.windows(2)) {
        let (from, to) = (area_of(ends[0].min(ends[1])).centre(), area_of(ends[0].max(ends[1])).centre());
        canvas.fill(Rect::new(from.x, from.y, to.x - from.x + 1, to.y - from.y + 1), WIRE);
    }
    for (cell, occupant) in deck.occupied() {
        let colour = match occupant {
            Occupant::Entry | Occupant::Exit | Occupant::Key => palette::GREEN,
            Occupant::Fixture(kind) => fixture_colour(kind, rules).plus(Colour(0x202020)),
            Occupant::Droid(kind) if rules[kind].civilian => palette::YELLOW,
            Occupant::Droid(_) => palette::RED,
        };
        let style = Style::new(PIXELS_PER_TILE, colour).bold().aligned(Align::Centre);
        glyphs.draw(&mut canvas, area_of(cell).centre(), &deck.glyph(cell, rules).to_string(), style);
    }
    bitmap
}
