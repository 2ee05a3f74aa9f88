//! Smooth noise over the deck, for the edges of pools and the shapes of flames and smoke.

use std::array::from_fn;
use std::sync::LazyLock;

use glam::Vec2;
use wide::f32x8;

use crate::noise::scramble;

/// The noise repeats after this many units each way, and after [`HEIGHTS`] upwards.
pub const PERIOD: usize = 16;
pub const HEIGHTS: usize = 8;

static LATTICE: LazyLock<[[[f32; HEIGHTS]; PERIOD]; PERIOD]> = LazyLock::new(|| {
    from_fn(|y| from_fn(|x| from_fn(|z| (scramble([x, y, z].map(|part| part as u32)) >> 24) as f32 / 255.0)))
});

#[derive(Clone, Copy)]
pub struct Swirl(&'static [[[f32; HEIGHTS]; PERIOD]; PERIOD]);

/// From 0 to 1, slowly at both ends.
#[inline(always)]
pub fn eased(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

impl Swirl {
    pub fn get() -> Self {
        Self(&LATTICE)
    }

    /// The lattice's four columns round a point, and how far across and down between them it is.
    #[inline(always)]
    fn corners(self, point: Vec2) -> ([&'static [f32; HEIGHTS]; 4], f32, f32) {
        /// A whole number of periods that makes any coordinate positive, so that a cast rounds it down.
        const OFFSET: f32 = 1024.0;
        let (x, y) = (point.x + OFFSET, point.y + OFFSET);
        let (column, row) = (x as i32, y as i32);
        let (left, right) = (column as usize % PERIOD, column.wrapping_add(1) as usize % PERIOD);
        let (upper, lower) = (&self.0[row as usize % PERIOD], &self.0[row.wrapping_add(1) as usize % PERIOD]);
        (
            [&upper[left], &upper[right], &lower[left], &lower[right]],
            eased(x - column as f32),
            eased(y - row as f32),
        )
    }

    /// From 0 to 1.
    #[inline(always)]
    pub fn at(self, point: Vec2) -> f32 {
        let ([a, b, c, d], across, down) = self.corners(point);
        let (upper, lower) = (a[0] + (b[0] - a[0]) * across, c[0] + (d[0] - c[0]) * across);
        upper + (lower - upper) * down
    }

    /// The noise at each whole height over a point.
    #[inline(always)]
    pub fn column(self, point: Vec2) -> [f32; HEIGHTS] {
        let ([a, b, c, d], across, down) = self.corners(point);
        let (a, b, c, d) = (f32x8::from(*a), f32x8::from(*b), f32x8::from(*c), f32x8::from(*d));
        let (upper, lower) = (a + (b - a) * across, c + (d - c) * across);
        (upper + (lower - upper) * down).to_array()
    }
}

/// How far noise has drifted, at so many units a tick. It wraps round with the noise, so it never grows coarse.
pub fn drift(now_ticks: f32, per_tick: f32) -> f32 {
    (now_ticks * per_tick).rem_euclid(PERIOD as f32)
}
