//! How small and how large each figure, list and name may be.
//!
//! These keep the game from overflowing, dividing by zero or running without end. They say nothing of balance.

use super::outline::names_in;
use super::{MAX_DECK_EDGE, MAX_DECKS, MAX_DROIDS, MAX_LAMP_REACH, MAX_SLOTS};

/// The longest id, name, note or row of a room.
pub(super) const MAX_TEXT_CHARS: usize = 100;
/// The most shots that one weapon may keep in flight, firing without a pause.
pub(super) const MAX_SHOTS_IN_FLIGHT: u32 = 200;

const ANY: u16 = u16::MAX;

/// Rows of the least, the most, and the fields that they hold for. The first row that names a field counts.
///
/// A field is named by the end of its path, and `*` stands for the start of a name.
pub(super) struct Limits(&'static [(u16, u16, &'static str)]);

pub(super) const NUMBERS: Limits = Limits(&[
    // Bodies. One fits through a door, and its centre cannot cross a wall's face in a tick.
    (22, 45, "chassis.radius_cm fixtures.radius_cm"),
    (0, 600, "forward_cm_s reverse_cm_s sideways_cm_s"),
    (0, 3600, "*_deg_s"),
    (0, 180, "*_deg"),
    (1, MAX_SLOTS as u16, "slots"),
    // These are doubled or summed in 16 bits.
    (1, 30_000, "integrity chassis.mass_kg"),
    (0, 30_000, "mass_kg capacity_kg"),
    (0, 5000, "draw_kw"),
    // Weapons. A shot must land some day, and a blow of nothing would leave a whole thing marked as damaged.
    (200, ANY, "delivery.speed_cm_s"),
    (1, 32, "pellets"),
    (10, 1000, "reload_pct"),
    (1, ANY, "least_damage"),
    // Lengths. Every tile within the shorter ones is visited.
    (1, 1500, "blast.radius_cm"),
    (0, 1000, "reach_cm thrown_cm"),
    (0, 20_000, "sound.range_cm"),
    (0, MAX_LAMP_REACH as u16, "reach_tiles"),
    (0, 10_000, "*_cm"),
    // Chances, and shares of a whole.
    (0, 100, "chance_pct hit_pct pin_pct worst_efficiency_pct repair_limit_pct module_share_pct"),
    (0, 100, "through_wall_pct through_door_pct turn_pct spawn_pct min_corridor_pct max_undug_piece_pct"),
    (0, 100, "pillars_pct obstacle_pct built_pct corridor_pct branch_pct corridors_first_pct loops_pct"),
    (0, 100, "windows_pct islands_pct lined_walls_pct filled_pct doors_pct dark_rooms_pct vaults_pct"),
    (0, 100, "other_sites_pct injector_pct reboot_chassis_pct"),
    (0, 1000, "*_pct"),
    // Rates that are multiplied in 32 bits, and divisors.
    (0, 10_000, "*_per_s"),
    (0, 1000, "practice pct_per_m_s"),
    (1, ANY, "charge.capacity_kj coherence.full threat.most chase_at points_per_level purge_speed_cm_s"),
    (1, ANY, "area_per_droid area_per_kj kj_per_chassis rooms_per_vault"),
    // What the screen and the keys have room for.
    (1, 8, "hand offers"),
    (0, 8, "warp.cards traits_each"),
    (1, 60, "cargo_slots"),
    (1, 50, "attacks_each"),
    (0, 250, "most_cards"),
    (0, 30, "stock.count extra_finds levels_per_trait"),
    (0, 100, "most_level most_chosen_level"),
    // Stations and their generators.
    (2, 255, "stations"),
    (24, MAX_DECK_EDGE, "edge skirmish.size"),
    (1, MAX_DECKS, "kinds.decks most_decks"),
    (0, MAX_DROIDS, "most_crew"),
    (1, 8, "corridor_width"),
    (3, MAX_DECK_EDGE, "corridor_length"),
    (2, 64, "corridor_gap min_room_edge corridor_bays"),
    (4, 64, "room_seed_spacing"),
    (3, 64, "lamp_spacing passage_length"),
    (3, 16, "bay_tiles"),
    (2, 16, "room_bays hangar_breadth_bays hangar_depth_bays"),
    (6, 64, "slot_edge"),
    (9, 128, "slot_pitch"),
    (1, 1000, "wall_cost"),
    (300, ANY, "floor_per_exit"),
    (10, ANY, "floor_per_terminal floor_per_core floor_per_decoration floor_per_container floor_per_site"),
    // The rest of what is held in 8 bits, and what is as good as endless there.
    (0, 255, "strength twist hits pins firmware.firewall traits.levels sure_sites"),
    (0, 255, "debris_piles purge_sweeps nanite_most"),
    (0, ANY, "*"),
]);

/// How many entries a list has. Some lists are counted through in 8 bits.
pub(super) const LENGTHS: Limits = Limits(&[
    (1, 16, "alert.levels"),
    (1, 250, "crew droids.cards aims opening kinds campaign.levels themes rows stops"),
    (0, 250, "*"),
]);

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub least: u16,
    pub most: u16,
}

impl Limits {
    pub fn of(&self, path: &str) -> Bounds {
        let names = names_in(path).collect::<Vec<_>>().join(".");
        let is_named = |field: &str| match field.strip_prefix('*') {
            Some(ending) => names.ends_with(ending),
            None => names.strip_suffix(field).is_some_and(|start| start.is_empty() || start.ends_with('.')),
        };
        let row = self.0.iter().find(|(.., fields)| fields.split(' ').any(is_named));
        row.map(|&(least, most, _)| Bounds { least, most }).expect("the last row names every field")
    }
}

impl Bounds {
    pub fn hold(self, value: u64) -> bool {
        (u64::from(self.least)..=u64::from(self.most)).contains(&value)
    }

    pub fn expectation(self) -> String {
        format!("expected a whole number from {} to {}", self.least, self.most)
    }
}
