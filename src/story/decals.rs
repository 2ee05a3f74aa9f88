//! The bullet holes, scorches and breaches that fighting leaves on a station, for as long as the player is aboard.

use crate::math::{Cell, Fx, Vec2, ratio};
use crate::sim::{Event, Happening, Kind, View};

/// Past this many of any kind on a station, the oldest are dropped.
const MOST_BULLET_HOLES: usize = 96;
const MOST_SCORCHES: usize = 32;
const MOST_BREACHES: usize = 16;

/// Where a shot struck a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BulletHole {
    /// Just short of the wall.
    pub at: Vec2,
    /// From there to the wall's tile.
    step: (i8, i8),
}

/// Where a blast blackened the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scorch {
    pub at: Vec2,
    pub radius: Fx,
}

/// Each decal is kept with the number of its deck.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decals {
    level: u16,
    deck: u8,
    bullet_holes: Vec<(u8, BulletHole)>,
    scorches: Vec<(u8, Scorch)>,
    /// The tiles that air has rushed out from.
    breaches: Vec<(u8, Cell)>,
}

impl BulletHole {
    /// A shot ends just short of what it strikes, so one that ends at the edge of a tile has struck the next.
    fn of(at: Vec2, origin: Vec2) -> Option<Self> {
        let step = (at + Vec2::unit((at - origin).angle()) * ratio(1, 25)).cell() - at.cell();
        (step.x.abs() + step.y.abs() == 1).then_some(Self { at, step: (step.x as i8, step.y as i8) })
    }

    pub fn wall(self) -> Cell {
        self.at.cell() + Cell::new(self.step.0.into(), self.step.1.into())
    }
}

impl Decals {
    /// The most memory that one of these holds.
    pub const BYTES: usize = MOST_BULLET_HOLES * size_of::<(u8, BulletHole)>()
        + MOST_SCORCHES * size_of::<(u8, Scorch)>()
        + MOST_BREACHES * size_of::<(u8, Cell)>();

    pub fn observe(&mut self, view: &View) {
        self.enter(view.place().unwrap_or_default());
        for event in &view.events {
            self.record(event);
            let is_breach = match event.what {
                Happening::Spilled { field } => view.rules[field].drags.is_some(),
                what => matches!(what, Happening::Shuttered),
            };
            if is_breach && !self.breaches.contains(&(self.deck, event.at.cell())) {
                self.breaches.push((self.deck, event.at.cell()));
                self.breaches.drain(..self.breaches.len().saturating_sub(MOST_BREACHES));
            }
        }
    }

    /// On the present deck.
    pub fn bullet_holes(&self) -> impl Iterator<Item = BulletHole> {
        self.bullet_holes.iter().filter(|(deck, _)| *deck == self.deck).map(|&(_, bullet_hole)| bullet_hole)
    }

    /// On the present deck.
    pub fn scorches(&self) -> impl Iterator<Item = Scorch> {
        self.scorches.iter().filter(|(deck, _)| *deck == self.deck).map(|&(_, scorch)| scorch)
    }

    /// On the present deck.
    pub fn breaches(&self) -> impl Iterator<Item = Cell> {
        self.breaches.iter().filter(|(deck, _)| *deck == self.deck).map(|&(_, cell)| cell)
    }

    fn enter(&mut self, (level, deck): (u16, u8)) {
        if level != self.level {
            *self = Self { level, ..Self::default() };
        }
        self.deck = deck;
    }

    fn record(&mut self, &Event { at, kind, what, .. }: &Event) {
        match (what, kind) {
            (Happening::Impact { origin, .. }, _) => {
                // Holes on top of one another would look like one, and take twice as long to draw.
                let is_fresh = !self.bullet_holes().any(|hole| hole.at.is_within(ratio(1, 7), at));
                if is_fresh && let Some(hole) = BulletHole::of(at, origin) {
                    self.bullet_holes.push((self.deck, hole));
                }
            }
            (Happening::Exploded { radius, .. }, _) => self.scorches.push((self.deck, Scorch { at, radius })),
            (Happening::Destroyed { .. } | Happening::BurntOut, Kind::Droid(_)) => {
                self.scorches.push((self.deck, Scorch { at, radius: Fx::ONE }))
            }
            _ => {}
        }
        self.bullet_holes.drain(..self.bullet_holes.len().saturating_sub(MOST_BULLET_HOLES));
        self.scorches.drain(..self.scorches.len().saturating_sub(MOST_SCORCHES));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deck::Tile;
    use crate::sim::Id;

    #[test]
    fn scorches_are_bounded_stay_on_their_deck_and_are_left_behind_at_a_warp() {
        let mut decals = Decals::default();
        for x in 0..100 {
            let at = Cell::new(x, 1).centre();
            let what = Happening::Exploded {
                blame: crate::sim::Blame::on_the_station(Kind::Wreck(None)),
                radius: Fx::ONE,
            };
            decals.record(&Event { subject: Id::NOBODY, kind: Kind::Structure(Tile::Wall), at, what });
        }
        assert!(decals.scorches().map(|scorch| scorch.at.cell().x).eq(100 - MOST_SCORCHES as i32..100));
        let counts = [(0, 1), (0, 0), (1, 0)].map(|place| {
            decals.enter(place);
            decals.scorches().count()
        });
        assert_eq!(counts, [0, MOST_SCORCHES, 0]);
    }

    #[test]
    fn only_a_shot_that_ends_at_the_edge_of_a_tile_leaves_a_hole() {
        let origin = Cell::new(1, 1).centre();
        let wall = |x| BulletHole::of(Vec2::new(x, origin.y), origin).map(BulletHole::wall);
        assert_eq!([wall(ratio(498, 100)), wall(ratio(9, 2))], [Some(Cell::new(5, 1)), None]);
    }
}
