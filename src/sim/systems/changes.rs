//! Spawns and removals, all at the end of the tick.

use legion::systems::ResourceSet;
use legion::{Read, Resources, World, Write};

use crate::rules::Rules;
use crate::sim::queues::{Change, Queues};
use crate::sim::space::Space;
use crate::sim::things::Directory;

pub fn apply(world: &mut World, resources: &mut Resources) {
    let has_changes = resources.get::<Queues>().is_some_and(|queues| {
        assert!(queues.are_settled(), "an effect was queued after the system that applies it");
        !queues.changes.is_empty()
    });
    if !has_changes {
        return;
    }
    let (mut queues, mut directory, mut space, rules) =
        <(Write<Queues>, Write<Directory>, Write<Space>, Read<Rules>)>::fetch_mut(resources);
    for (_, change) in queues.changes.drain() {
        match change {
            Change::Spawn(thing) => directory.spawn(thing, world, &mut space, &rules),
            Change::Remove(id) => directory.remove(id, world, &mut space),
        }
    }
}
