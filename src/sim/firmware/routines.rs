//! The firmware that changes a rule: which pieces a core has, and which of them rest.

use serde::{Deserialize, Serialize};

use super::Firmware;
use crate::rules::{FirmwareKind, Name, Perk, Rules, TICKS_PER_SECOND, TraitKind};
use crate::sim::{Events, Figure, Happening, Id, Sink, WorldPart};

/// A rule that holds for a while is told of again only after it has been idle for this long.
const IDLE_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// A trait or an installed piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Routine {
    Trait(TraitKind),
    Piece(FirmwareKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Countdown {
    routine: Routine,
    ticks_left: u32,
}

impl Routine {
    /// Every one of the rules that changes a rule.
    pub fn all(rules: &Rules) -> impl Iterator<Item = Self> {
        let traits = rules.trait_kinds().filter(|&kind| rules[kind].perk.is_some());
        traits.map(Self::Trait).chain(rules.firmware_kinds().map(Self::Piece))
    }

    pub fn id(self, rules: &Rules) -> &Name {
        match self {
            Self::Trait(kind) => &rules[kind].id,
            Self::Piece(kind) => &rules[kind].id,
        }
    }

    pub fn name(self, rules: &Rules) -> &Name {
        match self {
            Self::Trait(kind) => &rules[kind].name,
            Self::Piece(kind) => &rules[kind].name,
        }
    }

    /// Edition 1's traits have none.
    pub fn perk(self, rules: &Rules) -> Option<&Perk> {
        match self {
            Self::Trait(kind) => rules[kind].perk.as_ref(),
            Self::Piece(kind) => Some(&rules[kind].perk),
        }
    }

    /// How long it does nothing after it has taken effect.
    pub fn rest_ticks(self, rules: &Rules) -> u32 {
        let rest_s = match self {
            Self::Trait(kind) => rules[kind].rest_s,
            Self::Piece(kind) => rules[kind].rest_s,
        };
        rest_s.map_or(0, |rest_s| rest_s.ticks())
    }
}

/// Returns false, and does nothing, if the player already has the piece.
pub fn install(me: Figure, piece: FirmwareKind, firmware: &mut Firmware, events: &mut Events) -> bool {
    let is_new = !firmware.installed.contains(&piece);
    if is_new {
        firmware.installed.push(piece);
        events.push(me, Happening::Installed { piece });
    }
    is_new
}

impl Firmware {
    /// The traits, and then the pieces in the order in which they were installed.
    pub fn routines(&self) -> impl Iterator<Item = Routine> {
        let traits = self.traits.iter().copied().map(Routine::Trait);
        traits.chain(self.installed.iter().copied().map(Routine::Piece))
    }

    pub fn rest_ticks_left(&self, routine: Routine) -> u32 {
        self.resting.iter().find(|rest| rest.routine == routine).map_or(0, |rest| rest.ticks_left)
    }

    /// Those that change a rule and do not rest.
    pub fn ready<'r>(&self, rules: &'r Rules) -> impl Iterator<Item = (Routine, &'r Perk)> {
        let awake = self.routines().filter(|&routine| self.rest_ticks_left(routine) == 0);
        awake.filter_map(|routine| Some((routine, routine.perk(rules)?)))
    }

    /// Tells of it, and starts its rest.
    pub(in crate::sim) fn take_effect(
        &mut self,
        me: Figure,
        routine: Routine,
        events: &mut Events,
        rules: &Rules,
    ) {
        events.push(me, Happening::FirmwareActed { routine });
        let ticks_left = routine.rest_ticks(rules);
        if ticks_left > 0 {
            self.resting.push(Countdown { routine, ticks_left });
        }
    }

    /// For a rule that holds for a while: it is told of as it begins to matter, and not in every tick.
    pub(in crate::sim) fn keep_in_effect(&mut self, me: Figure, routine: Routine, events: &mut Events) {
        match self.lately_told.iter_mut().find(|told| told.routine == routine) {
            Some(told) => told.ticks_left = IDLE_TICKS,
            None => {
                self.lately_told.push(Countdown { routine, ticks_left: IDLE_TICKS });
                events.push(me, Happening::FirmwareActed { routine });
            }
        }
    }

    pub(in crate::sim) fn count_down(&mut self) {
        for countdowns in [&mut self.resting, &mut self.lately_told] {
            countdowns.retain_mut(|countdown| {
                countdown.ticks_left -= 1;
                countdown.ticks_left > 0
            });
        }
    }

    pub(in crate::sim) fn project_pieces(&self, id: Id, sink: &mut impl Sink) {
        if self.installed.is_empty() && self.resting.is_empty() {
            return;
        }
        sink.id(id);
        for &piece in &self.installed {
            sink.put("piece", piece);
        }
        for routine in self.routines() {
            sink.put("rest_ticks", self.rest_ticks_left(routine));
        }
        sink.file(WorldPart::Modules, "firmware", 1);
    }
}
