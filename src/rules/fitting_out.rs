//! What is done to a deck once it is laid out: `pieces`, `density` and `hazards` in `decks.ron`. Lengths are whole tiles.

use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::rooms::Look;
use super::units::{Name, Percent, Span, Weighted};

rule_types! {
    /// How many set pieces a deck has, and where.
    pub struct PieceSiting {
        per_deck: Span<u16> [0..=8],
        /// A small deck has no more than one for each so much of its area.
        area_per_piece: u16 [DIVISOR],
        /// The least distance from a piece to the entry.
        entry_gap_steps: u16 [ANY],
        /// The least distance from a piece to a lift or a duct.
        lift_gap_steps: u16 [ANY],
        /// The least distance between the halls of two.
        gap_steps: u16 [ANY],
    }

    /// What makes a deck worth crossing.
    pub struct Density {
        /// The walk to the objective from each lift and duct, as a share of the deck's longest walk.
        objective_walk_pct: Percent [SHARE],
        /// The droid that is posted at the objective.
        guard: Name,
        /// A posted droid reaches this far on foot, and as far as it sees. No lift or duct is within that.
        guard_reach_steps: u16 [WALK],
        floor_per_container: u16 [FLOOR_PER_THING],
        /// Each container of a station holds this many things that are not scrap, or more.
        least_finds: u8 [0..=8],
        /// In each room, one of these takes the place of the containers that are too many.
        stand_ins: Vec<Weighted<Name>> [LIST],
    }

    pub struct Hazards {
        /// None is this near a lift or a duct.
        clear_steps: u16 [WALK],
        /// Every posted droid gets one of `strewn`, and then so does any floor that is this far from them all.
        spacing_steps: u16 [WALK],
        strewn: Vec<Hazard> [LIST],
        /// On one deck.
        most_pools: u16 [0..=50],
        /// The share of terminals that have wires.
        wired_pct: Percent [SHARE],
        /// How many of `wired` such a terminal has.
        per_terminal: Span<u16> [0..=4],
        /// The furthest that a terminal's hazard is from it.
        wire_steps: u16 [WALK],
        /// Every device in one of these is wired to the terminal.
        wired: Vec<Hazard> [LIST],
        /// How many of `watches` the objective has.
        per_objective: Span<u16> [0..=4],
        watches: Vec<Watch> [LIST],
    }

    /// Things that are put close together, because they work on each other.
    pub struct Hazard {
        odds: u16 [ANY],
        /// Fixtures. One that opens the hull goes on an outer wall, and one that welds goes beside a door.
        #[serde(default)]
        by_walls: Vec<Name> [0..=4],
        #[serde(default)]
        in_the_open: Vec<Name> [0..=4],
        /// A field that stands round the first fixture, which must not block.
        #[serde(default)]
        pool: Option<Name>,
        /// The rooms that it suits. With none, it suits any place.
        #[serde(default)]
        looks: Vec<Look> [LIST],
    }

    /// A sensor that watches the objective, and the device that it sets off.
    pub struct Watch {
        odds: u16 [ANY],
        trigger: Name,
        device: Name,
    }
}
