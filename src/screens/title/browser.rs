//! The recordings and cards in the player's folders, a page at a time, with the selected one's card.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use crate::jobs::{JobHandle, Progress, Runner};
use crate::render::{Picture, Sheet, palette, shortened};
use crate::replay::{PlayOptions, Replay, clock};
use crate::screens::home::{Home, stem_ending};
use crate::screens::sheets::Action;
use crate::share::{Card, draw_card};
use crate::sim::Outcome;
use crate::storage::{ListedFile, Storage};

const ROWS: usize = 14;
const SUMMARY_COLUMNS: usize = 54;
const SHARE_COLUMN: i32 = 57;
const CARD_COLUMN: i32 = 66;
const CARD_COLUMNS: i32 = 62;

pub struct Browser {
    /// The newest first.
    files: Arc<[PathBuf]>,
    page: usize,
    /// The page's files, or why they cannot be read.
    rows: Vec<Result<Arc<Replay>, String>>,
    /// The last card that was drawn, and whose it is. One that could not be drawn is `None`.
    card: Option<(PathBuf, Option<Picture>)>,
    /// The card that is being drawn, and whose it is.
    drawing: Option<(PathBuf, JobHandle<Option<Card>>)>,
    /// The outcome and its tick, for each file whose card has been drawn. Only playing a file tells when that was.
    decided: BTreeMap<PathBuf, (Outcome, u32)>,
}

impl Browser {
    /// The files in the player's folders that are not hidden, the newest first. A card is left out if it
    /// holds the same replay as a recording or another card.
    pub async fn list(storage: &dyn Storage, home: &Home, progress: &Progress) -> Arc<[PathBuf]> {
        let mut files = visible_files(storage, &home.recordings());
        let mut unread: Vec<_> = files.iter().map(|file| file.path.clone()).collect();
        let mut listed = BTreeSet::new();
        let fingerprint = |replay: &Replay| xxh3_128(&replay.to_bytes());
        let cards = visible_files(storage, &home.cards());
        let total = cards.len() as u32;
        for (card, done) in cards.into_iter().zip(0..) {
            progress.report(done, total).await;
            let Ok(replay) = Replay::read_from(storage, &card.path) else {
                files.push(card);
                continue;
            };
            // Only the recordings that are named for the same mode and seed are worth reading.
            let ending = stem_ending(replay.setup());
            for path in unread.extract_if(.., |path| file_name(path).contains(&ending)) {
                if let Ok(recording) = Replay::read_from(storage, &path) {
                    listed.insert(fingerprint(&recording));
                }
                progress.report(done, total).await;
            }
            if listed.insert(fingerprint(&replay)) {
                files.push(card);
            }
        }
        files.sort_by_cached_key(|file| Reverse((file.modified, file.path.clone())));
        files.into_iter().map(|file| file.path).collect()
    }

    /// Reads the files of one page.
    pub async fn at_page(
        storage: Arc<dyn Storage>,
        files: Arc<[PathBuf]>,
        page: usize,
        progress: Progress,
    ) -> Self {
        let shown = files.chunks(ROWS).nth(page).unwrap_or_default();
        let mut rows = Vec::new();
        for path in shown {
            rows.push(Replay::read_from(&*storage, path).map(Arc::new).map_err(|error| error.to_string()));
            progress.report(rows.len() as u32, shown.len() as u32).await;
        }
        Self { files, page, rows, card: None, drawing: None, decided: BTreeMap::new() }
    }

    pub fn files(&self) -> Arc<[PathBuf]> {
        Arc::clone(&self.files)
    }

    fn pages(&self) -> usize {
        self.files.len().div_ceil(ROWS).max(1)
    }

    pub fn file(&self, row: usize) -> &Path {
        &self.files[self.page * ROWS + row]
    }

    pub fn replay(&self, row: usize) -> Option<Arc<Replay>> {
        self.rows.get(row)?.clone().ok()
    }

    /// Each row has two buttons: one to watch it and one to share it.
    pub fn row_of(&self, button: usize) -> usize {
        button / 2
    }

    /// Collects a card that has been drawn, and starts on the selected row's in place of any other.
    pub fn fetch_card(&mut self, row: usize, jobs: &(dyn Runner + 'static)) {
        if let Some((path, job)) = &mut self.drawing
            && let Some(result) = job.take_result()
        {
            let card = result.ok().flatten();
            if let Some(decided) = card.as_ref().and_then(|card| card.decided) {
                self.decided.insert(path.clone(), decided);
            }
            self.card = Some((path.clone(), card.map(|card| Picture(Arc::new(card.canvas)))));
            self.drawing = None;
        }
        let Some(Ok(replay)) = self.rows.get(row) else { return };
        let selected = self.file(row).to_owned();
        if self.card.as_ref().is_some_and(|(path, _)| *path == selected) {
            self.drawing = None;
        } else if self.drawing.as_ref().is_none_or(|(path, _)| *path != selected) {
            let replay = Arc::clone(replay);
            let job = jobs.start(|progress| async move {
                draw_card(&replay, PlayOptions::default(), progress).await.ok()
            });
            self.drawing = Some((selected, job));
        }
    }

    fn why_no_card(&self, row: usize) -> String {
        match (self.rows.get(row), &self.drawing) {
            (Some(Ok(_)), Some((_, job))) => format!("Drawing the card: {}%", job.percent()),
            (Some(Ok(_)), None) if self.card.is_some() => {
                "No card: the run cannot be played, or is too much work.".to_owned()
            }
            _ => String::new(),
        }
    }

    pub fn sheet(&self, selected: usize) -> Sheet<Action> {
        let mut sheet =
            Sheet::new(format!("REPLAYS · page {} of {}", self.page + 1, self.pages()), palette::CYAN);
        let selected_row = self.row_of(selected);
        let shown = self.rows.get(selected_row).map(|row| (self.file(selected_row), row));
        for place in 0..ROWS {
            sheet.row();
            if let Some(row) = self.rows.get(place) {
                let file = self.file(place);
                let label = shortened(&summary(row, file, self.decided.get(file).copied()), SUMMARY_COLUMNS);
                sheet.button(0, format!("{label:SUMMARY_COLUMNS$}"), Action::Open(place));
                sheet.muted_button(SHARE_COLUMN, "share".to_owned(), Action::ShareRow(place), row.is_err());
            }
            match (place, shown, &self.card) {
                (0, Some((path, _)), Some((drawn, Some(card)))) if path == drawn => {
                    sheet.picture(CARD_COLUMN, CARD_COLUMNS, card.clone());
                }
                (0, ..) => {
                    sheet.text(CARD_COLUMN, self.why_no_card(selected_row), palette::DIM);
                    // An empty text keeps the sheet as wide as it will be with the card.
                    sheet.text(CARD_COLUMN + CARD_COLUMNS, "", palette::DIM);
                }
                _ => {}
            }
        }
        let remark = match shown {
            Some((_, Err(why))) => (why.clone(), palette::YELLOW),
            Some((path, Ok(_))) => (path.display().to_string(), palette::DIM),
            None => (
                "Every run is recorded here. You can also drop a replay on this window.".to_owned(),
                palette::DIM,
            ),
        };
        let circumstances = match shown {
            Some((_, Ok(replay))) => replay.circumstances().join(" · "),
            _ => String::new(),
        };
        sheet
            .line(shortened(&circumstances, 126), palette::TEXT)
            .line(shortened(&remark.0, 126), remark.1)
            .row();
        let turns = [
            ("Newer", self.page.checked_sub(1)),
            ("Older", Some(self.page + 1).filter(|&page| page < self.pages())),
        ];
        let buttons = turns.into_iter().filter_map(|(label, page)| Some((label, Action::BrowsePage(page?))));
        sheet.bar(buttons.chain([("Open from the clipboard", Action::Paste), ("Back", Action::Close)]));
        sheet.content.selected = selected.min(sheet.actions.len() - 1);
        sheet
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn visible_files(storage: &dyn Storage, folder: &Path) -> Vec<ListedFile> {
    // A folder does not exist until its first file is written.
    let mut files = storage.list(folder).unwrap_or_default();
    files.retain(|file| !file_name(&file.path).starts_with('.'));
    files
}

fn summary(row: &Result<Arc<Replay>, String>, path: &Path, decided: Option<(Outcome, u32)>) -> String {
    let Ok(replay) = row else {
        return format!("⚠ unreadable  {}", file_name(path));
    };
    let length = format!("{} long", clock(replay.ticks()));
    let (outcome, time) = match (decided, replay.recorded_outcome()) {
        _ if replay.ended_in_a_crash() => ("crash", length),
        _ if replay.opening().is_some() => ("note", length),
        (Some((outcome, tick)), _) => (outcome.name(), format!("at {}", clock(tick))),
        (None, Some(outcome @ (Outcome::Won | Outcome::Lost))) => (outcome.name(), length),
        (None, None) if replay.is_finished() => ("by hand", length),
        (None, Some(Outcome::Playing)) => ("undecided", length),
        (None, None) => ("unfinished", length),
    };
    let setup = replay.setup();
    // These come before the seed, which may be long. The selected row has a line for all of its circumstances.
    let modded = if replay.is_modded() { "modded " } else { "" };
    let branch = if replay.branch_tick().is_some() { "branch " } else { "" };
    let loadout = if setup.has_chosen_loadout() { "loadout " } else { "" };
    let kind = if replay.daily().is_some() { "daily" } else { setup.mode.name() };
    format!(
        "{outcome:10} {time:>11}  {kind:8}  {modded}{branch}{loadout}seed {}  {}",
        setup.seed,
        replay.title()
    )
}
