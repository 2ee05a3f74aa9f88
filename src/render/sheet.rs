//! Menus, help and reports: text, gauges and buttons on a grid of characters, over the play screen.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::IVec2;

use super::paint::{Align, Canvas, Colour, Rect, Style, palette};
use super::{Layout, Pen, wrapped};

/// In characters.
const MARGIN: i32 = 2;

/// `A` is what its buttons do.
#[derive(Clone, Debug)]
pub struct Sheet<A> {
    pub face: Face,
    /// In the order of the buttons.
    pub actions: Vec<A>,
}

/// How a sheet looks.
#[derive(Clone, Debug, Hash)]
pub struct Face {
    pub title: String,
    title_colour: Colour,
    pub has_large_title: bool,
    rows: Vec<Vec<Span>>,
    pub place: Place,
    pub selected: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// In the middle, with the rest dimmed.
    Centre,
    /// The same, but with its top left corner here, so that its rows stay under the cursor as it grows.
    Kept(IVec2),
    /// With its top left corner at the cursor.
    At(IVec2),
    Left,
    BottomRight,
}

#[derive(Clone, Debug, Hash)]
struct Span {
    column: i32,
    colour: Colour,
    content: Content,
}

#[derive(Clone, Debug, Hash)]
enum Content {
    Text(String),
    Button(String),
    /// A button whose value steps to the left and to the right.
    Stepper(String),
    /// Ten characters wide.
    Gauge {
        percent: u32,
    },
    /// It hangs from its row over those below, this many characters wide.
    Picture(Picture, i32),
}

/// Two are the same only if they are one.
#[derive(Clone)]
pub struct Picture(pub Arc<Canvas>);

impl Hash for Picture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a picture of {}", self.0.size())
    }
}

impl Span {
    fn columns(&self) -> i32 {
        match &self.content {
            Content::Text(text) => text.chars().count() as i32,
            Content::Button(label) | Content::Stepper(label) => label.chars().count() as i32 + 2,
            Content::Gauge { .. } => 10,
            Content::Picture(_, columns) => *columns,
        }
    }
}

impl<A> Sheet<A> {
    pub fn new(title: impl Into<String>, title_colour: Colour) -> Self {
        let face = Face {
            title: title.into(),
            title_colour,
            has_large_title: false,
            rows: Vec::new(),
            place: Place::Centre,
            selected: 0,
        };
        Self { face, actions: Vec::new() }
    }

    /// Starts a new row.
    pub fn row(&mut self) -> &mut Self {
        self.face.rows.push(Vec::new());
        self
    }

    /// A row with one text in it.
    pub fn line(&mut self, text: impl Into<String>, colour: Colour) -> &mut Self {
        self.row().text(0, text, colour)
    }

    /// As many rows as the text needs, each of at most `columns`.
    pub fn paragraph(&mut self, text: &str, columns: usize, colour: Colour) -> &mut Self {
        wrapped(text, columns).into_iter().fold(self, |sheet, row| sheet.line(row, colour))
    }

    /// Adds empty rows until it has so many.
    pub fn pad_to(&mut self, rows: usize) -> &mut Self {
        self.face.rows.resize(rows.max(self.face.rows.len()), Vec::new());
        self
    }

    pub fn text(&mut self, column: i32, text: impl Into<String>, colour: Colour) -> &mut Self {
        self.add(Span { column, colour, content: Content::Text(text.into()) })
    }

    pub fn gauge(&mut self, column: i32, percent: u32) -> &mut Self {
        self.add(Span {
            column,
            colour: palette::for_integrity(percent),
            content: Content::Gauge { percent },
        })
    }

    /// A gauge of how far along something is, which is never a bad sign.
    pub fn progress(&mut self, column: i32, percent: u32) -> &mut Self {
        self.add(Span { column, colour: palette::CYAN, content: Content::Gauge { percent } })
    }

    pub fn button(&mut self, column: i32, label: impl Into<String>, action: A) -> &mut Self {
        self.actions.push(action);
        self.add(Span { column, colour: palette::TEXT, content: Content::Button(label.into()) })
    }

    pub fn stepper(&mut self, column: i32, columns: usize, value: &str, action: A) -> &mut Self {
        self.actions.push(action);
        let content = Content::Stepper(format!("◂{value:^columns$}▸"));
        self.add(Span { column, colour: palette::TEXT, content })
    }

    /// Buttons side by side on a new row.
    pub fn bar<S: Into<String>>(&mut self, buttons: impl IntoIterator<Item = (S, A)>) -> &mut Self {
        let mut column = 0;
        buttons.into_iter().fold(self.row(), |sheet, (label, action)| {
            let (label, start): (String, i32) = (label.into(), column);
            column += label.chars().count() as i32 + 3;
            sheet.button(start, label, action)
        })
    }

    pub fn picture(&mut self, column: i32, columns: i32, picture: Picture) -> &mut Self {
        self.add(Span { column, colour: palette::TEXT, content: Content::Picture(picture, columns) })
    }

    /// A row for each button, all as wide as the widest.
    pub fn menu<S: AsRef<str>>(&mut self, buttons: impl IntoIterator<Item = (S, A)>) -> &mut Self {
        let buttons: Vec<_> = buttons.into_iter().collect();
        let width = buttons.iter().map(|(label, _)| label.as_ref().chars().count()).max().unwrap_or(0);
        buttons.into_iter().fold(self, |sheet, (label, action)| {
            sheet.row().button(0, format!("{:width$}", label.as_ref()), action)
        })
    }

    /// For a sheet whose first button would do harm if it were pressed unread.
    pub fn select_last(&mut self) {
        self.face.selected = self.actions.len().saturating_sub(1);
    }

    fn add(&mut self, span: Span) -> &mut Self {
        self.face.rows.last_mut().expect("a row has been started").push(span);
        self
    }
}

/// A face, fitted to a window.
struct Fitted {
    area: Rect,
    style: Style,
    pitch: i32,
    first_row: i32,
}

impl Face {
    /// The rows close up, and then the type shrinks, until the whole sheet fits.
    fn fit(&self, layout: &Layout) -> Fitted {
        let title_columns = self.title.chars().count() as i32 * if self.has_large_title { 4 } else { 1 };
        let ends = self.rows.iter().flatten().map(|span| span.column + span.columns());
        let columns = ends.fold(title_columns, i32::max) + 2 * MARGIN;
        let title_rows = if self.has_large_title { 4 } else { 2 };
        let screen = IVec2::new(layout.size.width, layout.size.height);
        let at_size = |size_px: i32, pitch_tenths: i32| {
            let (style, pitch) = (Style::new(size_px, palette::TEXT), size_px * pitch_tenths / 10);
            let extent = IVec2::new(
                columns * style.advance(),
                (title_rows + self.rows.len() as i32) * pitch + pitch * 2 / 3,
            );
            let room = screen - extent;
            let corner = match self.place {
                Place::Centre => room / 2,
                Place::Kept(corner) | Place::At(corner) => corner,
                Place::Left => IVec2::new(layout.px(60), room.y / 2),
                Place::BottomRight => room - layout.px(30),
            };
            let corner = corner.max(IVec2::ZERO).min(room);
            let area = Rect::new(corner.x, corner.y, extent.x, extent.y);
            Fitted { area, style, pitch, first_row: area.y + title_rows * pitch }
        };
        let largest = layout.px(if self.place == Place::BottomRight { 17 } else { 22 });
        let mut tries =
            (4..=largest).rev().flat_map(|size_px| [16, 13].map(|tenths| at_size(size_px, tenths)));
        tries.find(|fitted| fitted.area.x >= 0 && fitted.area.y >= 0).unwrap_or_else(|| at_size(4, 13))
    }

    fn spans(&self, fitted: &Fitted) -> impl Iterator<Item = (Rect, &Span)> {
        let (advance, left, top, pitch) =
            (fitted.style.advance(), fitted.area.x, fitted.first_row, fitted.pitch);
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

    /// Where each is, and whether it is a stepper.
    pub fn buttons(&self, layout: &Layout) -> Vec<(Rect, bool)> {
        let button = |(area, span): (Rect, &Span)| match span.content {
            Content::Button(_) => Some((area, false)),
            Content::Stepper(_) => Some((area, true)),
            _ => None,
        };
        self.spans(&self.fit(layout)).filter_map(button).collect()
    }

    #[cfg(test)]
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().flat_map(|row| {
            row.iter().filter_map(|span| match (&span.content, &row[0].content) {
                // A stepper goes by the name in front of it.
                (Content::Button(label), _) | (Content::Stepper(_), Content::Text(label)) => {
                    Some(label.trim())
                }
                _ => None,
            })
        })
    }

    /// All of its words, a row to a line.
    #[cfg(test)]
    pub fn words(&self) -> String {
        let words = |span: &Span| match &span.content {
            Content::Text(text) | Content::Button(text) | Content::Stepper(text) => {
                format!("{} ", text.trim())
            }
            Content::Gauge { .. } => String::new(),
            Content::Picture(..) => "[picture] ".to_owned(),
        };
        self.rows
            .iter()
            .fold(self.title.clone(), |all, row| all + "\n" + &row.iter().map(words).collect::<String>())
    }

    pub(super) fn draw(&self, pen: &mut Pen<'_>) {
        let fitted @ Fitted { area, style, pitch, first_row } = self.fit(pen.layout);
        if matches!(self.place, Place::Centre | Place::Kept(_)) {
            pen.canvas.tint(pen.canvas.bounds(), palette::BACKDROP, 100);
        }
        pen.canvas.tint(
            area,
            palette::PANEL,
            if matches!(self.place, Place::Left | Place::BottomRight) { 225 } else { 250 },
        );
        pen.canvas.outline(area, 1, palette::FAINT);
        let title = style.bold().coloured(self.title_colour);
        if self.has_large_title {
            let title = Style { size_px: style.size_px * 7 / 2, ..title.aligned(Align::Centre) };
            pen.text(IVec2::new(area.centre().x, (area.y + first_row) / 2), &self.title, title);
        } else {
            pen.text(IVec2::new(area.x + MARGIN * style.advance(), area.y + pitch), &self.title, title);
        }
        let mut buttons = 0..;
        for (place, span) in self.spans(&fitted) {
            let start = place.centre().with_x(place.x);
            match &span.content {
                Content::Text(text) => _ = pen.text(start, text, style.coloured(span.colour)),
                Content::Picture(Picture(picture), _) => {
                    pen.canvas.paste(picture, IVec2::new(place.x, place.y), place.width)
                }
                Content::Gauge { percent } => {
                    let bar = Rect { y: place.y + pitch * 3 / 10, height: pitch * 2 / 5, ..place };
                    pen.canvas.gauge(bar, 10, (*percent, 100), span.colour);
                }
                Content::Button(label) | Content::Stepper(label) => {
                    let is_selected = buttons.next() == Some(self.selected);
                    let (ground, ink) = if is_selected {
                        (palette::CYAN, palette::BACKDROP)
                    } else {
                        (palette::EDGE, span.colour)
                    };
                    pen.canvas.fill(place.inset((pitch / 16).max(1)), ground);
                    pen.text(
                        start + IVec2::X * style.advance(),
                        label,
                        Style { bold: is_selected, ..style.coloured(ink) },
                    );
                }
            }
        }
    }
}
