//! Who a thing is, where it is, and what it means to do this tick.

use serde::{Deserialize, Serialize};

use crate::deck::Tile;
use crate::math::{Angle, Vec2};
use crate::rules::{Action, CardKind, DroidKind, FieldKind, FixtureKind, Rules};

/// A thing's number. On one deck, numbers rise and are never reused; player `n` has number `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(pub u32);

impl Id {
    /// Stands for the deck itself, and sorts last.
    pub(crate) const NOBODY: Self = Self(u32::MAX);

    /// Every id that a player can have.
    pub(crate) fn seats() -> impl Iterator<Item = Self> {
        (0..crate::sim::MAX_PLAYERS).map(|seat| Self(seat.into()))
    }

    pub(crate) fn is_player(self) -> bool {
        self.0 < u32::from(crate::sim::MAX_PLAYERS)
    }
}

/// What a thing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    Droid(DroidKind),
    /// Of this kind of droid, or else a heap of dropped parts.
    Wreck(Option<DroidKind>),
    Fixture(FixtureKind),
    Structure(Tile),
    /// A card that has been thrown.
    Card(CardKind),
    Hazard(Hazard),
    Field(FieldKind),
    Wire,
}

/// Something that strikes a whole deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Hazard {
    Purge,
    Meltdown,
}

impl Kind {
    /// The ids of those kinds that the rules do not name.
    pub const OTHER_IDS: [&str; 12] = [
        "wreck",
        "parts",
        "void",
        "floor",
        "wall",
        "hull",
        "window",
        "door",
        "locked_door",
        "purge",
        "meltdown",
        "wire",
    ];

    /// Its name in JSON.
    pub fn id(self, rules: &Rules) -> &str {
        match self {
            Self::Droid(kind) => &rules[kind].id,
            Self::Fixture(kind) => &rules[kind].id,
            Self::Card(kind) => &rules[kind].id,
            Self::Field(kind) => &rules[kind].id,
            Self::Wire => "wire",
            Self::Wreck(Some(_)) => "wreck",
            Self::Wreck(None) => "parts",
            Self::Structure(Tile::Void) => "void",
            Self::Structure(Tile::Floor) => "floor",
            Self::Structure(Tile::Wall) => "wall",
            Self::Structure(Tile::Hull) => "hull",
            Self::Structure(Tile::Window) => "window",
            Self::Structure(Tile::Door) => "door",
            Self::Structure(Tile::LockedDoor) => "locked_door",
            Self::Hazard(Hazard::Purge) => "purge",
            Self::Hazard(Hazard::Meltdown) => "meltdown",
        }
    }

    pub fn action(self, rules: &Rules) -> Option<&Action> {
        if let Self::Droid(kind) = self { rules[kind].action.as_ref() } else { None }
    }

    /// A droid's rung of the ladder, and zero for anything else.
    pub fn class(self, rules: &Rules) -> u8 {
        if let Self::Droid(kind) = self { rules[kind].class } else { 0 }
    }

    /// Whether a thing of this kind can be the target of an attack.
    pub fn can_be_hurt(self, rules: &Rules) -> bool {
        match self {
            Self::Droid(_) => true,
            Self::Fixture(kind) => rules[kind].role.can_be_hurt(),
            _ => false,
        }
    }
}

/// Where a thing is, and where it was a tick ago.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub pos: Vec2,
    pub heading: Angle,
    pub last_pos: Vec2,
    pub last_heading: Angle,
}

impl Body {
    pub fn at_rest(pos: Vec2, heading: Angle) -> Self {
        Self { pos, heading, last_pos: pos, last_heading: heading }
    }

    /// In tiles a tick.
    pub fn velocity(&self) -> Vec2 {
        self.pos - self.last_pos
    }

    pub fn is_moving(&self) -> bool {
        self.pos != self.last_pos
    }

    /// The direction of `point`, clockwise from this body's front.
    pub fn bearing_of(&self, point: Vec2) -> Angle {
        (point - self.pos).angle() - self.heading
    }
}

/// Written afresh each tick by a player's input or a droid's mind, so both obey the same physics.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    /// On the map's axes, as a share of full speed.
    pub travel: Vec2,
    /// In the units of [`Angle`]. The drive turns as much of it as it can.
    pub turn: i32,
    pub trigger: Option<Trigger>,
    pub stride: Stride,
}

/// How much time an intent stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stride {
    #[default]
    Tick,
    Long,
    /// It is between two long strides.
    Rest,
}

impl Stride {
    pub const LONG_TICKS: u8 = 5;

    pub fn ticks(self) -> u8 {
        match self {
            Self::Tick => 1,
            Self::Long => Self::LONG_TICKS,
            Self::Rest => 0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Trigger {
    Towards(Angle),
    /// Smart aim: it holds fire unless part of this thing is exposed.
    At(Id),
}
