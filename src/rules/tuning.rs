//! Figures that belong to no one module or droid: `tuning.ron`, which explains each.

use super::MAX_LAMP_REACH;
use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::duel::OpenDuels;
use super::ladder::{Ladder, VariantSpec};
use super::module::{Drive, Slot};
use super::score::Scoring;
use super::units::{Centimetres, Degrees, Milliseconds, Name, Percent, Seconds, Sound, Span};

rule_types! {
    pub struct Tuning {
        #[serde(default)]
        seeds_ignore_case_and_outer_spaces: bool,
        player: Player,
        #[serde(default)]
        ladder: Option<Ladder>,
        #[serde(default)]
        variants: Vec<VariantSpec> [LIST],
        charge: Charge,
        gaits: Gaits,
        difficulty: Difficulties,
        modules: Modules,
        combat: Combat,
        structure: Structure,
        threat: Threat,
        cover: Cover,
        alert: Alert,
        lamps: Lamps,
        coherence: Coherence,
        hacking: Hacking,
        work: Work,
        chores: Chores,
        crafting: Crafting,
        company: Company,
        #[serde(default)]
        score: Option<Scoring>,
        sounds: Sounds,
    }

    pub struct Player {
        droid: Name,
        reach_cm: Centimetres [REACH],
        touch_cm: Centimetres [DISTANCE],
        dark_sight_cm: Centimetres [DISTANCE],
        hint_cm: Centimetres [DISTANCE],
        // The screen and the keys have room for no more.
        cargo_slots: u8 [1..=60],
        lock_lost_ms: Milliseconds [ANY],
        #[serde(default)]
        maps_in_any_body: bool,
        /// Use prefers what lies within this of straight ahead. Without it, the nearest droid always comes first.
        #[serde(default)]
        use_ahead_deg: Option<Degrees> [HALF_TURN],
    }

    pub struct Charge {
        capacity_kj: u16 [DIVISOR],
        upkeep_kw: u16 [ANY],
        cell_kj: u16 [ANY],
        core_kj: u16 [ANY],
        core_feeds_cm: Centimetres [DISTANCE],
        waste_point_ms: Milliseconds [ANY],
        heal_above_kj: u16 [ANY],
        heal_point_ms: Milliseconds [ANY],
        heal_point_kj: u16 [ANY],
    }

    pub struct Gaits {
        creep: Pace,
        walk: Pace,
        sprint: Pace,
    }

    pub struct Pace {
        speed_pct: Percent [SCALE],
        loudness_pct: Percent [SCALE],
        threat: u16 [ANY],
        draw_kw: u16 [POWER_DRAW],
        wakes_lamps_pct: Percent [SCALE],
    }

    pub struct Difficulties {
        easy: Handicap,
        normal: Handicap,
        hard: Handicap,
    }

    #[derive(Copy)]
    pub struct Handicap {
        damage_taken_pct: Percent [SCALE],
        crew_pct: Percent [SCALE],
        warp_cost_pct: Percent [SCALE],
    }

    pub struct Modules {
        worst_efficiency_pct: Percent [SHARE],
        repair_limit_pct: Percent [SHARE],
        brownout_order: Vec<Slot> [LIST],
        crawl: Drive,
    }

    pub struct Combat {
        // A blow of nothing would leave a whole thing marked as damaged.
        least_damage: u16 [1..=u16::MAX],
        module_share_pct: Percent [SHARE],
        wrecked_brain_stray_deg: Degrees [HALF_TURN],
        crew_reaction_ms: Milliseconds [ANY],
        thrown_cm: Centimetres [REACH],
        thrown_damage: u16 [ANY],
        #[serde(default)]
        least_wind_up_ms: Option<Milliseconds> [ANY],
        #[serde(default)]
        knock_back: Option<KnockBack>,
        #[serde(default)]
        only_players_harm_the_objective: bool,
    }

    #[derive(Copy)]
    pub struct KnockBack {
        least_attack: u16 [DIVISOR],
        cm: Centimetres [REACH],
        mass_kg: u16 [MASS],
        most_cm: Centimetres [REACH],
    }

    pub struct Structure {
        wall: Toughness,
        window: Toughness,
        door: Toughness,
        door_slide_ms: Milliseconds [ANY],
        door_hold_ms: Milliseconds [ANY],
    }

    #[derive(Copy)]
    pub struct Toughness {
        integrity: u16 [INTEGRITY],
        defence: u16 [ANY],
    }

    pub struct Threat {
        sight_cm: Centimetres [DISTANCE],
        dark_sight_cm: Centimetres [DISTANCE],
        seen_per_s: u16 [RATE],
        base_cm: Centimetres [DISTANCE],
        point_blank_pct: Percent [SCALE],
        far_pct: Percent [SCALE],
        front_deg: Degrees [HALF_TURN],
        side_deg: Degrees [HALF_TURN],
        side_pct: Percent [SCALE],
        rear_pct: Percent [SCALE],
        // It is multiplied in 32 bits.
        pct_per_m_s: u16 [0..=1000],
        dark_pct: Percent [SCALE],
        chase_at: u16 [DIVISOR],
        chase_ms: Span<Milliseconds> [ANY],
        chasing_per_s: u16 [RATE],
        fading_per_s: u16 [RATE],
        most: u16 [DIVISOR],
        switch_target_pct: Percent [SCALE],
        alarm_range_cm: Centimetres [DISTANCE],
        gunfire: u16 [ANY],
        explosion: u16 [ANY],
        drawn_at: u16 [ANY],
        wreck_sight_cm: Centimetres [DISTANCE],
        #[serde(default)]
        blind_behind: bool,
        #[serde(default)]
        doubt_at: Option<u16> [ANY],
    }

    pub struct Cover {
        firing_ms: Milliseconds [ANY],
        sprinting_ms: Milliseconds [ANY],
        wrecked_spoofer_cm: Centimetres [DISTANCE],
        new_face_threat: u16 [ANY],
        #[serde(default)]
        cordon: Option<Cordon>,
    }

    /// Round an objective that has no guardian, transponders are checked at any alert.
    pub struct Cordon {
        radius_cm: Centimetres [DISTANCE],
        check_cm: Centimetres [DISTANCE],
    }

    pub struct Alert {
        levels: Vec<AlertLevel> [1..=16],
        most: u16 [ANY],
        alarm: u16 [ANY],
        wreck: u16 [ANY],
        gunfire: u16 [ANY],
        drained_core: u16 [ANY],
        quiet_ms: Milliseconds [ANY],
        fall_point_ms: Milliseconds [ANY],
        dawdle_point_ms: Milliseconds [ANY],
        dawdle_most: u16 [ANY],
        reinforce_ms: Milliseconds [ANY],
        reinforcements: Vec<Name> [LIST],
        lift_clear_cm: Centimetres [DISTANCE],
        #[serde(default)]
        rise_gap_ms: Option<Milliseconds> [ANY],
        #[serde(default)]
        holds_in_a_meltdown: bool,
        #[serde(default)]
        pursuer: Option<Pursuer>,
    }

    pub struct Pursuer {
        droid: Name,
        after_s: Seconds [ANY],
    }

    pub struct AlertLevel {
        name: Name,
        from: u16 [ANY],
        patrol_pct: Percent [SCALE],
        #[serde(default)]
        check_cm: Centimetres [DISTANCE],
        #[serde(default)]
        reinforces: bool,
        #[serde(default)]
        locks_doors: bool,
    }

    pub struct Lamps {
        // Every tile within it is visited.
        reach_tiles: u8 [0..=MAX_LAMP_REACH as u16],
        wake_cm: Centimetres [DISTANCE],
    }

    pub struct Coherence {
        full: u16 [DIVISOR],
        light_per_min: u16 [ANY],
        ally_per_min: u16 [ANY],
        dark_per_min: u16 [ANY],
        hostile_per_min: u16 [ANY],
        hiding_per_min: u16 [ANY],
        near_cm: Centimetres [DISTANCE],
        phantoms_below: u16 [ANY],
        phantom_gap_ms: Span<Milliseconds> [ANY],
        phantom_ms: Span<Milliseconds> [ANY],
        phantom_cm: Span<u16> [DISTANCE],
        phantom_fades_cm: Centimetres [DISTANCE],
        after_ejection: u16 [ANY],
    }

    pub struct Hacking {
        range_cm: Centimetres [DISTANCE],
        /// The card stack that a player starts with.
        deck: Vec<Name> [LIST],
        built_in: Name,
        #[serde(default)]
        open: Option<OpenDuels>,
        key: Name,
        // The screen and the keys have room for no more.
        hand: u8 [1..=8],
        // The screen and the keys have room for no more.
        most_cards: u8 [0..=250],
        // The screen and the keys have room for no more.
        attacks_each: u8 [1..=50],
        exchange_ms: Milliseconds [ANY],
        choice_ms: Milliseconds [ANY],
        relink_ms: Milliseconds [ANY],
        lost_brain_pct: Percent [SCALE],
        follow_cm: Centimetres [DISTANCE],
    }

    pub struct Work {
        pace_pct: Percent [SCALE],
        errand_range_cm: Centimetres [DISTANCE],
        pause_ms: Span<Milliseconds> [ANY],
        mend_point_ms: Milliseconds [ANY],
        /// A droid at peace that is further than this from every player takes long strides.
        #[serde(default)]
        strides_beyond_cm: Option<Centimetres> [DISTANCE],
    }

    pub struct Chores {
        force_ms: Milliseconds [ANY],
        force_threat: u16 [ANY],
        force_alert: u16 [ANY],
        clear_ms: Milliseconds [ANY],
        pin_ms: Milliseconds [ANY],
        pin_pct: Percent [SHARE],
        /// To cut a wire, and to hack a terminal that has wires.
        #[serde(default)]
        snip_ms: Milliseconds [ANY],
        #[serde(default)]
        hack_ms: Milliseconds [ANY],
        download_ms: Milliseconds [ANY],
        ride_ms: Milliseconds [ANY],
    }

    pub struct Crafting {
        merge_pct: Percent [SCALE],
    }

    pub struct Company {
        ping_ms: Milliseconds [ANY],
        injector_pct: Percent [SHARE],
        reboot_chassis_pct: Percent [SHARE],
        reboot_kj: u16 [ANY],
    }

    pub struct Sounds {
        through_wall_pct: Percent [SHARE],
        through_door_pct: Percent [SHARE],
        door: Sound [DISTANCE],
        ricochet: Sound [DISTANCE],
        hit: Sound [DISTANCE],
        breakage: Sound [DISTANCE],
        explosion: Sound [DISTANCE],
        alarm: Sound [DISTANCE],
        spotted: Sound [DISTANCE],
        work: Sound [DISTANCE],
        switch: Sound [DISTANCE],
        link: Sound [DISTANCE],
        spike: Sound [DISTANCE],
        worm: Sound [DISTANCE],
        flood: Sound [DISTANCE],
        duel_won: Sound [DISTANCE],
        duel_lost: Sound [DISTANCE],
        takeover: Sound [DISTANCE],
        card: Sound [DISTANCE],
        pulse: Sound [DISTANCE],
        decoy: Sound [DISTANCE],
        unlock: Sound [DISTANCE],
        charge: Sound [DISTANCE],
        lamp: Sound [DISTANCE],
        lift: Sound [DISTANCE],
        alert: Sound [DISTANCE],
        phantom: Sound [DISTANCE],
        force: Sound [DISTANCE],
        rummage: Sound [DISTANCE],
        download: Sound [DISTANCE],
        weld: Sound [DISTANCE],
        pickup: Sound [DISTANCE],
        warp: Sound [DISTANCE],
        objective: Sound [DISTANCE],
        siren: Sound [DISTANCE],
        purge: Sound [DISTANCE],
        skill: Sound [DISTANCE],
    }
}
