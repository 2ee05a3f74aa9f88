//! The shape of a run: `campaign.ron`, which explains each figure.

use serde::{Deserialize, Serialize};

use super::decks::Generator;
use super::fixture::Find;
use super::tables::tables;
use super::units::{Centimetres, CentimetresPerSecond, Milliseconds, Name, Percent, Seconds, Span};

/// What must be done at a station before its warp pad will work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Aim {
    Drain,
    Steal,
    Destroy,
    /// Destroy or turn every droid of one deck. An aim that is ruined gives way to this.
    Clear,
    /// Drain the finale's core, which wins the run.
    Command,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Encounter {
    Debris,
    JammedVault,
    Purge,
    Nanites,
}

tables! {
    Campaign {
        stations: u8,
        offers: Span<u16>,
        opening: Vec<Name>,
        kinds: Vec<StationSpec>,
        levels: Vec<Level>,
        endless_crew_pct: Percent,
        most_crew: u16,
        target: Name,
        warp: Warp,
        escape: Escape,
        travel: Travel,
        encounters: Encounters,
    }

    StationSpec {
        id: Name,
        note: Name,
        generator: Generator,
        edge: Span<u16>,
        decks: Span<u16>,
        deck_names: [Name; 3],
        cost_kj: u16,
        crew_pct: Percent,
        aims: Vec<Aim>,
        loot: Vec<(Find, u16)>,
        finds: Span<u16>,
        #[serde(default)]
        sure_finds: Vec<Find>,
        #[serde(default)]
        arrival_kj: u16,
    }

    Level {
        most_decks: u16,
        area_per_droid: u16,
        crew: Vec<Name>,
    }

    Warp {
        area_per_kj: u16,
        kj_per_chassis: u16,
        cards: u8,
    }

    Escape {
        same_deck_s: Seconds,
        other_deck_s: Seconds,
        meltdown_attack: u16,
        meltdown_ms: Milliseconds,
    }

    Travel {
        duct_radius_cm: Centimetres,
        follow_cm: Centimetres,
        ride_ms: Milliseconds,
    }

    Encounters {
        chance_pct: Percent,
        odds: Vec<(Encounter, u16)>,
        debris_piles: u8,
        purge_wait_s: Seconds,
        purge_speed_cm_s: CentimetresPerSecond,
        purge_attack: u16,
        purge_sweeps: u8,
        nanite_spread_ms: Milliseconds,
        nanite_most: u8,
        nanite_attack: u16,
        nanite_bite_ms: Milliseconds,
    }
}

impl Aim {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Drain => "drain",
            Self::Steal => "steal",
            Self::Destroy => "destroy",
            Self::Clear => "clear",
            Self::Command => "command",
        }
    }
}

impl StationSpec {
    pub fn is_finale(&self) -> bool {
        self.aims.contains(&Aim::Command)
    }
}

impl Campaign {
    /// `level` counts from zero. Past the list, the last goes on.
    pub fn level(&self, level: u16) -> &Level {
        &self.levels[usize::from(level).min(self.levels.len() - 1)]
    }
}
