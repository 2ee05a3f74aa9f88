//! Merging modules, scrapping them, and welding with the scrap.

use crate::deck::Tile;
use crate::math::{Cell, Fx, Vec2, ratio};
use crate::rules::{FixtureRole, Skill};
use crate::sim::parts::{Contents, Fixture, Pilot};
use crate::sim::scene::Scene;
use crate::sim::space::Figure;
use crate::sim::things::Thing;
use crate::sim::{Body, Happening, Item, Module, Refusal, Rig};

/// A barricade goes on the tile this far ahead.
const ARMS_LENGTH: Fx = ratio(7, 5);

fn module_in(cargo: &[Item], slot: u8) -> Result<Module, Refusal> {
    match cargo.get(usize::from(slot)).ok_or(Refusal::EmptySlot)? {
        Item::Module(module) => Ok(*module),
        _ => Err(Refusal::NotAModule),
    }
}

impl Scene<'_> {
    pub(super) fn merge(&mut self, me: Figure, slot: u8) -> Result<(), Refusal> {
        let rules = self.rules;
        let (_, rig, Pilot { cargo, firmware, .. }) = self.things.player(me.id);
        let donor = module_in(cargo, slot)?;
        let spares = (0..).zip(cargo.iter_mut()).filter_map(|(other, item)| match item {
            Item::Module(module) if other != slot => Some(module),
            _ => None,
        });
        let twin = rig
            .modules
            .iter_mut()
            .chain(spares)
            .find(|twin| donor.can_mend(twin, rules))
            .ok_or(Refusal::NoTwin)?;
        let share = rules.tuning.crafting.merge_pct.of(donor.integrity).clamp(1, u16::MAX.into()) as u16;
        twin.integrity =
            twin.integrity.saturating_add(firmware.tinkered(share, rules)).min(rules[twin.kind].integrity);
        let module = twin.kind;
        cargo[usize::from(slot)] = Item::Scrap;
        rig.refresh(rules);
        self.tell(me, Happening::Merged { module });
        self.practise(me, Skill::Tinkering);
        Ok(())
    }

    pub(super) fn scrap(&mut self, me: Figure, slot: u8) -> Result<(), Refusal> {
        let cargo = &mut self.things.get_mut::<Pilot>(me.id).cargo;
        let module = module_in(cargo, slot)?.kind;
        cargo[usize::from(slot)] = Item::Scrap;
        self.tell(me, Happening::Scrapped { module });
        Ok(())
    }

    /// Welds the nearest door in reach, or with none builds a barricade ahead.
    pub(super) fn weld(&mut self, me: Figure, slot: u8) -> Result<(), Refusal> {
        if !self.things.get::<Rig>(me.id).has_torch(self.rules) {
            return Err(Refusal::NoTorch);
        }
        let work = match self.door_in_reach(me) {
            Some(door) if self.space.crowd.occupies(door) => return Err(Refusal::NoRoom),
            Some(door) => {
                self.space.terrain.weld(door);
                self.space.structure(door)
            }
            None => self.build_barricade(me).ok_or(Refusal::NoRoom)?,
        };
        self.things.get_mut::<Pilot>(me.id).cargo.remove(slot.into());
        self.tell(work, Happening::Welded);
        Ok(())
    }

    fn door_in_reach(&self, me: Figure) -> Option<Cell> {
        let near = me.pos.cell().around(self.rules.tuning.player.reach_cm.tiles().ceil().to_num());
        let doors = near.filter(|&cell| {
            self.space.terrain.square(cell).tile == Tile::Door && self.reach(me).can_touch(cell.centre())
        });
        doors.min_by_key(|door| (door.centre() - me.pos).length_squared())
    }

    fn build_barricade(&mut self, me: Figure) -> Option<Figure> {
        let heading = self.things.get::<Body>(me.id).heading;
        let cell = (me.pos + Vec2::unit(heading) * ARMS_LENGTH).cell();
        let is_free = self.space.is_bare(cell)
            && !self.space.crowd.occupies(cell)
            && self.space.terrain.has_sight(me.pos, cell.centre());
        let kind = is_free.then(|| self.rules.fixture_for(FixtureRole::Barricade))?;
        self.space.terrain.barricade(cell, kind);
        let id = self.spawn(Thing::Fixture(
            Body::at_rest(cell.centre(), heading),
            Fixture::new(kind, self.rules),
            Contents::default(),
        ));
        self.space.furniture.get(id)
    }
}
