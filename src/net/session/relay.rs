//! The host's part in a session: it passes the joiners' talk on, and decides who has dropped and when.
//!
//! It passes on no turn that it has not kept. So nobody has more of a dropped player's turns than the host,
//! which hands them round until everyone has the same.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::HOST_SEAT;
use crate::net::lockstep::{Lockstep, Talk};
use crate::net::wire::{Beat, GOODBYE_COPIES, Hub, Message, Seating};

const LINGER_LIMIT: Duration = Duration::from_secs(3);

pub struct Relay {
    hub: Hub,
    /// The seats that are not known to have left the lobby.
    unstarted: BTreeSet<u8>,
    /// A seat, and a dropped seat whose final tail it has.
    noted: BTreeSet<(u8, u8)>,
    /// The frames that the host played, and when it stopped.
    closed: Option<(i32, Instant)>,
    beat: Beat,
}

impl Relay {
    pub fn new(mut hub: Hub) -> Self {
        hub.close_doors();
        let unstarted = (0..hub.guests()).map(seat_of).collect();
        Self { hub, unstarted, noted: BTreeSet::new(), closed: None, beat: Beat::default() }
    }

    pub fn pump(&mut self, lockstep: &mut Lockstep) {
        for (guest, message) in self.hub.receive() {
            self.hear(seat_of(guest), message, lockstep);
        }
        for guest in 0..self.hub.guests() {
            if self.hub.is_silent(guest) && lockstep.is_live(seat_of(guest)) {
                lockstep.drop_seat(seat_of(guest));
                self.send(seat_of(guest), &Message::Dropped);
            }
        }
        for (seat, talk) in lockstep.speak() {
            if lockstep.is_live(seat) {
                self.send(seat, &Message::Talk { peer: HOST_SEAT, talk });
            }
        }
        if self.beat.is_due() {
            self.announce(lockstep);
        }
    }

    pub fn close(&mut self, played_frames: i32, lockstep: &Lockstep) {
        self.closed = Some((played_frames, Instant::now()));
        (0..GOODBYE_COPIES).for_each(|_| self.announce(lockstep));
    }

    pub fn is_lingering(&self, lockstep: &Lockstep) -> bool {
        self.closed.is_some_and(|(_, closed_at)| closed_at.elapsed() < LINGER_LIMIT)
            && (0..lockstep.seating().players).any(|seat| lockstep.is_live(seat))
    }

    fn hear(&mut self, seat: u8, message: Message, lockstep: &mut Lockstep) {
        if !lockstep.is_live(seat) {
            return self.send(seat, &Message::Dropped);
        }
        match message {
            Message::Talk { peer: HOST_SEAT, talk } => {
                self.unstarted.remove(&seat);
                lockstep.hear(seat, talk);
            }
            Message::Talk { peer, talk } if peer != seat && lockstep.is_live(peer) => {
                let is_refused =
                    matches!(&talk, Talk::Inputs { inputs, .. } if !lockstep.overhear(seat, inputs));
                if !is_refused {
                    self.send(peer, &Message::Talk { peer: seat, talk });
                }
            }
            Message::Noted { seat: dropped } => _ = self.noted.insert((seat, dropped)),
            Message::Goodbye => lockstep.drop_seat(seat),
            _ => {}
        }
    }

    /// Tells each joiner whatever it may not yet know.
    fn announce(&mut self, lockstep: &Lockstep) {
        let seating = lockstep.seating();
        for listener in (0..seating.players).filter(|&seat| lockstep.is_live(seat)) {
            if self.unstarted.contains(&listener) {
                self.send(listener, &Message::Start(Seating { seat: listener, ..seating }));
            }
            for seat in (0..seating.players).filter(|&seat| seat != listener) {
                let is_final = seat != HOST_SEAT && !lockstep.is_live(seat);
                if (is_final || self.closed.is_some()) && !self.noted.contains(&(listener, seat)) {
                    self.send(listener, &Message::Tail { seat, inputs: lockstep.tail(seat), is_final });
                }
            }
            if let Some((frames, _)) = self.closed {
                self.send(listener, &Message::Closed { frames });
            }
        }
    }

    fn send(&mut self, seat: u8, message: &Message) {
        self.hub.send(usize::from(seat) - 1, message);
    }
}

fn seat_of(guest: usize) -> u8 {
    guest as u8 + 1
}
