//! Turns square patches into a smooth shape with a wandering edge.

use glam::Vec2;

use super::swirl::Swirl;
use crate::math::Cell;
use crate::render::marks::Edge;
use crate::render::paint::Limit;
use crate::render::panorama::camera::plane;

/// The shape's edge is where the cover is this much, give or take half of `WANDER`.
const EDGE: f32 = 0.4;
const WANDER: f32 = 0.46;
const WANDERS_PER_TILE: f32 = 1.6;
/// A patch that is about to end still covers this much, so it shrinks but shows for as long as it acts.
const LEAST: f32 = 0.5;
const OUTLINE_STEPS_PER_TILE: i32 = 4;

pub struct Cover {
    first: Cell,
    width: usize,
    /// For each tile of a rectangle round the patches: its cover, and 1 if it is open. A wall has no say in the
    /// cover beside it, so a pool runs right up to it.
    tiles: Vec<Vec2>,
    /// The last point that can be sampled, from the middle of the first tile.
    limit: Vec2,
    swirl: Swirl,
}

impl Cover {
    /// Each patch comes with its amount, from 0 to 1. There must be at least one.
    pub fn new(patches: &[(Cell, f32)], is_open: impl Fn(Cell) -> bool) -> Self {
        let corner = |pick: fn(i32, i32) -> i32| {
            let cells = patches.iter().map(|&(cell, _)| cell);
            cells.fold(patches[0].0, |all, one| Cell::new(pick(all.x, one.x), pick(all.y, one.y)))
        };
        let (first, last) = (corner(i32::min) - Cell::new(1, 1), corner(i32::max) + Cell::new(1, 1));
        let size = last - first + Cell::new(1, 1);
        let index = |cell: Cell| ((cell.y - first.y) * size.x + cell.x - first.x) as usize;
        let mut tiles = vec![Vec2::Y; (size.x * size.y) as usize];
        for beside in patches.iter().flat_map(|(cell, _)| cell.ring()).filter(|&cell| !is_open(cell)) {
            tiles[index(beside)] = Vec2::ZERO;
        }
        for &(cell, amount) in patches {
            tiles[index(cell)] = Vec2::new(LEAST + (1.0 - LEAST) * amount, 1.0);
        }
        let limit = plane((last - first).corner()) - 0.001;
        Self { first, width: size.x as usize, tiles, limit, swirl: Swirl::get() }
    }

    /// From 1 among whole patches, to 0 half a tile outside them.
    #[inline(always)]
    pub fn at(&self, point: Vec2) -> f32 {
        let corner = Vec2::new(self.first.x as f32, self.first.y as f32);
        let at = (point - corner - 0.5).max(Vec2::ZERO).min(self.limit);
        let (column, row) = (at.x as i32, at.y as i32);
        let index = (row as usize).wrapping_mul(self.width).wrapping_add(column as usize);
        let (upper, lower) = (&self.tiles[index..][..2], &self.tiles[index.wrapping_add(self.width)..][..2]);
        let (across, down) = (at.x - column as f32, at.y - row as f32);
        let mean = upper[0].lerp(upper[1], across).lerp(lower[0].lerp(lower[1], across), down);
        mean.x / mean.y.at_least(0.2)
    }

    /// Roughly how many tiles inside the shape's edge a point is. It is negative outside.
    #[inline(always)]
    pub fn depth(&self, point: Vec2) -> f32 {
        self.at(point) - EDGE + WANDER * (self.swirl.at(point * WANDERS_PER_TILE) - 0.5)
    }

    /// The shape's edge, in pieces that make up closed loops.
    pub fn outline(&self) -> Vec<Edge> {
        let mut edges = Vec::new();
        let rows = self.tiles.len() / self.width;
        for (row, column) in
            (0..rows - 1).flat_map(|row| (0..self.width - 1).map(move |column| (row, column)))
        {
            let corners =
                [0, 1, self.width, self.width + 1].map(|step| self.tiles[row * self.width + column + step]);
            if corners.iter().all(|tile| tile.x == 0.0) || corners.iter().all(|tile| tile.x == 1.0) {
                continue;
            }
            let origin = plane((self.first + Cell::new(column as i32, row as i32)).centre());
            for step in Cell::new(0, 0).through(Cell::new(1, 1) * (OUTLINE_STEPS_PER_TILE - 1)) {
                let corner = |(x, y)| {
                    origin + plane((step + Cell::new(x, y)).corner()) / OUTLINE_STEPS_PER_TILE as f32
                };
                self.cross([(0, 0), (1, 0), (1, 1), (0, 1)].map(corner), &mut edges);
            }
        }
        edges
    }

    /// Adds the pieces of the edge that cross a small square.
    fn cross(&self, corners: [Vec2; 4], edges: &mut Vec<Edge>) {
        let depths = corners.map(|corner| self.depth(corner));
        let mut crossings = (0..4).filter_map(|from| {
            // Both squares that share a side go along it the same way, so they find the very same point.
            let (from, to) = if from < 2 { (from, from + 1) } else { ((from + 1) % 4, from) };
            let share = depths[from] / (depths[from] - depths[to]);
            ((depths[from] > 0.0) != (depths[to] > 0.0)).then(|| corners[from].lerp(corners[to], share))
        });
        while let (Some(from), Some(to)) = (crossings.next(), crossings.next()) {
            edges.push([from, to]);
        }
    }
}
