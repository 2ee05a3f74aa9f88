//! Tools for finding bugs: comparing two replays, and making one smaller.

pub mod coverage;
pub mod diff;
pub mod shrink;
