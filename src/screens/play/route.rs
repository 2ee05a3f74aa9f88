//! Opens the star map and a stop's sheet, and keeps them in step with the pointer and the run.

use super::{Open, Play, Topic};
use crate::screens::input::context::InputContext;
use crate::screens::sheets::{self, Action, MapChoice};
use crate::sim::{Command, Happening, View};

impl Play {
    /// Whether the open sheet is one of these two, and has more to offer after this command.
    pub(super) fn stays_at_the_pad(&self, command: Command) -> bool {
        matches!(self.open, Some(Open::Sheet(Topic::StarMap(_) | Topic::Stop, _)))
            && matches!(command, Command::Deal(_) | Command::Equip(_))
    }

    pub(super) fn open_star_map(&mut self, choice: MapChoice, context: &InputContext<'_>) {
        let Some(sheet) = sheets::star_map(choice, &self.story.view) else { return };
        let Some(Open::Sheet(Topic::StarMap(shown), _)) = &mut self.open else {
            return self.show(Open::Sheet(Topic::StarMap(choice), sheet));
        };
        *shown = choice;
        // Pressing a station that a route leads to goes on to the button that sets the course.
        let sets_course =
            sheet.actions.iter().position(|action| matches!(action, Action::Order(Command::Route(_))));
        let next = sets_course.filter(|_| choice.is_for_its_course(&self.story.view));
        self.refresh(sheet, context);
        if let (Some(next), Some(Open::Sheet(_, sheet))) = (next, &mut self.open) {
            sheet.content.selected = next;
        }
    }

    /// The map describes whichever station's button is selected.
    pub(super) fn describe_selected_station(&mut self, context: &InputContext<'_>) {
        let Some(Open::Sheet(Topic::StarMap(shown), sheet)) = &mut self.open else { return };
        let pointed_at = match sheet.actions[sheet.content.selected] {
            Action::StarMap(choice) => choice.pointed_at,
            _ => None,
        };
        if std::mem::replace(&mut shown.pointed_at, pointed_at) != pointed_at
            && let Some(sheet) = sheets::star_map(*shown, &self.story.view)
        {
            self.refresh(sheet, context);
        }
    }

    pub(super) fn open_stop(&mut self, context: &InputContext<'_>) {
        let Some(sheet) = sheets::stop(self.marked_card, &self.story.view) else { return };
        if self.is_showing(Topic::Stop) {
            self.refresh(sheet, context)
        } else {
            self.show(Open::Sheet(Topic::Stop, sheet))
        }
    }

    /// `view` is of the tick that has just been played.
    pub(super) fn follow_route(&mut self, view: &View, context: &InputContext<'_>) {
        let is_just_set = view.events.iter().any(|event| matches!(event.what, Happening::CourseSet { .. }));
        if is_just_set {
            self.marked_card = None;
        }
        match self.open {
            None | Some(Open::Sheet(Topic::StarMap(_), _)) if is_just_set && view.duel.is_none() => {
                self.open = None;
                if let Some(sheet) = sheets::stop(None, view) {
                    self.show(Open::Sheet(Topic::Stop, sheet));
                }
            }
            Some(Open::Sheet(Topic::StarMap(choice), _)) => {
                if let Some(sheet) = sheets::star_map(choice, view) {
                    self.refresh(sheet, context);
                }
            }
            Some(Open::Sheet(Topic::Stop, _)) => match sheets::stop(self.marked_card, view) {
                Some(sheet) => self.refresh(sheet, context),
                None => self.open = None,
            },
            _ => {}
        }
    }
}
