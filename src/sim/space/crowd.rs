//! The living droids, by id and by place.

use super::Figure;
use crate::math::{Cell, Fx, Grid, Vec2, ratio};
use crate::sim::{Id, MAX_PLAYERS};
use crate::work::{self, Task};

/// A bucket is 2² tiles on each edge.
const BUCKET_BITS: u32 = 2;
/// Emptying this many buckets at once costs as much as looking into one.
const BUCKETS_PER_FILL: usize = 16;
const END: u16 = u16::MAX;
/// The rules allow no body a larger radius.
const WIDEST_RADIUS: Fx = ratio(45, 100);

pub struct Crowd {
    /// In `Id` order, so the players come first.
    figures: Vec<Figure>,
    /// Each bucket is a linked list through `next`.
    first: Vec<u16>,
    next: Vec<u16>,
    /// The bucket in the far corner of the deck.
    last: Cell,
    /// Thirty steps of each tick ask for a copy of these.
    seated: Seated,
}

/// The players who stand, in `Id` order.
#[derive(Clone, Copy, Default)]
pub struct Seated {
    figures: [Option<Figure>; MAX_PLAYERS as usize],
    next: usize,
}

impl Iterator for Seated {
    type Item = Figure;

    #[inline]
    fn next(&mut self) -> Option<Figure> {
        let figure = (*self.figures.get(self.next)?)?;
        self.next += 1;
        Some(figure)
    }
}

impl Crowd {
    pub fn new<T: Copy>(deck: &Grid<T>) -> Self {
        let last = Cell::new(deck.width() >> BUCKET_BITS, deck.height() >> BUCKET_BITS);
        let first = vec![END; ((last.x + 1) * (last.y + 1)) as usize];
        Self { figures: Vec::new(), first, next: Vec::new(), last, seated: Seated::default() }
    }

    /// The column and the row of a point's bucket, or of the nearest that there is.
    #[inline]
    fn bucket(&self, pos: Vec2) -> (usize, usize) {
        let along = |tile: i32, last: i32| (tile >> BUCKET_BITS).min(last).max(0) as u16 as usize;
        (along(pos.cell().x, self.last.x), along(pos.cell().y, self.last.y))
    }

    #[inline]
    fn row_start(&self, row: usize) -> usize {
        row * (self.last.x as u16 as usize + 1)
    }

    /// Changes the list of droids, which must stay in `Id` order, and indexes it again.
    pub fn edit(&mut self, change: impl FnOnce(&mut Vec<Figure>)) {
        change(&mut self.figures);
        for (place, seat) in self.seated.figures.iter_mut().enumerate() {
            *seat = self.figures.get(place).filter(|figure| figure.id.is_player()).copied();
        }
        self.first.fill(END);
        work::count(Task::Bucket, self.first.len() / BUCKETS_PER_FILL);
        work::count(Task::Scan, self.figures.len());
        self.next.resize(self.figures.len(), END);
        for index in 0..self.figures.len() {
            let (column, row) = self.bucket(self.figures[index].pos);
            let bucket = self.row_start(row) + column;
            self.next[index] = std::mem::replace(&mut self.first[bucket], index as u16);
        }
    }

    /// Adds a droid, or brings it up to date.
    pub fn put(&mut self, figure: Figure) {
        self.edit(|figures| match figures.binary_search_by_key(&figure.id, |other| other.id) {
            Ok(place) => figures[place] = figure,
            Err(place) => figures.insert(place, figure),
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

    /// It is counted as a search of them all.
    pub fn all(&self) -> &[Figure] {
        work::count(Task::Scan, self.figures.len());
        &self.figures
    }

    pub fn players(&self) -> impl Iterator<Item = &Figure> {
        self.figures.iter().take_while(|figure| figure.id.is_player())
    }

    #[inline]
    pub fn seated(&self) -> Seated {
        self.seated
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
    #[inline]
    pub fn for_each_near(&self, pos: Vec2, reach: Fx, mut visit: impl FnMut(&Figure)) {
        let margin = Vec2::new(reach + WIDEST_RADIUS, reach + WIDEST_RADIUS);
        let ((left, top), (right, bottom)) = (self.bucket(pos - margin), self.bucket(pos + margin));
        let mut visits = 0;
        for start in (top..bottom + 1).map(|row| self.row_start(row)) {
            for &(mut index) in &self.first[start + left..start + right + 1] {
                while let Some(figure) = self.figures.get(usize::from(index)) {
                    visit(figure);
                    visits += 1;
                    index = self.next[usize::from(index)];
                }
            }
        }
        work::count(Task::Bucket, (right + 1 - left) * (bottom + 1 - top));
        work::count(Task::Neighbour, visits);
    }
}
