//! Takes what a run has met to the profile: entries of the codex, and tips that have been shown.

use super::{App, Screen};
use crate::audio::Blip;
use crate::sim::{Mode, Outcome};
use crate::story::Tip;

impl App {
    pub(super) fn fill_codex(&mut self) {
        let Screen::Play(play) = &mut self.screen else { return };
        let (mut found, rules) = (play.notebook.take_discoveries(), play.story.view.rules.clone());
        found.retain(|&discovery| play.sets_records() && !self.profile.codex.has(discovery, &rules));
        if !found.is_empty() {
            self.update_profile(|profile| {
                for &discovery in &found {
                    profile.discover(discovery, &rules);
                }
            });
        }
    }

    /// The tutorial has its lessons instead, and once it is finished the tips that it stands for are not shown.
    pub(super) fn offer_a_tip(&mut self) {
        let Screen::Play(play) = &mut self.screen else { return };
        let (view, shown) = (&play.story.view, &self.profile.tips_shown);
        let is_new = |tip: &Tip| !shown.contains(&tip.id);
        let tips = if play.story.setup.mode == Mode::Tutorial {
            let is_finished = view.outcome == Outcome::Won && Tip::are_true_of(&view.rules);
            Vec::from_iter(
                Tip::all().iter().filter(|tip| is_finished && tip.is_in_the_tutorial && is_new(tip)),
            )
        } else if self.settings.has_tips {
            let tip = play.notebook.show_next_tip(view.tick, is_new);
            self.blips.extend(tip.map(|_| Blip::Choose));
            Vec::from_iter(tip)
        } else {
            play.notebook.hide_tip();
            Vec::new()
        };
        if !tips.is_empty() {
            self.update_profile(|profile| profile.tips_shown.extend(tips.iter().map(|tip| tip.id.clone())));
        }
    }

    pub(super) fn reset_tips(&mut self) {
        self.update_profile(|profile| profile.tips_shown.clear());
        if let Some(menu) = &mut self.menu {
            menu.refresh(&self.settings, &self.appearance.hints);
        }
    }
}
