//! Things bolted to the deck: `fixtures.ron`.

use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::field::Spill;
use super::machine::{Device, Sensor};
use super::units::{Centimetres, Name, Percent, Seconds, Sound, Span, Weighted};

rule_types! {
    pub struct FixtureSpec {
        id: Name,
        name: Name,
        /// Its character in the map's text form.
        glyph: char,
        role: FixtureRole,
        /// How often a generator picks it, against the others of its role.
        odds: u16 [ANY],
        integrity: u16 [INTEGRITY],
        defence: u16 [ANY],
        radius_cm: Centimetres [BODY_RADIUS],
        /// What it sounds like for as long as it stands.
        #[serde(default)]
        sound: Option<Sound> [EARSHOT],
        /// What happens when it is destroyed.
        #[serde(default)]
        blast: Option<Blast>,
        #[serde(default)]
        stock: Option<Stock>,
        /// What it gives, if it is a pickup.
        #[serde(default)]
        boon: Option<Boon>,
        /// What it lets loose when it is destroyed.
        #[serde(default)]
        spills: Option<Spill>,
        /// The field that feeds on it. It must be one that stands on the floor.
        #[serde(default)]
        fuel_for: Option<Name>,
        /// When it is destroyed, it sends a shock through the pools beside it.
        #[serde(default)]
        arcs: bool,
        #[serde(default)]
        trigger: Option<Sensor>,
        #[serde(default)]
        device: Option<Device>,
    }

    #[derive(Copy)]
    pub enum Boon {
        /// So many hits do only this share of their damage.
        Plating {
            hits: u8 [BYTE],
            damage_pct: Percent [SCALE],
        },
        Rapid {
            for_s: Seconds [ANY],
            reload_pct: Percent [10..=1000],
        },
        /// The chassis and every module.
        FullRepair,
        Repair {
            points: u16 [ANY],
        },
        Haste {
            for_s: Seconds [ANY],
            speed_pct: Percent [SCALE],
        },
    }

    /// What a fixture holds at the start.
    pub struct Stock {
        // The screen and the keys have room for no more.
        count: Span<u16> [0..=30],
        odds: Vec<Weighted<Find>> [LIST],
        #[serde(default)]
        locked: bool,
        /// A lock with pins is jammed: no key fits it, and it must be picked.
        #[serde(default)]
        pins: u8 [BYTE],
    }

    #[derive(Copy, PartialEq, Eq)]
    pub enum Find {
        Cell,
        Card,
        Module,
        Scrap,
    }

    #[derive(Copy, PartialEq, Eq)]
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
        /// On a wall, overhead or in the floor. Like a lamp, it blocks nothing.
        Mounted,
    }
}

impl FixtureRole {
    /// Those that all rules must have a fixture for.
    pub(super) const NEEDED: [Self; 15] = [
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
        self.can_be_hurt() && !matches!(self, Self::Lamp | Self::Growth | Self::Mounted)
    }

    pub fn can_be_hurt(self) -> bool {
        !self.leads_off_the_deck() && self != Self::Pickup
    }

    /// Whether it leads off the deck.
    pub fn leads_off_the_deck(self) -> bool {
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
        self.is_machine() || !self.can_be_hurt() || matches!(self, Self::Growth | Self::Mounted)
    }
}

rule_types! {
    /// An explosion. Its attack falls evenly to nothing at its radius.
    #[derive(Copy)]
    pub struct Blast {
        attack: u16 [ANY],
        // Every tile within it is visited.
        radius_cm: Centimetres [1..=1500],
    }
}
