//! Service droids' work restores the machines that they attend.

use crate::sim::parts::Fixture;
use crate::sim::scene::Scene;

pub fn mend_machines(scene: &mut Scene<'_>) {
    let damaged = &mut scene.space.furniture.damaged;
    for (_, id) in scene.queues.mends.drain() {
        if let Some(machine) = scene.things.find_mut::<Fixture>(id).filter(|_| damaged.contains(&id)) {
            machine.integrity += 1;
            if machine.integrity == scene.rules[machine.kind].integrity {
                damaged.remove(&id);
            }
        }
    }
}
