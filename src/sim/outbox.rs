//! What steps leave for others: effects for later steps of the same tick, and events for the views.
//!
//! A step that goes in query order may change only the entity in hand. Its effects on any other wait
//! in a queue, which drains in `Id` order. Every queue is empty between ticks.

use std::collections::VecDeque;
use std::vec::Drain;

use serde::{Deserialize, Serialize};

use super::combat::{Discharge, Landing, ShotChange, Strike};
use super::crew::{ActionStep, News};
use super::duel::Outreach;
use super::fields::Spillage;
use super::space::Patch;
use super::{Event, Figure, Happening, Id, Kind};
use crate::deck::Tile;
use crate::math::{Cell, Fx, Vec2};
use crate::rules::FieldKind;

pub struct Outbox {
    pub events: Events,
    pub queues: Queues,
}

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

#[derive(Default)]
pub struct Queues {
    /// Doors that a body is heading for.
    pub door_calls: Queue<Cell>,
    pub news: Queue<News>,
    /// The player that a droid opens a duel with.
    pub links: Queue<Id>,
    /// What a player's card does beyond its duel.
    pub outreaches: Queue<Outreach>,
    /// The machine that gets a point of integrity back.
    pub mends: Queue<Id>,
    pub action_steps: Queue<ActionStep>,
    /// The bodies that a dash has moved.
    pub dashes: Queue<()>,
    /// The bodies that have moved to another tile, on which there is a field.
    pub wadings: Queue<()>,
    pub discharges: Queue<Discharge>,
    pub landings: Queue<Landing>,
    pub shot_changes: Queue<ShotChange>,
    pub strikes: Queue<Strike>,
    pub spills: Queue<Spillage>,
    /// The patch that a droid clears away.
    pub mops: Queue<(Cell, FieldKind)>,
    /// The patches that a step of the fields has yet to spread. It is here to keep its room.
    pub aged_patches: Vec<(Cell, Patch)>,
    /// The centre and the radius of each explosion.
    pub blasts: Queue<(Vec2, Fx)>,
    /// Strikes from steps that go in `Id` order. They land in the order given, before `strikes`.
    pub ordered_strikes: VecDeque<Strike>,
}

impl Queues {
    /// A snapshot would miss anything left over.
    pub fn are_empty(&self) -> bool {
        let Self {
            door_calls,
            news,
            links,
            outreaches,
            mends,
            action_steps,
            dashes,
            wadings,
            discharges,
            landings,
            shot_changes,
            strikes,
            spills,
            mops,
            aged_patches,
            blasts,
            ordered_strikes,
        } = self;
        door_calls.is_empty()
            && news.is_empty()
            && links.is_empty()
            && outreaches.is_empty()
            && mends.is_empty()
            && action_steps.is_empty()
            && dashes.is_empty()
            && wadings.is_empty()
            && discharges.is_empty()
            && landings.is_empty()
            && shot_changes.is_empty()
            && strikes.is_empty()
            && spills.is_empty()
            && mops.is_empty()
            && aged_patches.is_empty()
            && blasts.is_empty()
            && ordered_strikes.is_empty()
    }
}

/// The last tick's events.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Events {
    pub all: Vec<Event>,
    /// What stands in for them in views, if the tick took the players to another deck.
    pub after_transit: Option<Vec<Event>>,
}

impl Events {
    pub fn push(&mut self, subject: Figure, what: Happening) {
        self.all.push(Event { subject: subject.id, kind: subject.kind, at: subject.pos, what });
    }

    /// For what happens to the station as a whole, and has no subject or place.
    pub fn announce(&mut self, what: Happening) {
        let (kind, at) = (Kind::Structure(Tile::Void), Cell::default().centre());
        self.all.push(Event { subject: Id::NOBODY, kind, at, what });
    }

    /// Those that have a place on the players' deck.
    pub fn on_this_deck(&self) -> &[Event] {
        self.after_transit.as_ref().unwrap_or(&self.all)
    }

    pub fn clear(&mut self) {
        self.all.clear();
        self.after_transit = None;
    }

    pub fn sort_by_subject(&mut self) {
        self.all.sort_by_key(|event| event.subject);
    }
}
