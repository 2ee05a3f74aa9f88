//! Replays: the set-up of a run plus its inputs, and never any of its state.
//!
//! Files come from strangers, so reading one either gives a [`Replay`] within the limits or says why not.

mod author;
mod circumstances;
mod clip;
mod expect;
pub mod forms;
mod limits;
mod model;
mod play;
mod recipe;
mod record;
#[cfg(test)]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod tests;
mod time;
mod tools;
mod track;

pub use author::Author;
pub use expect::{Check, Condition, Expectation, Gap, Probe, Vocabulary};
pub use forms::binary::chunks;
pub use forms::binary::input_code::{pack_input, unpack_input};
pub use forms::fault::ReadError;
pub use forms::files::read_whole;
pub use forms::wrappers::Wrapper;
pub use forms::{page, picture, text};
pub use limits::{MAX_EXPECTATIONS, MAX_FILE_BYTES, MAX_TEXT_BYTES, MAX_TICKS, MAX_UNPACKED_BYTES};
pub use model::{Bookmark, Replay};
pub use play::budget::Budget;
pub use play::checkup::Checkup;
pub use play::keyframes::{Keyframe, Keyframes};
pub use play::playback::{Desync, PlayError, PlayOptions, Playback};
pub use play::verify::{Status, Verdict, unfinished};
pub use recipe::Recipe;
pub use record::black_box::BlackBox;
pub use record::live::{Destination, LiveRecording};
pub use record::recorder::Recorder;
pub use record::resumption::Resumption;
pub use record::saving::SavedMoment;
pub use time::{clock, parse_time};
pub use tools::coverage::{Category, Coverage, note_content_of};
pub use tools::diff;
pub use tools::shrink::{Effort, ShrinkError, Symptom, shrink, without_figures};

pub use crate::crash::{catch_crash, catch_crash_quietly};
