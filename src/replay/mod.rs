//! Replays: the set-up of a run plus its inputs, and never any of its state.
//!
//! Files come from strangers, so reading one either gives a [`Replay`] within the limits or says why not.

mod chunks;
mod disk;
mod expect;
mod file;
mod limits;
mod live;
mod model;
mod playback;
mod recorder;
mod stored;
#[cfg(test)]
mod tests;
mod time;
mod track;
mod verify;

pub use disk::{Overwrite, check_writable, write_whole};
pub use expect::Expectation;
pub use file::ReadError;
pub use limits::{MAX_EXPECTATIONS, MAX_TEXT_BYTES, MAX_TICKS};
pub use live::{Destination, LiveRecording};
pub use model::Replay;
pub use playback::{Desync, PlayError, PlayOptions, Playback};
pub use recorder::Recorder;
pub use time::{clock, parse_time};
pub use verify::{Status, Verdict, catch_crash};
