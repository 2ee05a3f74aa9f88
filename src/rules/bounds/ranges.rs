//! The ranges that several fields share, each with its reason.
//!
//! They keep the game from overflowing, dividing by zero or running without end. They say nothing of balance.

use super::Range;
use crate::rules::{MAX_CLASS, MAX_DECK_EDGE, MAX_DECKS};

/// For a figure that is safe at every value of its 16 bits.
pub const ANY: Range = 0..=u16::MAX;
/// For a figure that is held in 8 bits, and is safe at every value of them.
pub const BYTE: Range = 0..=255;
/// The game divides by it.
pub const DIVISOR: Range = 1..=u16::MAX;
/// So much a second, which is multiplied in 32 bits.
pub const RATE: Range = 0..=10_000;

/// In percent: a chance, or a share of a whole.
pub const SHARE: Range = 0..=100;
/// In percent: a factor, which may make a figure larger.
pub const SCALE: Range = 0..=1000;

/// In centimetres: most lengths.
pub const DISTANCE: Range = 0..=10_000;
/// In centimetres: a short length, since every tile within it is visited.
pub const REACH: Range = 0..=1000;
/// In centimetres: how far a module or a fixture is heard.
pub const EARSHOT: Range = 0..=20_000;

/// In centimetres. A body fits through a door, and is too wide for its centre to cross a wall's face in a tick.
pub const BODY_RADIUS: Range = 22..=45;
/// In centimetres a second. Any faster, and the smallest body's centre could cross a wall's face in a tick.
pub const DRIVE_SPEED: Range = 0..=600;
/// In centimetres a second. A dash is made in short steps, and must end some day.
pub const DASH_SPEED: Range = 100..=2000;
/// In centimetres: how far an action reaches. Every tile within it may be visited.
pub const ACTION_REACH: Range = 1..=3000;
/// In percent: it scales a host's clock, which nothing may stop.
pub const CLOCK_PACE: Range = 10..=1000;
/// A rung of the ladder. The bare core's is 0.
pub const CLASS: Range = 0..=MAX_CLASS as u16;
/// In degrees a second.
pub const TURN_RATE: Range = 0..=3600;
/// In degrees, to either side of a direction.
pub const HALF_TURN: Range = 0..=180;

/// It is doubled or summed in 16 bits.
pub const INTEGRITY: Range = 1..=30_000;
/// In kilograms, which are doubled or summed in 16 bits.
pub const MASS: Range = 0..=30_000;
/// In kilowatts. The draws of a full chassis are summed in 16 bits.
pub const POWER_DRAW: Range = 0..=5000;

/// In tiles.
pub const DECK_EDGE: Range = 24..=MAX_DECK_EDGE;
/// In steps: a short walk, since every tile within it is visited.
pub const WALK: Range = 1..=30;
/// How many decks a station has.
pub const DECKS: Range = 1..=MAX_DECKS;
/// The tiles of floor for each fixture of a kind. The least keeps a deck from being filled with them.
pub const FLOOR_PER_THING: Range = 10..=u16::MAX;
/// The tiles of floor for each exit lift. The least keeps them few.
pub const FLOOR_PER_EXIT: Range = 300..=u16::MAX;

/// How many entries a list has. Some lists are counted through in 8 bits.
pub const LIST: Range = 0..=250;
/// As [`LIST`], for one that the game picks from.
pub const NON_EMPTY_LIST: Range = 1..=250;
/// How many things a card does. Its face has room for no more.
pub const CLAUSES: Range = 0..=3;
