//! The built program, run as people and scripts run it.

#![allow(
    clippy::disallowed_macros,
    clippy::disallowed_methods,
    clippy::disallowed_types,
    clippy::float_arithmetic
)]

mod bad_link;
mod bots;
mod commands;
mod coop;
mod drive;
mod edition_choice;
mod editions;
mod exploring;
mod faults;
mod frames;
mod golden;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(all(feature = "sdl", target_os = "linux"))]
mod mishaps;
mod mods;
mod pages;
mod pinned;
mod process;
mod recording_again;
mod sandbox;
mod scenarios;
mod searching;
#[cfg(target_os = "linux")]
mod signals;
#[cfg(target_os = "linux")]
mod sources;
mod summaries;
mod tools;
#[cfg(all(feature = "sdl", target_os = "linux"))]
mod window;
