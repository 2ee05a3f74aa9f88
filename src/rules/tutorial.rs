//! The tutorial's deck and course: `tutorial.ron`, which explains each figure.

use serde::{Deserialize, Serialize};

use super::rooms::Look;
use super::tables::tables;
use super::units::{Centimetres, Name, Percent};
use crate::math::Cell;

/// What is to be done at a stop of the course. Those with no note end on getting there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exercise {
    Walk,
    /// Ends when a player lets time pass and does nothing.
    Wait,
    /// Ends when the fixture there is destroyed.
    Shoot,
    /// Ends when the stop's guard has grown suspicious.
    Show,
    Hide,
    Creep,
    /// Ends in a host, or with none left to take. The ★ follows one.
    Hack,
    Pass,
    /// Ends when the key there is taken.
    Fetch,
    /// Ends when the door there is unlocked or broken.
    Unlock,
    /// Ends when anything is taken from the cache there.
    Loot,
    /// Also ends once the cargo holds no module.
    Fit,
    /// Ends when the core there is drained or destroyed, either of which starts the countdown.
    Drain,
    Flee,
    /// Ends when the pad there is used, which wins the run.
    Warp,
}

tables! {
    Tutorial {
        name: Name,
        deck_name: Name,
        kind: Name,
        rows: Vec<String>,
        rooms: Vec<Room>,
        stops: Vec<Stop>,
        shown_threat: u16,
        host: Name,
        cards: Vec<Name>,
        treasure: Vec<Name>,
        damage_taken_pct: Percent,
        charge_kj: u16,
        least_charge_kj: u16,
        most_alert: u16,
    }

    Room {
        at: Site,
        look: Look,
    }

    Stop {
        exercise: Exercise,
        at: Site,
        #[serde(default)]
        within_cm: Centimetres,
        /// Where the droid that the stop is about starts.
        #[serde(default)]
        guard: Option<Site>,
    }

    /// A tile, counted from zero at the top left.
    #[derive(Copy)]
    Site {
        x: u16,
        y: u16,
    }
}

impl Site {
    pub fn cell(self) -> Cell {
        Cell::new(self.x.into(), self.y.into())
    }
}
