//! The state of the run as a whole.

use serde::{Deserialize, Serialize};

use super::voyage::{Standing, Voyage, Way};
use super::{Id, Rig};
use crate::math::{Cell, Fx, Rng, ratio};
use crate::rules::{AlertLevel, Encounter, Handicap, Rules};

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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Progress {
    pub seed: u64,
    pub handicap: Handicap,
    /// Ticks completed.
    pub tick: u32,
    pub outcome: Outcome,
    pub stats: Stats,
    pub alert: Alert,
    pub deck: DeckState,
    /// `None` in a skirmish.
    pub voyage: Option<Voyage>,
}

/// What belongs to the deck as a whole, and stays with it when the players leave.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct DeckState {
    pub entry: Cell,
    /// With those who have come since, and without those who have left.
    pub crew_in_all: u16,
    /// Those neither destroyed nor turned.
    pub crew_left: u16,
    pub last_few_revealed: bool,
    pub ways: Vec<Way>,
    /// The thing that the station's aim is about, if it is on this deck.
    pub prize: Option<Id>,
    pub encounter: Option<Encounter>,
    /// The time that players have spent on it.
    pub ticks_aboard: u32,
}

/// How worried the station is.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Alert {
    pub points: u16,
    /// From zero.
    pub level: u8,
    /// What last raised it.
    pub cause: Concern,
    pub quiet_ticks: u32,
    /// How long it has waited for the next reinforcement.
    pub waited_ticks: u16,
    pub reinforcements: u8,
    /// The time spent on the station.
    pub ticks_aboard: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Concern {
    #[default]
    Quiet,
    Alarm,
    Wreck,
    Gunfire,
    DrainedCore,
    Dawdling,
    ForcedLock,
}

impl Progress {
    pub fn standing(&self) -> Option<&Standing> {
        self.voyage.as_ref().map(|voyage| &voyage.standing)
    }

    pub fn is_tutorial(&self) -> bool {
        self.standing().is_some_and(Standing::is_tutorial)
    }

    /// Whether the deck's last few droids are what is left to do, and so may be shown.
    pub fn is_clearing(&self) -> bool {
        self.standing().is_none_or(Standing::is_clearing)
    }
}

impl DeckState {
    /// How far east the purge's front was, `ago` ticks back, if it was sweeping then.
    pub fn purge_front(&self, ago: u32, width: i32, rules: &Rules) -> Option<Fx> {
        let figures = self
            .encounter
            .filter(|&encounter| encounter == Encounter::Purge)
            .map(|_| &rules.campaign.encounters)?;
        let (speed, wait) = (figures.purge_speed_cm_s.tiles_per_tick(), figures.purge_wait_s.ticks());
        let period = wait + (Fx::from_num(width).to_bits() / speed.to_bits().max(1)) as u32;
        let ticks = self
            .ticks_aboard
            .checked_sub(ago)
            .filter(|ticks| ticks / period < u32::from(figures.purge_sweeps))?;
        Some(speed * (ticks % period).checked_sub(wait)? as i32)
    }
}

impl Alert {
    pub fn raise(&mut self, points: u16, cause: Concern, rules: &Rules) {
        self.points = self.points.saturating_add(points).min(rules.tuning.alert.most);
        (self.cause, self.quiet_ticks) = (cause, 0);
    }

    /// How near a droid must be to see through this rig's spoofer.
    pub fn checked_within(&self, rig: &Rig, rules: &Rules) -> Fx {
        let damage = ratio(100 - i32::from(rig.output.spoofer.unwrap_or(0)), 100);
        self.measures(rules).check_cm.tiles() + rules.tuning.cover.wrecked_spoofer_cm.tiles() * damage
    }

    pub fn measures<'r>(&self, rules: &'r Rules) -> &'r AlertLevel {
        &rules.tuning.alert.levels[usize::from(self.level)]
    }
}

/// The streams that entities share, so draws from them go in `Id` order. Each mind has its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Streams {
    pub aim: Rng,
    pub damage: Rng,
    /// Seeds the minds of droids that come later.
    pub minds: Rng,
    /// For picking locks, and for where nanites spread.
    pub luck: Rng,
}
