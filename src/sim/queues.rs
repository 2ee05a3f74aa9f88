//! Effects that cross from one entity to another. They wait here to be applied in `Id` order,
//! and every queue is empty between ticks.

use std::collections::VecDeque;
use std::vec::Drain;

use super::parts::Shot;
use super::space::{Figure, Victim};
use super::{Event, Happening, Id, Kind};
use crate::math::{Angle, Cell, Fx, Vec2};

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
    pub stun_ticks: u16,
    /// Who answers for it: for a blast, whoever set it off.
    pub by: Id,
    /// What struck: for a blast, what blew up.
    pub by_kind: Kind,
    /// From the victim to where the blow came from.
    pub towards: Angle,
}

/// A change to the set of shots.
pub enum Change {
    Launch(Shot),
    Remove(Id),
}

/// Something that the crew may come to know of.
#[derive(Clone, Copy)]
pub enum News {
    Alarm {
        place: Vec2,
        intruder: Id,
    },
    Noise(Noise),
    /// This player has changed hosts.
    NewFace(Id),
    /// The droid that it is filed under has come upon this wreck.
    Wreck(Id),
}

#[derive(Clone, Copy)]
pub struct Noise {
    pub at: Vec2,
    pub intruder: Id,
    pub range: Fx,
    /// At the source.
    pub threat: u16,
    /// Whether hearing it raises the station's alert.
    pub is_gunfire: bool,
}

#[derive(Default)]
pub struct Queues {
    pub door_calls: Queue<Cell>,
    pub news: Queue<News>,
    /// The player that a droid opens a duel with.
    pub links: Queue<Id>,
    /// The machine that gets a point of integrity back.
    pub mends: Queue<Id>,
    pub strikes: Queue<Strike>,
    /// Strikes that are already in their order.
    pub blows: VecDeque<Strike>,
    pub changes: Queue<Change>,
}

impl Queues {
    /// A snapshot would miss anything left over.
    pub fn are_settled(&self) -> bool {
        let Self { door_calls, news, links, mends, strikes, blows, changes } = self;
        [
            door_calls.is_empty(),
            news.is_empty(),
            links.is_empty(),
            mends.is_empty(),
            strikes.is_empty(),
            blows.is_empty(),
            changes.is_empty(),
        ] == [true; 7]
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
