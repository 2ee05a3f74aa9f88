//! The world at tick zero, while a scenario's lines are applied to it in order.

use super::drawing::draw;
use super::kinds::{Effect, Staged};
use super::script::{Mistake, ScriptLine};
use super::values::spelt;
use crate::deck::{Deck, Occupant};
use crate::math::{Angle, Cell, Vec2};
use crate::rules::{FixtureRole, Rules};
use crate::sim::crew::Mind;
use crate::sim::decks::StoredDeck;
use crate::sim::snapshot::State;
use crate::sim::space::Terrain;
use crate::sim::things::Thing;
use crate::sim::{Body, Item, Pilot, Rig, Setup};
use crate::work::{self, Task};

/// A line counts once for each of its subjects. This bounds the time that a start takes.
const MAX_CHANGES: usize = 20_000;

pub struct Stage<'a> {
    pub state: State,
    pub rules: &'a Rules,
    /// What the next line is about, as places in the deck's `things`.
    pub subjects: Vec<usize>,
    changes: usize,
}

pub struct Player<'a> {
    pub body: &'a mut Body,
    pub rig: &'a mut Rig,
    pub pilot: &'a mut Pilot,
    pub terrain: &'a Terrain,
}

/// Any droid but a player.
pub struct Crewman<'a> {
    pub body: &'a Body,
    pub mind: &'a mut Mind,
    /// Where player 0 stands.
    pub player_pos: Vec2,
}

pub fn start(setup: &Setup, rules: &Rules) -> Result<State, Mistake> {
    let deck = bare_deck(&draw(&setup.script, rules)?, setup.seed_value(rules), rules);
    let mut state = State::aboard(deck, None, setup, rules);
    for (_, thing) in &mut state.deck.things {
        if let Thing::Player(body, ..) = thing {
            *body = Body::at_rest(body.pos, Angle(0));
        }
    }
    let mut stage = Stage { state, rules, subjects: vec![0], changes: 0 };
    for line in setup.script.lines() {
        stage.apply(line).map_err(|problem| line.mistake(problem))?;
    }
    count_crew(&mut stage.state.deck);
    Ok(stage.state)
}

/// The deck as it is drawn and no more: it has no loot but a cell in a piece's prize, and its entry is not a lift.
fn bare_deck(map: &Deck, seed: u64, rules: &Rules) -> StoredDeck {
    let mut deck = StoredDeck::new(map, seed, rules);
    for (_, thing) in &mut deck.things {
        if let Thing::Fixture(body, fixture, contents) = thing {
            let is_prize =
                rules[fixture.kind].role == FixtureRole::Treasure && map.is_in_a_piece(body.pos.cell());
            contents.0 = Vec::from_iter(is_prize.then_some(Item::Cell));
        }
    }
    for (cell, occupant) in map.occupied() {
        let is_lift = match occupant {
            Occupant::Fixture(kind) => rules[kind].role == FixtureRole::Lift,
            other => other == Occupant::Exit,
        };
        deck.terrain.set_lift(cell, is_lift);
    }
    deck
}

/// A host or a recruit counts as one of the crew that has been turned, as it would in play.
fn count_crew(deck: &mut StoredDeck) {
    deck.state.crew_left = 0;
    for (_, thing) in &deck.things {
        match thing {
            Thing::Player(_, _, pilot) if pilot.core.is_some() => deck.state.crew_in_all += 1,
            Thing::Crew(_, _, mind) if mind.loyalty.is_crew() => deck.state.crew_left += 1,
            _ => {}
        }
    }
}

impl Stage<'_> {
    fn apply(&mut self, line: &ScriptLine) -> Staged {
        let values = line.values();
        match line.kind.effect {
            Effect::Drawing => Ok(()),
            Effect::Stage(apply) => {
                work::count(Task::Lookup, self.state.deck.things.len());
                apply(self, &values)
            }
            _ => self.apply_to_subjects(line, &values),
        }
    }

    fn apply_to_subjects(&mut self, line: &ScriptLine, values: &[&str]) -> Staged {
        self.changes += self.subjects.len();
        if self.changes > MAX_CHANGES {
            return Err(format!(
                "it is past the limit of {MAX_CHANGES} changes, in which a line counts once for each thing that it is about"
            ));
        }
        work::count(Task::Thing, self.subjects.len() * (1 + values.len()));
        let (StoredDeck { things, terrain, .. }, rules) = (&mut self.state.deck, self.rules);
        let player_pos = body_of(&mut things[0].1).pos;
        for &subject in &self.subjects {
            let (id, thing) = &mut things[subject];
            let is_for = |whom: &str| {
                let (keyword, choosers) = (line.keyword(), "`player`, `the` or `put`");
                Err(format!(
                    "`{keyword}` is for {whom}; a line is about what the last {choosers} above it names"
                ))
            };
            let staged = match (line.kind.effect, &mut *thing) {
                (Effect::Player(apply), Thing::Player(body, rig, pilot)) => {
                    apply(Player { body, rig, pilot, terrain }, values, rules)
                }
                (Effect::Player(_), _) => is_for("a player"),
                (Effect::Crewman(apply), Thing::Crew(body, _, mind)) => {
                    apply(Crewman { body, mind, player_pos }, values, rules)
                }
                (Effect::Crewman(_), _) => is_for("a droid that is no player"),
                (Effect::Rig(apply), Thing::Player(_, rig, _) | Thing::Crew(_, rig, _)) => {
                    apply(rig, values, rules)
                }
                (Effect::Rig(_), _) => is_for("a player or a droid"),
                (Effect::Thing(apply), thing) => apply(thing, values, rules),
                (Effect::Drawing | Effect::Stage(_), _) => unreachable!("these have no subject"),
            };
            staged.map_err(|problem| match thing {
                Thing::Player(..) => format!("for player {}: {problem}", id.0),
                _ => {
                    let place = spelt(cell_of(thing));
                    format!("for the {} at {place}: {problem}", kind_of(thing, rules))
                }
            })?;
        }
        Ok(())
    }
}

pub fn body_of(thing: &mut Thing) -> &mut Body {
    match thing {
        Thing::Player(body, ..)
        | Thing::Crew(body, ..)
        | Thing::Fixture(body, ..)
        | Thing::Wreck(body, ..) => body,
        Thing::Shot(_) => unreachable!("nothing has fired at tick zero"),
    }
}

pub fn cell_of(thing: &mut Thing) -> Cell {
    body_of(thing).pos.cell()
}

/// Its `kind` in `stowaway state`.
pub fn kind_of<'r>(thing: &Thing, rules: &'r Rules) -> &'r str {
    match thing {
        Thing::Player(_, rig, _) | Thing::Crew(_, rig, _) => &rules[rig.kind].id,
        Thing::Fixture(_, fixture, _) => &rules[fixture.kind].id,
        Thing::Wreck(_, wreck, _) => wreck.kind.map_or("parts", |kind| &rules[kind].id),
        Thing::Shot(shot) => &rules[shot.weapon].id,
    }
}
