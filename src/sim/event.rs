//! What happened in a tick. Events are for showing and for tests: no system reads them.

use serde::{Deserialize, Serialize};

use super::{Id, Kind, Outcome};
use crate::math::{Angle, Fx, Vec2};
use crate::rules::ModuleKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// Who did it or suffered it; [`Id::NOBODY`] for the deck itself.
    pub subject: Id,
    pub kind: Kind,
    pub at: Vec2,
    pub what: Happening,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Happening {
    Fired {
        weapon: ModuleKind,
        direction: Angle,
    },
    /// The subject's contact attack failed its roll.
    Missed {
        victim: Id,
    },
    /// The subject's shot ended here.
    Impact {
        weapon: ModuleKind,
        origin: Vec2,
    },
    /// `towards` points at where the blow came from.
    Hit {
        by: Id,
        by_kind: Kind,
        towards: Angle,
        damage: u16,
    },
    ModuleDamaged {
        module: ModuleKind,
        integrity_pct: u8,
    },
    Destroyed,
    Exploded {
        radius: Fx,
    },
    DoorMoved {
        opening: bool,
    },

    GaveChase {
        intruder: Id,
    },
    LostTrack {
        intruder: Id,
    },
    TurnedHostile,
    RaisedAlarm,
    /// The subject began a job at a machine.
    Worked,

    Locked {
        target: Kind,
    },
    LockEnded(LockEnd),
    Switched {
        module: ModuleKind,
        on: bool,
    },
    Armed {
        weapon: ModuleKind,
    },
    Unequipped {
        module: ModuleKind,
    },
    Equipped {
        module: ModuleKind,
    },
    Salvaged {
        module: ModuleKind,
    },
    Dropped {
        module: ModuleKind,
    },
    Refused(Refusal),
    ChargeSpent,
    /// Self-repair has taken this module as far as it can.
    Repaired {
        module: ModuleKind,
    },

    LastFewRevealed,
    Ended(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LockEnd {
    Destroyed,
    Lost,
    Cancelled,
    Unarmed,
}

/// Why a command did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    EmptySlot,
    OwnBrain,
    NoFreeSlot,
    TooHeavy,
    CargoFull,
    NoWeapon,
    NoTarget,
    NothingInReach,
}
