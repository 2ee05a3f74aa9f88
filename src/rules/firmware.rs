//! Traits, skills and starting equipment: `firmware.ron`, which explains each figure.

use serde::{Deserialize, Serialize};

use super::tables::tables;
use super::units::{Centimetres, Name, Percent};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Skill {
    Gunnery,
    Hacking,
    Stealth,
    Tinkering,
}

impl Skill {
    pub const ALL: [Self; 4] = [Self::Gunnery, Self::Hacking, Self::Stealth, Self::Tinkering];
}

tables! {
    FirmwareRules {
        traits: Vec<TraitSpec>,
        traits_each: u8,
        levels_per_trait: u8,
        most_chosen_level: u8,
        most_level: u8,
        points_per_level: u16,
        favoured_pct: Percent,
        practice: [u16; 4],
        stealth_practice_cm: Centimetres,
        attack_pct: Percent,
        firewall: u8,
        stealth_pct: Percent,
        tinkering_pct: Percent,
        kit: Vec<Name>,
    }

    TraitSpec {
        id: Name,
        name: Name,
        /// In the order of [`Skill::ALL`].
        levels: [u8; 4],
        favours: Skill,
    }
}
