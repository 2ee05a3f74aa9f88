//! Effects that cross from one entity to another. They wait here to be applied in `Id` order,
//! and every queue is empty between ticks.

use std::vec::Drain;

use super::space::{Figure, Victim};
use super::things::Thing;
use super::{Event, Happening, Id, Kind};
use crate::math::{Angle, Cell, Vec2};

/// Items filed under the entity that caused them.
pub struct Queue<T>(Vec<(Id, T)>);

impl<T> Queue<T> {
    pub fn push(&mut self, cause: Id, item: T) {
        self.0.push((cause, item));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// In `Id` order; one entity's items keep the order that it gave them.
    pub fn drain(&mut self) -> Drain<'_, (Id, T)> {
        self.0.sort_by_key(|&(cause, _)| cause);
        self.0.drain(..)
    }
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// An attack that has reached its victim.
#[derive(Clone, Copy)]
pub struct Strike {
    pub victim: Victim,
    pub attack: u16,
    /// Who answers for it: for a blast, whoever set it off.
    pub by: Id,
    /// What struck: for a blast, what blew up.
    pub by_kind: Kind,
    /// From the victim to where the blow came from.
    pub towards: Angle,
}

/// A change to the set of entities.
#[expect(clippy::large_enum_variant, reason = "boxing would allocate for every shot")]
pub enum Change {
    Spawn(Thing),
    Remove(Id),
}

#[derive(Default)]
pub struct Queues {
    pub door_calls: Queue<Cell>,
    /// Where the intruder was, and who it was.
    pub alarms: Queue<(Vec2, Id)>,
    /// The machine that gets a point of integrity back.
    pub mends: Queue<Id>,
    pub strikes: Queue<Strike>,
    pub changes: Queue<Change>,
}

impl Queues {
    /// Whether all but the changes have been applied. A snapshot would miss anything left over.
    pub fn are_settled(&self) -> bool {
        let Self { door_calls, alarms, mends, strikes, changes: _ } = self;
        door_calls.is_empty() && alarms.is_empty() && mends.is_empty() && strikes.is_empty()
    }
}

/// The last tick's events.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Events(pub Vec<Event>);

impl Events {
    pub fn push(&mut self, subject: Figure, what: Happening) {
        self.0.push(Event { subject: subject.id, kind: subject.kind, at: subject.pos, what });
    }
}
