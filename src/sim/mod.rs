//! The simulation: a legion world in fixed ticks.
//!
//! [`Sim::step`] is the only way to change a world, and its result depends on nothing but the
//! world and the inputs. `tick.rs` lists the steps of a tick in order. Each feature's folder holds its
//! state, its steps, its part of the projection and its tests.

// What every feature stands on.
mod blame;
mod decks;
mod ending;
mod event;
mod input;
mod outbox;
mod progress;
mod reach;
mod refusal;
mod setup;
mod space;
pub mod spelling;
mod things;

// The features. A feature's functions call only those of the groups above it.
mod rigs;
mod score;

mod fields;

mod eruptions;

mod firmware;
mod movement;
mod pickups;
mod senses;

mod cargo;
mod crew;

mod alert;
mod encounters;
mod fixtures;
mod hosts;

mod coherence;
mod duel;
mod wiring;

mod company;
mod guardians;
mod voyage;

mod escape;

mod combat;
mod tutorial;

mod cards;
mod charge;
mod chores;
mod ladder;
mod tech;

mod actions;

mod perks;

// What joins the features into a run.
mod checksum;
mod commands;
mod invariants;
mod projection;
mod rehearsal;
mod report;
mod scenario;
mod snapshot;
mod start;
#[cfg(test)]
pub mod tests;
mod tick;
mod view;
mod world;

pub use alert::AlertCause;
pub use blame::{Blame, Side};
pub use cards::{Cards, Hand, Job, duel_deck, job_price};
pub use cargo::Item;
pub use checksum::Checkpoint;
pub use chores::{Chore, ChoreKind};
pub use coherence::Strain;
pub use company::{Ping, SeatState};
pub use crew::{Activity, Exposure, Giveaway};
pub use duel::{Board, DuelResult, Exchange, Factor, Fatigue, Firewall, Odds, Phase, Played, Position};
pub use event::{Event, Happening, HostExit, LockEnd, Opener};
pub use firmware::{Firmware, Loadout, Routine};
pub use guardians::Fight;
pub use input::{Axis, Bearing, Command, Gait, Input};
pub use progress::{Outcome, Stats};
pub use projection::WorldPart;
pub use reach::Usable;
pub use refusal::{Attempt, Refusal};
#[cfg(test)]
pub use report::tests as report_tests;
pub use report::{EventName, Reading, Shape, centimetres};
pub use rigs::{FRONT_ARC, Module, Rig, Senses};
pub use scenario::{Script, ScriptLine};
pub use score::{Conduct, Score, Term};
pub use senses::{Chart, Charted, Known};
pub use setup::{Difficulty, MAX_PLAYERS, Mode, Setup, SetupError};
pub use snapshot::Snapshot;
pub use space::{Footprint, Patch, Square};
pub use things::{Body, Hazard, Id, Kind, LastChance};
pub use view::EscapeView;
pub use view::{
    Allegiance, Contact, DuelView, Heard, Remote, Scenery, Sight, Spot, Stay, Teammate, Trail, View, Warning,
};
pub use voyage::route::{Itinerary, Layover, Payment, Prize, Route, Site};
pub use voyage::{HANGAR, Offers, Passage, Station, VoyageStatus};
pub use wiring::Wire;
pub use world::Sim;

// What steps take as arguments.
use decks::LiveDeck;
use outbox::{Events, Outbox, Queues};
use progress::Progress;
use projection::Sink;
use space::{Figure, Space};
use things::{Pilot, Things};
