//! The simulation: a legion world in fixed ticks.
//!
//! [`Sim::step`] is the only way to change a world, and its result depends on nothing but the
//! world and the inputs. Legion's query order depends on history, so no system may depend on it:
//! a system either works on one entity at a time, or queues its effects to be applied in [`Id`] order.

mod checksum;
mod event;
mod input;
mod invariants;
mod loadout;
mod loot;
mod parts;
mod populate;
mod progress;
mod projection;
mod queues;
mod reach;
mod report;
mod scene;
mod setup;
mod snapshot;
mod space;
mod start;
mod systems;
#[cfg(test)]
pub mod tests;
mod things;
mod tick;
mod view;
mod voyage;
mod world;

pub use checksum::Checkpoint;
pub use event::{Event, Happening, LockEnd, Parting, Refusal};
pub use input::{Axis, Bearing, Command, Gait, Input};
pub use loadout::Loadout;
pub use parts::{
    Activity, Board, Body, Cards, Chart, Charted, Chore, Exchange, Exposure, Firewall, Firmware, Giveaway,
    Hand, Hazard, Id, Item, Job, Kind, Known, Module, Phase, Ping, Played, Rig, SeatState, Senses, Strain,
    Verdict,
};
pub use progress::{Concern, Outcome, Stats};
pub use projection::WorldPart;
pub use reach::Usable;
pub use setup::{Difficulty, MAX_PLAYERS, Mode, Setup, SetupError};
pub use snapshot::Snapshot;
pub use space::Square;
pub use view::{Allegiance, Contact, DuelView, Heard, Mate, Scenery, Spot, View};
pub use voyage::{HANGAR, Passage, Standing};
pub use world::Sim;
