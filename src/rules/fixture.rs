//! Things bolted to the deck: `fixtures.ron`.

use serde::{Deserialize, Serialize};

use super::units::{Centimetres, Name, Sound, Span};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FixtureSpec {
    pub id: Name,
    pub name: Name,
    /// Its character in the map's text form.
    pub glyph: char,
    pub role: FixtureRole,
    /// How often a generator picks it, against the others of its role.
    pub odds: u16,
    pub integrity: u16,
    pub defence: u16,
    pub radius_cm: Centimetres,
    /// What it sounds like for as long as it stands.
    #[serde(default)]
    pub sound: Option<Sound>,
    /// What happens when it is destroyed.
    #[serde(default)]
    pub blast: Option<Blast>,
    #[serde(default)]
    pub stock: Option<Stock>,
}

/// What a fixture holds at the start.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stock {
    pub count: Span<u16>,
    pub odds: Vec<(Find, u16)>,
    #[serde(default)]
    pub locked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Find {
    Cell,
    Card,
    Module,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FixtureRole {
    Terminal,
    Core,
    Decoration,
    Container,
    /// A container that stands only in vaults.
    Treasure,
    /// Overhead: it blocks nothing, and only a blast or a shot locked on it can hit it.
    Lamp,
}

impl FixtureRole {
    pub fn blocks(self) -> bool {
        self != Self::Lamp
    }

    pub fn is_container(self) -> bool {
        matches!(self, Self::Container | Self::Treasure)
    }

    pub fn is_machine(self) -> bool {
        matches!(self, Self::Terminal | Self::Core)
    }
}

/// An explosion. Its attack falls evenly to nothing at its radius.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blast {
    pub attack: u16,
    pub radius_cm: Centimetres,
}
