//! Recording a run: in memory, to a file while it is played, and onwards from an earlier replay.

mod audit;
pub(super) mod black_box;
mod inheritance;
#[allow(clippy::disallowed_types, reason = "paths")]
pub mod live;
pub mod recorder;
pub mod resumption;
pub mod saving;
