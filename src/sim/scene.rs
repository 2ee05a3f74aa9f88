//! The whole world at once, for the steps of a tick that reach from one entity to another.
//!
//! Such a step goes through entities in `Id` order, so it may change, spawn and remove them directly.

use legion::storage::Component;
use legion::systems::ResourceSet;
use legion::{IntoQuery, Read, Resources, World, Write};

use super::parts::Pilot;
use super::progress::{Progress, Streams};
use super::queues::{Events, Queue, Queues};
use super::space::{Figure, Space};
use super::systems::controls::Inputs;
use super::things::{Directory, Thing};
use super::{Body, Happening, Id, Rig, SeatState};
use crate::math::Cell;
use crate::rules::Rules;

pub struct Scene<'a> {
    pub things: Things<'a>,
    pub rules: &'a Rules,
    pub inputs: &'a Inputs,
    pub space: &'a mut Space,
    pub progress: &'a mut Progress,
    pub streams: &'a mut Streams,
    pub queues: &'a mut Queues,
    pub events: &'a mut Events,
}

/// The components, by id.
pub struct Things<'a> {
    pub world: &'a mut World,
    pub directory: &'a mut Directory,
}

impl Things<'_> {
    pub fn find<T: Component>(&self, id: Id) -> Option<&T> {
        self.directory.get(id, self.world)
    }

    pub fn find_mut<T: Component>(&mut self, id: Id) -> Option<&mut T> {
        self.directory.get_mut(id, self.world)
    }

    #[track_caller]
    pub fn get<T: Component>(&self, id: Id) -> &T {
        self.find(id).expect("the thing has this part")
    }

    #[track_caller]
    pub fn get_mut<T: Component>(&mut self, id: Id) -> &mut T {
        self.find_mut(id).expect("the thing has this part")
    }

    /// `None` unless `id` is a player of this run.
    pub fn seat_state(&self, id: Id) -> Option<SeatState> {
        self.find(id).filter(|_| id.is_player()).map(Rig::seat_state)
    }

    /// Dearer than `get_mut`, so it is for commands and not for every tick.
    pub fn player(&mut self, id: Id) -> (&mut Body, &mut Rig, &mut Pilot) {
        let entity = self.directory.entity(id).expect("a player");
        <(&mut Body, &mut Rig, &mut Pilot)>::query().get_mut(self.world, entity).expect("a player")
    }
}

impl Scene<'_> {
    pub fn open(world: &mut World, resources: &mut Resources, play: impl FnOnce(&mut Scene<'_>)) {
        type All = (
            Write<Directory>,
            Read<Rules>,
            Read<Inputs>,
            Write<Space>,
            Write<Progress>,
            Write<Streams>,
            Write<Queues>,
            Write<Events>,
        );
        let (mut directory, rules, inputs, mut space, mut progress, mut streams, mut queues, mut events) =
            All::fetch_mut(resources);
        play(&mut Scene {
            things: Things { world, directory: &mut directory },
            rules: &rules,
            inputs: &inputs,
            space: &mut space,
            progress: &mut progress,
            streams: &mut streams,
            queues: &mut queues,
            events: &mut events,
        });
    }

    /// Calls `visit` for each player whose body stands.
    pub fn for_each_player(&mut self, mut visit: impl FnMut(&mut Self, Figure)) {
        for id in Id::seats() {
            let player = self.space.crowd.players().find(|player| player.id == id).copied();
            if let Some(player) = player {
                visit(self, player);
            }
        }
    }

    /// Empties a queue in `Id` order, into a function that needs the whole scene.
    pub fn drain<T>(
        &mut self,
        queue: fn(&mut Queues) -> &mut Queue<T>,
        mut apply: impl FnMut(&mut Self, Id, T),
    ) {
        if queue(self.queues).is_empty() {
            return;
        }
        let mut items = std::mem::take(queue(self.queues));
        items.drain().for_each(|(cause, item)| apply(self, cause, item));
        assert!(queue(self.queues).is_empty(), "a queue was added to while it drained");
        *queue(self.queues) = items;
    }

    pub fn spawn(&mut self, thing: Thing) -> Id {
        self.things.directory.spawn(thing, self.things.world, self.space, self.rules)
    }

    pub fn remove(&mut self, id: Id) {
        self.things.directory.remove(id, self.things.world, self.space);
    }

    /// Tells the crowd of a change to a droid's place, size or mass, and returns it as it now is.
    pub fn refigure(&mut self, id: Id) -> Figure {
        let figure = Figure::droid(id, self.things.get(id), self.things.get(id));
        self.space.crowd.put(figure);
        figure
    }

    /// For what the whole station hears of.
    pub fn announce(&mut self, what: Happening) {
        self.events.push(self.space.structure(Cell::default()), what);
    }

    pub fn tell(&mut self, subject: Figure, what: Happening) {
        self.events.push(subject, what);
    }
}
