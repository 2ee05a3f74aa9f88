//! What a station does once its objective is met: `escape.collapse` in `campaign.ron`. Lengths are whole tiles.

use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::field::Spill;
use super::units::{Milliseconds, Name, Percent, Seconds};

rule_types! {
    pub struct Collapse {
        /// The time given, as a share of the walk that the way takes, and what is added to that.
        time_pct: Percent [100..=1000],
        spare_s: Seconds [5..=600],
        /// The most places on one deck where the way in is cut, by a seal or a blaze.
        most_cuts: u8 [0..=4],
        /// No cut is this near a player, the way off the deck or another cut.
        clear_steps: u16 [4..=64],
        /// How much longer than the way in the new way may be, and what each wall that is blown out for it counts as.
        detour_steps: u16 [0..=150],
        wall_steps: u16 [1..=1000],
        /// A sealed door is welded, and has this class.
        seal_class: u8 [CLASS],
        /// A blaze stands until it is put out.
        blaze: Spill,
        /// It bursts out along the new way, from so long after the start, at the pace that the time allows.
        fire: Spill,
        fire_after_s: Seconds [ANY],
        /// The wind-up of a blaze and of each burst.
        warning_ms: Milliseconds [400..=10_000],
        /// In the order in which they drop in, on each deck.
        pursuers: Vec<Chaser> [0..=16],
        /// None drops in this near a player.
        drop_steps: u16 [2..=64],
        /// On the pad's deck, Recall lands this far along the way.
        recall_pct: Percent [SHARE],
    }

    pub struct Chaser {
        droid: Name,
        after_s: Seconds [ANY],
        /// The first and the last station, from 0, that sends it.
        #[serde(default)]
        least_level: u16 [ANY],
        #[serde(default)]
        most_level: Option<u16> [ANY],
    }
}
