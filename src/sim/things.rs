//! The only place where entities enter and leave the legion world.

use std::collections::BTreeMap;

use legion::world::Allocate;
use legion::{Entity, EntityStore, World};
use serde::{Deserialize, Serialize};

use super::parts::{Contents, Fixture, Intent, Mind, Pilot, Shot, Wreck};
use super::space::{Figure, Space};
use super::{Body, Id, Kind, Rig};
use crate::math::{Fx, ratio};
use crate::rules::Rules;

const HEAP_RADIUS: Fx = ratio(1, 5);

/// An entity's whole state, as it is spawned and as a snapshot holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "boxing would allocate for every spawn")]
pub enum Thing {
    Player(Body, Rig, Pilot),
    Crew(Body, Rig, Mind),
    Fixture(Body, Fixture, Contents),
    Wreck(Body, Wreck, Contents),
    Shot(Shot),
}

/// Maps our ids to legion's handles, which come from a process-wide counter and so are never state.
#[derive(Default)]
pub struct Directory {
    entities: BTreeMap<Id, Entity>,
    /// `World::push` leaks for each handle that it makes, so handles are used again.
    spare: Vec<Entity>,
    fresh: Allocate,
    pub next_id: u32,
}

impl Directory {
    pub fn entity(&self, id: Id) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    pub fn spawn(&mut self, thing: Thing, world: &mut World, space: &mut Space, rules: &Rules) -> Id {
        let id = Id(self.next_id);
        self.next_id += 1;
        if let Thing::Crew(body, rig, _) = &thing {
            space.crowd.put(Figure::droid(id, body, rig));
        }
        self.insert(id, thing, world, space, rules);
        id
    }

    /// A droid joins the crowd at the next muster.
    pub fn insert(&mut self, id: Id, thing: Thing, world: &mut World, space: &mut Space, rules: &Rules) {
        let entity = self.spare.pop().or_else(|| self.fresh.next()).expect("handles never run out");
        self.entities.insert(id, entity);
        let furniture = &mut space.furniture;
        match thing {
            Thing::Player(body, rig, pilot) => {
                world.push_with_id(entity, (id, body, rig, Intent::default(), pilot))
            }
            Thing::Crew(body, rig, mind) => {
                world.push_with_id(entity, (id, body, rig, Intent::default(), mind))
            }
            Thing::Fixture(body, fixture, contents) => {
                let spec = &rules[fixture.kind];
                furniture.insert(Figure::fixed(
                    id,
                    Kind::Fixture(fixture.kind),
                    body.pos,
                    spec.radius_cm.tiles(),
                ));
                furniture.damaged.extend((fixture.integrity < spec.integrity).then_some(id));
                furniture.spent.extend(fixture.is_spent.then_some(id));
                world.push_with_id(entity, (id, body, fixture, contents));
            }
            Thing::Wreck(body, wreck, contents) => {
                let radius =
                    wreck.kind.map_or(HEAP_RADIUS, |kind| rules.build(kind).chassis.radius_cm.tiles());
                furniture.insert(Figure::fixed(id, Kind::Wreck(wreck.kind), body.pos, radius));
                furniture.unfound.extend(wreck.is_unfound.then_some(id));
                world.push_with_id(entity, (id, body, wreck, contents));
            }
            Thing::Shot(shot) => world.push_with_id(entity, (id, shot)),
        }
    }

    pub fn remove(&mut self, id: Id, world: &mut World, space: &mut Space) {
        if let Some(entity) = self.entities.remove(&id) {
            world.remove(entity);
            space.furniture.remove(id);
            space.crowd.remove(id);
            self.spare.push(entity);
        }
    }

    /// One component of one thing.
    pub fn get<'w, T: legion::storage::Component>(
        &self,
        id: Id,
        world: &'w impl EntityStore,
    ) -> Option<&'w T> {
        world.entry_ref(self.entity(id)?).ok()?.into_component().ok()
    }

    pub fn get_mut<'w, T: legion::storage::Component>(
        &self,
        id: Id,
        world: &'w mut impl EntityStore,
    ) -> Option<&'w mut T> {
        world.entry_mut(self.entity(id)?).ok()?.into_component_mut().ok()
    }

    /// A copy of every thing, in `Id` order.
    pub fn things<'a>(&'a self, world: &'a World) -> impl Iterator<Item = (Id, Thing)> + 'a {
        self.entities.iter().map(|(&id, &entity)| (id, copy(world, entity).expect("every entity is a Thing")))
    }
}

fn copy(world: &World, entity: Entity) -> Option<Thing> {
    let entry = world.entry_ref(entity).ok()?;
    macro_rules! part {
        ($component:ty) => {
            entry.get_component::<$component>().ok().cloned()
        };
    }
    let Some(body) = part!(Body) else { return part!(Shot).map(Thing::Shot) };
    match (part!(Rig), part!(Pilot), part!(Fixture)) {
        (Some(rig), Some(pilot), _) => Some(Thing::Player(body, rig, pilot)),
        (Some(rig), None, _) => Some(Thing::Crew(body, rig, part!(Mind)?)),
        (None, _, Some(fixture)) => Some(Thing::Fixture(body, fixture, part!(Contents)?)),
        (None, _, None) => Some(Thing::Wreck(body, part!(Wreck)?, part!(Contents)?)),
    }
}
