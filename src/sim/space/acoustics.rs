//! How sound carries. Loudness falls steadily to silence at a sound's range, and walls muffle it.

use super::Terrain;
use crate::math::{Fx, Ray, Vec2};
use crate::rules::Rules;
use crate::work::{self, Task};

impl Terrain {
    /// The loudness that reaches `ear`, up to 1, and the barriers that it crossed; `None` if none does.
    pub fn carry(&self, source: Vec2, ear: Vec2, range: Fx, rules: &Rules) -> Option<(Fx, u8)> {
        if !source.is_within(range, ear) || self.is_silenced(source, ear) {
            return None;
        }
        self.carry_in_air(source, ear, range, rules)
    }

    /// As [`Self::carry`], whatever fields lie on the way. `ear` must be in range.
    pub fn carry_in_air(&self, source: Vec2, ear: Vec2, range: Fx, rules: &Rules) -> Option<(Fx, u8)> {
        work::count(Task::Hit, 1);
        let (ray, tuning) = (Ray::between(source, ear), &rules.tuning.sounds);
        let (mut loudness, mut barriers) = (Fx::ONE - ray.length.checked_div(range)?, 0_u8);
        // The first tile is skipped, so that a door does not muffle its own sound.
        for square in
            ray.cells().skip(1).map(|(cell, _)| self.square(cell)).filter(|square| square.is_solid())
        {
            let is_thin = square.tile.is_door() || !square.is_opaque();
            loudness *= if is_thin { tuning.through_door_pct } else { tuning.through_wall_pct }.fraction();
            barriers = barriers.saturating_add(1);
        }
        (loudness > 0).then_some((loudness, barriers))
    }
}
