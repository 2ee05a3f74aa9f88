//! The shape of a run: `campaign.ron`, which explains each figure.

use super::MAX_DROIDS;
use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::collapse::Collapse;
use super::decks::Generator;
use super::fixture::Find;
use super::ladder::Security;
use super::units::{Centimetres, CentimetresPerSecond, Milliseconds, Name, Percent, Seconds, Span, Weighted};

rule_types! {
    /// What must be done at a station before its warp pad will work.
    #[derive(Copy, PartialEq, Eq, Hash)]
    pub enum Aim {
        Drain,
        Steal,
        Destroy,
        /// Destroy or turn every droid of one deck. An aim that can no longer be met is replaced by this.
        Clear,
        /// Drain the finale's core, which wins the run.
        Command,
    }

    #[derive(Copy, PartialEq, Eq, Hash)]
    pub enum Encounter {
        Debris,
        JammedVault,
        Purge,
        Nanites,
    }

    pub struct Campaign {
        stations: u8 [2..=255],
        // The screen and the keys have room for no more.
        offers: Span<u16> [1..=8],
        opening: Vec<Name> [NON_EMPTY_LIST],
        kinds: Vec<StationSpec> [NON_EMPTY_LIST],
        levels: Vec<Level> [NON_EMPTY_LIST],
        endless_crew_pct: Percent [SCALE],
        most_crew: u16 [0..=MAX_DROIDS],
        target: Name,
        warp: Warp,
        escape: Escape,
        travel: Travel,
        encounters: Encounters,
    }

    pub struct StationSpec {
        id: Name,
        note: Name,
        generator: Generator,
        edge: Span<u16> [DECK_EDGE],
        decks: Span<u16> [DECKS],
        deck_names: [Name; 3],
        cost_kj: u16 [ANY],
        crew_pct: Percent [SCALE],
        aims: Vec<Aim> [NON_EMPTY_LIST],
        loot: Vec<Weighted<Find>> [LIST],
        finds: Span<u16> [ANY],
        #[serde(default)]
        sure_finds: Vec<Find> [LIST],
        #[serde(default)]
        arrival_kj: u16 [ANY],
    }

    pub struct Level {
        most_decks: u16 [DECKS],
        area_per_droid: u16 [DIVISOR],
        crew: Vec<Name> [NON_EMPTY_LIST],
        #[serde(default)]
        security: Security,
    }

    pub struct Warp {
        area_per_kj: u16 [DIVISOR],
        kj_per_chassis: u16 [DIVISOR],
        // The screen and the keys have room for no more.
        cards: u8 [0..=8],
    }

    pub struct Escape {
        same_deck_s: Seconds [ANY],
        other_deck_s: Seconds [ANY],
        meltdown_attack: u16 [ANY],
        meltdown_ms: Milliseconds [ANY],
        #[serde(default)]
        collapse: Option<Collapse>,
    }

    pub struct Travel {
        duct_radius_cm: Centimetres [DISTANCE],
        follow_cm: Centimetres [DISTANCE],
        ride_ms: Milliseconds [ANY],
    }

    pub struct Encounters {
        chance_pct: Percent [SHARE],
        odds: Vec<Weighted<Encounter>> [LIST],
        debris_piles: u8 [BYTE],
        purge_wait_s: Seconds [ANY],
        purge_speed_cm_s: CentimetresPerSecond [DIVISOR],
        purge_attack: u16 [ANY],
        purge_sweeps: u8 [BYTE],
        nanite_spread_ms: Milliseconds [ANY],
        nanite_most: u8 [BYTE],
        nanite_attack: u16 [ANY],
        nanite_bite_ms: Milliseconds [ANY],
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
    /// `level` counts from zero. Every level past the end of the list is like its last.
    pub fn level(&self, level: u16) -> &Level {
        &self.levels[usize::from(level).min(self.levels.len() - 1)]
    }
}
