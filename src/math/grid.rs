//! Tile coordinates, and a value for each tile.

use std::ops::{Add, Index, IndexMut, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};

use super::{Fx, Vec2, ratio};
use crate::work::{self, Task};

/// A tile's coordinates, or a step between tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub const EAST: Self = Self::new(1, 0);
    pub const SOUTH: Self = Self::new(0, 1);
    pub const WEST: Self = Self::new(-1, 0);
    pub const NORTH: Self = Self::new(0, -1);
    pub const SIDES: [Self; 4] = [Self::EAST, Self::SOUTH, Self::WEST, Self::NORTH];
    /// Clockwise from east, so even entries are sides and odd ones corners.
    pub const RING: [Self; 8] = [
        Self::EAST,
        Self::new(1, 1),
        Self::SOUTH,
        Self::new(-1, 1),
        Self::WEST,
        Self::new(-1, -1),
        Self::NORTH,
        Self::new(1, -1),
    ];

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The north-west corner.
    pub fn corner(self) -> Vec2 {
        Vec2::new(Fx::ONE * self.x, Fx::ONE * self.y)
    }

    #[inline]
    pub fn centre(self) -> Vec2 {
        self.corner() + Vec2::new(ratio(1, 2), ratio(1, 2))
    }

    /// This step turned a quarter to the right.
    pub const fn right(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub fn sides(self) -> [Self; 4] {
        Self::SIDES.map(|step| self + step)
    }

    pub fn ring(self) -> [Self; 8] {
        Self::RING.map(|step| self + step)
    }

    /// Steps to `other` along rows and columns.
    pub fn steps_to(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// The rectangle from here to `last`, both included, row by row.
    pub fn through(self, last: Self) -> impl Iterator<Item = Self> + Clone {
        let along = |first: i32, last: i32| (last - first + 1).max(0) as usize;
        work::count(Task::VisitedTile, along(self.x, last.x) * along(self.y, last.y));
        (self.y..=last.y).flat_map(move |y| (self.x..=last.x).map(move |x| Self::new(x, y)))
    }

    /// The square that extends `reach` tiles each way from here.
    pub fn around(self, reach: i32) -> impl Iterator<Item = Self> + Clone {
        (self - Self::new(reach, reach)).through(self + Self::new(reach, reach))
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Cell {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i32> for Cell {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A value for each tile of a rectangle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid<T> {
    width: i32,
    height: i32,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(width: i32, height: i32, fill: T) -> Self {
        work::count(Task::FilledTile, (width * height) as usize);
        Self { width, height, values: vec![fill; (width * height) as usize] }
    }

    /// A grid of the same shape, holding `fill`.
    pub fn like<U: Copy>(&self, fill: U) -> Grid<U> {
        Grid::new(self.width, self.height, fill)
    }

    pub fn map<U>(&self, mut convert: impl FnMut(Cell, T) -> U) -> Grid<U> {
        let values = self.iter().map(|(cell, value)| convert(cell, value)).collect();
        Grid { width: self.width, height: self.height, values }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn area(&self) -> usize {
        self.values.len()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }

    pub fn get(&self, cell: Cell) -> Option<T> {
        self.at(cell).copied()
    }

    /// As [`Self::get`], for a caller that wants only part of a large value.
    #[inline]
    pub fn at(&self, cell: Cell) -> Option<&T> {
        if self.contains(cell) { self.values.get(self.offset(cell)) } else { None }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<T> {
        Cell::new(0, 0).through(Cell::new(self.width - 1, self.height - 1))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> {
        self.cells().zip(self.values.iter().copied())
    }

    /// The tiles joined to `start` by their sides, nearest first.
    /// `claim` says whether a tile belongs, and must mark it so that it says yes only once.
    pub fn flood(&mut self, start: Cell, mut claim: impl FnMut(Cell, &mut T) -> bool) -> Vec<Cell> {
        let mut found = Vec::new();
        if claim(start, &mut self[start]) {
            found.push(start);
        }
        let mut visited = 0;
        while let Some(&cell) = found.get(visited) {
            for next in cell.sides() {
                if self.contains(next) && claim(next, &mut self[next]) {
                    found.push(next);
                }
            }
            visited += 1;
        }
        work::count(Task::VisitedTile, Cell::SIDES.len() * found.len());
        found
    }

    #[inline]
    fn offset(&self, cell: Cell) -> usize {
        assert!(self.contains(cell), "a tile is off the grid");
        cell.y.wrapping_mul(self.width).wrapping_add(cell.x) as u32 as usize
    }
}

impl Grid<bool> {
    /// The connected pieces of the tiles that are `true`.
    pub fn into_pieces(mut self) -> Vec<Vec<Cell>> {
        self.cells()
            .map(|cell| self.flood(cell, |_, unclaimed| std::mem::take(unclaimed)))
            .filter(|piece| !piece.is_empty())
            .collect()
    }
}

impl<T: Copy> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.offset(cell)]
    }
}

impl<T: Copy> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let offset = self.offset(cell);
        &mut self.values[offset]
    }
}

/// Every tile from the first corner to the last. Each leg goes along x, and then along y.
pub fn path_through(corners: &[Cell]) -> Vec<Cell> {
    let mut path = Vec::from_iter(corners.first().copied());
    for &corner in corners {
        while let Some(&last) = path.last().filter(|&&last| last != corner) {
            let (across, down) = ((corner.x - last.x).signum(), (corner.y - last.y).signum());
            path.push(last + if across == 0 { Cell::new(0, down) } else { Cell::new(across, 0) });
        }
    }
    path
}
