//! A sheet in words, for a screen reader and for tests.

use super::{SheetContent, Span, SpanKind};

impl SheetContent {
    /// The label of each button, in order.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().flat_map(|row| {
            row.iter().filter_map(|span| match (&span.kind, &row[0].kind) {
                // A stepper goes by the name in front of it.
                (SpanKind::Button(label), _) | (SpanKind::Stepper(_), SpanKind::Text(label)) => {
                    Some(label.trim())
                }
                _ => None,
            })
        })
    }

    /// All of its words, a row to a line.
    pub fn words(&self) -> String {
        let words = |span: &Span| match &span.kind {
            SpanKind::Text(text) | SpanKind::Button(text) | SpanKind::Stepper(text) => {
                format!("{} ", text.trim())
            }
            SpanKind::Gauge { .. } | SpanKind::StarChart(_) => String::new(),
            SpanKind::Picture(..) => "[picture] ".to_owned(),
        };
        self.rows
            .iter()
            .fold(self.title.clone(), |all, row| all + "\n" + &row.iter().map(words).collect::<String>())
    }
}
