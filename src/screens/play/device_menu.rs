//! Opens the menu of hacked machines, and keeps it in step with its selection and with the world.

use super::{Open, Play, Topic};
use crate::screens::sheets::{self, Action};
use crate::sim::{Command, Happening, Id, Usable, View};

impl Play {
    /// The device that the open menu describes, and that is marked on the deck.
    pub(super) fn chosen_device(&self) -> Option<Id> {
        if let Some(Open::Sheet(Topic::Devices(id), _)) = self.open { Some(id) } else { None }
    }

    /// It opens on `wanted`, or else on the device that was last set off. With none to command, nothing opens.
    pub(super) fn open_devices(&mut self, wanted: Option<Id>) {
        if let Some(menu) = menu(&self.story.view, wanted.or(self.last_device)) {
            self.show(menu);
        }
    }

    /// Makes an open menu anew, for the device that is selected now.
    pub(super) fn refresh_devices(&mut self) {
        let Some(Open::Sheet(Topic::Devices(described), old)) = &self.open else { return };
        // Close and More are counted from the end, since devices come and go above them.
        let (wanted, from_the_end) = match old.actions[old.content.selected] {
            Action::Actuate(id) => (id, None),
            _ => (*described, Some(old.actions.len() - old.content.selected)),
        };
        self.open = menu(&self.story.view, Some(wanted));
        if let (Some(Open::Sheet(_, fresh)), Some(from_the_end)) = (&mut self.open, from_the_end) {
            let first_button = fresh.actions.iter().position(|action| *action == Action::Close);
            fresh.content.selected =
                fresh.actions.len().saturating_sub(from_the_end).max(first_button.unwrap_or(0));
        }
    }

    /// The menu shows a device that is not ready, so no tick is spent on a refusal.
    pub(super) fn actuate(&mut self, id: Id) {
        if self.story.view.remote(id).is_some_and(|remote| remote.ready_in_ticks == 0) {
            self.controls.order(Command::Actuate(id));
            self.last_device = Some(id);
            self.open = None;
        }
    }
}

fn menu(view: &View, wanted: Option<Id>) -> Option<Open> {
    let sheet = sheets::devices(view, wanted)?;
    let Action::Actuate(id) = sheet.actions[sheet.content.selected] else { return None };
    Some(Open::Sheet(Topic::Devices(id), sheet))
}

/// A device of the terminal that this player has just hacked, by hand or with a card. Another player's hack opens nothing.
pub(super) fn newly_commanded(before: &View, view: &View) -> Option<Id> {
    let terminal = view.events.iter().find(|event| event.what == Happening::TerminalHacked)?.subject;
    let is_by_hand = before.chore.is_some_and(|chore| chore.target == Usable::Terminal(terminal));
    let is_by_card = view
        .events
        .iter()
        .any(|event| event.subject == view.id && matches!(event.what, Happening::Deployed { .. }));
    let wire = view.wires.iter().find(|wire| wire.trigger == terminal && !wire.is_cut)?;
    (is_by_hand || is_by_card).then_some(wire.device)
}
