//! The tutorial's deck and course: `tutorial.ron`, which explains each figure.

use super::bounds::ranges::*;
use super::bounds::rule_types;
use super::piece::{ClassDoor, Facing, Pool, Spot};
use super::rooms::Look;
use super::units::{Centimetres, Name, Percent};
use crate::math::Cell;

rule_types! {
    /// What is to be done at a stop of the course. Those with no comment end when a player gets there.
    #[derive(Copy, PartialEq, Eq)]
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
        Go,
        Skirt,
        /// Also ends with no host.
        Wear,
        /// Ends when a player uses their body's action, or none has one.
        Act,
        Knock,
        /// Ends in a body of the class of the stop's host, or with none of those left to take. The ★ follows one.
        Climb,
        Enter,
        /// The stop's guard attacks, and it ends when the first attack is let loose.
        Dodge,
        /// Ends when the fixture there, which arcs, is destroyed, or no player has a weapon.
        Shock,
    }

    pub struct Tutorial {
        name: Name,
        deck_name: Name,
        kind: Name,
        rows: Vec<String> [NON_EMPTY_LIST],
        rooms: Vec<Room> [LIST],
        #[serde(default)]
        facings: Vec<Facing> [LIST],
        #[serde(default)]
        doors: Vec<ClassDoor> [LIST],
        #[serde(default)]
        pools: Vec<Pool> [LIST],
        #[serde(default)]
        crippled: Vec<Spot> [LIST],
        stops: Vec<Stop> [NON_EMPTY_LIST],
        shown_threat: u16 [ANY],
        host: Name,
        cards: Vec<Name> [LIST],
        treasure: Vec<Name> [LIST],
        damage_taken_pct: Percent [SCALE],
        charge_kj: u16 [ANY],
        least_charge_kj: u16 [ANY],
        most_alert: u16 [ANY],
    }

    pub struct Room {
        at: Site,
        look: Look,
    }

    pub struct Stop {
        exercise: Exercise,
        at: Site,
        #[serde(default)]
        within_cm: Centimetres [DISTANCE],
        /// Where the droid that the stop is about starts.
        #[serde(default)]
        guard: Option<Site>,
        /// The kind of droid that a Climb is after.
        #[serde(default)]
        host: Option<Name>,
    }

    /// A tile, counted from zero at the top left.
    #[derive(Copy)]
    pub struct Site {
        x: u16 [ANY],
        y: u16 [ANY],
    }
}

impl Tutorial {
    /// The id of the kind of droid that a stop is after, if it is for taking a body.
    pub fn host_of<'a>(&'a self, stop: &'a Stop) -> Option<&'a Name> {
        match stop.exercise {
            Exercise::Hack => Some(&self.host),
            Exercise::Climb => stop.host.as_ref(),
            _ => None,
        }
    }
}

impl Site {
    pub fn cell(self) -> Cell {
        Cell::new(self.x.into(), self.y.into())
    }
}
