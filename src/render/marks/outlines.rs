//! The outlines of cones, footprints and sets of tiles.

use glam::Vec2;

use super::Edge;
use crate::deck::Tile;
use crate::math::{self, Angle, Cell, Fx, Ray};
use crate::render::panorama::camera::plane;
use crate::sim::{Footprint, Scenery, View};

/// The angle between the rays of a fan.
const RAY_GAP: Angle = Angle::from_degrees(2);

/// What cuts a fan short.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cut {
    Never,
    ByWalls,
    ByWallsAndGlass,
}

/// The walls as the player knows them. What is not charted stops nothing, and a door that is out of sight is shut.
#[derive(Clone, Copy)]
pub struct KnownWalls<'a> {
    pub view: &'a View,
    pub scenery: &'a Scenery<'a>,
}

/// Rays from one point, each as far as it gets.
pub struct Fan {
    origin: Vec2,
    /// Each ray's direction and length, from left to right.
    rays: Vec<(Vec2, f32)>,
    is_whole_turn: bool,
}

impl KnownWalls<'_> {
    fn reach(self, ray: Ray, cut: Cut) -> Fx {
        let stops = |cell: Cell| match self.view.chart.get(cell).flatten().map(|charted| charted.tile) {
            None | Some(Tile::Floor) => false,
            Some(Tile::Window) => cut == Cut::ByWallsAndGlass,
            Some(Tile::Door) => {
                self.scenery.square(cell).is_solid()
                    || !self.scenery.has_sight(self.view.body.pos, cell.centre())
            }
            Some(_) => true,
        };
        let wall = if cut == Cut::Never { None } else { ray.cells().skip(1).find(|&(cell, _)| stops(cell)) };
        wall.map_or(ray.length, |(_, entry)| entry)
    }

    pub fn fan(self, origin: math::Vec2, middle: Angle, half: Angle, length: Fx, cut: Cut) -> Fan {
        let gaps = i32::from(half.0.div_ceil(RAY_GAP.0)).max(1);
        let ray = |number: i32| {
            let direction = math::Vec2::unit(middle.turned(i32::from(half.0) * number / gaps));
            (plane(direction), self.reach(Ray { origin, direction, length }, cut).to_num())
        };
        Fan {
            origin: plane(origin),
            rays: (-gaps..=gaps).map(ray).collect(),
            is_whole_turn: half == Angle::HALF,
        }
    }

    pub fn disc(self, centre: math::Vec2, radius: Fx, cut: Cut) -> Fan {
        self.fan(centre, Angle(0), Angle::HALF, radius, cut)
    }

    /// The part of a footprint that is within `share` of its length from its origin.
    pub fn footprint(self, footprint: Footprint, share: Fx, cut: Cut) -> Vec<Edge> {
        match footprint {
            Footprint::Lane { from, to, half_width } => {
                let (start, end) = (plane(from), plane(from + (to - from) * share));
                let aside = (end - start).normalize_or_zero().perp() * half_width.to_num::<f32>();
                closed(&[start + aside, end + aside, end - aside, start - aside])
            }
            Footprint::Fan { from, direction, half_angle, length } => {
                self.fan(from, direction, half_angle, length * share, cut).edges()
            }
            Footprint::Disc { centre, radius } => self.disc(centre, radius * share, cut).edges(),
        }
    }
}

impl Fan {
    pub fn edges(&self) -> Vec<Edge> {
        self.edges_within(f32::MAX)
    }

    pub fn edges_within(&self, length: f32) -> Vec<Edge> {
        let ends = self.rays.iter().map(|&(direction, reach)| self.origin + direction * reach.min(length));
        closed(&ends.chain((!self.is_whole_turn).then_some(self.origin)).collect::<Vec<_>>())
    }
}

/// The edges of a polygon.
pub fn closed(corners: &[Vec2]) -> Vec<Edge> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]).collect()
}

/// The border of those tiles, between two corners, that `is_inside`. Each edge comes with the tile beyond it.
pub fn border([first, last]: [Cell; 2], is_inside: impl Fn(Cell) -> bool) -> Vec<(Edge, Cell)> {
    let is_within = |cell: Cell| (first.x..=last.x).contains(&cell.x) && (first.y..=last.y).contains(&cell.y);
    let mut edges = Vec::new();
    for cell in first.through(last).filter(|&cell| is_inside(cell)) {
        for side in
            Cell::SIDES.into_iter().filter(|&side| !(is_within(cell + side) && is_inside(cell + side)))
        {
            let half_step = plane(side.corner()) / 2.0;
            let middle = plane(cell.centre()) + half_step;
            edges.push(([middle - half_step.perp(), middle + half_step.perp()], cell + side));
        }
    }
    edges
}
