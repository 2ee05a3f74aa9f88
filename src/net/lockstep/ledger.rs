//! How far one seat's turns have come, and the latest of them.

use std::collections::VecDeque;

use super::MAX_DELAY_FRAMES;
use super::talk::{Delta, Inputs};
use super::turn::TURN_BYTES;

/// Each peer waits for the others' turns, so none can be further ahead of another than this.
const WINDOW_FRAMES: usize = 2 * MAX_DELAY_FRAMES as usize + 3;

pub struct Ledger {
    next_frame: i32,
    latest: VecDeque<Delta>,
}

impl Ledger {
    pub fn starting_at(first_frame: i32) -> Self {
        Self { next_frame: first_frame, latest: VecDeque::new() }
    }

    /// The first frame that it lacks.
    pub fn next_frame(&self) -> i32 {
        self.next_frame
    }

    pub fn is_empty(&self) -> bool {
        self.latest.is_empty()
    }

    /// Gives the part that is new, or `None` for what no honest peer sends while this one is at `current_frame`.
    ///
    /// In lockstep ggrs reads only a packet that starts right after the last frame that it has. Fed whole packets,
    /// it would take one in each round trip and discard the rest.
    pub fn enter(&mut self, inputs: &Inputs, current_frame: i32) -> Option<Inputs> {
        let known_frames = usize::try_from(self.next_frame.checked_sub(inputs.first_frame)?).ok()?;
        let fresh = inputs.deltas.get(known_frames..).unwrap_or_default();
        let next_frame = self.next_frame + fresh.len() as i32;
        if next_frame - current_frame > WINDOW_FRAMES as i32
            || fresh.iter().any(|delta| delta.len() > TURN_BYTES)
        {
            return None;
        }
        self.latest.extend(fresh.iter().cloned());
        self.latest.drain(..self.latest.len().saturating_sub(WINDOW_FRAMES));
        Some(Inputs {
            first_frame: std::mem::replace(&mut self.next_frame, next_frame),
            deltas: fresh.to_vec(),
        })
    }

    /// Enough to bring any other peer's ledger up to this one.
    pub fn tail(&self) -> Inputs {
        Inputs { first_frame: self.next_frame - self.latest.len() as i32, deltas: self.latest.clone().into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::wire::{Message, fits_a_packet};

    fn inputs(frames: std::ops::Range<i32>) -> Inputs {
        Inputs {
            first_frame: frames.start,
            deltas: frames.map(|frame| vec![frame as u8; TURN_BYTES]).collect(),
        }
    }

    #[test]
    fn only_new_frames_come_out() {
        let mut ledger = Ledger::starting_at(2);
        assert_eq!(ledger.enter(&inputs(2..4), 0), Some(inputs(2..4)));
        assert_eq!(ledger.enter(&inputs(2..7), 0), Some(inputs(4..7)));
        assert_eq!(ledger.enter(&inputs(3..5), 0), Some(inputs(7..7)));
        assert_eq!(ledger.tail(), inputs(2..7));
    }

    #[test]
    fn a_gap_a_leap_ahead_and_a_long_delta_are_refused() {
        let long = Inputs { first_frame: 2, deltas: vec![vec![1; TURN_BYTES + 1]] };
        for wrong in [inputs(3..4), inputs(2..100), inputs(i32::MIN..i32::MIN + 1), long] {
            let mut ledger = Ledger::starting_at(2);
            assert_eq!((ledger.enter(&wrong, 0), ledger.next_frame()), (None, 2));
        }
    }

    #[test]
    fn the_longest_tail_fits_a_packet() {
        let mut ledger = Ledger::starting_at(0);
        (0..200).for_each(|frame| _ = ledger.enter(&inputs(frame..frame + 1), frame).unwrap());
        assert!(fits_a_packet(&Message::Tail { seat: 3, inputs: ledger.tail(), is_final: true }));
    }
}
