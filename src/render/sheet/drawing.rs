//! Fits a sheet to the window, and draws it.

use glam::IVec2;

use super::{Picture, Placement, SheetContent, Span, SpanKind};
use crate::render::paint::{Align, Rect, Style, palette};
use crate::render::{Layout, Painter};

/// In characters.
const MARGIN: i32 = 2;

/// Where a sheet goes in a window, and how large its text is.
struct Geometry {
    area: Rect,
    style: Style,
    /// From one row to the next, in pixels.
    pitch: i32,
    first_row: i32,
}

impl SheetContent {
    /// The rows close up, and then the type shrinks, until the whole sheet fits.
    fn fit(&self, layout: &Layout) -> Geometry {
        let title_columns = self.title.chars().count() as i32 * if self.has_large_title { 4 } else { 1 };
        let ends = self.rows.iter().flatten().map(|span| span.column + span.columns());
        let columns = ends.fold(title_columns, i32::max) + 2 * MARGIN;
        let title_rows = if self.has_large_title { 4 } else { 2 };
        let panels = Rect::spanning(layout.log.x, layout.log.y, layout.pouch.right(), layout.pouch.bottom());
        let bounds = match self.placement {
            Placement::OverTheLog => IVec2::new(panels.width, panels.height),
            _ => IVec2::new(layout.size.width, layout.size.height),
        };
        let at_size = |size_px: i32, pitch_tenths: i32| {
            let style = Style::new(size_px, palette::TEXT);
            let pitch = size_px * pitch_tenths / 10;
            let extent = IVec2::new(
                columns * style.advance(),
                (title_rows + self.rows.len() as i32) * pitch + pitch * 2 / 3,
            );
            let room = bounds - extent;
            let corner = match self.placement {
                Placement::Centre => room / 2,
                Placement::Pinned(corner) | Placement::At(corner) => corner,
                Placement::Left => IVec2::new(layout.px(60), room.y / 2),
                Placement::BottomRight => room - layout.px(30),
                Placement::OverTheLog => {
                    let first_row = panels.y + title_rows * pitch;
                    return (room.min_element() >= 0, Geometry { area: panels, style, pitch, first_row });
                }
            };
            let corner = corner.max(IVec2::ZERO).min(room);
            let area = Rect::new(corner.x, corner.y, extent.x, extent.y);
            (room.min_element() >= 0, Geometry { area, style, pitch, first_row: area.y + title_rows * pitch })
        };
        let largest = layout.px(if self.placement == Placement::BottomRight { 17 } else { 22 });
        // A finger needs large type and wide rows, whatever the scale of the rest.
        let finger_px = layout.finger_px.filter(|_| self.placement != Placement::BottomRight).unwrap_or(0);
        let roomy = (finger_px / 4..finger_px * 2 / 5).rev().map(|size_px| at_size(size_px, 24));
        let largest = largest.max(finger_px / 3);
        let mut tries = roomy
            .chain((4..=largest).rev().flat_map(|size_px| [16, 13].map(|tenths| at_size(size_px, tenths))));
        tries.find(|&(fits, _)| fits).unwrap_or_else(|| at_size(4, 13)).1
    }

    fn spans(&self, geometry: &Geometry) -> impl Iterator<Item = (Rect, &Span)> {
        let advance = geometry.style.advance();
        let left = geometry.area.x;
        let top = geometry.first_row;
        let pitch = geometry.pitch;
        self.rows.iter().zip(0..).flat_map(move |(spans, row)| {
            spans.iter().map(move |span| {
                (
                    Rect::new(
                        left + (MARGIN + span.column) * advance,
                        top + row * pitch,
                        span.columns() * advance,
                        pitch,
                    ),
                    span,
                )
            })
        })
    }

    pub fn area(&self, layout: &Layout) -> Rect {
        self.fit(layout).area
    }

    /// Each button's area, and whether it is a stepper.
    pub fn buttons(&self, layout: &Layout) -> Vec<(Rect, bool)> {
        let button = |(area, span): (Rect, &Span)| match span.kind {
            SpanKind::Button(_) => Some((area, false)),
            SpanKind::Stepper(_) => Some((area, true)),
            _ => None,
        };
        self.spans(&self.fit(layout)).filter_map(button).collect()
    }

    pub(in crate::render) fn draw(&self, painter: &mut Painter<'_>) {
        let geometry @ Geometry { area, style, pitch, first_row } = self.fit(painter.layout);
        if matches!(self.placement, Placement::Centre | Placement::Pinned(_)) {
            painter.canvas.tint(painter.canvas.bounds(), palette::BACKDROP, 100);
        }
        let opacity = match self.placement {
            Placement::Left | Placement::BottomRight => 225,
            Placement::OverTheLog => 256,
            _ => 250,
        };
        painter.canvas.tint(area, palette::PANEL, opacity);
        painter.canvas.outline(area, 1, palette::FAINT);
        let title = style.bold().coloured(self.title_colour);
        if self.has_large_title {
            let title = Style { size_px: style.size_px * 7 / 2, ..title.aligned(Align::Centre) };
            painter.text(IVec2::new(area.centre().x, (area.y + first_row) / 2), &self.title, title);
        } else {
            painter.text(IVec2::new(area.x + MARGIN * style.advance(), area.y + pitch), &self.title, title);
        }
        let mut buttons = 0..;
        for (place, span) in self.spans(&geometry) {
            let start = place.centre().with_x(place.x);
            match &span.kind {
                SpanKind::Text(text) => {
                    painter.text(start, text, style.coloured(span.colour));
                }
                SpanKind::Picture(Picture(picture), _) => {
                    painter.canvas.paste(picture, IVec2::new(place.x, place.y), place.width)
                }
                SpanKind::StarChart(chart) => chart.draw(
                    &mut painter.canvas,
                    IVec2::new(place.x, place.y),
                    IVec2::new(style.advance(), pitch),
                ),
                SpanKind::Gauge { percent } => {
                    let bar = Rect { y: place.y + pitch * 3 / 10, height: pitch * 2 / 5, ..place };
                    painter.canvas.gauge(bar, 10, (*percent, 100), span.colour);
                }
                SpanKind::Button(label) | SpanKind::Stepper(label) => {
                    let is_selected = buttons.next() == Some(self.selected);
                    let (ground, ink) = if is_selected {
                        (palette::CYAN, palette::BACKDROP)
                    } else if span.colour == palette::DIM {
                        (palette::RAISED, span.colour)
                    } else {
                        (palette::EDGE, span.colour)
                    };
                    painter.canvas.fill(place.inset((pitch / 16).max(1)), ground);
                    painter.text(
                        start + IVec2::X * style.advance(),
                        label,
                        Style { bold: is_selected, ..style.coloured(ink) },
                    );
                }
            }
        }
    }
}
