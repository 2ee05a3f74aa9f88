//! The components that entities are made of.

mod body;
mod boons;
mod cards;
mod chart;
mod company;
mod duel;
mod firmware;
mod mind;
mod module;
mod output;
mod pilot;
mod props;
mod rig;
mod threat;

pub use body::{Body, Hazard, Id, Intent, Kind, Trigger};
pub use boons::Boons;
pub use cards::{Cards, Hand};
pub use chart::{Chart, Charted, Known};
pub use company::{Ping, SeatState, Vote};
pub use duel::{Board, Duel, Exchange, Firewall, Phase, Played, Verdict};
pub use firmware::Firmware;
pub use mind::{Activity, Loyalty, Mind, Route, Task};
pub use module::Module;
pub use output::{Output, Senses};
pub use pilot::{Chore, Coherence, Job, Lock, Phantom, Pilot, Strain, Vantage};
pub use props::{Contents, Fixture, Item, Shot, Wreck};
pub use rig::Rig;
pub use threat::{Exposure, Giveaway, Threat};
