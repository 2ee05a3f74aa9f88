//! The generators' figures: `decks.ron`. Lengths here are whole tiles.

use serde::{Deserialize, Serialize};

use super::units::{Name, Percent, Span};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decks {
    pub diggers: Diggers,
    pub scatter: Scatter,
    pub skirmish: Skirmish,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Diggers {
    pub corridor_width: Span<u16>,
    pub corridor_length: Span<u16>,
    /// The least undug ground between corridors that run side by side.
    pub corridor_gap: u16,
    pub turn_pct: Percent,
    pub spawn_pct: Percent,
    /// A deck with less corridor than this is rejected.
    pub min_corridor_pct: Percent,
    /// A deck with a larger undug piece than this is rejected.
    pub max_undug_piece_pct: Percent,
    pub room_seed_spacing: u16,
    /// A room narrower than this is left solid.
    pub min_room_edge: u16,
    /// The cost of a path through a wall, where a floor tile costs 1. Lower makes more doors.
    pub wall_cost: Span<u16>,
    /// The share of large rooms that get pillars.
    pub pillars_pct: Percent,
    pub furnishing: Furnishing,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    pub obstacle_pct: Percent,
    pub furnishing: Furnishing,
}

/// How much floor there is for each site of a kind.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Furnishing {
    pub floor_per_terminal: u16,
    pub floor_per_core: u16,
    pub floor_per_decoration: u16,
    pub floor_per_container: u16,
    pub floor_per_exit: u16,
    pub lamp_spacing: u16,
    /// The share of rooms that get no lamps.
    #[serde(default)]
    pub dark_rooms_pct: Percent,
    /// The share of the thin walls between rooms at which a window starts.
    #[serde(default)]
    pub windows_pct: Percent,
    /// The share of rooms with a single door that are locked.
    #[serde(default)]
    pub vaults_pct: Percent,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skirmish {
    pub size: u16,
    /// The deck's area for each droid, unless their number is given.
    pub area_per_droid: u16,
    /// The crew is dealt from this list, in order and round again.
    pub crew: Vec<Name>,
    /// No droid starts fewer steps than this from the entry.
    pub clear_steps: u16,
    /// When this many droids are left, the map shows them.
    pub reveal_last: u16,
}
