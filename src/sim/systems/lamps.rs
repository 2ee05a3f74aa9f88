//! Lamps wake when a player comes near in their line of sight. One who creeps can come nearer.

use crate::sim::scene::Scene;

use crate::sim::{Happening, Rig};

const TICKS_PER_CHECK: u32 = 4;

pub fn wake(scene: &mut Scene<'_>) {
    if !scene.progress.tick.is_multiple_of(TICKS_PER_CHECK) {
        return;
    }
    scene.for_each_player(|scene, me| {
        let pace = scene.things.get::<Rig>(me.id).gait.pace(scene.rules);
        let range = scene.rules.tuning.lamps.wake_cm.tiles() * pace.wakes_lamps_pct.fraction();
        let furniture = &scene.space.furniture;
        scene.space.terrain.wake_lamps(me.pos, range, |cell| {
            let lamp = furniture.fixture_at(cell).expect("a lamp that is destroyed is dead");
            scene.events.push(lamp, Happening::LampWoke);
        });
    });
}
