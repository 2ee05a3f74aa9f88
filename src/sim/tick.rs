//! The order of a tick.

use legion::systems::Runnable;
use legion::{Resources, World};

use super::scene::Scene;
use super::systems::*;

/// A fixed order. Legion's `Schedule` would allocate in every tick, to flush command buffers that
/// nothing here uses.
pub(super) struct Systems(Vec<Step>);

enum Step {
    /// It visits entities in query order, so it changes only the one in hand and queues the rest.
    Each(Box<dyn Runnable>),
    /// These go in `Id` order, and may change anything.
    InTurn(&'static [fn(&mut Scene<'_>)]),
}

fn each(system: impl Runnable + 'static) -> Step {
    Step::Each(Box::new(system))
}

impl Systems {
    pub fn tick() -> Self {
        Self(vec![
            // Decide: inputs and minds become intents.
            Step::InTurn(&[clock::begin_tick, commands::obey, warp::count_votes, chores::work]),
            each(controls::steer_players_system()),
            each(roll_call::call_roll_system()),
            each(perception::perceive_system()),
            each(behaviour::behave_system()),
            // Act.
            each(power::run_modules_system()),
            each(movement::move_bodies_system()),
            each(muster::muster_system()),
            each(doors::slide_doors_system(Vec::new())),
            each(shots::fly_shots_system(Default::default())),
            each(weapons::fire_weapons_system(Default::default())),
            // Resolve.
            Step::InTurn(&[
                clock::order_events,
                changes::apply,
                escape::count_down,
                encounters::unfold,
                damage::deal,
                duels::advance,
                pickups::collect,
                training::lurk,
                travel::admit_followers,
                mending::mend_machines,
                tutorial::sustain,
                charge::feed_chassis,
                lamps::wake,
                coherence::sway,
                news::spread,
                alert::keep_watch,
                objective::judge,
                tutorial::follow_course,
                // Again, since the last to hold out may have fallen.
                warp::count_votes,
                travel::cast_off,
                clock::end_tick,
            ]),
            each(charting::chart_system()),
        ])
    }

    /// What a new or restored world needs before its first tick.
    pub fn arrival() -> Self {
        Self(vec![each(muster::muster_system()), each(charting::chart_system())])
    }

    pub fn run(&mut self, world: &mut World, resources: &mut Resources) {
        for step in &mut self.0 {
            match step {
                Step::Each(system) => {
                    system.prepare(world);
                    system.run(world, resources);
                }
                Step::InTurn(steps) => {
                    Scene::open(world, resources, |scene| steps.iter().for_each(|step| step(scene)))
                }
            }
        }
    }
}
