//! The codex and the personal bests. An entry is blank until it has been met.

use super::{replace_sheet, tabs, wrap_index};
use crate::devices::Hints;
use crate::render::{Sheet, palette, shortened};
use crate::replay::clock;
use crate::rules::{DroidKind, Rules};
use crate::screens::home::profile::{Profile, Unlock};
use crate::screens::input::context::{InputContext, MenuStep};
use crate::screens::input::events::UiEvent;
use crate::screens::sheets::{Action, suit_cell};
use crate::screens::widgets::dialog::{self, Reply};
use crate::sim::{Conduct, Kind, Rig, Routine};
use crate::story::Discovery;
use crate::story::action_words::action_words;
use crate::story::body_words::time_left;
use crate::story::card_words::full_description;
use crate::story::firmware_words::routine_words;
use crate::story::naming::note_on;
use crate::story::score_words::{conduct_words, grouped};

/// Every page is this large, so that the tabs stay under the cursor.
const COLUMNS: usize = 99;
const ROWS: usize = 18;
const ENTRIES_A_ROW: usize = 5;
const ENTRY_COLUMNS: usize = 17;
const ENTRY_ROWS: usize = 12;
const ENTRIES_A_PAGE: usize = ENTRIES_A_ROW * ENTRY_ROWS;
/// The highest scores are listed, up to so many.
const MOST_BESTS: usize = 9;
const CHAPTERS: [&str; 4] = ["Bests", "Bodies", "Cards", "Firmware"];

#[derive(Clone, Copy)]
pub enum Press {
    Page(usize),
    Entry(Discovery),
    Close,
}

struct Page {
    chapter: usize,
    /// Empty on the page of bests.
    entries: Vec<Discovery>,
}

pub struct CodexMenu {
    pub(super) sheet: Sheet<Press>,
    profile: Profile,
    rules: Rules,
    pages: Vec<Page>,
    page: usize,
}

impl CodexMenu {
    pub fn new(profile: Profile, rules: Rules, hints: &Hints) -> Self {
        let droids = rules.droid_kinds().filter(|&kind| kind != rules.player_droid());
        let chapters = [
            Vec::from_iter(droids.map(Discovery::Seen)),
            Vec::from_iter(rules.card_kinds().map(Discovery::Card)),
            Vec::from_iter(Routine::all(&rules).map(Discovery::Firmware)),
        ];
        let mut pages = vec![Page { chapter: 0, entries: Vec::new() }];
        for (entries, chapter) in chapters.iter().zip(1..) {
            pages.extend(
                entries.chunks(ENTRIES_A_PAGE).map(|entries| Page { chapter, entries: entries.into() }),
            );
        }
        let mut menu = Self { sheet: Sheet::new("", palette::CYAN), profile, rules, pages, page: 0 };
        menu.refresh(hints);
        menu
    }

    pub(super) fn handle(&mut self, event: UiEvent, context: &InputContext<'_>) -> Option<Action> {
        self.page = match context.menu_step(event) {
            Some(MenuStep::Turn(pages)) => wrap_index(self.page, pages, self.pages.len()),
            _ => match dialog::handle(&mut self.sheet, event, context)? {
                Reply::Chosen(Press::Page(page)) => page,
                Reply::Chosen(Press::Entry(_)) => return None,
                _ => return Some(Action::Close),
            },
        };
        self.sheet.content.selected = self.pages[self.page].chapter;
        None
    }

    pub(super) fn refresh(&mut self, hints: &Hints) {
        let page = &self.pages[self.page];
        let mut sheet = Sheet::new("CODEX", palette::CYAN);
        let start = |chapter| self.pages.iter().position(|page| page.chapter == chapter);
        let chapters = tabs(CHAPTERS, page.chapter);
        sheet.bar(chapters.filter_map(|(label, chapter)| Some((label, Press::Page(start(chapter)?)))));
        let corner = format!("{} page {} of {}", hints.spell("{turn}"), self.page + 1, self.pages.len());
        sheet.text((COLUMNS - corner.chars().count()) as i32, corner, palette::DIM).row();
        if page.entries.is_empty() {
            self.add_bests(&mut sheet);
        } else {
            self.add_entries(page, &mut sheet);
        }
        let next = Press::Page(wrap_index(self.page, 1, self.pages.len()));
        sheet.pad_to(ROWS + 3).bar([("Close", Press::Close), ("Next page", next)]);
        replace_sheet(&mut self.sheet, sheet);
    }

    fn add_bests(&self, sheet: &mut Sheet<Press>) {
        let Profile { bests, wins, deepest, .. } = &self.profile;
        let row = |run: &str, score: &str, stations: &str, time: &str, seed: &str| {
            format!("{:26}{score:>9}{stations:>11}{time:>14}   {}", shortened(run, 25), shortened(seed, 30))
        };
        sheet.line(row("Run", "Score", "Stations", "Fastest win", "Seed of the score"), palette::DIM);
        let mut runs = Vec::from_iter(&bests.runs);
        runs.sort_by_key(|(_, best)| std::cmp::Reverse(best.score));
        for (kind, best) in runs.into_iter().take(MOST_BESTS) {
            let time = best.fastest_win_ticks.map(clock).unwrap_or_default();
            let words = row(kind, &grouped(best.score), &best.stations.to_string(), &time, &best.seed);
            sheet.line(words, palette::TEXT);
        }
        if bests.runs.is_empty() {
            sheet.line("No run has ended with a score yet.", palette::TEXT);
        }
        sheet.pad_to(MOST_BESTS + 4);
        sheet.line(format!("Campaigns won: {wins}. Deepest endless station: {deepest}."), palette::TEXT);
        sheet.line("Won with", palette::TEXT);
        for (conduct, place) in Conduct::ALL.into_iter().zip(0..) {
            let is_won = bests.conducts.contains(conduct.name());
            let (mark, colour) = if is_won { ('●', palette::GREEN) } else { ('○', palette::DIM) };
            sheet.text(11 + 17 * place, format!("{mark} {}", conduct_words(conduct).0), colour);
        }
        sheet.row();
        for unlock in Unlock::ALL {
            if self.profile.has(unlock) {
                sheet.line(format!("● You can choose {}.", unlock.choice()), palette::GREEN);
            } else {
                sheet.line(format!("○ {}", self.profile.way_to(unlock)), palette::DIM);
            }
        }
    }

    fn has(&self, entry: Discovery) -> bool {
        self.profile.codex.has(entry, &self.rules)
    }

    fn add_entries(&self, page: &Page, sheet: &mut Sheet<Press>) {
        for entries in page.entries.chunks(ENTRIES_A_ROW) {
            let label = |entry| format!("{:ENTRY_COLUMNS$}", shortened(&self.label(entry), ENTRY_COLUMNS));
            sheet.bar(entries.iter().map(|&entry| (label(entry), Press::Entry(entry))));
        }
        sheet.row();
        match sheet.actions.get(self.sheet.content.selected) {
            Some(&Press::Entry(entry)) if self.has(entry) => self.describe(entry, sheet),
            Some(Press::Entry(_)) => _ = sheet.line("You have not met this yet.", palette::DIM),
            _ => {
                let pages = self.pages.iter().filter(|other| other.chapter == page.chapter);
                let all = Vec::from_iter(pages.flat_map(|page| &page.entries));
                let met = all.iter().filter(|&&&entry| self.has(entry)).count();
                let key = if matches!(all[0], Discovery::Seen(_)) {
                    " ● marks those that you have worn."
                } else {
                    ""
                };
                sheet.line(format!("You have met {met} of {}.{key}", all.len()), palette::TEXT);
            }
        }
    }

    fn label(&self, entry: Discovery) -> String {
        let rules = &self.rules;
        match entry {
            _ if !self.has(entry) => "·".to_owned(),
            Discovery::Seen(kind) | Discovery::Worn(kind) => {
                format!("{} {}", if self.has(Discovery::Worn(kind)) { '●' } else { '○' }, rules[kind].name)
            }
            Discovery::Card(card) => rules[card].name.to_string(),
            Discovery::Firmware(routine) => routine.name(rules).to_string(),
        }
    }

    fn describe(&self, entry: Discovery, sheet: &mut Sheet<Press>) {
        let rules = &self.rules;
        match entry {
            Discovery::Seen(kind) | Discovery::Worn(kind) => self.describe_body(kind, sheet),
            Discovery::Card(card) => {
                sheet.line(shortened(&rules[card].name, 16), palette::CYAN);
                suit_cell(sheet, card, rules).paragraph(
                    &full_description(card, rules),
                    COLUMNS,
                    palette::TEXT,
                );
            }
            Discovery::Firmware(routine) => {
                let words = routine_words(routine, rules).unwrap_or_default();
                sheet.line(&**routine.name(rules), palette::CYAN).paragraph(&words, COLUMNS, palette::TEXT);
            }
        }
    }

    fn describe_body(&self, kind: DroidKind, sheet: &mut Sheet<Press>) {
        let (rules, rig) = (&self.rules, Rig::new(kind, 0, &self.rules));
        let spec = &rules[kind];
        let stay = rig
            .stay_ticks(rules)
            .map(|ticks| format!(" · class {} · lasts {}", spec.class, time_left(ticks)));
        let figures = format!("chassis {} · firewall {}", rig.chassis, rig.output.firewall);
        sheet.line(format!("{}{} · {figures}", spec.name, stay.unwrap_or_default()), palette::CYAN);
        sheet.paragraph(note_on(Kind::Droid(kind), rules).unwrap_or_default(), COLUMNS, palette::TEXT);
        if let Some(action) = &spec.action {
            sheet.paragraph(
                &format!("{}: {}", action.name, action_words(action, rules)),
                COLUMNS,
                palette::TEXT,
            );
        }
    }
}
