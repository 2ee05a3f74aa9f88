//! Things bolted to the deck: `fixtures.ron`.

use serde::{Deserialize, Serialize};

use super::units::{Centimetres, Name, Percent, Seconds, Sound, Span};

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
    /// What it gives, if it is a pickup.
    #[serde(default)]
    pub boon: Option<Boon>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Boon {
    /// So many hits do only this share of their damage.
    Plating {
        hits: u8,
        damage_pct: Percent,
    },
    Rapid {
        for_s: Seconds,
        reload_pct: Percent,
    },
    /// The chassis and every module.
    FullRepair,
    Repair {
        points: u16,
    },
    Haste {
        for_s: Seconds,
        speed_pct: Percent,
    },
}

/// What a fixture holds at the start.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stock {
    pub count: Span<u16>,
    pub odds: Vec<(Find, u16)>,
    #[serde(default)]
    pub locked: bool,
    /// A lock with pins is jammed: no key fits it, and it must be picked.
    #[serde(default)]
    pub pins: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Find {
    Cell,
    Card,
    Module,
    Scrap,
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
    /// The container of the jammed vault encounter.
    Safe,
    /// It holds the data that an objective may ask for.
    Archive,
    /// Where players arrive at a station, and warp on from.
    Pad,
    Lift,
    Duct,
    Debris,
    Barricade,
    /// One tile of nanites.
    Growth,
    Pickup,
}

impl FixtureRole {
    pub(super) const ALL: [Self; 15] = [
        Self::Terminal,
        Self::Core,
        Self::Decoration,
        Self::Container,
        Self::Treasure,
        Self::Lamp,
        Self::Safe,
        Self::Archive,
        Self::Pad,
        Self::Lift,
        Self::Duct,
        Self::Debris,
        Self::Barricade,
        Self::Growth,
        Self::Pickup,
    ];

    pub fn blocks(self) -> bool {
        self.can_be_hurt() && !matches!(self, Self::Lamp | Self::Growth)
    }

    pub fn can_be_hurt(self) -> bool {
        !self.is_way() && self != Self::Pickup
    }

    /// Whether it leads off the deck.
    pub fn is_way(self) -> bool {
        matches!(self, Self::Pad | Self::Lift | Self::Duct)
    }

    /// Whether it stands in a path on purpose, to be cleared or broken.
    pub fn is_barrier(self) -> bool {
        matches!(self, Self::Debris | Self::Barricade)
    }

    pub fn is_container(self) -> bool {
        matches!(self, Self::Container | Self::Treasure | Self::Safe)
    }

    pub fn is_machine(self) -> bool {
        matches!(self, Self::Terminal | Self::Core | Self::Archive)
    }

    /// Whether optics see it in the dark.
    pub fn glows(self) -> bool {
        self.is_machine() || !self.can_be_hurt() || self == Self::Growth
    }
}

/// An explosion. Its attack falls evenly to nothing at its radius.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blast {
    pub attack: u16,
    pub radius_cm: Centimetres,
}
