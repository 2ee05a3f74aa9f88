//! A scenario draws its own deck, and says how all on it starts. docs/scenarios.md is the manual.
//!
//! Its [`Script`] is kept as words, and means something only against the rules that it is played under.
//! So a new kind of line is a row in `kinds.rs` and a function, and no file format changes.

mod deck_lines;
mod drawing;
mod droid_lines;
mod fixture_lines;
mod kinds;
mod player_lines;
mod route_lines;
mod script;
mod stage;
mod station_lines;
mod values;

pub use self::drawing::draw;
pub use self::script::{Mistake, Script, ScriptLine};
pub(super) use self::stage::start;
