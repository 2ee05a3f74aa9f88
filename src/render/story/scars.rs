//! The marks that fighting leaves on a station, for as long as the player is aboard.

use crate::math::{Cell, Fx, Vec2, ratio};
use crate::sim::{Event, Happening, Kind, View};

/// Past this many of either kind on a station, the oldest give way.
const MOST_POCKS: usize = 96;
const MOST_BURNS: usize = 32;

/// Where a shot struck a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pock {
    /// Just short of the wall.
    pub at: Vec2,
    /// From there to the wall's tile.
    step: (i8, i8),
}

/// Where a blast blackened the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Burn {
    pub at: Vec2,
    pub radius: Fx,
}

/// Each mark is kept with the number of its deck.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scars {
    level: u16,
    deck: u8,
    pocks: Vec<(u8, Pock)>,
    burns: Vec<(u8, Burn)>,
}

impl Pock {
    /// A shot ends just short of what it strikes, so one that ends at the edge of a tile has struck the next.
    fn of(at: Vec2, origin: Vec2) -> Option<Self> {
        let step = (at + Vec2::unit((at - origin).angle()) * ratio(1, 25)).cell() - at.cell();
        (step.x.abs() + step.y.abs() == 1).then_some(Self { at, step: (step.x as i8, step.y as i8) })
    }

    pub fn wall(self) -> Cell {
        self.at.cell() + Cell::new(self.step.0.into(), self.step.1.into())
    }
}

impl Scars {
    /// The most that a copy holds.
    pub const BYTES: usize = MOST_POCKS * size_of::<(u8, Pock)>() + MOST_BURNS * size_of::<(u8, Burn)>();

    pub fn observe(&mut self, view: &View) {
        self.enter(view.place().unwrap_or_default());
        view.events.iter().for_each(|event| self.note(event));
    }

    /// On the present deck.
    pub fn pocks(&self) -> impl Iterator<Item = Pock> {
        self.pocks.iter().filter(|(deck, _)| *deck == self.deck).map(|&(_, pock)| pock)
    }

    /// On the present deck.
    pub fn burns(&self) -> impl Iterator<Item = Burn> {
        self.burns.iter().filter(|(deck, _)| *deck == self.deck).map(|&(_, burn)| burn)
    }

    fn enter(&mut self, (level, deck): (u16, u8)) {
        if level != self.level {
            *self = Self { level, ..Self::default() };
        }
        self.deck = deck;
    }

    fn note(&mut self, &Event { at, kind, what, .. }: &Event) {
        match (what, kind) {
            (Happening::Impact { origin, .. }, _) => {
                // Marks on top of one another would show no more, and cost as much again to draw.
                let is_fresh = !self.pocks().any(|pock| pock.at.is_within(ratio(1, 7), at));
                self.pocks.extend(Pock::of(at, origin).filter(|_| is_fresh).map(|pock| (self.deck, pock)));
            }
            (Happening::Exploded { radius }, _) => self.burns.push((self.deck, Burn { at, radius })),
            (Happening::Destroyed, Kind::Droid(_)) => {
                self.burns.push((self.deck, Burn { at, radius: Fx::ONE }))
            }
            _ => {}
        }
        self.pocks.drain(..self.pocks.len().saturating_sub(MOST_POCKS));
        self.burns.drain(..self.burns.len().saturating_sub(MOST_BURNS));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deck::Tile;
    use crate::sim::Id;

    #[test]
    fn burns_are_bounded_stay_on_their_deck_and_are_left_behind_at_a_warp() {
        let mut scars = Scars::default();
        for x in 0..100 {
            let (at, what) = (Cell::new(x, 1).centre(), Happening::Exploded { radius: Fx::ONE });
            scars.note(&Event { subject: Id::NOBODY, kind: Kind::Structure(Tile::Wall), at, what });
        }
        assert!(scars.burns().map(|burn| burn.at.cell().x).eq(100 - MOST_BURNS as i32..100));
        let counts = [(0, 1), (0, 0), (1, 0)].map(|place| (scars.enter(place), scars.burns().count()).1);
        assert_eq!(counts, [0, MOST_BURNS, 0]);
    }

    #[test]
    fn only_a_shot_that_ends_at_the_edge_of_a_tile_leaves_a_pock() {
        let origin = Cell::new(1, 1).centre();
        let wall = |x| Pock::of(Vec2::new(x, origin.y), origin).map(Pock::wall);
        assert_eq!([wall(ratio(498, 100)), wall(ratio(9, 2))], [Some(Cell::new(5, 1)), None]);
    }
}
