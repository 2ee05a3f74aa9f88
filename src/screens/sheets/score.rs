//! The score's formula, term by term.

use super::Action;
use crate::render::{Sheet, palette};
use crate::sim::{Conduct, Term, View};
use crate::story::score_words::{conduct_words, grouped, term_words};

const WORKING_COLUMN: i32 = 14;
/// The points end here.
const COLUMNS: i32 = 42;

/// Rows to go beside a sheet's own. There are none under rules with no score.
pub fn formula(view: &View) -> Sheet<Action> {
    let mut sheet = Sheet::new("", palette::CYAN);
    let Some((score, scoring)) = view.score.zip(view.rules.tuning.score.as_ref()) else { return sheet };
    let mut add_row = |name: &str, working: String, points: u64, colour| {
        let points = grouped(points);
        sheet.line(name, colour).text(WORKING_COLUMN, working, palette::DIM);
        sheet.text(COLUMNS - points.len() as i32, points, colour);
    };
    for term in Term::ALL {
        if view.voyage.is_none() && matches!(term, Term::Escapes | Term::Victory) {
            continue;
        }
        let count = score.count(term);
        let (name, unit) = term_words(term, count);
        let working = format!("{count} {unit} × {}", term.points_each(scoring));
        add_row(
            name,
            working,
            score.points(term, scoring),
            if count > 0 { palette::TEXT } else { palette::DIM },
        );
    }
    add_row("Subtotal", String::new(), score.subtotal(scoring), palette::CYAN);
    for conduct in Conduct::ALL {
        let today = if score.conduct_of_the_day == Some(conduct) { " today" } else { "" };
        let (state, colour) =
            if score.keeps(conduct) { ("kept, +", palette::GREEN) } else { ("broken, no ", palette::DIM) };
        let working = format!("{state}{}%{today}", conduct.bonus_pct(score.conduct_of_the_day, scoring));
        add_row(conduct_words(conduct).0, working, score.bonus(conduct, scoring), colour);
    }
    add_row("SCORE", String::new(), score.total(scoring), palette::YELLOW);
    sheet
}
