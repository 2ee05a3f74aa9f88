//! In co-op, a player who has fallen watches the view of one who is still standing.

use super::Story;
use super::lines::{fill, say};
use super::naming::player_name;
use super::teletype::Tone;
use crate::sim::{Id, SeatState, View};

impl Story {
    /// The seat whose view to show next: the owner's if they stand, else the one being watched, else the next.
    pub fn watched_seat(&self) -> u8 {
        let is_standing = |id: Id| self.status().any(|other| other == id);
        let seat = [self.owner, self.view.id].into_iter().find(|&id| is_standing(id));
        seat.map_or_else(|| self.next_watched_seat(), |id| id.0 as u8)
    }

    /// The next seat that the owner may watch, going round. It is their own if they stand, or if nobody does.
    pub fn next_watched_seat(&self) -> u8 {
        let next = self.status().min_by_key(|&id| (id != self.owner, id <= self.view.id, id));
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
        // These belong to the player who was being watched until now.
        self.flashes.clear();
        self.captions.clear();
        self.transition_ms = 0;
        self.last_victim = None;
        self.last_duel = None;
        self.last_refusal = None;
        self.view = view;
    }

    fn status(&self) -> impl Iterator<Item = Id> + '_ {
        self.view.seats().filter(|seat| seat.state == SeatState::Standing).map(|seat| seat.id)
    }
}
