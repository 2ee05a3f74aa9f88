//! A rule's test is a small text map, some inputs and the events expected.

mod combat;
mod crew;
mod determinism;
mod modules;
mod movement;
mod senses;

use super::populate::populate;
use super::snapshot::State;
use super::things::Thing;
use super::*;
use crate::deck::Deck;
use crate::math::{Angle, Cell, Vec2};
use crate::rules::{Rules, Written};

pub const PLAYER: Id = Id(0);
pub const WAIT: Input =
    Input { forward: Axis::CENTRE, strafe: Axis::CENTRE, turn: Axis::CENTRE, fire: None, command: None };

/// Full tilt on each axis that is not zero.
pub fn moving(forward: i32, strafe: i32) -> Input {
    Input { forward: Axis::new(forward * 4), strafe: Axis::new(strafe * 4), ..WAIT }
}

pub fn firing(degrees: i32) -> Input {
    Input { fire: Some(Bearing::nearest(Angle::from_degrees(degrees))), ..WAIT }
}

pub fn order(command: Command) -> Input {
    Input { command: Some(command), ..WAIT }
}

/// A world made from a text map, with the player facing east.
pub struct Scenario {
    pub sim: Sim,
    /// All that has happened, with its ticks.
    pub events: Vec<(u32, Event)>,
}

impl Scenario {
    pub fn new(map: &str) -> Self {
        Self::with_rules(map, |_| {})
    }

    pub fn with_rules(map: &str, edit: impl FnOnce(&mut Written)) -> Self {
        let rules = Rules::current().edited(edit).unwrap();
        let state = populate(&Deck::from_text(map, &rules), &Setup::new("scenario"), &rules);
        let mut scenario = Self { sim: Sim::from_state(state, rules), events: Vec::new() };
        scenario.change(PLAYER, |body, _| *body = Body::at_rest(body.pos, Angle(0)));
        scenario
    }

    /// Rearranges the world, as only a test may.
    fn rebuild(&mut self, edit: impl FnOnce(&mut State, &Rules)) {
        let (mut state, rules) = (self.sim.state(), self.sim.rules.clone());
        edit(&mut state, &rules);
        self.sim = Sim::from_state(state, rules);
    }

    pub fn change(&mut self, id: Id, edit: impl FnOnce(&mut Body, &mut Rig)) {
        self.rebuild(|state, rules| {
            let (_, thing) = state.things.iter_mut().find(|(found, _)| *found == id).unwrap();
            let (Thing::Player(body, rig, _) | Thing::Crew(body, rig, _)) = thing else {
                panic!("not a droid")
            };
            edit(body, rig);
            rig.refresh(rules);
        });
    }

    pub fn teleport(&mut self, id: Id, x: i32, y: i32) {
        self.change(id, |body, _| *body = Body::at_rest(Cell::new(x, y).centre(), body.heading));
    }

    /// The slot of a droid's module, by its id in the rules.
    pub fn slot(&self, id: Id, module: &str) -> u8 {
        self.rig(id).modules.iter().position(|found| *self.sim.rules[found.kind].id == *module).unwrap() as u8
    }

    pub fn module(&self, id: Id, module: &str) -> Module {
        self.rig(id).modules[usize::from(self.slot(id, module))]
    }

    pub fn set_integrity(&mut self, id: Id, module: &str, integrity: u16) {
        let slot = self.slot(id, module);
        self.change(id, |_, rig| rig.modules[usize::from(slot)].integrity = integrity);
    }

    pub fn run(&mut self, ticks: u32, input: Input) -> &mut Self {
        for _ in 0..ticks {
            self.sim.step(&[input]);
            self.events.extend(self.sim.events().into_iter().map(|event| (self.sim.tick(), event)));
        }
        self
    }

    pub fn command(&mut self, command: Command) -> &mut Self {
        self.run(1, order(command))
    }

    /// Repeats `input` until `subject` has such an event, and returns its tick.
    #[track_caller]
    pub fn until(&mut self, input: Input, subject: Id, wanted: impl Fn(Happening) -> bool) -> u32 {
        let before = self.count(subject, &wanted);
        let came = (0..1800).any(|_| self.run(1, input).count(subject, &wanted) > before);
        assert!(came, "it did not happen in a minute");
        self.sim.tick()
    }

    pub fn count(&self, subject: Id, wanted: impl Fn(Happening) -> bool) -> usize {
        self.events.iter().filter(|(_, event)| event.subject == subject && wanted(event.what)).count()
    }

    /// The damage of each hit on `victim`.
    pub fn hits_on(&self, victim: Id) -> Vec<u16> {
        let damage = |(_, event): &(u32, Event)| match event.what {
            Happening::Hit { damage, .. } if event.subject == victim => Some(damage),
            _ => None,
        };
        self.events.iter().filter_map(damage).collect()
    }

    /// The first droid or fixture with this id in the rules.
    pub fn id(&self, name: &str) -> Id {
        let world = self.sim.report();
        let mut things = ["droids", "fixtures"].into_iter().flat_map(|list| world[list].as_array().unwrap());
        Id(things.find(|thing| thing["kind"] == name).unwrap()["id"].as_u64().unwrap() as u32)
    }

    fn part<T: legion::storage::Component + Clone>(&self, id: Id) -> T {
        self.sim.resource::<things::Directory>().get::<T>(id, &self.sim.world).unwrap().clone()
    }

    pub fn pos(&self, id: Id) -> Vec2 {
        self.part::<Body>(id).pos
    }

    pub fn rig(&self, id: Id) -> Rig {
        self.part(id)
    }

    pub fn view(&self) -> View {
        self.sim.view(0)
    }
}

/// A test for one variant of [`Happening`].
macro_rules! is {
    ($($pattern:tt)*) => {
        |what| matches!(what, $crate::sim::Happening::$($pattern)*)
    };
}
use is;

/// Leaves the crew unable to see, so that they do only what they are provoked to.
pub fn blind_crew(rules: &mut Written) {
    rules.tuning.threat.sight_cm.0 = 1;
}

/// Takes all chance out of aiming.
pub fn true_aim(rules: &mut Written) {
    for module in &mut rules.modules {
        if let crate::rules::Part::Weapon(weapon) = &mut module.part {
            match &mut weapon.delivery {
                crate::rules::Delivery::Shot { stray_deg, .. } => stray_deg.0 = 0,
                crate::rules::Delivery::Contact { hit_pct } => hit_pct.0 = 100,
            }
        }
    }
}
