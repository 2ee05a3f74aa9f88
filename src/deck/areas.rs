//! What kind of place each tile is, from what stands in its room.

use std::collections::BTreeMap;

use super::{Deck, Mark, Zone};
use crate::math::Grid;
use crate::rules::{Area, FixtureRole, Rules};

/// A larger room is open deck, in which a machine claims only the floor this near.
const LARGEST_ROOM: u32 = 400;
const MACHINES_FLOOR: i32 = 2;

impl Deck {
    pub fn areas(&self, rules: &Rules) -> Grid<Area> {
        let mut sizes = BTreeMap::<Zone, u32>::new();
        self.zones.iter().for_each(|(_, zone)| *sizes.entry(zone).or_default() += 1);
        let is_room = |zone| zone != Zone::Corridor && sizes[&zone] <= LARGEST_ROOM;
        let (mut rooms, mut areas) = (BTreeMap::new(), self.tiles.like(Area::Corridor));
        // A later claim outranks an earlier one.
        for (role, area) in [
            (FixtureRole::Terminal, Area::Control),
            (FixtureRole::Core, Area::Reactor),
            (FixtureRole::Treasure, Area::Vault),
        ] {
            for (cell, _) in self
                .marked()
                .filter(|&(_, mark)| matches!(mark, Mark::Fixture(kind) if rules[kind].role == role))
            {
                if is_room(self.zones[cell]) {
                    rooms.insert(self.zones[cell], area);
                } else if self.zones[cell] != Zone::Corridor {
                    cell.around(MACHINES_FLOOR)
                        .filter(|&near| self.tiles.contains(near))
                        .for_each(|near| areas[near] = area);
                }
            }
        }
        self.zones.map(|cell, zone| {
            if is_room(zone) { rooms.get(&zone).copied().unwrap_or(Area::Store) } else { areas[cell] }
        })
    }
}
