//! One value of a run: a place in its world, or a count of its events so far.

use serde_json::Value;

use super::path::{Selector, StatePath, is_selector, keys_of};
use crate::rules::Rules;
use crate::sim::{EventName, Shape, Sim};
use crate::work::{self, Task};

/// What conditions on one run may name.
pub struct Vocabulary {
    rules: Rules,
    report: Shape,
    players: u8,
}

impl Vocabulary {
    pub fn of(sim: &Sim) -> Self {
        Self { rules: sim.rules().clone(), report: Shape::of_report(sim.rules()), players: sim.players() }
    }

    /// Whether `written` is meant as a path, sound or not.
    pub(super) fn starts_a_path(&self, written: &str) -> bool {
        let keys = keys_of(written);
        keys.first().is_some_and(|first| {
            first.eq_ignore_ascii_case("events") || StatePath::new(&[first], "", &self.report).is_ok()
        })
    }
}

#[derive(Clone, Debug)]
pub struct Probe {
    pub(super) written: String,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    World(StatePath),
    Events { name: EventName, selector: Selector, count: u64 },
}

impl Probe {
    /// The error says why this run can never have it.
    pub fn new(written: &str, vocabulary: &Vocabulary) -> Result<Self, String> {
        let source = match keys_of(written).as_slice() {
            [first, keys @ ..] if first.eq_ignore_ascii_case("events") => count_of(keys, &vocabulary.rules)?,
            [first, seat, ..]
                if first.eq_ignore_ascii_case("players")
                    && seat.parse::<usize>().is_ok_and(|seat| seat >= usize::from(vocabulary.players)) =>
            {
                let last = vocabulary.players - 1;
                return Err(format!("this run has no `players[{seat}]`; its last is `players[{last}]`"));
            }
            keys => Source::World(StatePath::new(keys, "the world", &vocabulary.report)?),
        };
        Ok(Self { written: written.to_owned(), source })
    }

    /// Call it at the start and after every tick.
    pub fn observe(&mut self, sim: &Sim) {
        let Source::Events { name, selector, count } = &mut self.source else { return };
        work::count(Task::Scan, 1 + sim.events().len());
        let named = sim.events().iter().filter(|event| event.name() == *name);
        *count += named.filter(|event| selector.matches(&event.reading(sim.rules()))).count() as u64;
    }

    /// `None` if the world lacks it now.
    pub fn value(&self, sim: &Sim) -> Option<Value> {
        work::count(Task::Reading, 1);
        match &self.source {
            Source::World(path) => path.look_up(&sim.reading()),
            Source::Events { count, .. } => Some((*count).into()),
        }
    }

    /// `None` unless it counts events.
    pub(super) fn count(&self) -> Option<u64> {
        if let Source::Events { count, .. } = self.source { Some(count) } else { None }
    }

    pub(super) fn shape(&self) -> &Shape {
        match &self.source {
            Source::World(path) => &path.shape,
            Source::Events { .. } => &Shape::Number,
        }
    }

    pub(super) fn can_be_missing(&self) -> bool {
        matches!(&self.source, Source::World(path) if path.can_be_missing)
    }
}

/// `keys` are those that follow `events`.
fn count_of(keys: &[&str], rules: &Rules) -> Result<Source, String> {
    let (name, selector) = match *keys {
        [name] => (EventName::named(name)?, Selector::default()),
        [name, selector] if is_selector(selector) => {
            let name = EventName::named(name)?;
            (name, Selector::new(selector, &format!("`{}`", name.name()), &name.shape(rules))?)
        }
        _ => return Err("events are counted as in `events.damaged` or `events.damaged[by=crew]`".to_owned()),
    };
    Ok(Source::Events { name, selector, count: 0 })
}
