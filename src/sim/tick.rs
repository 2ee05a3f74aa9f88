//! The order of a tick.

use legion::systems::Runnable;
use legion::{Resources, World};

use super::systems::*;

/// Systems in a fixed order. Legion's `Schedule` would allocate in every tick, to flush command
/// buffers that nothing here uses.
pub(super) struct Systems(Vec<Box<dyn Runnable>>);

macro_rules! systems {
    ($($system:expr),* $(,)?) => {
        Systems(vec![$(Box::new($system)),*])
    };
}

impl Systems {
    pub fn tick() -> Self {
        systems![
            clock::begin_tick_system(),
            // Decide: inputs and minds become intents.
            controls::obey_inputs_system(),
            perception::perceive_system(),
            behaviour::behave_system(),
            alarm::spread_alarms_system(),
            // Act.
            power::run_modules_system(),
            movement::move_bodies_system(),
            muster::muster_system(),
            doors::slide_doors_system(Vec::new()),
            shots::fly_shots_system(Default::default()),
            weapons::fire_weapons_system(Default::default()),
            // Resolve. From here on, systems go in `Id` order and their events in the order of cause.
            clock::order_events_system(),
            damage::deal_damage_system(Default::default()),
            mending::mend_machines_system(),
            charting::chart_system(),
            objective::judge_system(),
        ]
    }

    /// What a new or restored world needs before its first tick.
    pub fn arrival() -> Self {
        systems![muster::muster_system(), charting::chart_system()]
    }

    pub fn run(&mut self, world: &mut World, resources: &mut Resources) {
        for system in &mut self.0 {
            system.prepare(world);
            system.run(world, resources);
        }
        changes::apply(world, resources);
    }
}
