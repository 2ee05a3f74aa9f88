//! A player who has fallen watches through the eyes of one who stands.

use super::Stage;
use super::lines::{fill, say};
use super::teletype::Tone;
use crate::render::naming::player_name;
use crate::sim::{Id, SeatState, View};

impl Stage {
    /// The seat whose view to observe next: the owner's while they stand, then the one being watched, then the next.
    pub fn eyes(&self) -> u8 {
        let standing =
            [self.owner, self.view.id].into_iter().find(|&id| self.standing().any(|other| other == id));
        standing.map_or_else(|| self.next_eyes(), |id| id.0 as u8)
    }

    /// The next seat that the owner may watch, going round. It is their own if they stand, or if nobody does.
    pub fn next_eyes(&self) -> u8 {
        let next = self.standing().min_by_key(|&id| (id != self.owner, id <= self.view.id, id));
        next.unwrap_or(self.owner).0 as u8
    }

    /// Changes to another seat's view of the same tick, so that it shows while time is frozen.
    pub fn look_through(&mut self, view: View) {
        if view.id == self.view.id {
            return;
        }
        if view.id != self.owner {
            let line = self.narrator.line(say!(Plain, "watching", player = player_name(view.id)), &view);
            self.teletype.send(line);
        }
        // These were felt or heard in the other body.
        (self.flashes, self.captions, self.jolt_ms, self.last_victim, self.last_duel) = Default::default();
        self.view = view;
    }

    fn standing(&self) -> impl Iterator<Item = Id> + '_ {
        self.view.seats().filter(|seat| seat.state == SeatState::Standing).map(|seat| seat.id)
    }
}
