//! A board as one page, which holds the game once and every replay that could be played.

use maud::{Markup, html};

use super::{Board, Entry, Terms};
use crate::replay::clock;
use crate::share::template::{Template, stored_replay};
use crate::sim::Outcome;
use crate::story::naming::counted;
use crate::story::score_words::grouped;

impl Board {
    pub fn to_page(&self, template: &Template, terms: &Terms) -> String {
        let title = match &self.course {
            Some(course) if terms.is_daily => format!("The daily run of {}", course.seed),
            Some(course) => format!("Board: {course}"),
            None => "An empty board".to_owned(),
        };
        let (ranked, left_out): (Vec<_>, Vec<_>) =
            self.entries.iter().zip(1..).partition(|(entry, _)| entry.standing.is_ok());
        let about = format!("{} on {}", counted(ranked.len(), "run"), terms.difficulty.name());
        let content = html! {
            main.listing {
                h1 { bdi { (title) } }
                p { (about) ". Watch any of them: this page plays it again, and shows the score that it comes to." }
                .wide { table {
                    tr { th.number { "Rank" } th.number { "Score" } th { "Run" } th { "Outcome" } th { "Conducts" } th {} }
                    @for &(entry, id) in &ranked { (ranked_row(entry, id)) }
                } }
                @if !left_out.is_empty() {
                    h2 { "Left out" }
                    .wide { table {
                        tr { th { "Run" } th { "Why" } th {} }
                        @for &(entry, id) in &left_out {
                            tr {
                                td { (name(entry)) }
                                td { bdi { (entry.standing.as_ref().err().map_or("", String::as_str)) } }
                                (watch_cell(entry, id))
                            }
                        }
                    } }
                }
                p.faint {
                    "A replay proves that its inputs give its score. It does not prove who gave them, "
                    "that a person did, or that it was a first try."
                }
            }
        };
        template.fill(&format!("{title} · Stowaway"), &about, &content)
    }
}

fn ranked_row(entry: &Entry, id: u32) -> Markup {
    let (Ok(rank), Some(verdict)) = (&entry.standing, entry.verdict()) else { return html! {} };
    let outcome = if verdict.outcome == Outcome::Playing { "left" } else { verdict.outcome.name() };
    html! {
        tr {
            td.number { (rank) }
            td.number { (grouped(verdict.score.unwrap_or(0))) }
            td { (name(entry)) }
            td class=(outcome) { (outcome) " at " (clock(verdict.last_live_tick())) }
            td { (verdict.conducts.join(", ").replace('_', " ")) }
            (watch_cell(entry, id))
        }
    }
}

fn name(entry: &Entry) -> Markup {
    html! {
        bdi { (entry.file) }
        @if let Ok((replay, _)) = &entry.run {
            .faint { bdi { (replay.title()) } " " (replay.circumstances().join(" · ")) }
        }
    }
}

/// The game writes what its check has found into the `output`.
fn watch_cell(entry: &Entry, id: u32) -> Markup {
    html! {
        td {
            @if let Ok((replay, _)) = &entry.run {
                a.button href={ "#run=" (id) } { "Watch" }
                output id={ "check-" (id) } {}
                (stored_replay(&id.to_string(), replay))
            }
        }
    }
}
