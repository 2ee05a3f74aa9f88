//! Figures that belong to no one module or droid: `tuning.ron`, which explains each.

use serde::{Deserialize, Serialize};

use super::module::{Drive, Slot};
use super::units::{Centimetres, Degrees, Milliseconds, Name, Percent, Sound, Span};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub player: Player,
    pub difficulty: Difficulties,
    pub modules: Modules,
    pub combat: Combat,
    pub structure: Structure,
    pub threat: Threat,
    pub work: Work,
    pub sounds: Sounds,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub droid: Name,
    pub sight_cm: Centimetres,
    pub reach_cm: Centimetres,
    pub charge_kj: u16,
    pub cargo_slots: u8,
    pub lock_lost_ms: Milliseconds,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Difficulties {
    pub easy: Handicap,
    pub normal: Handicap,
    pub hard: Handicap,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handicap {
    pub damage_taken_pct: Percent,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modules {
    pub worst_efficiency_pct: Percent,
    pub repair_limit_pct: Percent,
    pub brownout_order: Vec<Slot>,
    pub crawl: Drive,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Combat {
    pub least_damage: u16,
    pub module_share_pct: Percent,
    pub wrecked_brain_stray_deg: Degrees,
    pub crew_firing_arc_deg: Degrees,
    pub crew_reaction_ms: Milliseconds,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Structure {
    pub wall: Toughness,
    pub window: Toughness,
    pub door: Toughness,
    pub door_slide_ms: Milliseconds,
    pub door_hold_ms: Milliseconds,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Toughness {
    pub integrity: u16,
    pub defence: u16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Threat {
    pub sight_cm: Centimetres,
    pub seen_per_s: u16,
    pub point_blank_pct: Percent,
    pub chase_at: u16,
    pub chase_ms: Span<Milliseconds>,
    pub chasing_per_s: u16,
    pub fading_per_s: u16,
    pub most: u16,
    pub switch_target_pct: Percent,
    pub alarm_range_cm: Centimetres,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Work {
    pub pace_pct: Percent,
    pub errand_range_cm: Centimetres,
    pub pause_ms: Span<Milliseconds>,
    pub mend_point_ms: Milliseconds,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sounds {
    pub through_wall_pct: Percent,
    pub through_door_pct: Percent,
    pub door: Sound,
    pub ricochet: Sound,
    pub hit: Sound,
    pub breakage: Sound,
    pub explosion: Sound,
    pub alarm: Sound,
    pub spotted: Sound,
    pub work: Sound,
    pub switch: Sound,
}
