//! What a run uses of all that its rules hold. To be present is not enough.

use std::collections::BTreeMap;

use crate::rules::{Part, Rules, TICKS_PER_SECOND};
use crate::sim::spelling::{self, COMMANDS};
use crate::sim::{Command, Event, EventName, Happening, Id, Input, Kind, Sim};
use crate::work::{self, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    /// It hurts, is hurt or acts, or it is in a duel.
    Droid,
    /// A body's or a Tech module's. It is carried out.
    Action,
    /// It is played, by either side of a duel or from the hand.
    Card,
    /// A player has it.
    Firmware,
    /// A player comes up to it.
    Piece,
    /// It is obeyed.
    Command,
    Event,
}

impl Category {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Droid => "droid",
            Self::Action => "action",
            Self::Card => "card",
            Self::Firmware => "firmware",
            Self::Piece => "piece",
            Self::Command => "command",
            Self::Event => "event",
        }
    }
}

/// Each thing that some rules hold, by its id, and the first tick in which a run used it.
pub struct Coverage(BTreeMap<Category, BTreeMap<String, Option<u32>>>);

impl Coverage {
    /// With nothing used yet.
    pub fn of(rules: &Rules) -> Self {
        fn unused<'a>(ids: impl Iterator<Item = &'a str>) -> BTreeMap<String, Option<u32>> {
            ids.map(|id| (id.to_owned(), None)).collect()
        }
        let tech = rules.standard_modules().filter(|&kind| matches!(rules[kind].part, Part::Tech { .. }));
        let bodies = rules.droids.iter().filter_map(|droid| Some(&*droid.action.as_ref()?.id));
        let commands = COMMANDS.iter().map(|&(name, _)| name);
        let has_actions = bodies.clone().next().is_some();
        let can_be_obeyed = |&name: &&str| match name {
            "act" => has_actions,
            "actuate" => EventName::Actuated.can_happen(rules),
            _ => true,
        };
        let events = EventName::ALL.iter().filter(|event| event.can_happen(rules));
        Self(BTreeMap::from([
            (Category::Droid, unused(rules.droid_kinds().map(|kind| &*rules[kind].id))),
            (Category::Action, unused(tech.map(|kind| &*rules[kind].id).chain(bodies))),
            (Category::Card, unused(rules.card_kinds().map(|kind| &*rules[kind].id))),
            (Category::Firmware, unused(rules.trait_kinds().map(|kind| &*rules[kind].id))),
            (Category::Piece, unused(rules.piece_kinds().map(|kind| &*rules[kind].id))),
            (Category::Command, unused(commands.filter(can_be_obeyed))),
            (Category::Event, unused(events.map(|event| event.name()))),
        ]))
    }

    pub fn entries(&self) -> impl Iterator<Item = (Category, &str, Option<u32>)> {
        self.0.iter().flat_map(|(&category, ids)| ids.iter().map(move |(id, &tick)| (category, &**id, tick)))
    }

    /// Call it at the start and after every tick, with that tick's inputs.
    pub fn observe(&mut self, sim: &Sim, inputs: &[Input]) {
        let (rules, tick) = (sim.rules(), sim.tick());
        let mut note = |category, id: &str| {
            work::count(Task::Lookup, 1);
            if let Some(first_tick) = self.0.get_mut(&category).and_then(|ids| ids.get_mut(id)) {
                first_tick.get_or_insert(tick);
            }
        };
        for event in sim.events() {
            note(Category::Event, event.name().name());
            note_content_of(event, rules, &mut note);
        }
        for (seat, input) in Id::seats().zip(inputs) {
            if let Some(command) = input.command.filter(|&command| was_obeyed(seat, command, sim)) {
                note(Category::Command, COMMANDS[spelling::spell(command).0].0);
            }
        }
        if tick.is_multiple_of(TICKS_PER_SECOND) {
            for kind in sim.pieces_at_hand() {
                note(Category::Piece, &rules[kind].id);
            }
        }
        if tick % TICKS_PER_SECOND == 1 {
            for kind in sim.traits_held() {
                note(Category::Firmware, &rules[kind].id);
            }
        }
    }
}

/// Gives `note` each droid, action and card that the event uses.
pub fn note_content_of(event: &Event, rules: &Rules, mut note: impl FnMut(Category, &str)) {
    match event.what {
        Happening::TechFired { module } => note(Category::Action, &rules[module].id),
        Happening::Acted { .. } => {
            note(Category::Droid, event.kind.id(rules));
            note(Category::Action, event.kind.action(rules).map_or("", |action| &action.id));
        }
        Happening::Deployed { card } => note(Category::Card, &rules[card].id),
        Happening::CardsMet(exchange) => {
            note(Category::Card, &rules[exchange.attack.card].id);
            note(Category::Card, &rules[exchange.counter.card].id);
        }
        Happening::LinkOpened { with, .. } => note(Category::Droid, &rules[with].id),
        Happening::Hit { blame, .. } => {
            for kind in [event.kind, blame.cause] {
                if let Kind::Droid(kind) = kind {
                    note(Category::Droid, &rules[kind].id);
                }
            }
        }
        _ => {}
    }
}

fn was_obeyed(seat: Id, command: Command, sim: &Sim) -> bool {
    let mut own = sim.events().iter().filter(|event| event.subject == seat).map(|event| event.what);
    match command {
        // These two are ignored where they make no sense, as is any command of a player who has fallen.
        Command::Depart => own.any(|what| what == Happening::Departed),
        Command::Return => own.any(|what| what == Happening::Returned),
        _ => sim.stands(seat) && !own.any(|what| matches!(what, Happening::Refused(..))),
    }
}
