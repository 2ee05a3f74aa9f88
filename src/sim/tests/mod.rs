//! What the features' tests share. A rule's test is a small text map, some inputs and the events expected.

mod determinism;

// The features' tests take all of these from here.
pub(super) use std::sync::Arc;

pub(super) use super::crew::Mind;
pub(super) use super::decks::StoredDeck;
pub(super) use super::snapshot::State;
pub(super) use super::things::{Pilot, Thing};
pub(super) use super::voyage::{Station, Voyage};
pub(super) use super::*;
pub(super) use crate::deck::Deck;
pub(super) use crate::math::{Angle, Cell, Vec2};
pub(super) use crate::rules::{Aim, RuleValues, Rules, TICKS_PER_SECOND};

pub const PLAYER: Id = Id(0);
pub const MATE: Id = Id(1);
pub const WAIT: Input = Input {
    forward: Axis::CENTRE,
    strafe: Axis::CENTRE,
    turn: Axis::CENTRE,
    gait: Gait::Walk,
    fire: None,
    command: None,
};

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

/// These tests state edition 1's figures, which never change. A later edition's are in `replays/scenarios`.
pub fn first_edition() -> Rules {
    Rules::of_edition(1).unwrap()
}

/// A world made from a text map, with the player facing east.
pub struct Scenario {
    pub sim: Sim,
    /// All that has happened, with its ticks.
    pub events: Vec<(u32, Event)>,
    pub players: usize,
}

impl Scenario {
    pub fn new(map: &str) -> Self {
        Self::with_rules(map, |_| {})
    }

    /// One row between two rows of hull.
    pub fn row(row: &str, edit: impl FnOnce(&mut RuleValues)) -> Self {
        let hull = "%".repeat(row.len());
        Self::with_rules(&format!("{hull}\n{row}\n{hull}"), edit)
    }

    pub fn with_rules(map: &str, edit: impl FnOnce(&mut RuleValues)) -> Self {
        Self::set_up(map, &Setup::new("scenario"), first_edition().edited(edit).unwrap())
    }

    pub fn set_up(map: &str, setup: &Setup, rules: Rules) -> Self {
        let deck = StoredDeck::new(&Deck::from_text(map, &rules), setup.seed_value(&rules), &rules);
        Self::of(State::aboard(deck, None, setup, &rules), setup, rules)
    }

    /// A campaign's station, a map to a deck from the hangar's on. Its aim is met on the last of them.
    pub fn station(aim: Aim, maps: &[&str], edit: impl FnOnce(&mut RuleValues)) -> Self {
        Self::voyaging(aim, maps, &Setup { mode: Mode::Campaign, ..Setup::new("scenario") }, edit).unskilled()
    }

    pub fn voyaging(aim: Aim, maps: &[&str], setup: &Setup, edit: impl FnOnce(&mut RuleValues)) -> Self {
        Self::voyaging_under(first_edition().edited(edit).unwrap(), aim, maps, setup)
    }

    pub fn voyaging_under(rules: Rules, aim: Aim, maps: &[&str], setup: &Setup) -> Self {
        let decks = maps.len() as u8;
        let handicap = setup.difficulty.handicap(&rules);
        let mut station = Station::opening(0, handicap, &rules);
        (station.aim, station.decks, station.aim_deck) = (aim, decks, decks - 1);
        let mut voyage = Voyage::new(station, setup.mode == Mode::Endless, 0, handicap, &rules);
        let deck = |(map, number): (&&str, u8)| {
            let hull = "%".repeat(map.len());
            let map = if map.contains('\n') { map.to_string() } else { format!("{hull}\n{map}\n{hull}") };
            Some(Arc::new(StoredDeck::in_station(
                &Deck::from_text(&map, &rules),
                &station,
                number,
                None,
                &rules,
            )))
        };
        voyage.stored_decks = maps.iter().zip(0..).map(deck).collect();
        let hangar = Arc::unwrap_or_clone(voyage.stored_decks[0].take().unwrap());
        Self::of(State::aboard(hangar, Some(voyage), setup, &rules), setup, rules)
    }

    /// Takes away the traits and the equipment, so that the rules' plain figures apply.
    pub(super) fn unskilled(mut self) -> Self {
        self.change_pilot(|pilot, _| (pilot.firmware, pilot.cargo) = Default::default());
        self
    }

    fn of(state: State, setup: &Setup, rules: Rules) -> Self {
        let mut scenario =
            Self { sim: Sim::from_state(state, rules), events: Vec::new(), players: setup.players.into() };
        scenario.change(PLAYER, |body, _| *body = Body::at_rest(body.pos, Angle(0)));
        scenario
    }

    /// Rearranges the world, as only a test may.
    pub(super) fn rebuild(&mut self, edit: impl FnOnce(&mut State, &Rules)) {
        let (mut state, rules) = (self.sim.state(), self.sim.rules.clone());
        edit(&mut state, &rules);
        self.sim = Sim::from_state(state, rules);
    }

    pub fn change(&mut self, id: Id, edit: impl FnOnce(&mut Body, &mut Rig)) {
        self.rebuild(|state, rules| {
            let (_, thing) = state.deck.things.iter_mut().find(|(found, _)| *found == id).unwrap();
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

    pub fn face(&mut self, id: Id, degrees: i32) {
        self.change(id, |body, _| *body = Body::at_rest(body.pos, Angle::from_degrees(degrees)));
    }

    pub fn change_pilot(&mut self, edit: impl FnOnce(&mut Pilot, &Rules)) {
        self.rebuild(|state, rules| {
            let Some((_, Thing::Player(_, _, pilot))) = state.deck.things.first_mut() else {
                panic!("no player")
            };
            edit(pilot, rules);
        });
    }

    pub fn change_mind(&mut self, id: Id, edit: impl FnOnce(&mut Mind)) {
        self.rebuild(|state, _| {
            let Some((_, Thing::Crew(_, _, mind))) =
                state.deck.things.iter_mut().find(|(found, _)| *found == id)
            else {
                panic!("no mind")
            };
            edit(mind);
        });
    }

    /// Replaces the player's cards.
    pub fn deal(&mut self, cards: &[&str]) -> &mut Self {
        self.change_pilot(|pilot, rules| pilot.cards.0 = cards.iter().map(|id| rules.card(id)).collect());
        self
    }

    pub fn cards(&self) -> Vec<String> {
        self.view().cards.0.iter().map(|&card| self.sim.rules[card].id.to_string()).collect()
    }

    pub fn status(&self) -> VoyageStatus {
        self.view().voyage.expect("a station")
    }

    /// Replaces the player's cargo.
    pub fn load(&mut self, items: &[Item]) -> &mut Self {
        self.change_pilot(|pilot, _| pilot.cargo = items.to_vec());
        self
    }

    pub fn set_charge(&mut self, kj: u32) -> &mut Self {
        self.change(PLAYER, |_, rig| rig.charge = kj * TICKS_PER_SECOND);
        self
    }

    /// Uses the first thing of this kind, which must be in reach, and waits out any chore.
    pub fn operate(&mut self, name: &str) -> &mut Self {
        self.command(Command::Operate(self.id(name))).finish_chore()
    }

    pub fn finish_chore(&mut self) -> &mut Self {
        while self.view().chore.is_some() {
            self.run(1, WAIT);
        }
        self
    }

    pub fn announced(&self, wanted: impl Fn(Happening) -> bool) -> usize {
        self.count(Id::NOBODY, wanted)
    }

    /// How many droids or fixtures of a kind the deck has.
    pub fn number_of(&self, name: &str) -> usize {
        let world = self.sim.report();
        ["droids", "fixtures"]
            .into_iter()
            .flat_map(|list| world[list].as_array().unwrap())
            .filter(|thing| thing["kind"] == name)
            .count()
    }

    /// A new standard module.
    pub fn spare(&self, id: &str) -> Module {
        let rules = &self.sim.rules;
        Module::new(rules.standard_modules().find(|&kind| *rules[kind].id == *id).unwrap(), rules)
    }

    /// Takes some modules out of the player's body, and puts others in, whatever they weigh.
    pub fn refit(&mut self, out: &[&str], new: &[&str]) -> &mut Self {
        let (new, rules): (Vec<_>, _) =
            (new.iter().map(|id| self.spare(id)).collect(), self.sim.rules.clone());
        self.change(PLAYER, |_, rig| {
            rig.modules.retain(|module| !out.contains(&&*rules[module.kind].id));
            rig.modules.extend(new);
        });
        self
    }

    /// Opens a duel with a droid in range, and wins it with one card.
    pub fn beat(&mut self, id: Id) -> &mut Self {
        self.deal(&["needle"]).command(Command::Hack(id));
        self.change_pilot(|pilot, _| pilot.duel.as_mut().expect("a duel").board.theirs.left = 1);
        self.command(Command::Play(0)).until(WAIT, PLAYER, is!(DuelEnded { result: DuelResult::Won, .. }));
        self
    }

    /// Moves into the first droid of this kind, which must be in range.
    pub fn inhabit(&mut self, name: &str) -> &mut Self {
        self.beat(self.id(name)).command(Command::MoveIn)
    }

    /// A droid's threat score for the player, in parts.
    pub fn threat(&self, id: Id) -> u32 {
        self.part::<Mind>(id).threat(PLAYER).map_or(0, |threat| threat.score)
    }

    pub fn refused(&self, why: Refusal) -> usize {
        self.count(PLAYER, |what| matches!(what, Happening::Refused(found, _) if found == why))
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
            self.step(PLAYER, input);
        }
        self
    }

    /// One tick, in which the other players wait.
    pub fn step(&mut self, player: Id, input: Input) -> &mut Self {
        let mut inputs = vec![WAIT; self.players];
        inputs[player.0 as usize] = input;
        self.sim.step(&inputs);
        self.events.extend(self.sim.events().iter().copied().map(|event| (self.sim.tick(), event)));
        self
    }

    /// Any player's command, after which the world must be sound.
    pub fn by(&mut self, player: Id, command: Command) -> &mut Self {
        self.step(player, order(command)).sim.check_invariants();
        self
    }

    /// Lets a player's bare core waste away.
    pub fn fell(&mut self, player: Id) -> &mut Self {
        self.change(player, |_, rig| (rig.chassis, rig.charge) = (1, 0));
        self.until(WAIT, player, is!(Destroyed { .. }));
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

    pub(super) fn part<T: legion::storage::Component + Clone>(&self, id: Id) -> T {
        self.sim.deck.things.get::<T>(id).clone()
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
pub(super) use is;

/// Leaves the crew unable to see or hear, so that they do only what they are provoked to.
pub fn blind_crew(rules: &mut RuleValues) {
    rules.tuning.threat.sight_cm.0 = 1;
    (rules.tuning.threat.gunfire, rules.tuning.threat.explosion, rules.tuning.gaits.walk.threat) = (0, 0, 0);
}

/// Takes all chance out of aiming.
pub fn true_aim(rules: &mut RuleValues) {
    for module in &mut rules.modules {
        if let crate::rules::Part::Weapon(weapon) = &mut module.part {
            match &mut weapon.delivery {
                crate::rules::Delivery::Shot { stray_deg, .. } => stray_deg.0 = 0,
                crate::rules::Delivery::Contact { hit_pct } => hit_pct.0 = 100,
            }
        }
    }
}

/// Keeps the crew where they are put, facing as they are put, until something rouses them.
pub fn idle_crew(rules: &mut RuleValues) {
    rules.droids.iter_mut().for_each(|droid| droid.duty = crate::rules::Duty::Stand);
}

/// For a test that is not about being noticed.
pub fn dormant_crew(rules: &mut RuleValues) {
    blind_crew(rules);
    idle_crew(rules);
}
