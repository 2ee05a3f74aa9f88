//! The components that entities are made of.

mod body;
mod chart;
mod mind;
mod pilot;
mod props;
mod rig;

pub use body::{Body, Id, Intent, Kind, Trigger};
pub use chart::{Chart, Charted};
pub use mind::{Activity, Mind, Route, Task, Threat};
pub use pilot::{Lock, Pilot};
pub use props::{Fixture, Shot, Wreck};
pub use rig::{Module, Rig};
