//! Who is against whom. It is listed early in each tick, and holds for that tick only.

use super::Figure;
use crate::math::{Fx, Vec2};
use crate::sim::{Giveaway, Id, Side};
use crate::work::{self, Task};

#[derive(Default)]
pub struct Sides {
    /// The players, their recruits and any droid that has been denounced, in `Id` order.
    pub intruders: Vec<Presence>,
    /// The crew that are hunting someone, in `Id` order.
    pub hunters: Vec<Figure>,
    /// The crew whose chassis is not whole, in `Id` order.
    pub hurt: Vec<Figure>,
    /// The droids on tiles with a plate or a beam, as the sensors last found them. It is here to keep its room.
    pub treaders: Vec<Figure>,
}

/// How an intruder looks to the crew.
#[derive(Clone, Copy)]
pub struct Presence {
    pub figure: Figure,
    pub side: Side,
    /// In tiles a tick.
    pub velocity: Vec2,
    /// Nothing sees or hears it.
    pub is_hidden: bool,
    pub is_lit: bool,
    /// The share of it that shows, which the stealth skill lowers.
    pub stealth_pct: u16,
    /// `None` while its cover holds.
    pub giveaway: Option<Giveaway>,
    /// A droid this near sees through the cover.
    pub checked_within: Fx,
}

impl Sides {
    pub fn intruder(&self, id: Id) -> Option<&Presence> {
        work::count(Task::Scan, self.intruders.len());
        self.intruders.iter().find(|presence| presence.figure.id == id)
    }
}
