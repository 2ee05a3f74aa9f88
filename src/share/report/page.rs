//! The report's page: failures first, then tallies, then maps.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::failures::Group;
use super::plots::{Row, by_minutes, commonest_first, plot};
use super::{Exhibit, Report, Visits};
use crate::replay::clock;
use crate::share::template::{Template, stored_replay};
use crate::story::naming::counted;

/// The replays in a page take no more than this, so that it stays quick to open.
const MOST_REPLAY_BYTES: usize = 8 << 20;

/// Gives each replay its id, while the page has room.
#[derive(Default)]
struct Shelf {
    replays: u32,
    bytes: usize,
}

impl Shelf {
    fn button(&mut self, exhibit: &Exhibit, label: &str) -> Markup {
        let id = (self.replays + 1).to_string();
        let stored = stored_replay(&id, &exhibit.replay);
        if self.bytes + stored.0.len() > MOST_REPLAY_BYTES {
            return html! { span.faint { "no room in the page" } };
        }
        self.replays += 1;
        self.bytes += stored.0.len();
        html! { a.button href={ "#run=" (id) "&t=" (exhibit.tick) } title=(exhibit.file) { (label) } (stored) }
    }
}

impl Report {
    pub fn headline(&self) -> String {
        let runs = counted(self.files, "run");
        match (self.failed, self.unreadable) {
            (0, 0) => format!("{runs}, and none fails"),
            (failed, 0) => format!("{runs}: {failed} failed"),
            (failed, unreadable) => format!("{runs}: {failed} failed, {unreadable} unreadable"),
        }
    }

    pub fn to_page(&self, template: &Template) -> String {
        let (headline, mut shelf) = (self.headline(), Shelf::default());
        let (groups, maps) = (self.failures.groups(), self.maps.figures());
        let content = html! {
            main.listing {
                h1 { (headline) }
                @if !groups.is_empty() {
                    h2 { "Failures" }
                    .wide { table {
                        tr { th { "Status" } th.number { "Runs" } th { "The shortest" } th {} }
                        @for group in groups { (failure_row(group, &mut shelf)) }
                    } }
                }
                @if !self.lengths.is_empty() {
                    h2 { "What happened" }
                    .columns {
                        (plot("Outcomes", "runs", &commonest_first(&self.outcomes)))
                        (plot("Lengths", "runs", &by_minutes(&self.lengths)))
                        (plot("Causes of death", "runs", &self.death_rows(&mut shelf)))
                        (plot("Stations", "arrivals", &visit_rows(self.stations.iter().map(|(number, visits)| (format!("station {number}"), visits)))))
                        (plot("Kinds of station", "arrivals", &visit_rows(self.station_kinds.iter())))
                        (plot("Bodies", "times taken", &commonest_first(&self.bodies)))
                        (plot("Cards", "times played, by either side", &commonest_first(&self.cards)))
                    }
                    h2 { "Coverage" }
                    (self.coverage_table())
                }
                @if !maps.is_empty() {
                    h2 { "Shared decks" }
                    p.faint { "A path is brighter where more runs took it. Green is the entry, and red is a death." }
                    .columns { @for map in &maps { (map) } }
                }
            }
        };
        template.fill(&format!("Report on {headline} · Stowaway"), &headline, &content)
    }

    fn death_rows(&self, shelf: &mut Shelf) -> Vec<Row> {
        let mut deaths: Vec<_> = self.deaths.iter().collect();
        deaths.sort_by_key(|(_, deaths)| Reverse(deaths.runs));
        let rows = deaths.into_iter();
        rows.map(|(cause, deaths)| Row {
            more: shelf.button(&deaths.shortest, "Watch"),
            ..Row::new(cause, deaths.runs)
        })
        .collect()
    }

    fn coverage_table(&self) -> Markup {
        html! {
            table {
                tr { th { "Sort" } th.number { "Used" } th { "Missing" } }
                @for (category, uses) in self.coverage.iter().filter(|(_, uses)| !uses.is_empty()) {
                    @let missing: Vec<&str> = uses.iter().filter(|&(_, &runs)| runs == 0).map(|(id, _)| &**id).collect();
                    tr {
                        td.number { (category.name()) }
                        td.number { (uses.len() - missing.len()) " of " (uses.len()) }
                        td.faint { (missing.join(", ")) }
                    }
                }
            }
        }
    }
}

fn visit_rows<'a>(visits: impl Iterator<Item = (impl ToString, &'a Visits)>) -> Vec<Row> {
    visits
        .map(|(name, visits)| Row { more: html! { (visits.lost) " lost" }, ..Row::new(name, visits.runs) })
        .collect()
}

fn failure_row(group: &Group, shelf: &mut Shelf) -> Markup {
    let file =
        group.shortest.as_ref().map(|shortest| &shortest.file).or(group.files.last().map(|(file, _)| file));
    html! {
        tr {
            td.bad.number { (group.status) }
            td.number { (group.files.len()) }
            td {
                bdi { (group.words) }
                .faint { bdi { (file.map_or("", String::as_str)) } }
                @if group.files.len() > 1 {
                    details {
                        summary { "All " (group.files.len()) }
                        ul { @for (file, words) in &group.files { li { bdi { (file) } ": " bdi.faint { (words) } } } }
                    }
                }
            }
            td {
                @if let Some(shortest) = &group.shortest {
                    (shelf.button(shortest, &format!("Open at {}", clock(shortest.tick))))
                }
            }
        }
    }
}
