//! Menus, help and reports: text, gauges and buttons on a grid of characters, over the play screen.

mod drawing;
#[cfg(any(test, feature = "web"))]
mod reading;
mod star_chart;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::IVec2;

pub use self::star_chart::{ChartRoute, ChartStation, Standing, StarChart};
use super::paint::{Bitmap, Colour, palette};
use super::wrapped;

/// A sheet, with the action `A` that each of its buttons stands for.
#[derive(Clone, Debug)]
pub struct Sheet<A> {
    pub content: SheetContent,
    /// In the order of the buttons.
    pub actions: Vec<A>,
}

/// What a sheet shows.
#[derive(Clone, Debug, Hash)]
pub struct SheetContent {
    pub title: String,
    title_colour: Colour,
    pub has_large_title: bool,
    rows: Vec<Vec<Span>>,
    pub placement: Placement,
    /// The index of the selected button.
    pub selected: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Placement {
    /// In the middle, with the rest dimmed.
    Centre,
    /// With its top left corner here and the rest dimmed, so that its rows stay under the cursor as it grows.
    Pinned(IVec2),
    /// With its top left corner at the cursor.
    At(IVec2),
    Left,
    BottomRight,
    /// In place of the log and the pouch, with the rest of the play screen clear.
    OverTheLog,
}

#[derive(Clone, Debug, Hash)]
struct Span {
    column: i32,
    colour: Colour,
    kind: SpanKind,
}

#[derive(Clone, Debug, Hash)]
enum SpanKind {
    Text(String),
    Button(String),
    /// A button whose value steps to the left and to the right.
    Stepper(String),
    /// Ten characters wide.
    Gauge {
        percent: u32,
    },
    /// It starts at its row and covers those below. The number is its width in characters.
    Picture(Picture, i32),
    /// It starts at its row, and lies behind what is written in those below.
    StarChart(StarChart),
}

/// It is hashed by its address, not by its pixels.
#[derive(Clone)]
pub struct Picture(pub Arc<Bitmap>);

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
        match &self.kind {
            SpanKind::Text(text) => text.chars().count() as i32,
            SpanKind::Button(label) | SpanKind::Stepper(label) => label.chars().count() as i32 + 2,
            SpanKind::Gauge { .. } => 10,
            SpanKind::Picture(_, columns) => *columns,
            SpanKind::StarChart(chart) => chart.extent.x,
        }
    }
}

impl<A> Sheet<A> {
    pub fn new(title: impl Into<String>, title_colour: Colour) -> Self {
        let content = SheetContent {
            title: title.into(),
            title_colour,
            has_large_title: false,
            rows: Vec::new(),
            placement: Placement::Centre,
            selected: 0,
        };
        Self { content, actions: Vec::new() }
    }

    /// Starts a new row.
    pub fn row(&mut self) -> &mut Self {
        self.content.rows.push(Vec::new());
        self
    }

    /// A row with one text in it.
    pub fn line(&mut self, text: impl Into<String>, colour: Colour) -> &mut Self {
        self.row().text(0, text, colour)
    }

    /// As many rows as the text needs, each of at most `columns`.
    pub fn paragraph(&mut self, text: &str, columns: usize, colour: Colour) -> &mut Self {
        for row in wrapped(text, columns) {
            self.line(row, colour);
        }
        self
    }

    /// Adds empty rows until it has so many.
    pub fn pad_to(&mut self, rows: usize) -> &mut Self {
        self.content.rows.resize(rows.max(self.content.rows.len()), Vec::new());
        self
    }

    pub fn text(&mut self, column: i32, text: impl Into<String>, colour: Colour) -> &mut Self {
        self.add(Span { column, colour, kind: SpanKind::Text(text.into()) })
    }

    pub fn gauge(&mut self, column: i32, percent: u32) -> &mut Self {
        self.add(Span { column, colour: palette::for_integrity(percent), kind: SpanKind::Gauge { percent } })
    }

    /// A gauge of progress, which keeps one colour however low it is.
    pub fn progress(&mut self, column: i32, percent: u32) -> &mut Self {
        self.add(Span { column, colour: palette::CYAN, kind: SpanKind::Gauge { percent } })
    }

    pub fn button(&mut self, column: i32, label: impl Into<String>, action: A) -> &mut Self {
        self.actions.push(action);
        self.add(Span { column, colour: palette::TEXT, kind: SpanKind::Button(label.into()) })
    }

    /// A button that is drawn faintly while it `is_muted`.
    pub fn muted_button(&mut self, column: i32, label: String, action: A, is_muted: bool) -> &mut Self {
        self.actions.push(action);
        let colour = if is_muted { palette::DIM } else { palette::TEXT };
        self.add(Span { column, colour, kind: SpanKind::Button(label) })
    }

    pub fn star_chart(&mut self, chart: StarChart) -> &mut Self {
        self.add(Span { column: 0, colour: palette::TEXT, kind: SpanKind::StarChart(chart) })
    }

    pub fn stepper(&mut self, column: i32, columns: usize, value: &str, action: A) -> &mut Self {
        self.actions.push(action);
        let kind = SpanKind::Stepper(format!("◂{value:^columns$}▸"));
        self.add(Span { column, colour: palette::TEXT, kind })
    }

    /// Buttons side by side on a new row.
    pub fn bar<S: Into<String>>(&mut self, buttons: impl IntoIterator<Item = (S, A)>) -> &mut Self {
        let mut column = 0;
        self.row();
        for (label, action) in buttons {
            let label: String = label.into();
            let width = label.chars().count() as i32;
            self.button(column, label, action);
            column += width + 3;
        }
        self
    }

    pub fn picture(&mut self, column: i32, columns: i32, picture: Picture) -> &mut Self {
        self.add(Span { column, colour: palette::TEXT, kind: SpanKind::Picture(picture, columns) })
    }

    /// A row for each button, all as wide as the widest.
    pub fn menu<S: AsRef<str>>(&mut self, buttons: impl IntoIterator<Item = (S, A)>) -> &mut Self {
        let buttons: Vec<_> = buttons.into_iter().collect();
        let width = buttons.iter().map(|(label, _)| label.as_ref().chars().count()).max().unwrap_or(0);
        for (label, action) in buttons {
            self.row().button(0, format!("{:width$}", label.as_ref()), action);
        }
        self
    }

    /// Puts the rows of `other`, which has no buttons, to the right of the first rows of this.
    pub fn put_beside(&mut self, other: Self) -> &mut Self {
        const GAP: i32 = 4;
        let rows = other.content.rows;
        self.pad_to(rows.len());
        let ends = self.content.rows[..rows.len()].iter().flatten().map(|span| span.column + span.columns());
        let left = ends.max().map_or(0, |end| end + GAP);
        for (row, spans) in self.content.rows.iter_mut().zip(rows) {
            row.extend(spans.into_iter().map(|span| Span { column: left + span.column, ..span }));
        }
        self
    }

    /// For a sheet whose first button would do harm if it were pressed unread.
    pub fn select_last(&mut self) {
        self.content.selected = self.actions.len().saturating_sub(1);
    }

    fn add(&mut self, span: Span) -> &mut Self {
        self.content.rows.last_mut().expect("a row has been started").push(span);
        self
    }
}
