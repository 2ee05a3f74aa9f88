//! The tutorial's deck, which is drawn by hand.

use super::validate::Flaw;
use super::{Deck, Tile, Zone};
use crate::math::Cell;
use crate::rules::{ClassDoor, Facing, Plan, Rules};

impl Deck {
    pub fn tutorial(rules: &Rules) -> Result<Self, Flaw> {
        let mut deck = Self::from_plan(&Plan::of(&rules.tutorial.rows), rules);
        for (room, number) in rules.tutorial.rooms.iter().zip(0..) {
            for cell in deck.floor_round(room.at.cell()) {
                deck.zones[cell] = Zone::Room(number, room.look);
            }
        }
        for &Facing(spot, compass) in &rules.tutorial.facings {
            deck.facings.insert(spot.cell(), compass.step().corner().angle());
        }
        deck.door_classes
            .extend(rules.tutorial.doors.iter().map(|&ClassDoor(spot, class)| (spot.cell(), class)));
        for pool in &rules.tutorial.pools {
            deck.pools.extend(pool.cells().map(|cell| (cell, rules.field(&pool.field))));
        }
        deck.validate(rules)?;
        Ok(deck)
    }

    /// The floor that joins up with `start`, as far as its doors. It is empty if `start` is not floor.
    pub fn floor_round(&self, start: Cell) -> Vec<Cell> {
        self.tiles.map(|_, tile| tile == Tile::Floor).flood(start, |_, unclaimed| std::mem::take(unclaimed))
    }
}
