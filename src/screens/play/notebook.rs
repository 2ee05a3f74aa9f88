//! What a run has met that the profile may not know of: entries for the codex, and rules to explain.

use std::collections::HashSet;

use crate::rules::TICKS_PER_SECOND;
use crate::sim::View;
use crate::story::{Discovery, Lesson, Tip};

/// A tip waits its turn for this long after its subject has gone. Then it waits to be met again.
const PATIENCE_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// A tip stays for both of these, so a player who stops can read it for as long as they like.
const SHOWN_MS: u32 = 9000;
const SHOWN_TICKS: u32 = 4 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Notebook {
    met: HashSet<Discovery>,
    /// Those that have not been taken yet.
    discoveries: Vec<Discovery>,
    /// For each tip, the last tick in which it applied.
    cued_ticks: Vec<Option<u32>>,
    shown: Option<ShownTip>,
}

struct ShownTip {
    tip: &'static Tip,
    since_tick: u32,
    ms: u32,
}

impl Notebook {
    pub fn starting_with(view: &View) -> Self {
        let mut notebook = Self { cued_ticks: vec![None; Tip::all().len()], ..Self::default() };
        notebook.observe(view);
        notebook
    }

    pub fn observe(&mut self, view: &View) {
        self.discoveries.extend(Discovery::all_in(view).filter(|&discovery| self.met.insert(discovery)));
        for (tip, cued_tick) in Tip::all().iter().zip(&mut self.cued_ticks) {
            if tip.applies(view) {
                *cued_tick = Some(view.tick);
            }
        }
    }

    pub fn take_discoveries(&mut self) -> Vec<Discovery> {
        std::mem::take(&mut self.discoveries)
    }

    /// For real time in which nothing covers the tip.
    pub fn pass(&mut self, ms: u32) {
        if let Some(shown) = &mut self.shown {
            shown.ms = shown.ms.saturating_add(ms);
        }
    }

    /// Returns the tip that has just begun to show, if one has.
    pub fn show_next_tip(&mut self, tick: u32, is_new: impl Fn(&Tip) -> bool) -> Option<&'static Tip> {
        let is_cued = |cued_tick: &Option<u32>| cued_tick.is_some_and(|cued| tick <= cued + PATIENCE_TICKS);
        let mut tips = Tip::all().iter().zip(&self.cued_ticks);
        let next = tips.find(|(tip, cued_tick)| is_cued(cued_tick) && is_new(tip)).map(|(tip, _)| tip);
        // One that is waiting needs only some time to have moved, which shows that the player has read on.
        let least_ticks = if next.is_some() { 1 } else { SHOWN_TICKS };
        let stays = |shown: &ShownTip| {
            let gives_way = !shown.tip.is_urgent && next.is_some_and(|next| next.is_urgent);
            !gives_way && (shown.ms < SHOWN_MS || tick < shown.since_tick + least_ticks)
        };
        if self.shown.as_ref().is_some_and(stays) {
            return None;
        }
        self.shown = next.map(|tip| ShownTip { tip, since_tick: tick, ms: 0 });
        next
    }

    pub fn hide_tip(&mut self) {
        self.shown = None;
    }

    pub fn tip(&self) -> Option<Lesson> {
        Some(self.shown.as_ref()?.tip.as_lesson())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_urgent_tip_takes_the_place_of_a_calm_one_and_of_no_other() {
        let mut notebook = Notebook { cued_ticks: vec![Some(0); Tip::all().len()], ..Notebook::default() };
        let begun = ["doubt", "oil", "hunted", "wind_up"]
            .map(|id| notebook.show_next_tip(0, |tip| tip.id == id).is_some());
        assert_eq!(begun, [true, false, true, false]);
    }
}
