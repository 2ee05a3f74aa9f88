//! Figures that belong to no one module or droid: `tuning.ron`, which explains each.

use super::module::{Drive, Slot};
use super::tables::tables;
use super::units::{Centimetres, Degrees, Milliseconds, Name, Percent, Sound, Span};

tables! {
    Tuning {
        player: Player,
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
        sounds: Sounds,
    }
    Player {
        droid: Name,
        reach_cm: Centimetres,
        touch_cm: Centimetres,
        dark_sight_cm: Centimetres,
        hint_cm: Centimetres,
        cargo_slots: u8,
        lock_lost_ms: Milliseconds,
    }
    Charge {
        capacity_kj: u16,
        upkeep_kw: u16,
        cell_kj: u16,
        core_kj: u16,
        core_feeds_cm: Centimetres,
        waste_point_ms: Milliseconds,
        heal_above_kj: u16,
        heal_point_ms: Milliseconds,
        heal_point_kj: u16,
    }
    Gaits {
        creep: Pace,
        walk: Pace,
        sprint: Pace,
    }
    Pace {
        speed_pct: Percent,
        loudness_pct: Percent,
        threat: u16,
        draw_kw: u16,
        wakes_lamps_pct: Percent,
    }
    Difficulties {
        easy: Handicap,
        normal: Handicap,
        hard: Handicap,
    }
    #[derive(Copy)]
    Handicap {
        damage_taken_pct: Percent,
        crew_pct: Percent,
        warp_cost_pct: Percent,
    }
    Modules {
        worst_efficiency_pct: Percent,
        repair_limit_pct: Percent,
        brownout_order: Vec<Slot>,
        crawl: Drive,
    }
    Combat {
        least_damage: u16,
        module_share_pct: Percent,
        wrecked_brain_stray_deg: Degrees,
        crew_reaction_ms: Milliseconds,
        thrown_cm: Centimetres,
        thrown_damage: u16,
    }
    Structure {
        wall: Toughness,
        window: Toughness,
        door: Toughness,
        door_slide_ms: Milliseconds,
        door_hold_ms: Milliseconds,
    }
    #[derive(Copy)]
    Toughness {
        integrity: u16,
        defence: u16,
    }
    Threat {
        sight_cm: Centimetres,
        dark_sight_cm: Centimetres,
        seen_per_s: u16,
        base_cm: Centimetres,
        point_blank_pct: Percent,
        far_pct: Percent,
        front_deg: Degrees,
        side_deg: Degrees,
        side_pct: Percent,
        rear_pct: Percent,
        pct_per_m_s: u16,
        dark_pct: Percent,
        chase_at: u16,
        chase_ms: Span<Milliseconds>,
        chasing_per_s: u16,
        fading_per_s: u16,
        most: u16,
        switch_target_pct: Percent,
        alarm_range_cm: Centimetres,
        gunfire: u16,
        explosion: u16,
        drawn_at: u16,
        wreck_sight_cm: Centimetres,
    }
    Cover {
        firing_ms: Milliseconds,
        sprinting_ms: Milliseconds,
        wrecked_spoofer_cm: Centimetres,
        new_face_threat: u16,
    }
    Alert {
        levels: Vec<AlertLevel>,
        most: u16,
        alarm: u16,
        wreck: u16,
        gunfire: u16,
        drained_core: u16,
        quiet_ms: Milliseconds,
        fall_point_ms: Milliseconds,
        dawdle_point_ms: Milliseconds,
        dawdle_most: u16,
        reinforce_ms: Milliseconds,
        reinforcements: Vec<Name>,
        lift_clear_cm: Centimetres,
    }
    AlertLevel {
        name: Name,
        from: u16,
        patrol_pct: Percent,
        #[serde(default)]
        check_cm: Centimetres,
        #[serde(default)]
        reinforces: bool,
        #[serde(default)]
        locks_doors: bool,
    }
    Lamps {
        reach_tiles: u8,
        wake_cm: Centimetres,
    }
    Coherence {
        full: u16,
        light_per_min: u16,
        ally_per_min: u16,
        dark_per_min: u16,
        hostile_per_min: u16,
        hiding_per_min: u16,
        near_cm: Centimetres,
        phantoms_below: u16,
        phantom_gap_ms: Span<Milliseconds>,
        phantom_ms: Span<Milliseconds>,
        phantom_cm: Span<u16>,
        phantom_fades_cm: Centimetres,
        after_ejection: u16,
    }
    Hacking {
        range_cm: Centimetres,
        deck: Vec<Name>,
        built_in: Name,
        key: Name,
        hand: u8,
        most_cards: u8,
        attacks_each: u8,
        exchange_ms: Milliseconds,
        choice_ms: Milliseconds,
        relink_ms: Milliseconds,
        lost_brain_pct: Percent,
        follow_cm: Centimetres,
    }
    Work {
        pace_pct: Percent,
        errand_range_cm: Centimetres,
        pause_ms: Span<Milliseconds>,
        mend_point_ms: Milliseconds,
    }
    Chores {
        force_ms: Milliseconds,
        force_threat: u16,
        force_alert: u16,
        clear_ms: Milliseconds,
        pin_ms: Milliseconds,
        pin_pct: Percent,
        download_ms: Milliseconds,
        ride_ms: Milliseconds,
    }

    Crafting {
        merge_pct: Percent,
    }

    Company {
        ping_ms: Milliseconds,
        injector_pct: Percent,
        reboot_chassis_pct: Percent,
        reboot_kj: u16,
    }

    Sounds {
        through_wall_pct: Percent,
        through_door_pct: Percent,
        door: Sound,
        ricochet: Sound,
        hit: Sound,
        breakage: Sound,
        explosion: Sound,
        alarm: Sound,
        spotted: Sound,
        work: Sound,
        switch: Sound,
        link: Sound,
        spike: Sound,
        worm: Sound,
        flood: Sound,
        duel_won: Sound,
        duel_lost: Sound,
        takeover: Sound,
        card: Sound,
        pulse: Sound,
        decoy: Sound,
        unlock: Sound,
        charge: Sound,
        lamp: Sound,
        lift: Sound,
        alert: Sound,
        phantom: Sound,
        force: Sound,
        rummage: Sound,
        download: Sound,
        weld: Sound,
        pickup: Sound,
        warp: Sound,
        objective: Sound,
        siren: Sound,
        purge: Sound,
        skill: Sound,
    }
}
