//! The shots that were fired in this tick enter the world, and those that landed leave it.

use crate::sim::queues::Change;
use crate::sim::scene::Scene;
use crate::sim::things::Thing;

pub fn apply(scene: &mut Scene<'_>) {
    scene.drain(
        |queues| &mut queues.changes,
        |scene, _, change| match change {
            Change::Launch(shot) => _ = scene.spawn(Thing::Shot(shot)),
            Change::Remove(id) => scene.remove(id),
        },
    );
}
