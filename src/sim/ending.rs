//! When a run was decided, and why it was lost. No step reads this, and no hash covers it.

use serde::{Deserialize, Serialize};

use super::{Blame, Event, Happening, Kind, Sim};
use crate::rules::Rules;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ending {
    pub tick: u32,
    /// `None` for a win.
    pub cause: Option<LossCause>,
}

/// What took away the last player who stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LossCause {
    Struck(Kind),
    Wasted,
    /// That player left, and the others had fallen.
    Departed,
}

impl LossCause {
    pub fn of_fall(blame: Option<Blame>) -> Self {
        blame.map_or(Self::Wasted, |blame| Self::Struck(blame.cause))
    }

    /// `events` are those of the tick in which the run was lost.
    pub fn among(events: &[Event]) -> Self {
        let last_fall = events.iter().rev().find_map(|event| match event.what {
            Happening::Destroyed { blame, .. } if event.subject.is_player() => Some(Self::of_fall(blame)),
            _ => None,
        });
        last_fall.unwrap_or(Self::Departed)
    }

    /// Its name in JSON.
    pub fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Struck(kind) => kind.id(rules),
            Self::Wasted => "no_charge",
            Self::Departed => "departed",
        }
    }
}

impl Sim {
    /// The tick in which the run was won or lost.
    pub(crate) fn ended_tick(&self) -> Option<u32> {
        self.progress.ending.map(|ending| ending.tick)
    }

    /// Why the run was lost, as its name in JSON.
    pub(crate) fn loss_cause(&self) -> Option<&str> {
        Some(self.progress.ending?.cause?.name(&self.rules))
    }
}
