//! The state of the run as a whole.

use serde::{Deserialize, Serialize};

use super::alert::Alert;
use super::ending::Ending;
use super::score::ScoreKeeper;
use super::voyage::{Voyage, VoyageStatus};
use super::{Sink, WorldPart};
use crate::rules::{Aim, Handicap};

/// How a run stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// Not decided, or left before it was.
    #[default]
    Playing,
    /// The objective is met.
    Won,
    /// No player stands.
    Lost,
}

impl Outcome {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

/// What the players have done, all together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stats {
    /// Droids that they destroyed, with blasts that they set off.
    pub kills: u32,
    /// Bodies that they moved into.
    pub hosts_taken: u32,
    /// Stations that they set foot on.
    pub stations: u32,
    /// Their attacks.
    pub shots_fired: u32,
    /// Damage to their chassis and modules.
    pub damage_taken: u32,
    /// Terminals, cores, lamps and the like that they destroyed.
    pub fixtures_destroyed: u32,
    /// Walls, windows and doors that they destroyed.
    pub walls_broken: u32,
    /// Alarms raised against them.
    pub alarms: u32,
    /// Droids that they recruited.
    pub recruits: u32,
    /// Duels that they won.
    pub duels_won: u32,
    /// Duels that they lost; one that is dropped is neither.
    pub duels_lost: u32,
    /// Utility cards that they used up.
    pub cards_used: u32,
    /// Walls, windows and doors that their bombs broke. These count as broken too.
    pub walls_bombed: u32,
    /// The times that one of the crew looked at them and took them for crew.
    pub droids_fooled: u32,
    /// Stations' objectives that they met.
    pub objectives_met: u32,
    /// Pickups that they took.
    pub pickups: u32,
    /// Locks and welds that they forced.
    pub locks_forced: u32,
}

/// What goes with the players from deck to deck.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Progress {
    pub seed: u64,
    pub handicap: Handicap,
    /// Ticks completed.
    pub tick: u32,
    pub outcome: Outcome,
    /// `None` until the outcome is decided.
    pub ending: Option<Ending>,
    pub stats: Stats,
    /// `None` under rules with no score.
    pub score: Option<ScoreKeeper>,
    pub alert: Alert,
    /// What wins a run that is no voyage. A scenario may have nothing that does.
    pub deck_aim: Option<Aim>,
    /// `None` in a skirmish or a scenario.
    pub voyage: Option<Voyage>,
}

impl Progress {
    pub fn status(&self) -> Option<&VoyageStatus> {
        self.voyage.as_ref().map(|voyage| &voyage.status)
    }

    pub fn is_tutorial(&self) -> bool {
        self.status().is_some_and(VoyageStatus::is_tutorial)
    }

    /// Whether the deck's last few droids are what is left to do, and so may be shown.
    pub fn is_clearing(&self) -> bool {
        self.status().map_or(self.deck_aim == Some(Aim::Clear), VoyageStatus::is_clearing)
    }

    pub(super) fn project(&self, sink: &mut impl Sink) {
        sink.put("tick", self.tick).put("outcome", self.outcome as u8);
        sink.put("kills", self.stats.kills).put("damage_taken", self.stats.damage_taken);
        sink.file(WorldPart::Things, "run", 0);
    }
}
