//! Title, play and replay screens: state machines over plain input events, which need no window.

mod app;
mod home;
mod input;
mod menus;
mod pace;
mod platform;
mod play;
mod sheets;
#[cfg(test)]
#[allow(clippy::disallowed_methods)]
mod tests;
mod theatre;
mod title;
mod widgets;

pub use app::{App, Launch};
pub use home::profile::Profile;
pub use home::ron_file::RonFile;
pub use home::settings::Settings;
pub use home::{Home, daily_seed, destination};
pub use input::events::{Button, Request, Stick, UiEvent};
#[cfg(feature = "web")]
pub use platform::{Checker, Tab};
pub use platform::{Encoding, Platform, Venue};
