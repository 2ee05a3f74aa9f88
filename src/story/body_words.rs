//! The words for what a body has: its time, its cover and its senses.

use super::naming::area_names;
use crate::rules::{Area, Rules, Sense, TICKS_PER_SECOND};
use crate::sim::{Rig, View};

const AREAS: [Area; 5] = [Area::Corridor, Area::Store, Area::Control, Area::Reactor, Area::Vault];
const SENSES: [(Sense, &str); Sense::COUNT] = [
    (Sense::Optics, "optics"),
    (Sense::Lidar, "LIDAR"),
    (Sense::Radar, "radar"),
    (Sense::Scanner, "scanner"),
    (Sense::Mapper, "mapper"),
    (Sense::Iff, "IFF"),
];

/// Minutes and seconds. It is rounded up, so that it reads 0:00 only at the end.
pub fn time_left(ticks: u32) -> String {
    let seconds = ticks.div_ceil(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Seconds and tenths, rounded up.
pub fn seconds_left(ticks: u16) -> String {
    let tenths = (u32::from(ticks) * 10).div_ceil(TICKS_PER_SECOND);
    format!("{}.{} s", tenths / 10, tenths % 10)
}

/// Where a player in this body passes as crew.
pub fn cover_of<'r>(rig: &Rig, rules: &'r Rules) -> &'r [Area] {
    if rig.output.spoofer.is_some() && rig.kind != rules.player_droid() {
        &rules[rig.kind].cover
    } else {
        &[]
    }
}

pub fn cover_words(cover: &[Area]) -> String {
    let (inside, outside): (Vec<_>, Vec<_>) = AREAS.into_iter().partition(|area| cover.contains(area));
    match outside[..] {
        [] => "everywhere".to_owned(),
        [only] => format!("all but {}", area_names(only).1),
        _ if inside.is_empty() => "nowhere".to_owned(),
        _ => inside.into_iter().map(|area| area_names(area).1).collect::<Vec<_>>().join(", "),
    }
}

pub fn sense_names(rig: &Rig) -> Vec<&'static str> {
    SENSES.into_iter().filter(|&(sense, _)| rig.output.senses.has(sense)).map(|(_, name)| name).collect()
}

pub fn is_low_on_charge(view: &View) -> bool {
    view.rig.charge_kj() * 4 < u32::from(view.rules.tuning.charge.capacity_kj)
}
