//! A place in a reading, such as `players[0].chassis` or `droids[kind=lancer].threat`.

use serde_json::Value;

use super::operator::{self, EQUAL, Operator, SIGNS};
use crate::sim::{Reading, Shape};

/// A path that can exist.
#[derive(Clone, Debug)]
pub struct StatePath {
    steps: Vec<Step>,
    /// What can stand there.
    pub shape: Shape,
    /// Whether it goes through a list or through something that may be null.
    pub can_be_missing: bool,
}

#[derive(Clone, Debug)]
enum Step {
    Field(String),
    Item(usize),
    /// The first item of a list that matches.
    First(Selector),
    /// The number of a list's items that match.
    Count(Selector),
}

/// Tests that an item must all pass, such as `kind=lancer,threat>=35`. The default passes any.
#[derive(Clone, Debug, Default)]
pub struct Selector(Vec<(StatePath, Operator, Value)>);

/// The keys of `a.b[2].c`. A selector is one key, whatever dots it has.
pub fn keys_of(written: &str) -> Vec<&str> {
    let parts = written.split(['[', ']']);
    let keys = parts.flat_map(|part| if is_selector(part) { vec![part] } else { part.split('.').collect() });
    keys.filter(|key| !key.is_empty()).collect()
}

pub fn is_selector(key: &str) -> bool {
    key.contains(SIGNS)
}

impl StatePath {
    /// Reads keys in any case. The error says why `owner`, which has this shape, can never have them.
    pub fn new(keys: &[&str], owner: &str, root: &Shape) -> Result<Self, String> {
        let (mut steps, mut shape, mut can_be_missing) = (Vec::new(), root, false);
        let mut owner = owner.to_owned();
        let mut keys = keys.iter().peekable();
        let is_length = |key: &&&str| key.eq_ignore_ascii_case("length");
        while let Some(key) = keys.next() {
            can_be_missing |= matches!(shape, Shape::OrNull(_));
            let lacks = |why: &str| format!("{owner} has no `{key}`; {why}");
            let step;
            (step, shape) = match shape.without_null() {
                Shape::Record(fields) => {
                    let found = fields.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
                    let (name, inner) = found.ok_or_else(|| {
                        let names: Vec<_> = fields.iter().map(|(name, _)| name.as_str()).collect();
                        if names.is_empty() {
                            lacks("it has no keys")
                        } else {
                            lacks(&format!("it has {}", names.join(", ")))
                        }
                    })?;
                    (Step::Field(name.clone()), inner)
                }
                Shape::List(_) if is_length(&key) => (Step::Count(Selector::default()), &Shape::Number),
                Shape::List(item) if is_selector(key) => {
                    let selector = Selector::new(key, &format!("an item of {owner}"), item)?;
                    match keys.next_if(is_length) {
                        Some(_) => (Step::Count(selector), &Shape::Number),
                        None => (Step::First(selector), &**item),
                    }
                }
                Shape::List(item) => {
                    let advice =
                        "it is a list, so give a place such as [0], a selector such as [id=4], or `length`";
                    (Step::Item(key.parse().map_err(|_| lacks(advice))?), &**item)
                }
                _ => return Err(lacks("it is a single value")),
            };
            owner = match &step {
                Step::Field(name) => format!("`{name}`"),
                Step::Count(_) => "`length`".to_owned(),
                Step::Item(_) | Step::First(_) => {
                    can_be_missing = true;
                    format!("an item of {owner}")
                }
            };
            steps.push(step);
        }
        Ok(Self { steps, shape: shape.clone(), can_be_missing })
    }

    /// `None` if `root` lacks it.
    pub fn look_up(&self, root: &Reading<'_>) -> Option<Value> {
        follow(&self.steps, root)
    }
}

fn follow(steps: &[Step], reading: &Reading<'_>) -> Option<Value> {
    let Some((step, rest)) = steps.split_first() else { return Some(reading.to_json()) };
    match (step, reading) {
        (Step::Field(name), _) => follow(rest, &reading.field(name)?),
        (Step::Item(place), Reading::List(items)) => follow(rest, items.get(*place)?),
        (Step::First(selector), Reading::List(items)) => {
            follow(rest, items.iter().find(|item| selector.matches(item))?)
        }
        (Step::Count(selector), Reading::List(items)) => {
            Some(items.iter().filter(|item| selector.matches(item)).count().into())
        }
        _ => None,
    }
}

impl Selector {
    /// The error says why `owner`, which has this shape, can never match.
    pub fn new(written: &str, owner: &str, item: &Shape) -> Result<Self, String> {
        let test = |written: &str| {
            let split = written.find(SIGNS).and_then(|place| operator::split_at(written, place));
            let split = split.or_else(|| written.split_once('=').map(|(key, word)| (key, EQUAL, word)));
            let (key, operator, word) = split
                .filter(|(key, _, word)| !key.is_empty() && !word.is_empty())
                .ok_or_else(|| format!("`{written}` is not a selector such as `kind=lancer` or `id>3`"))?;
            // An item of a list of ids has no keys, and is its own `id`.
            let is_itself = matches!(item, Shape::Word(_)) && key.eq_ignore_ascii_case("id");
            let path = StatePath::new(&if is_itself { Vec::new() } else { keys_of(key) }, owner, item)?;
            let wanted = operator.value_for(key, &path.shape, word)?;
            Ok((path, operator, wanted))
        };
        written.split(',').map(test).collect::<Result<_, String>>().map(Self)
    }

    pub fn matches(&self, item: &Reading<'_>) -> bool {
        self.0.iter().all(|(path, operator, wanted)| {
            path.look_up(item).is_some_and(|found| operator.holds(&found, wanted))
        })
    }
}
