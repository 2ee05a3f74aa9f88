//! What a run's score is made of: `score` in `tuning.ron`, which explains each figure.

use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::units::{Percent, Seconds};

rule_types! {
    pub struct Scoring {
        objective: u16 [ANY],
        escape: u16 [ANY],
        victory: u16 [ANY],
        par_s: Seconds [ANY],
        second_saved: u16 [ANY],
        body_class: u16 [ANY],
        crew_class: u16 [ANY],
        trap_class: u16 [ANY],
        conducts: ConductBonuses,
        daily_pct: Percent [SCALE],
    }

    pub struct ConductBonuses {
        no_kills_pct: Percent [SCALE],
        never_hunted_pct: Percent [SCALE],
        no_host_pct: Percent [SCALE],
        one_deck_pct: Percent [SCALE],
    }
}
