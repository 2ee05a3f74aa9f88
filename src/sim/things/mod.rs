//! The legion world: the entities of the players' deck, and their components.
//!
//! Legion's query order depends on history, so a step that uses `for_each_*` changes only the entity in hand.

mod body;
mod pilot;

use std::collections::BTreeMap;

use legion::storage::Component;
use legion::world::Allocate;
use legion::{Entity, EntityStore, IntoQuery, Query, Read, World, Write};
use serde::{Deserialize, Serialize};

pub use self::body::{Body, Hazard, Id, Intent, Kind, Stride, Trigger};
pub use self::pilot::{LastChance, Pilot};
use super::cargo::Contents;
use super::combat::Shot;
use super::crew::Mind;
use super::fixtures::{Fixture, Wreck};
use super::{Figure, Rig, SeatState, Side, Sink, WorldPart};
use crate::work::{self, Task};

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

type PlayerParts = (Read<Id>, Write<Body>, Write<Rig>, Write<Pilot>, Write<Intent>);
type CrewParts = (Read<Id>, Read<Body>, Read<Rig>, Write<Mind>, Write<Intent>);
type DroidParts = (Read<Id>, Write<Body>, Write<Rig>, Read<Intent>);
type ShotParts = (Read<Id>, Write<Shot>);

#[derive(Default)]
pub struct Things {
    world: World,
    /// Legion's handles come from a process-wide counter, so they are never state.
    entities: BTreeMap<Id, Entity>,
    /// `World::push` leaks for each handle that it makes, so handles are used again.
    spare_handles: Vec<Entity>,
    fresh_handles: Allocate,
    // A new query allocates, so those that every tick runs are kept. They are gone through as slices, since legion's
    // own iterators are not inlined.
    players: Query<PlayerParts>,
    crew: Query<CrewParts>,
    droids: Query<DroidParts>,
    shots: Query<ShotParts>,
    /// Most ticks have none, and even a query that finds nothing is dear.
    shots_in_flight: usize,
}

impl Things {
    /// Only `LiveDeck` calls this and `remove`, because it keeps the indices of `Space` in step.
    pub(super) fn insert(&mut self, id: Id, thing: Thing) {
        work::count(Task::Thing, 1);
        let entity = self.spare_handles.pop().or_else(|| self.fresh_handles.next());
        let (entity, world) = (entity.expect("handles never run out"), &mut self.world);
        self.entities.insert(id, entity);
        match thing {
            Thing::Player(body, rig, pilot) => {
                world.push_with_id(entity, (id, body, rig, Intent::default(), pilot))
            }
            Thing::Crew(body, rig, mind) => {
                world.push_with_id(entity, (id, body, rig, Intent::default(), mind))
            }
            Thing::Fixture(body, fixture, contents) => {
                world.push_with_id(entity, (id, body, fixture, contents))
            }
            Thing::Wreck(body, wreck, contents) => world.push_with_id(entity, (id, body, wreck, contents)),
            Thing::Shot(shot) => {
                self.shots_in_flight += 1;
                world.push_with_id(entity, (id, shot))
            }
        }
    }

    pub(super) fn remove(&mut self, id: Id) {
        work::count(Task::Thing, 1);
        if let Some(entity) = self.entities.remove(&id) {
            let is_shot =
                self.world.entry_ref(entity).is_ok_and(|entry| entry.get_component::<Shot>().is_ok());
            self.shots_in_flight -= usize::from(is_shot);
            self.world.remove(entity);
            self.spare_handles.push(entity);
        }
    }

    /// For a query that only reads, and is not run in every tick.
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn find<T: Component>(&self, id: Id) -> Option<&T> {
        work::count(Task::Lookup, 1);
        self.world.entry_ref(*self.entities.get(&id)?).ok()?.into_component().ok()
    }

    pub fn find_mut<T: Component>(&mut self, id: Id) -> Option<&mut T> {
        work::count(Task::Lookup, 1);
        self.world.entry_mut(*self.entities.get(&id)?).ok()?.into_component_mut().ok()
    }

    #[track_caller]
    pub fn get<T: Component>(&self, id: Id) -> &T {
        self.find(id).expect("the thing has this part")
    }

    #[track_caller]
    pub fn get_mut<T: Component>(&mut self, id: Id) -> &mut T {
        self.find_mut(id).expect("the thing has this part")
    }

    /// A droid as it now is, even a player who does not stand and so is not in the crowd.
    pub fn droid_figure(&self, id: Id) -> Figure {
        Figure::droid(id, self.get(id), self.get(id))
    }

    /// Whether it is a droid that still serves the station.
    pub fn is_crew(&self, id: Id) -> bool {
        self.find::<Mind>(id).is_some_and(|mind| mind.loyalty.is_crew())
    }

    /// A vacant host is on the side of the player who left it.
    pub fn side_of(&self, id: Id) -> Side {
        match id {
            _ if id.is_player() => Side::Player,
            _ if self.is_crew(id) => Side::Crew,
            _ => Side::Recruit,
        }
    }

    /// `None` unless `id` is a player of this run.
    pub fn seat_state(&self, id: Id) -> Option<SeatState> {
        self.find(id).filter(|_| id.is_player()).map(Rig::seat_state)
    }

    pub fn player_mut(&mut self, id: Id) -> (&mut Body, &mut Rig, &mut Pilot) {
        let (_, body, rig, pilot, _) =
            self.players.get_mut(&mut self.world, self.entities[&id]).expect("a player");
        (body, rig, pilot)
    }

    /// Every player in `Id` order, standing or not.
    pub fn pilots(&self) -> impl Iterator<Item = (Id, &Pilot)> {
        Id::seats().filter_map(|id| Some((id, self.find(id)?)))
    }

    pub fn for_each_player(&mut self, mut visit: impl FnMut(Id, &Body, &mut Rig, &mut Pilot, &mut Intent)) {
        for chunk in self.players.iter_chunks_mut(&mut self.world) {
            let (ids, bodies, rigs, pilots, intents) = chunk.into_components();
            for (row, &id) in ids.iter().enumerate() {
                visit(id, &bodies[row], &mut rigs[row], &mut pilots[row], &mut intents[row]);
            }
        }
    }

    /// Every droid with a mind of its own, whoever it serves.
    pub fn for_each_mind(&mut self, mut visit: impl FnMut(Id, &Body, &Rig, &mut Mind, &mut Intent)) {
        for chunk in self.crew.iter_chunks_mut(&mut self.world) {
            let (ids, bodies, rigs, minds, intents) = chunk.into_components();
            for (row, &id) in ids.iter().enumerate() {
                visit(id, &bodies[row], &rigs[row], &mut minds[row], &mut intents[row]);
            }
        }
    }

    /// The players too.
    pub fn for_each_droid(&mut self, mut visit: impl FnMut(Id, &mut Body, &mut Rig, &Intent)) {
        for chunk in self.droids.iter_chunks_mut(&mut self.world) {
            let (ids, bodies, rigs, intents) = chunk.into_components();
            for (row, &id) in ids.iter().enumerate() {
                visit(id, &mut bodies[row], &mut rigs[row], &intents[row]);
            }
        }
    }

    pub fn for_each_shot(&mut self, mut visit: impl FnMut(Id, &mut Shot)) {
        if self.shots_in_flight > 0 {
            self.shots.for_each_mut(&mut self.world, |(&id, shot)| visit(id, shot));
        }
    }

    /// A copy of every thing, in `Id` order.
    pub fn copy_all(&self) -> Vec<(Id, Thing)> {
        work::count(Task::Thing, self.entities.len());
        let copy = |(&id, &entity)| (id, self.copy(entity).expect("every entity is a Thing"));
        self.entities.iter().map(copy).collect()
    }

    fn copy(&self, entity: Entity) -> Option<Thing> {
        let entry = self.world.entry_ref(entity).ok()?;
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
}

pub(super) fn project(things: &Things, sink: &mut impl Sink) {
    <(&Id, &Body, &Rig)>::query().for_each(things.world(), |(&id, body, _)| {
        sink.id(id).point(body.pos).put("heading", body.heading.0).file(WorldPart::Bodies, "droid", 1);
    });
    for (id, pilot) in things.pilots() {
        pilot.project(id, sink);
    }
}
