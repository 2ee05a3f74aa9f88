//! A turn: what one player sends for one network frame.

use serde::{Deserialize, Serialize};

use crate::replay::{pack_input, unpack_input};
use crate::sim::Input;

pub const TURN_BYTES: usize = 28;
const LENGTH_AT: usize = size_of::<u32>();
const INPUT_AT: usize = LENGTH_AT + 1;

/// A checksum, the length of a packed input, and that input. Any bytes are a turn, and zeroes are an idle one.
///
/// The checksum travels here because ggrs compares only the states that it saves, and in lockstep it saves none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn([u8; TURN_BYTES]);

impl Turn {
    /// `checksum` is of the world in which `input` was chosen.
    pub fn new(input: Option<Input>, checksum: u32) -> Self {
        let (mut bytes, packed) = ([0; TURN_BYTES], input.map(pack_input).unwrap_or_default());
        bytes[..LENGTH_AT].copy_from_slice(&checksum.to_le_bytes());
        bytes[LENGTH_AT] = packed.len() as u8;
        bytes[INPUT_AT..][..packed.len()].copy_from_slice(&packed);
        Self(bytes)
    }

    pub fn checksum(&self) -> u32 {
        u32::from_le_bytes(*self.0.first_chunk().expect("a turn starts with its checksum"))
    }

    /// `None` for an idle turn. Bytes that are not a valid input count as idle too, on every peer alike.
    pub fn input(&self) -> Option<Input> {
        unpack_input(self.0[INPUT_AT..].get(..self.0[LENGTH_AT].into())?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::spelling::largest_commands;
    use crate::sim::{Axis, Bearing, Gait};

    #[test]
    fn idleness_and_the_largest_inputs_come_back() {
        let busy = largest_commands().map(|command| Input {
            forward: Axis::new(1),
            strafe: Axis::new(-3),
            turn: Axis::new(2),
            gait: Gait::Sprint,
            fire: Some(Bearing::new(511)),
            command: Some(command),
        });
        for input in busy.map(Some).chain([None, Some(Input::default())]) {
            let turn = Turn::new(input, 0xdead_beef);
            assert_eq!((turn.input(), turn.checksum()), (input, 0xdead_beef));
        }
        assert_eq!([Turn::default().input(), Turn([0xff; TURN_BYTES]).input()], [None, None]);
    }
}
