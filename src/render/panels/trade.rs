//! The table of what moving into a body would gain and lose.

use std::cmp::Ordering;

use glam::IVec2;

use crate::render::Painter;
use crate::render::paint::{Align, Colour, Rect, palette};
use crate::story::trade::{Term, Trade};

/// Where the columns start, and the first row, at the layout's reference size.
const TOPICS: i32 = 24;
const NOW: i32 = 120;
const NEXT: i32 = 500;
const HEADINGS_Y: i32 = 56;

/// The symbol is for players who cannot tell the colours apart.
pub fn change_look(term: &Term) -> (char, Colour) {
    match term.change {
        Some(Ordering::Greater) => ('↑', palette::GREEN),
        Some(Ordering::Less) => ('↓', palette::RED),
        Some(Ordering::Equal) => ('=', palette::DIM),
        None => ('↔', palette::YELLOW),
    }
}

/// Fills `area` below its headline. `names` are those of the two bodies.
pub fn draw(painter: &mut Painter<'_>, area: Rect, trade: &Trade, names: [&str; 2]) {
    let layout = painter.layout;
    let rows = (trade.terms.len() + trade.notes.len()) as i32;
    let pitch = layout.px(26).min((area.height - layout.px(HEADINGS_Y + 16)) / rows);
    let at = |x: i32, row: i32| layout.at(area, x, HEADINGS_Y) + IVec2::Y * pitch * row;
    let width = layout.px(NEXT - NOW - 30);
    painter.text_within(
        at(NOW, 0),
        width,
        &format!("NOW: {}", names[0].to_uppercase()),
        layout.small(palette::DIM).bold(),
    );
    painter.text_within(
        at(NEXT, 0),
        width,
        &format!("AS THE {}", names[1].to_uppercase()),
        layout.small(palette::WHITE).bold(),
    );
    for (term, row) in trade.terms.iter().zip(1..) {
        let (symbol, colour) = change_look(term);
        if row % 2 == 1 {
            let stripe = Rect { y: at(0, row).y - pitch / 2, height: pitch, ..area.inset(layout.px(12)) };
            painter.canvas.tint(stripe, palette::EDGE, 110);
        }
        painter.text(at(TOPICS, row), term.topic, layout.small(palette::DIM));
        painter.text_within(at(NOW, row), width, &term.now, layout.small(palette::TEXT));
        painter.text(at(NEXT - 22, row), &symbol.to_string(), layout.small(colour).bold());
        painter.text_within(
            at(NEXT, row),
            area.right() - at(NEXT + 12, 0).x,
            &term.next,
            layout.small(colour),
        );
    }
    for (note, row) in trade.notes.iter().zip(trade.terms.len() as i32 + 1..) {
        let style = layout.small(palette::CYAN).aligned(Align::Centre);
        painter.text_within(at(0, row).with_x(area.centre().x), area.width - layout.px(24), note, style);
    }
}
