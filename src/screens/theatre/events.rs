//! When each kind of typed event happens in a replay, and the sheet that picks a kind for the timeline.

use std::collections::BTreeMap;

use crate::render::{Sheet, palette};
use crate::sim::{EventName, Sim};

const KINDS_A_ROW: usize = 4;
/// In characters.
const LABEL_COLUMNS: usize = 24;

/// It holds all that happened, whether or not a player perceived it.
#[derive(Default)]
pub struct EventIndex(BTreeMap<EventName, Occurrences>);

#[derive(Default)]
struct Occurrences {
    count: u64,
    /// In order, each once.
    ticks: Vec<u32>,
}

impl EventIndex {
    /// Call it at the start and after every tick.
    pub fn note(&mut self, sim: &Sim) {
        for event in sim.events() {
            let Occurrences { count, ticks } = self.0.entry(event.name()).or_default();
            *count += 1;
            if ticks.last() != Some(&sim.tick()) {
                ticks.push(sim.tick());
            }
        }
    }

    fn ticks(&self, kind: EventName) -> &[u32] {
        self.0.get(&kind).map_or(&[], |occurrences| &occurrences.ticks)
    }

    pub fn after(&self, kind: EventName, tick: u32) -> Option<u32> {
        let ticks = self.ticks(kind);
        ticks.get(ticks.partition_point(|&other| other <= tick)).copied()
    }

    pub fn before(&self, kind: EventName, tick: u32) -> Option<u32> {
        let ticks = self.ticks(kind);
        ticks[..ticks.partition_point(|&other| other < tick)].last().copied()
    }

    /// Its ticks, less each that follows another within `gap_ticks`. A long run has more than a timeline has pixels.
    pub fn thinned(&self, kind: EventName, gap_ticks: u32) -> Vec<u32> {
        let first = self.ticks(kind).first().copied();
        std::iter::successors(first, |&tick| self.after(kind, tick + gap_ticks)).collect()
    }

    /// A button for each kind that has happened, and one for none. `selected` is the one that the cursor is on.
    pub fn chooser(&self, selected: Option<EventName>) -> Sheet<Option<EventName>> {
        let mut sheet = Sheet::new("EVENTS", palette::CYAN);
        sheet
            .line("The timeline shows the kind that you pick, and steps from one to the next.", palette::DIM);
        sheet.row().menu([("The usual marks", None)]).row();
        let mut kinds = Vec::from_iter(&self.0);
        kinds.sort_by_key(|(kind, _)| kind.name());
        for row in kinds.chunks(KINDS_A_ROW) {
            sheet.bar(row.iter().map(|&(&kind, Occurrences { count, .. })| {
                let count_columns = LABEL_COLUMNS.saturating_sub(kind.name().len() + 1);
                (format!("{} {count:>count_columns$}", kind.name()), Some(kind))
            }));
        }
        sheet.content.selected = sheet.actions.iter().position(|&kind| kind == selected).unwrap_or(0);
        sheet
    }
}
