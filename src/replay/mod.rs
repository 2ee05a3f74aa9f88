//! Replays: the set-up of a run plus its inputs, and never any of its state.
//!
//! Files come from strangers, so reading one either gives a [`Replay`] within the limits or says why not.

mod audit;
pub mod chunks;
pub mod diff;
mod disk;
mod expect;
mod fault;
mod file;
pub mod forms;
mod keyframes;
mod limits;
mod live;
mod model;
pub mod picture;
mod playback;
mod recorder;
mod resumption;
mod shrink;
mod spelling;
mod steps;
mod stored;
#[cfg(test)]
mod tests;
pub mod text;
mod time;
mod track;
mod verify;

pub use disk::{Overwrite, check_writable, read_whole, write_under_a_free_name, write_whole, write_with};
pub use expect::Expectation;
pub use fault::ReadError;
pub use keyframes::{Keyframe, Keyframes};
pub use limits::{MAX_EXPECTATIONS, MAX_FILE_BYTES, MAX_TEXT_BYTES, MAX_TICKS};
pub use live::{Destination, LiveRecording};
pub use model::Replay;
pub use playback::{Desync, PlayError, PlayOptions, Playback};
pub use recorder::Recorder;
pub use resumption::Resumption;
pub use shrink::{Symptom, shrink};
#[cfg(test)]
pub use spelling::{COMMANDS, largest_commands, read as read_command};
pub use steps::{pack_input, unpack_input};
pub use time::{clock, parse_time};
pub use verify::{Status, Verdict, catch_crash, catch_crash_quietly};
