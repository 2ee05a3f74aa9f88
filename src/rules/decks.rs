//! The generators' figures: `decks.ron`. Lengths here are whole tiles.

use serde::{Deserialize, Serialize};

use super::rooms::Look;
use super::units::{Name, Percent, Span};

/// A way of laying out a deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Generator {
    /// A military deck: corridors, with rooms packed between them.
    #[default]
    Diggers,
    /// A wreck: obstacles strewn over an open floor.
    Scatter,
    /// A habitat: themed rooms and corridors, each built on to the wall of another.
    Frontier,
    /// A depot: designed rooms on a grid, joined by wide passages.
    Prefab,
}

impl Generator {
    pub(crate) const ALL: [Self; 4] = [Self::Diggers, Self::Scatter, Self::Frontier, Self::Prefab];

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Diggers => "diggers",
            Self::Scatter => "scatter",
            Self::Frontier => "frontier",
            Self::Prefab => "prefab",
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decks {
    pub diggers: Diggers,
    pub scatter: Scatter,
    pub skirmish: Skirmish,
    pub frontier: Frontier,
    pub prefab: Prefab,
    pub finale: Finale,
    pub pickups: Pickups,
    /// The least distance between two lifts, where they are spread out, counting the entry as one.
    pub lift_gap_steps: u16,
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

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Frontier {
    /// From one possible wall to the next. A corridor is one bay wide.
    pub bay_tiles: u16,
    pub room_bays: Span<u16>,
    pub corridor_bays: Span<u16>,
    pub hangar_breadth_bays: u16,
    pub hangar_depth_bays: u16,
    /// Growth stops once this much of the deck is built on.
    pub built_pct: Percent,
    /// How often what is attached to a room is a corridor.
    pub corridor_pct: Percent,
    /// How often what is attached to a corridor is another.
    pub branch_pct: Percent,
    /// How often the next wall is a corridor's, while any is untried.
    pub corridors_first_pct: Percent,
    /// The share of neighbours with no door between them that get one.
    pub loops_pct: Percent,
    /// The share of the thin walls between rooms at which a window starts.
    pub windows_pct: Percent,
    pub rooms_per_vault: u16,
    pub lamp_spacing: u16,
    /// The share of large rooms that get their theme's rows or pillars.
    pub islands_pct: Percent,
    /// The share of a room's walls that get furniture, and the most pieces that each gets.
    pub lined_walls_pct: Percent,
    pub most_along_a_wall: u16,
    /// Each ordinary room takes one of these.
    pub themes: Vec<Theme>,
    pub reactor: Theme,
    pub vault: Theme,
    pub hangar: Theme,
    pub outfit: Outfit,
}

/// What a frontier room looks like, and the fixtures in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub look: Look,
    /// Each furnished wall takes one of these.
    pub along_walls: Vec<Name>,
    /// What stands in rows across a large room.
    #[serde(default)]
    pub in_rows: Option<Name>,
    /// Whether pillars stand there, if nothing else does.
    #[serde(default)]
    pub has_pillars: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prefab {
    /// The length of a slot of the grid, which holds one template.
    pub slot_edge: Span<u16>,
    /// The mean distance from one slot to the next, drawn once for each axis.
    pub slot_pitch: Span<u16>,
    /// The gap between slots, and so the shortest passage.
    pub passage_length: u16,
    /// The share of slots that hold a room.
    pub filled_pct: Percent,
    /// The share of neighbours with no passage between them that get one.
    pub loops_pct: Percent,
    /// The share of passages that have a door.
    pub doors_pct: Percent,
    pub rooms_per_vault: u16,
    pub outfit: Outfit,
}

/// What a deck of ready-furnished rooms is brought up to.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outfit {
    pub floor_per_terminal: u16,
    pub floor_per_container: u16,
    pub floor_per_exit: u16,
    /// The share of rooms that lose their lamps.
    pub dark_rooms_pct: Percent,
}

/// The fixture that takes the place of the last deck's power cores, and the droid posted at it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finale {
    pub core: Name,
    pub guard: Name,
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

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pickups {
    pub floor_per_site: u16,
    /// This many sites always hold a pickup.
    pub sure_sites: u16,
    /// The chance of each of the rest.
    pub other_sites_pct: Percent,
}
