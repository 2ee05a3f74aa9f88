//! The simulation: a legion world in fixed ticks.
//!
//! [`Sim::step`] is the only way to change a world, and its result depends on nothing but the
//! world and the inputs. Legion's query order depends on history, so no system may depend on it:
//! a system either works on one entity at a time, or queues its effects to be applied in [`Id`] order.

mod checksum;
mod event;
mod input;
mod invariants;
mod loot;
mod parts;
mod populate;
mod progress;
mod queues;
mod reach;
mod report;
mod scene;
mod setup;
mod snapshot;
mod space;
mod systems;
#[cfg(test)]
pub mod tests;
mod things;
mod tick;
mod view;
mod world;

pub use checksum::{Checkpoint, WorldPart};
pub use event::{Event, Happening, LockEnd, Parting, Refusal};
pub use input::{Axis, Bearing, Command, Gait, Input};
pub use parts::{
    Activity, Board, Body, Cards, Chart, Charted, Exchange, Exposure, Firewall, Giveaway, Hand, Id, Item,
    Kind, Known, Module, Phase, Played, Rig, Senses, Strain, Verdict,
};
pub use progress::{Concern, Outcome, Stats};
pub use reach::Usable;
pub use setup::{Difficulty, MAX_PLAYERS, Mode, Setup, SetupError};
pub use space::Square;
pub use view::{Allegiance, Contact, DuelView, Heard, Scenery, View};
pub use world::Sim;
