//! The generators' figures: `decks.ron`. Lengths here are whole tiles.

use super::MAX_DECK_EDGE;
use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::fitting_out::{Density, Hazards, PieceSiting};
use super::ladder::Security;
use super::rooms::Look;
use super::units::{Name, Percent, Span};

rule_types! {
    /// A way of laying out a deck.
    #[derive(Copy, Default, PartialEq, Eq)]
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

rule_types! {
    pub struct Decks {
        diggers: Diggers,
        scatter: Scatter,
        skirmish: Skirmish,
        frontier: Frontier,
        prefab: Prefab,
        finale: Finale,
        pickups: Pickups,
        /// The least distance between two lifts, where they are spread out, counting the entry as one.
        lift_gap_steps: u16 [ANY],
        #[serde(default)]
        pieces: Option<PieceSiting>,
        #[serde(default)]
        density: Option<Density>,
        #[serde(default)]
        hazards: Option<Hazards>,
    }

    pub struct Diggers {
        corridor_width: Span<u16> [1..=8],
        corridor_length: Span<u16> [3..=MAX_DECK_EDGE],
        /// The least undug ground between corridors that run side by side.
        corridor_gap: u16 [2..=64],
        turn_pct: Percent [SHARE],
        spawn_pct: Percent [SHARE],
        /// A deck with less corridor than this is rejected.
        min_corridor_pct: Percent [SHARE],
        /// A deck with a larger undug piece than this is rejected.
        max_undug_piece_pct: Percent [SHARE],
        room_seed_spacing: u16 [4..=64],
        /// A room narrower than this is left solid.
        min_room_edge: u16 [2..=64],
        /// The cost of a path through a wall, where a floor tile costs 1. Lower makes more doors.
        wall_cost: Span<u16> [1..=1000],
        /// The share of large rooms that get pillars.
        pillars_pct: Percent [SHARE],
        furnishing: Furnishing,
    }

    pub struct Scatter {
        obstacle_pct: Percent [SHARE],
        furnishing: Furnishing,
    }

    pub struct Frontier {
        /// From one possible wall to the next. A corridor is one bay wide.
        bay_tiles: u16 [3..=16],
        room_bays: Span<u16> [2..=16],
        corridor_bays: Span<u16> [2..=64],
        hangar_breadth_bays: u16 [2..=16],
        hangar_depth_bays: u16 [2..=16],
        /// Growth stops once this much of the deck is built on.
        built_pct: Percent [SHARE],
        /// How often what is attached to a room is a corridor.
        corridor_pct: Percent [SHARE],
        /// How often what is attached to a corridor is another.
        branch_pct: Percent [SHARE],
        /// How often the next wall is a corridor's, while any is untried.
        corridors_first_pct: Percent [SHARE],
        /// The share of neighbours with no door between them that get one.
        loops_pct: Percent [SHARE],
        /// The share of the thin walls between rooms at which a window starts.
        windows_pct: Percent [SHARE],
        rooms_per_vault: u16 [DIVISOR],
        lamp_spacing: u16 [3..=64],
        /// The share of large rooms that get their theme's rows or pillars.
        islands_pct: Percent [SHARE],
        /// The share of a room's walls that get furniture, and the most pieces that each gets.
        lined_walls_pct: Percent [SHARE],
        most_along_a_wall: u16 [ANY],
        /// Each ordinary room takes one of these.
        themes: Vec<Theme> [NON_EMPTY_LIST],
        reactor: Theme,
        vault: Theme,
        hangar: Theme,
        outfit: Outfit,
    }

    /// What a frontier room looks like, and the fixtures in it.
    pub struct Theme {
        look: Look,
        /// Each furnished wall takes one of these.
        along_walls: Vec<Name> [LIST],
        /// What stands in rows across a large room.
        #[serde(default)]
        in_rows: Option<Name>,
        /// Whether pillars stand there, if nothing else does.
        #[serde(default)]
        has_pillars: bool,
    }

    pub struct Prefab {
        /// The length of a slot of the grid, which holds one template.
        slot_edge: Span<u16> [6..=64],
        /// The mean distance from one slot to the next, drawn once for each axis.
        slot_pitch: Span<u16> [9..=128],
        /// The gap between slots, and so the shortest passage.
        passage_length: u16 [3..=64],
        /// The share of slots that hold a room.
        filled_pct: Percent [SHARE],
        /// The share of neighbours with no passage between them that get one.
        loops_pct: Percent [SHARE],
        /// The share of passages that have a door.
        doors_pct: Percent [SHARE],
        rooms_per_vault: u16 [DIVISOR],
        outfit: Outfit,
    }

    /// What is added to a deck whose rooms come furnished, if it has too few.
    pub struct Outfit {
        floor_per_terminal: u16 [FLOOR_PER_THING],
        floor_per_container: u16 [FLOOR_PER_THING],
        floor_per_exit: u16 [FLOOR_PER_EXIT],
        /// The share of rooms that lose their lamps.
        dark_rooms_pct: Percent [SHARE],
    }

    /// The fixture that takes the place of the last deck's power cores, and the droid posted at it.
    pub struct Finale {
        core: Name,
        guard: Name,
    }

    /// How much floor there is for each site of a kind.
    pub struct Furnishing {
        floor_per_terminal: u16 [FLOOR_PER_THING],
        floor_per_core: u16 [FLOOR_PER_THING],
        floor_per_decoration: u16 [FLOOR_PER_THING],
        floor_per_container: u16 [FLOOR_PER_THING],
        floor_per_exit: u16 [FLOOR_PER_EXIT],
        lamp_spacing: u16 [3..=64],
        /// The share of rooms that get no lamps.
        #[serde(default)]
        dark_rooms_pct: Percent [SHARE],
        /// The share of the thin walls between rooms at which a window starts.
        #[serde(default)]
        windows_pct: Percent [SHARE],
        /// The share of rooms with a single door that are locked.
        #[serde(default)]
        vaults_pct: Percent [SHARE],
    }

    pub struct Skirmish {
        size: u16 [DECK_EDGE],
        /// The deck's area for each droid, unless their number is given.
        area_per_droid: u16 [DIVISOR],
        /// The crew is dealt from this list, in order and round again.
        crew: Vec<Name> [NON_EMPTY_LIST],
        /// No droid starts fewer steps than this from the entry.
        clear_steps: u16 [ANY],
        /// When this many droids are left, the map shows them.
        reveal_last: u16 [ANY],
        #[serde(default)]
        security: Security,
    }

    pub struct Pickups {
        floor_per_site: u16 [FLOOR_PER_THING],
        /// This many sites always hold a pickup.
        // More would be as good as endless.
        sure_sites: u16 [BYTE],
        /// The chance of each of the rest.
        other_sites_pct: Percent [SHARE],
    }
}
