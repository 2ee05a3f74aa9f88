//! Title, play and replay screens: state machines over plain input events, which need no window.

mod app;
mod browser;
mod card;
mod controls;
mod dialog;
mod events;
mod hand;
mod help;
mod home;
mod map;
mod modal;
mod outfitting;
mod pace;
mod play;
mod profile;
mod reel;
mod rival;
mod sheets;
#[cfg(test)]
mod tests;
mod theatre;
mod title;

pub use app::{App, Launch};
pub use card::card_file;
pub use events::{Button, Key, Request, UiEvent};
pub use home::{Home, daily_seed};
pub use reel::Reel;
pub use theatre::Theatre;
