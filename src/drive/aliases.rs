//! A phantom's own id would give it away, so the program gets one that it has not seen on this deck.

use std::collections::BTreeSet;

use crate::sim::{Command, Id, MAX_PLAYERS, View};

#[derive(Clone, Default)]
pub struct Aliases {
    place: Option<(u16, u8)>,
    /// Every id that an answer has given to a contact on this deck.
    shown: BTreeSet<Id>,
    latest: Option<Alias>,
}

#[derive(Clone, Copy)]
struct Alias {
    phantom: Id,
    shown: Id,
}

impl Aliases {
    /// Call it with the view of each answer, before the answer is made.
    pub fn update(&mut self, view: &View) {
        if self.place != view.place() {
            *self = Self { place: view.place(), ..Self::default() };
        }
        let real = || view.contacts.iter().filter(|contact| !contact.id.is_phantom());
        self.shown.extend(real().map(|contact| contact.id));
        // A real thing that comes into sight takes its id back.
        self.latest.take_if(|alias| view.contact(alias.shown).is_some());
        let Some(phantom) = view.contacts.iter().find(|contact| contact.id.is_phantom()) else { return };
        if self.latest.is_some_and(|alias| alias.phantom == phantom.id) {
            return;
        }
        // A deck's things are numbered row by row, so a likely id is near that of a thing in a nearby row.
        let neighbour = real().min_by_key(|contact| (contact.body.pos.y - phantom.body.pos.y).abs());
        let mut shown = Id(neighbour.map_or(0, |contact| contact.id.0).max(MAX_PLAYERS.into()));
        while !self.shown.insert(shown) {
            shown.0 += 1;
        }
        self.latest = Some(Alias { phantom: phantom.id, shown });
    }

    pub fn was_shown(&self, id: Id, view: &View) -> bool {
        self.place == view.place() && self.shown.contains(&id)
    }

    pub fn shown(&self, id: Id) -> Id {
        self.latest.filter(|alias| alias.phantom == id).map_or(id, |alias| alias.shown)
    }

    /// The command as the program knows it.
    pub fn disguised(&self, command: Command) -> Command {
        with_target(command, |id| self.shown(id))
    }

    /// The program's command as the simulation knows it.
    pub fn undisguised(&self, command: Command) -> Command {
        with_target(command, |id| {
            self.latest.filter(|alias| alias.shown == id).map_or(id, |alias| alias.phantom)
        })
    }
}

fn with_target(command: Command, rename: impl Fn(Id) -> Id) -> Command {
    match command {
        Command::Attack(id) => Command::Attack(rename(id)),
        Command::Hack(id) => Command::Hack(rename(id)),
        other => other,
    }
}
