//! JSON that is worked out only as far as it is read. A condition that is tried at every tick reads one value of a
//! world that has thousands.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::work::{self, Task};

pub enum Reading<'a> {
    Value(Value),
    List(Vec<Reading<'a>>),
    /// Its keys are those of all its parts. Where two have a key, the first answers.
    Record(Vec<Fields<'a>>),
}

pub struct Fields<'a> {
    pub keys: &'static [&'static str],
    pub read: Box<ReadField<'a>>,
}

type ReadField<'a> = dyn Fn(&str) -> Option<Reading<'a>> + 'a;

/// As `json!` for an object, but each value is worked out when it is asked for.
macro_rules! record {
    ($($key:literal: $value:expr),* $(,)?) => {
        Reading::Record(vec![$crate::sim::report::reading::Fields {
            keys: &[$($key),*],
            read: Box::new(move |key| match key {
                $($key => Some(Reading::from($value)),)*
                _ => None,
            }),
        }])
    };
}
pub(super) use record;

impl<'a> Reading<'a> {
    pub const NULL: Self = Self::Value(Value::Null);

    /// One record with the keys of both.
    pub(super) fn and(self, more: Self) -> Self {
        let (Self::Record(mut parts), Self::Record(more)) = (self, more) else {
            unreachable!("only records are joined")
        };
        parts.extend(more);
        Self::Record(parts)
    }

    pub fn field(&self, key: &str) -> Option<Self> {
        work::count(Task::Reading, 1);
        match self {
            Self::Record(parts) => parts.iter().find_map(|part| (part.read)(key)),
            Self::Value(value) => value.get(key).cloned().map(Self::Value),
            Self::List(_) => None,
        }
    }

    pub fn to_json(&self) -> Value {
        match self {
            Self::Value(value) => value.clone(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Record(_) => Value::Object(self.to_object()),
        }
    }

    /// Empty unless it is a record.
    pub fn to_object(&self) -> Map<String, Value> {
        let Self::Record(parts) = self else { return Map::new() };
        let keys = parts.iter().flat_map(|part| part.keys);
        keys.filter_map(|&key| Some((key.to_owned(), self.field(key)?.to_json()))).collect()
    }
}

impl<T: Serialize> From<T> for Reading<'_> {
    fn from(value: T) -> Self {
        Self::Value(serde_json::to_value(value).expect("it is plain data"))
    }
}

impl<'a> FromIterator<Self> for Reading<'a> {
    fn from_iter<I: IntoIterator<Item = Self>>(items: I) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        work::count(Task::Reading, items.len());
        Self::List(items)
    }
}
