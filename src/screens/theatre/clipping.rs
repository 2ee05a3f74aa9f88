//! Marking the start and the end of a clip, with one button.

use std::ops::Range;

use super::Theatre;
use crate::devices::{Hints, Key};
use crate::render::{Sheet, palette};
use crate::replay::{Replay, clock};
use crate::screens::sheets::Action;
use crate::sim::Outcome;

pub(super) enum Clipping {
    None,
    StartedAt(u32),
    Marked(Range<u32>),
}

impl Clipping {
    pub fn marked(&self) -> Option<Range<u32>> {
        if let Self::Marked(clip) = self { Some(clip.clone()) } else { None }
    }

    /// What the timeline shows with the playhead at `tick`. The end may be marked before the start.
    pub fn span(&self, tick: u32) -> Option<Range<u32>> {
        match *self {
            Self::StartedAt(start) => Some(start.min(tick)..start.max(tick)),
            _ => self.marked(),
        }
    }

    /// What the button would do.
    pub fn label(&self) -> &'static str {
        match self {
            Self::None => "clip",
            Self::StartedAt(_) => "end clip",
            Self::Marked(_) => "unclip",
        }
    }
}

impl Theatre {
    pub(in crate::screens) fn replay_with_clip(&self) -> Replay {
        Replay::clone(&self.replay).with_clip(self.clipping.marked())
    }

    /// The first press marks the start, the second the end, and the third clears both.
    pub(super) fn mark_clip(&mut self) -> Option<Action> {
        let tick = self.playhead.tick().min(self.playhead.last_tick());
        self.clipping = match (&self.clipping, self.clipping.span(tick)) {
            (Clipping::None, _) => Clipping::StartedAt(tick),
            (Clipping::StartedAt(_), Some(clip)) if !clip.is_empty() => Clipping::Marked(clip),
            _ => Clipping::None,
        };
        self.clipping.marked()?;
        self.playhead.is_playing = false;
        Some(Action::Share)
    }

    pub(super) fn clip_remark(&self) -> Option<String> {
        let Clipping::StartedAt(start) = self.clipping else { return None };
        Some(format!("A clip starts at {}. Go to its end, and mark that", clock(start)))
    }

    pub(super) fn clip_sheet(&self, hints: &Hints) -> Sheet<Action> {
        let mut sheet = Sheet::new("THE CLIP ENDS HERE", palette::CYAN);
        let (share, take_over) =
            (self.label("Share it", Key::C, hints), self.label("Play on from here", Key::T, hints));
        let can_go_on = self.playhead.viewer.story.view.outcome == Outcome::Playing;
        let buttons = [
            Some(("Watch it again", Action::WatchReplay)),
            Some(("Watch on", Action::Continue)),
            Some((&share, Action::Share)),
            (can_go_on && self.is_alone() && !self.is_for_touch).then_some((&take_over, Action::TakeOver)),
            Some(("Stay here", Action::Close)),
        ];
        sheet.menu(buttons.into_iter().flatten());
        sheet
    }
}
