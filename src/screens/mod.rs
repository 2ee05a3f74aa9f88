//! Title, play and replay screens: state machines over plain input events, which need no window.

mod app;
mod controls;
mod dialog;
mod events;
mod hand;
mod help;
mod home;
mod map;
mod outfitting;
mod pace;
mod play;
mod profile;
mod sheets;
#[cfg(test)]
mod tests;
mod title;
mod watch;

pub use app::{App, Launch};
pub use events::{Button, Key, UiEvent};
pub use home::{Home, daily_seed};
pub use watch::Watch;
