//! Playing a replay back: a tick at a time, from a keyframe, or to its end to verify it.

pub mod budget;
pub(super) mod checkup;
pub mod keyframes;
pub mod playback;
pub mod verify;
mod watch;
