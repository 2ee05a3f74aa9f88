//! The help. Its figures, fields, droids, modules and cards are read from the rules in play, so it cannot go stale.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{replace_sheet, tabs, wrap_index};
use crate::assets;
use crate::devices::{Control, Hints};
use crate::render::{Sheet, palette, shortened, wrapped};
use crate::rules::{DroidKind, Part, Rules, TICKS_PER_SECOND};
use crate::screens::input::context::{InputContext, MenuStep};
use crate::screens::input::events::UiEvent;
use crate::screens::sheets::{Action, suit_cell};
use crate::screens::widgets::dialog::{self, Reply};
use crate::sim::{Kind, Rig, Routine};
use crate::story::action_words::action_words;
use crate::story::body_words::{cover_of, cover_words, time_left};
use crate::story::card_words::full_description;
use crate::story::firmware_words::routine_words;
use crate::story::item_words::figures;
use crate::story::naming::note_on;
use crate::story::station_words::field_words;

/// Every page is this large, so that the tabs stay under the cursor.
const COLUMNS: usize = 100;
const ROWS: usize = 16;
/// Where the text beside a rule's heading starts.
const INDENT: usize = 11;

#[derive(Deserialize)]
struct Words {
    summary: Vec<(Scope, String)>,
    keys: Vec<(Scope, String, String)>,
    rules: Vec<(Scope, String, String)>,
}

/// The rules that an entry is true of.
#[derive(Clone, Copy, Deserialize)]
enum Scope {
    Any,
    Ladder,
    NoLadder,
    OpenDuels,
    FirstDuels,
    /// Some fixture is a device.
    Wired,
    Unwired,
}

impl Scope {
    fn covers(self, rules: &Rules) -> bool {
        match self {
            Self::Any => true,
            Self::Ladder => rules.tuning.ladder.is_some(),
            Self::NoLadder => rules.tuning.ladder.is_none(),
            Self::OpenDuels => rules.open_duels().is_some(),
            Self::FirstDuels => rules.open_duels().is_none(),
            Self::Wired => rules.fixture_kinds().any(|kind| rules[kind].device.is_some()),
            Self::Unwired => !Self::Wired.covers(rules),
        }
    }
}

static WORDS: LazyLock<Words> =
    LazyLock::new(|| assets::parse("help.ron", include_str!("../../../assets/help.ron")));

#[derive(Clone, Copy, PartialEq, Eq)]
enum Chapter {
    Summary,
    Rules,
    Droids,
    Modules,
    Cards,
    Firmware,
}

const CHAPTERS: [(Chapter, &str); 6] = [
    (Chapter::Summary, "Summary"),
    (Chapter::Rules, "Rules"),
    (Chapter::Droids, "Droids"),
    (Chapter::Modules, "Modules"),
    (Chapter::Cards, "Cards"),
    (Chapter::Firmware, "Firmware"),
];

#[derive(Clone, Copy)]
pub enum Press {
    Page(usize),
    Do(Action),
}

pub struct Manual {
    pub(super) sheet: Sheet<Press>,
    rules: Rules,
    /// Each page's chapter, and its number in that.
    pages: Vec<(Chapter, usize)>,
    page: usize,
}

impl Manual {
    pub fn new(rules: Rules, hints: &Hints) -> Self {
        let lengths = [
            1,
            rule_pages(&rules).len(),
            droids(&rules).count().div_ceil(droids_a_page(&rules)),
            rules.modules.len().div_ceil(ROWS),
            rules.cards.len().div_ceil(ROWS),
            Routine::all(&rules).count().div_ceil(ROWS),
        ];
        let pages = CHAPTERS
            .iter()
            .zip(lengths)
            .flat_map(|(&(chapter, _), length)| (0..length).map(move |page| (chapter, page)));
        let mut manual =
            Self { sheet: Sheet::new("", palette::CYAN), pages: pages.collect(), rules, page: 0 };
        manual.refresh(hints);
        manual.sheet.content.selected = manual.chapters();
        manual
    }

    pub(super) fn handle(&mut self, event: UiEvent, context: &InputContext<'_>) -> Option<Action> {
        self.page = match context.menu_step(event) {
            Some(MenuStep::Turn(pages)) => wrap_index(self.page, pages, self.pages.len()),
            None if context.pressed(event) == Some(Control::Help) => return Some(Action::Close),
            _ => match dialog::handle(&mut self.sheet, event, context)? {
                Reply::Chosen(Press::Page(page)) => page,
                Reply::Chosen(Press::Do(action)) => return Some(action),
                Reply::Stepped(..) | Reply::Dismissed => return Some(Action::Close),
            },
        };
        None
    }

    pub(super) fn refresh(&mut self, hints: &Hints) {
        let (chapter, number) = self.pages[self.page];
        let mut sheet = Sheet::new("HOW TO PLAY", palette::CYAN);
        let start =
            |place: usize| self.pages.iter().position(|page| page.0 == CHAPTERS[place].0).unwrap_or(0);
        let names = CHAPTERS.map(|(_, name)| name);
        let filled = tabs(names, chapter as usize).take(self.chapters());
        sheet.bar(filled.map(|(label, place)| (label, Press::Page(start(place)))));
        let corner = format!("{} page {} of {}", hints.spell("{turn}"), self.page + 1, self.pages.len());
        sheet.text((COLUMNS - corner.chars().count()) as i32, corner, palette::DIM).row();
        match chapter {
            Chapter::Summary => self.summary(&mut sheet, hints),
            Chapter::Rules => self.rules(&mut sheet, number),
            Chapter::Droids => self.droids(&mut sheet, number),
            Chapter::Modules => self.modules(&mut sheet, number),
            Chapter::Cards => self.cards(&mut sheet, number),
            Chapter::Firmware => self.firmware(&mut sheet, number),
        }
        let buttons = [
            ("Close", Press::Do(Action::Close)),
            ("Next page", Press::Page(wrap_index(self.page, 1, self.pages.len()))),
        ];
        sheet.pad_to(ROWS + 3).bar(buttons);
        replace_sheet(&mut self.sheet, sheet);
    }

    /// Rules with no firmware lack the last chapter.
    fn chapters(&self) -> usize {
        self.pages.last().map_or(0, |&(chapter, _)| chapter as usize + 1)
    }

    fn summary(&self, sheet: &mut Sheet<Press>, hints: &Hints) {
        for (_, line) in WORDS.summary.iter().filter(|entry| entry.0.covers(&self.rules)) {
            sheet.line(with_figures(line, &self.rules), palette::TEXT);
        }
        sheet.row();
        for (_, keys, purpose) in WORDS.keys.iter().filter(|entry| entry.0.covers(&self.rules)) {
            let mut keys: Vec<_> = keys.split(' ').map(|token| hints.spell(token)).collect();
            // A pad's radial menu stands for several keys.
            keys.dedup();
            let keys = keys.join(" ");
            let column = keys.chars().count().max(28) + 2;
            sheet.line(keys, palette::CYAN).text(column as i32, purpose, palette::TEXT);
        }
    }

    fn rules(&self, sheet: &mut Sheet<Press>, page: usize) {
        for (heading, words) in rule_pages(&self.rules).swap_remove(page) {
            sheet.line(heading, palette::CYAN).text(INDENT as i32, words, palette::TEXT);
        }
    }

    fn droids(&self, sheet: &mut Sheet<Press>, page: usize) {
        let rules = &self.rules;
        for kind in droids(rules).skip(page * droids_a_page(rules)).take(droids_a_page(rules)) {
            let (spec, rig) = (&rules[kind], Rig::new(kind, 0, rules));
            let (name, colour) = if spec.civilian { ("●", palette::YELLOW) } else { ("▲", palette::RED) };
            sheet.line(shortened(&format!("{name} {}", spec.name), 16), colour);
            sheet.text(17, note_on(Kind::Droid(kind), rules).unwrap_or_default(), palette::TEXT);
            let arms = rig
                .modules
                .iter()
                .map(|module| &rules[module.kind])
                .filter(|spec| matches!(spec.part, Part::Weapon(_)));
            let cover = cover_of(&rig, rules);
            let facts = [format!("chassis {}", rig.chassis), format!("firewall {}", rig.output.firewall)]
                .into_iter()
                .chain(arms.map(|spec| spec.name.to_lowercase()))
                .chain((!cover.is_empty()).then(|| format!("may go {}", cover_words(cover))));
            sheet.row().text(3, shortened(&facts.collect::<Vec<_>>().join(" · "), COLUMNS - 3), palette::DIM);
            if let Some((action, ticks)) = spec.action.as_ref().zip(rig.stay_ticks(rules)) {
                let talents = format!(
                    "class {} · lasts {} · {}: {}",
                    spec.class,
                    time_left(ticks),
                    action.name,
                    action_words(action, rules)
                );
                sheet.row().text(3, shortened(&talents, COLUMNS - 3), palette::CYAN);
            }
        }
    }

    fn modules(&self, sheet: &mut Sheet<Press>, page: usize) {
        for spec in self.rules.modules.iter().skip(page * ROWS).take(ROWS) {
            let upkeep =
                format!("{:>3} kg {:>3} kW {:>4} integrity", spec.mass_kg, spec.draw_kw, spec.integrity);
            sheet.line(shortened(&spec.name, 20), palette::CYAN).text(
                22,
                figures(&spec.part, &self.rules),
                palette::TEXT,
            );
            sheet.text(62, upkeep, palette::DIM);
        }
    }

    fn firmware(&self, sheet: &mut Sheet<Press>, page: usize) {
        let rules = &self.rules;
        for routine in Routine::all(rules).skip(page * ROWS).take(ROWS) {
            let (name, colour) = match routine {
                Routine::Trait(kind) => (format!("{} (trait)", rules[kind].name), palette::YELLOW),
                Routine::Piece(kind) => (rules[kind].name.to_string(), palette::CYAN),
            };
            let words = routine_words(routine, rules).unwrap_or_default();
            sheet.line(shortened(&name, 18), colour).text(19, shortened(&words, COLUMNS - 19), palette::TEXT);
        }
    }

    fn cards(&self, sheet: &mut Sheet<Press>, page: usize) {
        let rules = &self.rules;
        for card in rules.card_kinds().skip(page * ROWS).take(ROWS) {
            sheet.line(shortened(&rules[card].name, 16), palette::CYAN);
            suit_cell(sheet, card, rules).text(29, full_description(card, rules), palette::TEXT);
        }
    }
}

fn droids(rules: &Rules) -> impl Iterator<Item = DroidKind> {
    rules.droid_kinds().filter(|&kind| kind != rules.player_droid())
}

fn droids_a_page(rules: &Rules) -> usize {
    ROWS / if rules.tuning.ladder.is_some() { 3 } else { 2 }
}

/// Each row's heading, if it has one, and its words. No rule is split between pages.
fn rule_pages(rules: &Rules) -> Vec<Vec<(String, String)>> {
    let mut pages: Vec<Vec<_>> = Vec::new();
    let written = WORDS.rules.iter().filter(|entry| entry.0.covers(rules));
    let written = written.map(|(_, heading, text)| (heading.clone(), with_figures(text, rules)));
    let fields =
        rules.field_kinds().map(|kind| (shortened(&rules[kind].name, INDENT - 1), field_words(kind, rules)));
    for (heading, text) in written.chain(fields) {
        let headings = [heading].into_iter().chain(std::iter::repeat(String::new()));
        let rows: Vec<_> = headings.zip(wrapped(&text, COLUMNS - INDENT)).collect();
        match pages.last_mut() {
            Some(page) if page.len() + rows.len() <= ROWS => page.extend(rows),
            _ => pages.push(rows),
        }
    }
    pages
}

fn with_figures(text: &str, rules: &Rules) -> String {
    let tuning = &rules.tuning;
    let mut figures = vec![
        ("{chase_at}", tuning.threat.chase_at.to_string()),
        ("{seen_per_s}", tuning.threat.seen_per_s.to_string()),
        ("{fading_per_s}", tuning.threat.fading_per_s.to_string()),
        ("{hack_range}", (f32::from(tuning.hacking.range_cm.0) / 100.0).to_string()),
        ("{attacks_each}", tuning.hacking.attacks_each.to_string()),
        ("{cell_kj}", tuning.charge.cell_kj.to_string()),
        ("{core_kj}", tuning.charge.core_kj.to_string()),
        ("{phantoms_below}", tuning.coherence.phantoms_below.to_string()),
    ];
    if let Some(ladder) = &tuning.ladder {
        let [longest, .., shortest] =
            ladder.stay_s.map(|seconds| time_left(u32::from(seconds) * TICKS_PER_SECOND));
        figures.extend([
            ("{firewall_per_class}", ladder.firewall_per_class.to_string()),
            ("{falls_below}", ladder.falls_classes_below.to_string()),
            ("{longest_stay}", longest),
            ("{shortest_stay}", shortest),
            ("{most_recruits}", ladder.most_recruits.to_string()),
            ("{static_s}", (f32::from(ladder.static_ms.0) / 1000.0).to_string()),
        ]);
    }
    if let Some(open) = rules.open_duels() {
        figures.extend([
            ("{longest_chain}", open.longest_chain.to_string()),
            ("{mend_s}", (open.mend_ms.0 / 1000).to_string()),
            ("{least_firewall}", open.least_firewall.to_string()),
        ]);
    }
    figures.iter().fold(text.to_owned(), |text, (name, figure)| text.replace(name, figure))
}
