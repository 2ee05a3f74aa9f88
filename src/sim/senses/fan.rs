//! Bresenham's lines from one tile to every tile on the edge of a square round it.
//!
//! Lines that leave side by side share their first tiles, so they are followed as one until they part. In a corridor,
//! most are stopped before they do.

use crate::math::Cell;

/// Calls `enter(last, cell, state)` for the tiles of each line in order, until it gives `None` in place of the next state.
pub fn follow<S: Copy>(eye: Cell, range: i32, state: S, mut enter: impl FnMut(Cell, Cell, S) -> Option<S>) {
    for ahead in Cell::SIDES {
        for (aside, ends) in [(ahead.right(), (0, range - 1)), (-ahead.right(), (1, range))] {
            let bundle = Bundle { ends, steps: 0, drift: 0, last: eye, state };
            Octant { range, ahead, aside }.follow(bundle, &mut enter);
        }
    }
}

/// Each of its lines goes `ahead` at every step, and `aside` at some.
struct Octant {
    range: i32,
    ahead: Cell,
    aside: Cell,
}

/// Lines that have been one so far.
#[derive(Clone, Copy)]
struct Bundle<S> {
    /// How far aside the first of them ends, and the last.
    ends: (i32, i32),
    steps: i32,
    /// How many of those went aside.
    drift: i32,
    last: Cell,
    state: S,
}

impl Octant {
    fn follow<S: Copy>(&self, mut bundle: Bundle<S>, enter: &mut impl FnMut(Cell, Cell, S) -> Option<S>) {
        while bundle.steps < self.range {
            let ((first, last), step) = (bundle.ends, bundle.steps + 1);
            // A line goes aside once it is more than half a tile off its straight course.
            let threshold = self.range * (2 * bundle.drift + 1);
            let goes_aside = |end: i32| 2 * step * end > threshold;
            if goes_aside(last) && !goes_aside(first) {
                let last_straight = threshold / (2 * step);
                self.follow(Bundle { ends: (last_straight + 1, last), ..bundle }, enter);
                bundle.ends.1 = last_straight;
            }
            let drift = i32::from(goes_aside(first));
            let cell = bundle.last + self.ahead + self.aside * drift;
            let Some(state) = enter(bundle.last, cell, bundle.state) else { return };
            bundle = Bundle { steps: step, drift: bundle.drift + drift, last: cell, state, ..bundle };
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::math::{Rng, bresenham};

    #[test]
    fn it_takes_the_steps_that_each_line_would_alone() {
        let (eye, mut rng) = (Cell::new(3, -2), Rng::stream(1, "walls"));
        for range in 0..40 {
            let walls = BTreeSet::from_iter(eye.around(range).filter(|_| rng.chance(range as u32 % 4 * 3)));
            let (mut alone, mut together) = (BTreeSet::new(), BTreeSet::new());
            for (side, along) in
                Cell::SIDES.into_iter().flat_map(|side| (-range..range).map(move |along| (side, along)))
            {
                let mut last = eye;
                for cell in bresenham(eye, eye + side * range + side.right() * along) {
                    alone.insert((std::mem::replace(&mut last, cell), cell));
                    if walls.contains(&cell) {
                        break;
                    }
                }
            }
            follow(eye, range, (), |last, cell, ()| {
                together.insert((last, cell));
                (!walls.contains(&cell)).then_some(())
            });
            assert_eq!(alone, together, "range {range}");
        }
    }
}
