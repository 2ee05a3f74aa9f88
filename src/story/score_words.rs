//! The words for the score's terms and for conducts.

use crate::sim::{Conduct, Term};

/// Its name, and what it counts, to follow `count`.
pub fn term_words(term: Term, count: u32) -> (&'static str, &'static str) {
    let noun = |one, many| if count == 1 { one } else { many };
    match term {
        Term::Objectives => ("Objectives", "met"),
        Term::Escapes => ("Escapes", noun("warp", "warps")),
        Term::Victory => ("Victory", "won"),
        Term::Speed => ("Under par", noun("second", "seconds")),
        Term::Bodies => ("New bodies", "by class"),
        Term::Crew => ("Crew beaten", "by class"),
        Term::Traps => ("Crew trapped", "by class"),
    }
}

/// Its name, and what keeps it.
pub fn conduct_words(conduct: Conduct) -> (&'static str, &'static str) {
    match conduct {
        Conduct::NoKills => ("No kills", "destroy none of the crew, by trap or by recruit either"),
        Conduct::NeverHunted => ("Never hunted", "let no droid give chase"),
        Conduct::NoHost => ("No host", "wear no body"),
        Conduct::OneDeck => ("One deck", "add, remove and upgrade no duel card"),
    }
}

/// Such as `12,400`.
pub fn grouped(points: u64) -> String {
    match points {
        0..1000 => points.to_string(),
        _ => format!("{},{:03}", grouped(points / 1000), points % 1000),
    }
}
