//! A joiner's part in a session.
//!
//! It plays a turn of its own only once the host has it. Otherwise a joiner that dropped could have
//! recorded ticks that nobody else played.

use super::HOST_SEAT;
use crate::net::NetError;
use crate::net::lockstep::Lockstep;
use crate::net::wire::{Message, Uplink};

pub struct Joiner {
    uplink: Uplink,
    /// The host has this peer's turns for this many frames.
    confirmed_frames: i32,
    /// The frames that the host played, once it has stopped.
    closed_frames: Option<i32>,
    is_dropped: bool,
    has_left: bool,
}

impl Joiner {
    pub fn new(uplink: Uplink) -> Self {
        Self { uplink, confirmed_frames: 0, closed_frames: None, is_dropped: false, has_left: false }
    }

    pub fn pump(&mut self, lockstep: &mut Lockstep) {
        if self.has_left {
            return;
        }
        for message in self.uplink.receive() {
            self.hear(message, lockstep);
        }
        for (peer, talk) in lockstep.speak() {
            self.uplink.send(&Message::Talk { peer, talk });
        }
    }

    pub fn is_confirmed(&self, frame: i32) -> bool {
        frame < self.confirmed_frames.max(self.closed_frames.unwrap_or(0))
    }

    /// Why `frame`, which has not arrived, never will.
    pub fn trouble(&self, frame: i32) -> Option<NetError> {
        match self.closed_frames {
            Some(frames) if frame >= frames => Some(NetError::HostLeft),
            _ if self.is_dropped => Some(NetError::Dropped),
            _ => self.uplink.trouble(),
        }
    }

    /// It need not linger: the host has every turn that it played, and hands them round.
    pub fn leave(&mut self) {
        self.has_left = true;
        self.uplink.say_goodbye();
    }

    fn hear(&mut self, message: Message, lockstep: &mut Lockstep) {
        match message {
            Message::Talk { peer, talk } => {
                if let Some(ack_frame) = talk.ack_frame().filter(|_| peer == HOST_SEAT) {
                    self.confirmed_frames = self.confirmed_frames.max(ack_frame.saturating_add(1));
                }
                lockstep.hear(peer, talk);
            }
            Message::Tail { seat, inputs, is_final } => {
                if lockstep.overhear(seat, &inputs) && is_final {
                    lockstep.drop_seat(seat);
                }
                if is_final && !lockstep.is_live(seat) {
                    self.uplink.send(&Message::Noted { seat });
                }
            }
            Message::Closed { frames } => self.closed_frames = Some(frames),
            Message::Dropped => self.is_dropped = true,
            _ => {}
        }
    }
}
