//! Keeps who is in the world in step with who is in the session.

use super::Advance;
use crate::net::lockstep::Frame;
use crate::sim::{Command, Input, MAX_PLAYERS};

pub struct Roster {
    /// For each seat of the run, which may have more than the session.
    aboard: Vec<bool>,
}

impl Roster {
    pub fn new(aboard: Vec<bool>) -> Self {
        Self { aboard }
    }

    /// A coming or a going takes a tick, even if nobody acts.
    pub fn resolve(&mut self, frame: &Frame) -> Advance {
        let order = |command| Some(Input { command: Some(command), ..Input::default() });
        // Those two are the roster's to give.
        let is_allowed = |input: &Input| !matches!(input.command, Some(Command::Depart | Command::Return));
        let (mut inputs, mut acting) = (Vec::new(), [false; MAX_PLAYERS as usize]);
        for (seat, is_aboard) in self.aboard.iter_mut().enumerate() {
            let turn = frame.get(seat).copied().flatten();
            inputs.push(match (std::mem::replace(is_aboard, turn.is_some()), turn) {
                (true, Some(turn)) => turn.input().filter(is_allowed).inspect(|_| acting[seat] = true),
                (true, None) => order(Command::Depart),
                (false, Some(_)) => order(Command::Return),
                (false, None) => None,
            });
        }
        if inputs.iter().all(Option::is_none) {
            return Advance::Frozen;
        }
        Advance::Tick { inputs: inputs.into_iter().map(Option::unwrap_or_default).collect(), acting }
    }
}
