//! Pieces of firmware, traits, skills and starting equipment: `firmware.ron`, which explains each figure.

use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::perk::Perk;
use super::units::{Centimetres, Name, Percent, Seconds};

rule_types! {
    #[derive(Copy, PartialEq, Eq, Hash)]
    pub enum Skill {
        Gunnery,
        Hacking,
        Stealth,
        Tinkering,
    }
}

impl Skill {
    pub const ALL: [Self; 4] = [Self::Gunnery, Self::Hacking, Self::Stealth, Self::Tinkering];
}

rule_types! {
    pub struct FirmwareRules {
        traits: Vec<TraitSpec> [LIST],
        // The screen and the keys have room for no more.
        traits_each: u8 [0..=8],
        // The screen and the keys have room for no more.
        levels_per_trait: u8 [0..=30],
        // The screen and the keys have room for no more.
        most_chosen_level: u8 [0..=100],
        // The screen and the keys have room for no more.
        most_level: u8 [0..=100],
        points_per_level: u16 [DIVISOR],
        favoured_pct: Percent [SCALE],
        // It is multiplied in 32 bits.
        practice: [u16; 4] [0..=1000],
        stealth_practice_cm: Centimetres [DISTANCE],
        attack_pct: Percent [SCALE],
        firewall: u8 [BYTE],
        stealth_pct: Percent [SCALE],
        tinkering_pct: Percent [SCALE],
        kit: Vec<Name> [LIST],
        /// Those that a run can find.
        #[serde(default)]
        pieces: Vec<FirmwareSpec> [LIST],
    }

    pub struct TraitSpec {
        id: Name,
        name: Name,
        /// In the order of [`Skill::ALL`].
        levels: [u8; 4] [BYTE],
        favours: Skill,
        #[serde(default)]
        perk: Option<Perk>,
        #[serde(default)]
        rest_s: Option<Seconds> [DIVISOR],
    }

    pub struct FirmwareSpec {
        id: Name,
        name: Name,
        perk: Perk,
        /// After it takes effect, it does nothing for so long.
        #[serde(default)]
        rest_s: Option<Seconds> [DIVISOR],
    }
}
