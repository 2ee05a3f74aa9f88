//! The deck's surfaces and lights, for drawing.
//!
//! The renderer casts its own rays, so it needs more than has been seen. That is why this is no
//! part of a `View`, and why bots never get it.

use crate::math::{Angle, Cell, Fx, Grid, Vec2};
use crate::rules::{FixtureKind, Rules};
use crate::sim::space::{LampState, Space};
use crate::sim::{Footprint, Id, Kind, Patch, Sim, Square, Wire, actions};

pub struct Scenery<'a> {
    space: &'a Space,
    wires: &'a [Wire],
    rules: &'a Rules,
}

impl Sim {
    pub(crate) fn with_scenery<T>(&self, draw: impl FnOnce(&Scenery<'_>) -> T) -> T {
        draw(&Scenery { space: &self.deck.space, wires: &self.deck.state.wiring.wires, rules: &self.rules })
    }
}

impl Scenery<'_> {
    pub fn rules(&self) -> &Rules {
        self.rules
    }

    pub fn squares(&self) -> &Grid<Square> {
        self.space.terrain.squares()
    }

    pub fn square(&self, cell: Cell) -> Square {
        self.space.terrain.square(cell)
    }

    pub fn has_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.space.terrain.has_sight(from, to)
    }

    /// Differs from one deck to another.
    pub fn deck_hash(&self) -> u64 {
        self.space.terrain.layout_hash
    }

    /// Changes whenever the layout does, or a door or a lamp changes what can be seen.
    pub fn revision(&self) -> (u32, u32, usize) {
        (
            self.space.terrain.layout_revision,
            self.space.terrain.sight_revision,
            self.space.furniture.spent.len(),
        )
    }

    /// Each fixture, and whether it is running: a lamp that is awake, or a machine that is not spent.
    pub fn fixtures(&self) -> impl Iterator<Item = (Cell, FixtureKind, bool)> {
        let Space { terrain, furniture, .. } = self.space;
        furniture.all().iter().filter_map(|figure| {
            let (Kind::Fixture(kind), cell) = (figure.kind, figure.pos.cell()) else { return None };
            let is_dark = terrain.lamps.get(&cell).is_some_and(|lamp| lamp.state != LampState::Awake);
            Some((cell, kind, !is_dark && !furniture.spent.contains(&figure.id)))
        })
    }

    pub fn fields(&self) -> impl Iterator<Item = (Cell, Patch)> {
        self.space.terrain.patches.iter()
    }

    pub fn wires(&self) -> impl Iterator<Item = &Wire> {
        self.wires.iter()
    }

    /// The step from `cell` towards a breach. It is zero at the breach.
    pub fn drag(&self, cell: Cell) -> Option<Cell> {
        self.space.terrain.drag(cell)
    }

    /// Where a card would land if this player threw it now.
    pub fn landing(&self, player: Id, direction: Angle, range: Fx) -> Option<Vec2> {
        Some(self.space.landing(&self.space.crowd.get(player)?, direction, range))
    }

    /// What this player's action would cover if they used it now.
    pub fn action_footprint(&self, player: Id, direction: Angle) -> Option<Footprint> {
        let me = self.space.crowd.get(player)?;
        let action = me.kind.action(self.rules)?;
        let mark = actions::players_mark(me, action, direction, self.space);
        Some(actions::footprint(me, action, mark, &self.space.terrain))
    }

    /// Each tile that has been hit, with the share of it that is left: none, once it is rubble.
    pub fn damaged_tiles(&self) -> impl Iterator<Item = (Cell, u8)> {
        let terrain = &self.space.terrain;
        terrain.damage.iter().map(|(&cell, &damage)| {
            let left = |full: u16| (u32::from(full - damage) * 100).div_ceil(full.into()) as u8;
            (cell, terrain.toughness(cell, self.rules).map_or(0, |toughness| left(toughness.integrity)))
        })
    }
}
