//! What kind of place each tile is, from what stands in its room.

use std::collections::BTreeMap;

use super::{Deck, Occupant, Tile, Zone};
use crate::math::Grid;
use crate::rules::{Area, FixtureRole, Rules};

/// In tiles. A larger room counts as corridor, apart from the floor round its machines.
const LARGEST_ROOM: u32 = 400;
/// How many tiles from a machine its area reaches, in a room larger than that.
const MACHINE_AREA_REACH: i32 = 2;

impl Deck {
    pub fn areas(&self, rules: &Rules) -> Grid<Area> {
        let mut sizes = BTreeMap::<Zone, u32>::new();
        for (_, zone) in self.zones.iter() {
            *sizes.entry(zone).or_default() += 1;
        }
        let is_room = |zone| zone != Zone::Corridor && sizes[&zone] <= LARGEST_ROOM;
        let (mut rooms, mut areas) = (BTreeMap::new(), self.tiles.like(Area::Corridor));
        // Where a room holds several of these, the last in this list decides.
        let true_names = [
            (FixtureRole::Container, Area::Store),
            (FixtureRole::Safe, Area::Store),
            (FixtureRole::Archive, Area::Control),
        ];
        for (role, area) in true_names.into_iter().filter(|_| self.has_common_rooms).chain([
            (FixtureRole::Terminal, Area::Control),
            (FixtureRole::Core, Area::Reactor),
            (FixtureRole::Treasure, Area::Vault),
        ]) {
            for (cell, _) in self.occupied().filter(
                |&(_, occupant)| matches!(occupant, Occupant::Fixture(kind) if rules[kind].role == role),
            ) {
                if is_room(self.zones[cell]) {
                    rooms.insert(self.zones[cell], area);
                } else if self.zones[cell] != Zone::Corridor && area != Area::Store {
                    for near in cell.around(MACHINE_AREA_REACH).filter(|&near| self.tiles.contains(near)) {
                        areas[near] = area;
                    }
                }
            }
        }
        let unfurnished = if self.has_common_rooms { Area::Common } else { Area::Store };
        self.zones.map(|cell, zone| match zone {
            Zone::Piece(kind, _) if self.tiles[cell] == Tile::Floor => rules[kind].area,
            Zone::Piece(..) => Area::Corridor,
            _ if is_room(zone) => rooms.get(&zone).copied().unwrap_or(unfurnished),
            _ => areas[cell],
        })
    }
}
