//! The things that stay put: fixtures and wrecks.

use std::collections::{BTreeMap, BTreeSet};

use super::Figure;
use crate::math::{Cell, Fx, Vec2};
use crate::rules::{FixtureRole, Rules};
use crate::sim::{Id, Kind};
use crate::work::{self, Task};

#[derive(Default)]
pub struct Furniture {
    /// In `Id` order.
    figures: Vec<Figure>,
    fixture_at: BTreeMap<Cell, Id>,
    /// Fixtures that need mending.
    pub damaged: BTreeSet<Id>,
    /// Hacked terminals, drained cores, and wrecks that cannot be raised.
    pub spent: BTreeSet<Id>,
    /// Wrecks that the crew have yet to come upon.
    pub unfound: BTreeSet<Id>,
}

impl Furniture {
    pub fn insert(&mut self, figure: Figure) {
        if let Kind::Fixture(_) = figure.kind {
            self.fixture_at.insert(figure.pos.cell(), figure.id);
        }
        let place = self.figures.partition_point(|other| other.id < figure.id);
        work::count(Task::Scan, self.figures.len() - place);
        self.figures.insert(place, figure);
    }

    pub fn remove(&mut self, id: Id) {
        if let Some(index) = self.index(id) {
            self.figures.remove(index);
            work::count(Task::Scan, self.figures.len());
            self.fixture_at.retain(|_, other| *other != id);
            self.damaged.remove(&id);
            self.spent.remove(&id);
            self.unfound.remove(&id);
        }
    }

    /// For a wreck or a heap, which no tile indexes.
    pub fn shift(&mut self, id: Id, pos: Vec2) {
        if let Some(index) = self.index(id) {
            self.figures[index].pos = pos;
        }
    }

    pub fn get(&self, id: Id) -> Option<Figure> {
        self.index(id).map(|index| self.figures[index])
    }

    pub fn fixture_at(&self, cell: Cell) -> Option<Figure> {
        self.get(*self.fixture_at.get(&cell)?)
    }

    /// It is counted as a search of them all.
    pub fn all(&self) -> &[Figure] {
        work::count(Task::Scan, self.figures.len());
        &self.figures
    }

    /// In `Id` order.
    pub fn within(&self, range: Fx, pos: Vec2) -> impl Iterator<Item = Figure> + Clone {
        self.all().iter().copied().filter(move |figure| figure.pos.is_within(range, pos))
    }

    fn index(&self, id: Id) -> Option<usize> {
        work::count(Task::Lookup, 1);
        self.figures.binary_search_by_key(&id, |figure| figure.id).ok()
    }
}

impl Figure {
    pub fn role(&self, rules: &Rules) -> Option<FixtureRole> {
        match self.kind {
            Kind::Fixture(kind) => Some(rules[kind].role),
            _ => None,
        }
    }
}
