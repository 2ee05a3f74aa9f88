//! One shape on the floor, and how it looks. The panorama and the map each draw it in their own way.

use glam::Vec2;

use crate::render::paint::Colour;

/// A straight piece of an outline, in tiles.
pub type Edge = [Vec2; 2];

#[derive(Clone)]
pub struct Mark {
    /// If it is filled, they make up closed loops.
    pub edges: Vec<Edge>,
    pub colour: Colour,
    /// Of its inside, in 256ths.
    pub opacity: f32,
    pub is_hatched: bool,
    /// Of its edges, of which 1 is usual.
    pub weight: f32,
    pub is_dashed: bool,
    /// How strongly it shows in the panorama and on the map, from 0 to 1.
    pub floor_share: f32,
    pub map_share: f32,
}

impl Mark {
    /// It shows nothing until it is filled or outlined.
    pub fn new(edges: Vec<Edge>, colour: Colour) -> Self {
        Self {
            edges,
            colour,
            opacity: 0.0,
            is_hatched: false,
            weight: 0.0,
            is_dashed: false,
            floor_share: 1.0,
            map_share: 1.0,
        }
    }

    pub fn filled(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    pub fn hatched(self, opacity: f32) -> Self {
        Self { opacity, is_hatched: true, ..self }
    }

    pub fn outlined(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    pub fn dashed(self, weight: f32) -> Self {
        Self { weight, is_dashed: true, ..self }
    }

    pub fn faded(self, share: f32) -> Self {
        Self { floor_share: share, map_share: share, ..self }
    }

    pub fn faded_on_the_floor(self, share: f32) -> Self {
        Self { floor_share: share, ..self }
    }

    /// Calls `draw` for each piece of the outline. A piece is no longer than `longest` says of its start.
    pub fn trace(&self, dash_tiles: f32, longest: impl Fn(Vec2) -> f32, mut draw: impl FnMut(Vec2, Vec2)) {
        let (mut is_inked, mut dash_left) = (true, if self.is_dashed { dash_tiles } else { f32::INFINITY });
        for &[mut from, end] in &self.edges {
            while from != end {
                let step = longest(from).min(dash_left).min(from.distance(end));
                let to = from.move_towards(end, step);
                if is_inked {
                    draw(from, to);
                }
                from = to;
                dash_left -= step;
                if dash_left < dash_tiles / 50.0 {
                    (is_inked, dash_left) = (!is_inked, dash_tiles);
                }
            }
        }
    }
}
