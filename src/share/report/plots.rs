//! Tables with bars in them, which read as well to a screen reader and need no script.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::Tally;
use crate::rules::TICKS_PER_SECOND;

/// A plot shows so many rows, and folds the rest away.
const ROWS_SHOWN: usize = 12;
const MOST_BINS: u32 = 10;

pub struct Row {
    pub name: String,
    pub count: u32,
    /// The row's last cell.
    pub more: Markup,
}

impl Row {
    pub fn new(name: impl ToString, count: u32) -> Self {
        Self { name: name.to_string(), count, more: html! {} }
    }
}

pub fn commonest_first(tally: &Tally) -> Vec<Row> {
    let mut rows: Vec<_> = tally.iter().map(|(name, &count)| Row::new(name, count)).collect();
    rows.sort_by_key(|row| Reverse(row.count));
    rows
}

/// How many of these lengths fall in each span of whole minutes.
pub fn by_minutes(lengths_ticks: &[u32]) -> Vec<Row> {
    let minutes = |ticks: &u32| ticks / (60 * TICKS_PER_SECOND);
    let Some(longest) = lengths_ticks.iter().map(minutes).max() else { return Vec::new() };
    let span = longest / MOST_BINS + 1;
    let row = |bin| {
        let count = lengths_ticks.iter().filter(|ticks| minutes(ticks) / span == bin).count();
        Row::new(format_args!("{} to {} min", bin * span, (bin + 1) * span), count as u32)
    };
    (0..=longest / span).map(row).collect()
}

/// Nothing, if there are no rows.
pub fn plot(heading: &str, unit: &str, rows: &[Row]) -> Markup {
    let most = rows.iter().map(|row| row.count).max().unwrap_or(0).max(1);
    let table = |rows: &[Row]| {
        html! {
            table.plot {
                @for row in rows {
                    tr {
                        td { bdi { (row.name) } }
                        td.number { (row.count) }
                        td { .bar style={ "width:" (u64::from(row.count) * 100 / u64::from(most)) "%" } {} }
                        td.number { (row.more) }
                    }
                }
            }
        }
    };
    let (shown, folded) = rows.split_at(rows.len().min(ROWS_SHOWN));
    html! {
        @if !rows.is_empty() {
            section {
                h3 { (heading) " " span.faint { (unit) } }
                (table(shown))
                @if !folded.is_empty() { details { summary { (folded.len()) " more" } (table(folded)) } }
            }
        }
    }
}
