//! The star map, its prizes and its stops: `route.ron`, which explains each figure.

use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::firmware::Skill;
use super::units::{Name, Percent, Seconds, Weighted};

/// The star map has room for this many stations of one level.
pub const MAX_LANES: u16 = 3;
/// A stop's sheet has room for this many deals.
const MAX_DEALS: u16 = 9;
/// A deal's row has room for this many costs, gains or omens.
const MAX_TERMS: u16 = 4;

rule_types! {
    /// With no `stops` there is no star map, as in edition 1.
    #[derive(Default)]
    pub struct RouteRules {
        crews: Vec<CrewSpec> [LIST],
        classes_per_danger: u16 [ANY],
        lesser_prize_pct: Percent [SHARE],
        lesser_prizes: Vec<LesserPrize> [LIST],
        spare_firmware_kj: u16 [ANY],
        #[serde(default)]
        archive_omens: Vec<Omen> [0..=MAX_TERMS],
        scrap_kj: u16 [ANY],
        price_spread_pct: Percent [SHARE],
        stop_odds: Vec<Weighted<StopSort>> [LIST],
        stops: Vec<StopSpec> [LIST],
    }

    /// The kinds that take the places of a level's crew, class for class.
    pub struct CrewSpec {
        id: Name,
        name: Name,
        kinds: Vec<Name> [NON_EMPTY_LIST],
    }

    pub struct LesserPrize {
        name: Name,
        gains: Vec<Gain> [1..=MAX_TERMS],
    }

    #[derive(Copy, PartialEq, Eq, Hash)]
    pub enum StopSort {
        Market,
        Workshop,
        /// A player may make only one of its deals.
        Signal,
    }

    pub struct StopSpec {
        id: Name,
        name: Name,
        sort: StopSort,
        text: Vec<Name> [1..=3],
        /// Each player gets these on coming to it.
        #[serde(default)]
        gifts: Vec<Gain> [0..=MAX_TERMS],
        deals: Vec<Deal> [0..=MAX_DEALS],
    }

    pub struct Deal {
        id: Name,
        /// Without one it goes by what it gives.
        #[serde(default)]
        label: Option<Name>,
        /// What the log says once it is made.
        #[serde(default)]
        result: Option<Name>,
        /// The player must be in one of these bodies, if any is named.
        #[serde(default)]
        bodies: Vec<Name> [0..=MAX_TERMS],
        #[serde(default)]
        least_class: u8 [CLASS],
        /// Scrap pays as much of it as it can, and Charge the rest.
        #[serde(default)]
        price_kj: u16 [RATE],
        #[serde(default)]
        costs: Vec<Cost> [0..=MAX_TERMS],
        #[serde(default)]
        gains: Vec<Gain> [0..=MAX_TERMS],
        #[serde(default)]
        omens: Vec<Omen> [0..=MAX_TERMS],
    }

    /// A deal is refused unless all of it can be paid, and it never takes the last point of anything.
    #[derive(Copy)]
    pub enum Cost {
        Charge(u16 [ANY]),
        Scrap(u8 [BYTE]),
        Cell,
        Chassis(u16 [ANY]),
        Brain(u16 [ANY]),
        /// Off the host's clock.
        Clock(Seconds [ANY]),
        Host,
        /// The one that fires.
        Weapon,
        StrongestCard,
    }

    pub enum Gain {
        Charge(u16 [ANY]),
        Scrap(u8 [BYTE]),
        /// A cell, a module or a card.
        Item(Name),
        Firmware(Name),
        /// These four are drawn, and become one of the two above, before a player sees them.
        AnyDuelCard,
        AnyUtilityCard,
        AnyModule,
        AnyFirmware,
        /// Of the body, the core inside it and every module.
        Repair,
        /// Upgrades or removals of cards, at this pad.
        Jobs(u8 [BYTE]),
        Skill(Skill),
        /// For the host, in place of any that it has.
        Variant(Name),
        /// A new host, in place of any other.
        Body(Name),
    }

    /// What a deal, or a stolen archive, does to the next station.
    #[derive(PartialEq, Eq)]
    pub enum Omen {
        /// Its alert never falls below this level, counting from 1.
        Alert(u8 [1..=255]),
        /// It counts the players as aboard for so long already, which brings its pursuer sooner.
        Expected(Seconds [ANY]),
        NoPursuer,
        CrewPct(Percent [SCALE]),
        Dark,
        /// Its doors have no classes.
        OpenDoors,
        Charted,
        /// A droid of this kind comes aboard as a recruit.
        Escort(Name),
    }
}

impl RouteRules {
    pub fn has_a_map(&self) -> bool {
        !self.stops.is_empty()
    }
}

impl Omen {
    /// Whether it counts among a deal's costs.
    pub fn is_ill(&self) -> bool {
        matches!(self, Self::Alert(_) | Self::Expected(_) | Self::CrewPct(Percent(101..)))
    }
}

impl StopSort {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Market => "market",
            Self::Workshop => "workshop",
            Self::Signal => "signal",
        }
    }
}
