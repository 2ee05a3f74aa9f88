//! Guardians, their rooms and the phases of their fights: `guardians.ron`.

use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::campaign::Aim;
use super::catalogue::{DroidKind, GuardianKind, Rules};
use super::duel::DuelRule;
use super::field::Spill;
use super::piece::{Corners, Pool};
use super::rooms::{Look, Plan};
use super::units::{Centimetres, Milliseconds, Name, Percent};
use crate::math::Cell;

/// The most tiles along either side of a guardian's room, walls included.
pub const LONGEST_ROOM_EDGE: i32 = 24;

rule_types! {
    #[derive(Default)]
    pub struct GuardianRules {
        /// The first station, from 0, that has one.
        first_level: u16 [ANY],
        /// So has every so manyth after it. At zero no other has.
        every_levels: u16 [ANY],
        kinds: Vec<GuardianSpec> [LIST],
    }

    pub struct GuardianSpec {
        /// That of its droid.
        id: Name,
        /// Its station's. One whose aim is Command guards the last station, and no other.
        aim: Aim,
        /// Its room: hull all round but for a door in the west side, with the guardian and the objective in it.
        rows: Vec<String> [NON_EMPTY_LIST],
        #[serde(default)]
        wires: Vec<Corners> [LIST],
        look: Look,
        /// Nothing harms it for so long, as each phase but the first begins.
        #[serde(default)]
        shield_ms: Milliseconds [ANY],
        #[serde(default)]
        mends: Option<Mending>,
        phases: Vec<PhaseSpec> [1..=8],
    }

    /// What a guardian gets back in each second that it stands in a field.
    pub struct Mending {
        field: Name,
        points: u16 [ANY],
    }

    pub struct PhaseSpec {
        id: Name,
        name: Name,
        /// One line for the player, on what the room now does.
        advice: Name,
        /// It begins when the guardian is down to this share of its chassis, or loses a duel in the phase before.
        from_pct: Percent [1..=100],
        /// In place of its droid's, in a duel that opens in this phase.
        #[serde(default)]
        duel_rule: Option<DuelRule>,
        /// Fields that stand in the room for as long as the phase lasts, after a warning of `warning_ms`.
        #[serde(default)]
        lays: Vec<Pool> [0..=8],
        /// The kinds of device that the guardian sets off, one in each `works_ms`.
        #[serde(default)]
        works: Vec<Name> [LIST],
        works_ms: Milliseconds [ANY],
        /// The wind-up of all that the room does in this phase.
        warning_ms: Milliseconds [400..=10_000],
        barrage: Barrage,
    }

    /// A blow from overhead, at the spot where each player stands.
    pub struct Barrage {
        every_ms: Milliseconds [400..=u16::MAX],
        radius_cm: Centimetres [REACH],
        attack: u16 [ANY],
        /// Each that lands on a player shields the guardian for so long. If that is until the next, one who stands
        /// still never harms it.
        shields_ms: Milliseconds [ANY],
        #[serde(default)]
        spill: Option<Spill>,
    }
}

impl GuardianSpec {
    pub fn plan(&self) -> Plan {
        Plan::of(&self.rows)
    }

    /// The tiles across its room and down it.
    pub fn size(&self) -> Cell {
        Cell::new(self.rows[0].chars().count() as i32, self.rows.len() as i32)
    }

    /// The row of its room's door.
    pub fn door_row(&self) -> Option<i32> {
        self.rows.iter().position(|row| row.starts_with('+')).map(|row| row as i32)
    }
}

impl Rules {
    pub fn guardian_droid(&self, kind: GuardianKind) -> DroidKind {
        self.droid_named(&self[kind].id).expect("validation found each guardian's droid")
    }

    pub fn is_a_guardian(&self, kind: DroidKind) -> bool {
        self.guardians.kinds.iter().any(|guardian| guardian.id == self[kind].id)
    }

    /// The guardian of a station at `level`, counted from 0. `number` chooses, where there are several.
    pub fn guardian_at(&self, level: u16, is_finale: bool, number: u64) -> Option<GuardianKind> {
        let GuardianRules { first_level, every_levels, .. } = self.guardians;
        let is_due = level.checked_sub(first_level).is_some_and(|past| past.is_multiple_of(every_levels));
        let mut kinds = self.guardian_kinds().filter(|&kind| (self[kind].aim == Aim::Command) == is_finale);
        let place = number.checked_rem(kinds.clone().count() as u64).filter(|_| is_due || is_finale)?;
        kinds.nth(place as usize)
    }
}
