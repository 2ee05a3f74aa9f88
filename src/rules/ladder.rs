//! Classes, clocks and variants: `ladder` and `variants` in `tuning.ron`, which explains each figure.

use super::MAX_CLASS;
use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::fixture::Blast;
use super::units::{Milliseconds, Name, Percent};

rule_types! {
    pub struct Ladder {
        firewall_per_class: u8 [BYTE],
        falls_classes_below: u8 [1..=MAX_CLASS as u16],
        /// From class 1 up.
        stay_s: [u16; MAX_CLASS as usize] [1..=10_000],
        light_pct: Percent [CLOCK_PACE],
        dark_pct: Percent [CLOCK_PACE],
        ally_pct: Percent [CLOCK_PACE],
        static_ms: Milliseconds [ANY],
        most_recruits: u8 [1..=255],
        core_noticed_pct: Percent [SHARE],
        force_ms_per_class: Milliseconds [ANY],
        side_rooms_pct: Percent [SHARE],
        first_body_steps: u16 [ANY],
        relief: Name,
        relief_ms: Milliseconds [ANY],
    }

    /// How hard a deck is to get about in.
    #[derive(Copy, Default)]
    pub struct Security {
        /// The class of the doors round the objective, and the highest of any other. At 0 no door has one.
        door_class: u8 [CLASS],
        /// The share of the crew that are variants.
        variant_pct: Percent [SHARE],
    }

    /// A way in which one droid differs from the rest of its kind.
    pub struct VariantSpec {
        id: Name,
        name: Name,
        odds: u16 [ANY],
        quirk: Quirk,
    }

    #[derive(Copy)]
    pub enum Quirk {
        Defence(u16 [ANY]),
        Firewall(u8 [BYTE]),
        /// It blows up when it is destroyed or burns out. A core that is thrown from it is spared.
        Blast(Blast),
        RechargePct(Percent [SCALE]),
        SpeedPct(Percent [SCALE]),
        StayPct(Percent [CLOCK_PACE]),
    }
}
