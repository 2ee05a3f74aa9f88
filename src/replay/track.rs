//! A run's inputs, kept as the changes between ticks.

use super::limits::{MAX_INPUT_CHANGES, MAX_TICKS};
use crate::sim::{Input, MAX_PLAYERS};

/// The inputs of every tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Track {
    players: u8,
    ticks: u32,
    /// In the order of their ticks, then of their players. Before the first, every input is the default.
    changes: Vec<Change>,
    last: SeatInputs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Change {
    tick: u32,
    player: u8,
    input: Input,
}

/// An input for each seat, taken or not.
pub(super) type SeatInputs = [Input; MAX_PLAYERS as usize];

/// A place in a track. It stays valid while the track grows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cursor {
    /// Ticks already read.
    pub tick: u32,
    next_change: usize,
    held: SeatInputs,
}

impl Track {
    pub fn new(players: u8) -> Self {
        Self { players, ticks: 0, changes: Vec::new(), last: SeatInputs::default() }
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub fn changes(&self) -> usize {
        self.changes.len()
    }

    /// The memory that a copy takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.changes[..])
    }

    pub fn stretches(&self) -> Vec<Stretch> {
        let (mut stretches, mut cursor) = (Vec::new(), Cursor::default());
        while let Some(inputs) = cursor.next(self) {
            Stretch::extend(&mut stretches, inputs);
        }
        stretches
    }

    /// Adds a stretch from a file. The error is the limit that it passes.
    pub fn push_within_limits(&mut self, stretch: &Stretch) -> Result<(), &'static str> {
        if stretch.ticks > MAX_TICKS - self.ticks {
            return Err("24 game hours");
        }
        self.push_stretch(stretch);
        if self.changes.len() > MAX_INPUT_CHANGES { Err("4 million changes of input") } else { Ok(()) }
    }

    pub fn push_stretch(&mut self, stretch: &Stretch) {
        if stretch.ticks > 0 {
            self.push(&stretch.inputs, 1);
        }
        if stretch.ticks > 1 {
            self.push(&stretch.held(), stretch.ticks - 1);
        }
    }

    /// Adds `ticks` ticks, all with these inputs.
    pub fn push(&mut self, inputs: &[Input], ticks: u32) {
        for ((&input, last), player) in inputs.iter().zip(&mut self.last).zip(0..self.players) {
            if *last != input {
                *last = input;
                self.changes.push(Change { tick: self.ticks, player, input });
            }
        }
        self.ticks += ticks;
    }
}

impl Cursor {
    /// The inputs of the tick that was last read.
    pub fn inputs(&self) -> &SeatInputs {
        &self.held
    }

    /// The next tick's inputs.
    pub fn next(&mut self, track: &Track) -> Option<&[Input]> {
        if self.tick == track.ticks {
            return None;
        }
        while let Some(change) = track.changes.get(self.next_change).filter(|change| change.tick == self.tick)
        {
            self.held[usize::from(change.player)] = change.input;
            self.next_change += 1;
        }
        self.tick += 1;
        Some(&self.held[..track.players.into()])
    }
}

/// Inputs that are held for some ticks. A command in them lasts for the first tick only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stretch {
    pub inputs: SeatInputs,
    pub ticks: u32,
}

impl Stretch {
    /// Adds one tick to a list of stretches.
    pub fn extend(stretches: &mut Vec<Self>, inputs: &[Input]) {
        let inputs: SeatInputs =
            std::array::from_fn(|player| inputs.get(player).copied().unwrap_or_default());
        match stretches.last_mut() {
            Some(last) if last.held() == inputs => last.ticks += 1,
            _ => stretches.push(Self { inputs, ticks: 1 }),
        }
    }

    /// The inputs of every tick but the first.
    pub fn held(&self) -> SeatInputs {
        self.inputs.map(|input| Input { command: None, ..input })
    }
}
