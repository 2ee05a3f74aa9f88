//! The living droids, by id and by place.

use super::Figure;
use crate::math::{Cell, Fx, Grid, Vec2, ratio};
use crate::sim::Id;

/// A bucket is 2² tiles on each edge.
const BUCKET_BITS: u32 = 2;
const END: u16 = u16::MAX;
/// The rules allow no body a larger radius.
const WIDEST_RADIUS: Fx = ratio(45, 100);

pub struct Crowd {
    /// In `Id` order, so the players come first.
    figures: Vec<Figure>,
    /// Each bucket is a linked list through `next`.
    first: Grid<u16>,
    next: Vec<u16>,
}

fn bucket(pos: Vec2) -> Cell {
    Cell::new(pos.cell().x >> BUCKET_BITS, pos.cell().y >> BUCKET_BITS)
}

impl Crowd {
    pub fn new<T: Copy>(deck: &Grid<T>) -> Self {
        let first = Grid::new((deck.width() >> BUCKET_BITS) + 1, (deck.height() >> BUCKET_BITS) + 1, END);
        Self { figures: Vec::new(), first, next: Vec::new() }
    }

    /// Changes the list of droids, and indexes it again.
    pub fn edit(&mut self, change: impl FnOnce(&mut Vec<Figure>)) {
        for figure in &self.figures {
            self.first[bucket(figure.pos)] = END;
        }
        change(&mut self.figures);
        self.figures.sort_unstable_by_key(|figure| figure.id);
        self.next.clear();
        for (figure, index) in self.figures.iter().zip(0..) {
            self.next.push(std::mem::replace(&mut self.first[bucket(figure.pos)], index));
        }
    }

    /// Adds a droid, or brings it up to date.
    pub fn put(&mut self, figure: Figure) {
        self.edit(|figures| {
            figures.retain(|other| other.id != figure.id);
            figures.push(figure);
        });
    }

    pub fn remove(&mut self, id: Id) {
        if self.get(id).is_some() {
            self.edit(|figures| figures.retain(|figure| figure.id != id));
        }
    }

    pub fn get(&self, id: Id) -> Option<Figure> {
        self.figures.binary_search_by_key(&id, |figure| figure.id).ok().map(|index| self.figures[index])
    }

    pub fn all(&self) -> &[Figure] {
        &self.figures
    }

    pub fn players(&self) -> impl Iterator<Item = &Figure> {
        self.figures.iter().take_while(|figure| figure.id.is_player())
    }

    /// Whether any part of a droid is over this tile.
    pub fn occupies(&self, cell: Cell) -> bool {
        let (half, mut occupied) = (ratio(1, 2), false);
        self.for_each_near(cell.centre(), half, |figure| {
            let offset = figure.pos - cell.centre();
            occupied |= offset.x.abs().max(offset.y.abs()) < half + figure.radius;
        });
        occupied
    }

    /// Visits every droid that comes within `reach` of `pos`, and a few that do not.
    pub fn for_each_near(&self, pos: Vec2, reach: Fx, mut visit: impl FnMut(&Figure)) {
        let margin = Vec2::new(reach + WIDEST_RADIUS, reach + WIDEST_RADIUS);
        let (first, last) = (bucket(pos - margin), bucket(pos + margin));
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                let mut index = self.first.get(Cell::new(x, y)).unwrap_or(END);
                while index != END {
                    visit(&self.figures[usize::from(index)]);
                    index = self.next[usize::from(index)];
                }
            }
        }
    }
}
