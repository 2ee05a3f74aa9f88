//! Stowaway's simulation and its replays.
//!
//! A run is an edition of the rules, a [`Setup`] and one [`Input`] for each player in each tick. The same
//! three always give the same world, on any machine, so they are all that a [`Replay`] holds. A new run is
//! of the [`NEWEST_EDITION`], unless [`Sim::with_edition`] or [`Recorder::with_edition`] starts it.
//!
//! ```
//! use stowaway::{Axis, Input, PlayOptions, Recorder, Replay, Setup, Status};
//!
//! let mut recorder = Recorder::new(&Setup::new("7"), "A short walk")?;
//! let mut input = Input::default();
//! input.forward = Axis::new(4);
//! for _ in 0..90 {
//!     recorder.step(&[input]);
//! }
//!
//! let bytes = recorder.replay().to_bytes();
//! let verdict = Replay::from_bytes(&bytes)?.verify(PlayOptions::default())?;
//! assert_eq!((verdict.status, verdict.hash), (Status::Ok, recorder.sim().hash()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every item in these pages stays in all later versions. Those that are hidden from them may not.

// Without a window, much of what serves it is left unused.
#![cfg_attr(not(feature = "sdl"), allow(dead_code, unused_imports))]

// The deterministic core, which the lints in clippy.toml hold to integers, fixed order and no I/O.
mod bot;
mod deck;
mod math;
mod rules;
mod sim;
mod work;

// The outer modules, each exempt from what it needs.
mod assets;
#[allow(clippy::disallowed_types, clippy::float_arithmetic)]
mod audio;
#[allow(clippy::disallowed_methods, clippy::disallowed_types, clippy::float_arithmetic)]
mod cli;
mod crash;
mod devices;
mod drive;
mod explore;
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod export;
mod jobs;
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod net;
#[allow(clippy::disallowed_types, clippy::float_arithmetic)]
mod noise;
#[allow(clippy::disallowed_types, clippy::float_arithmetic)]
mod render;
mod replay;
#[allow(clippy::disallowed_types, clippy::float_arithmetic)]
mod screens;
#[allow(clippy::disallowed_types, clippy::float_arithmetic)]
mod share;
#[cfg(feature = "sdl")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod shell;
#[allow(clippy::disallowed_types)]
mod storage;
#[allow(clippy::disallowed_types, clippy::float_arithmetic)]
mod story;
mod viewer;
#[cfg(all(feature = "web", target_family = "wasm"))]
#[allow(clippy::disallowed_types, clippy::float_arithmetic)]
mod web;

#[doc(hidden)]
#[allow(clippy::disallowed_types)]
pub mod internals;

#[cfg(test)]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod pinned;
#[cfg(test)]
mod properties;

#[doc(hidden)]
pub use cli::run as run_program;
pub use deck::Generator;
pub use replay::{Desync, PlayError, PlayOptions, ReadError, Recorder, Replay, Status, Verdict};
pub use rules::NEWEST_EDITION;
pub use sim::{
    Axis, Bearing, Command, Difficulty, Gait, Id, Input, Loadout, Mode, Outcome, Setup, SetupError, Sim,
    Stats, WorldPart,
};
